import pytest
from support.marked import check
from support.samples import EDITED, OTHER, SUBTOTAL, TOTAL

ASYNC_TWIN = TOTAL.replace("def total", "async def total_async")
STUB = "def total(items, rate):\n    return subtotal(items, rate)"


def method_of(name, function):
    return f"class {name}:\n" + "\n".join(f"    {line}" for line in function.split("\n"))


CASES = {
    "shifted": (f"#- a.py\n«{TOTAL}»", f"#- a.py\n{OTHER}\n\n«{TOTAL}»", "fresh"),
    "renamed": (f"#- a.py\n«{TOTAL}»", f"#- a.py\n«{SUBTOTAL}»", "moved"),
    "file renamed": (f"#- a.py\n«{TOTAL}»", f"#- b/c.py\n«{TOTAL}»", "moved"),
    "module split": (f"#- a.py\n«{TOTAL}»\n{OTHER}", f"#- a/x.py\n{OTHER}\n#- a/y.py\n«{TOTAL}»", "moved"),
    "renamed, moved and edited": (
        f"#- a.py\n«{TOTAL}»\n{OTHER}",
        f"#- a.py\n{OTHER}\n#- b.py\n«{EDITED}»",
        "unverified",
    ),
    "into a base class": (
        f"#- a.py\n{method_of('Cart(Base)', f'«{TOTAL}»')}\n#- b.py\nclass Base: pass",
        f"#- a.py\nclass Cart(Base): pass\n#- b.py\n{method_of('Base', f'«{TOTAL}»')}",
        "moved",
    ),
    "behind a forwarding stub": (f"#- a.py\n«{TOTAL}»", f"#- a.py\n{STUB}\n#- b.py\n«{SUBTOTAL}»", "moved"),
    "edited behind a stub": (f"#- a.py\n«{TOTAL}»", f"#- a.py\n{STUB}\n«{EDITED}»", "unverified"),
    "rewritten under its name": (
        f"#- a.py\n«{TOTAL}»",
        "#- a.py\n«def total(order):\n    return billing.quote(order).gross»",
        "unverified",
    ),
    "copied, and still in place": (f"#- a.py\n«{TOTAL}»", f"#- a.py\n«{TOTAL}»\n#- b.py\n{TOTAL}", "fresh"),
    "deleted": (f"#- a.py\n«{TOTAL}»\n{OTHER}", f"#- a.py\n{OTHER}", "gone"),
    "deleted beside a copy": (f"#- a.py\n«{TOTAL}»\n#- b.py\n{TOTAL}", f"#- b.py\n{TOTAL}", "gone"),
    "deleted beside an edited copy": (f"#- a.py\n«{TOTAL}»\n#- b.py\n{SUBTOTAL}", f"#- b.py\n{EDITED}", "gone"),
    "deleted while its copy's file is renamed": (
        f"#- a.py\n«{TOTAL}»\n#- b.py\n{TOTAL}\n{OTHER}",
        f"#- c.py\n{TOTAL}\n{OTHER}",
        "gone",
    ),
    "deleted beside its async twin": (f"#- a.py\n«{TOTAL}»\n{ASYNC_TWIN}", f"#- a.py\n{ASYNC_TWIN}", "gone"),
    "deleted while its async twin moves": (f"#- a.py\n«{TOTAL}»\n{ASYNC_TWIN}", f"#- b.py\n{ASYNC_TWIN}", "gone"),
    "deleted while other code arrives": (f"#- a.py\n«{TOTAL}»", f"#- a.py\n{OTHER}", "gone"),
    "short, and deleted while a namesake arrives": (
        "#- a.py\nclass Pool:\n    «def close(self):\n        self.open = False»\n"
        "    def size(self): return len(self.all)",
        "#- a.py\nclass Pool:\n    def size(self): return len(self.all)\n"
        "#- b.py\nclass Door:\n    def close(self):\n        self.motor.run()",
        "gone",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_in_git(repo, case):
    check(repo, *CASES[case])


@pytest.mark.parametrize("case", CASES)
def test_without_git(folder, case):
    check(folder, *CASES[case])


def test_copies_that_tie_are_listed_and_none_is_chosen(repo):
    anchor = check(repo, f"#- a.py\n«{TOTAL}»", f"#- b.py\n{TOTAL}\n#- c.py\n{TOTAL}", "unverified")
    assert [candidate["path"] for candidate in anchor["candidates"]] == ["b.py", "c.py"]
    shown = repo.run("anchor", "show", anchor["id"]).out
    assert "b.py:1-5" in shown and "c.py:1-5" in shown


def test_show_prints_the_confirmed_code_against_todays(repo):
    anchor = check(repo, f"#- a.py\n«{TOTAL}»", f"#- b.py\n«{EDITED}»", "unverified")
    shown = repo.run("anchor", "show", anchor["id"]).out
    assert "-    if net < MINIMUM_ORDER:\n+    if net <= MINIMUM_ORDER:" in shown


def test_every_moved_anchor_is_confirmed_at_once(repo):
    check(repo, f"#- a.py\n«{TOTAL}»", f"#- b.py\n«{TOTAL}»", "moved")
    assert len(repo.json("anchor", "confirm", "--moved")["anchors"]) == 1
    assert (repo.anchor()["status"], repo.anchor()["origin"]["path"]) == ("fresh", "b.py")


def test_javascript_becomes_typescript(repo):
    check(
        repo,
        """
        #- queue.js
        function Queue() { this.jobs = [] }
        «Queue.prototype.push = function (job, priority) {
          this.jobs.splice(findSlot(this.jobs, priority), 0, job)
        }»
        """,
        """
        #- queue.ts
        export class Queue<T> {
          private jobs: T[] = []
          «public push(job: T, priority: number): void {
            this.jobs.splice(findSlot<T>(this.jobs, priority), 0, job)
          }»
        }
        """,
        "unverified",
    )


def test_a_java_overload_is_told_from_its_sibling(repo):
    check(
        repo,
        """
        #- Out.java
        class Out {
          void put(int value) { buffer.putInt(value); position += 4; }
          «void put(long value) { buffer.putLong(value); position += 8; }»
        }
        """,
        """
        #- Sink.java
        class Sink {
          «void put(long value) {
            buffer.putLong(value);
            position += 8;
          }»
          void put(int value) { buffer.putInt(value); position += 4; }
        }
        """,
        "moved",
    )


def test_a_function_is_followed_into_its_caller(repo):
    check(
        repo,
        """
        #- a.py
        «def check_stock(order):
            for line in order.lines:
                if warehouse.count(line.sku) < line.quantity:
                    raise OutOfStock(line.sku)»

        def place(order):
            audit.record(order)
            check_stock(order)
            return queue.submit(order)
        """,
        """
        #- a.py
        def place(order):
            audit.record(order)
            «for line in order.lines:
                if warehouse.count(line.sku) < line.quantity:
                    raise OutOfStock(line.sku)»
            return queue.submit(order)
        """,
        "unverified",
    )


def test_a_one_line_function_is_followed_into_its_caller(repo):
    check(
        repo,
        """
        #- a.js
        «function isExpired(token) {
          return token.issuedAt + token.lifetime < Date.now()
        }»
        function authorize(request) {
          const token = parseHeader(request)
          if (isExpired(token)) throw new Expired()
          return token.user
        }
        """,
        """
        #- a.js
        function authorize(request) {
          const token = parseHeader(request)
          «if (token.issuedAt + token.lifetime < Date.now()) throw new Expired()»
          return token.user
        }
        """,
        "unverified",
    )


def test_in_a_large_change_a_rewritten_function_is_found_by_its_name(repo):
    body = "    return container.storage.register(Metadata(target, constraints, options))\n"
    filler = "".join(f"VALUE_{number} = {number}\n" for number in range(1_500))
    repo.write("rules.py", f"def is_boolean_string(target, options):\n{body}")
    repo.commit()
    repo.remember("note", "is_boolean_string")
    repo.write("rules.py", "")
    for number in range(21):
        decoy = f"TEXT = 'container storage register Metadata constraints, {number}'\n" if number < 7 else ""
        repo.write(f"other_{number}.py", decoy + filler)
    repo.write("strings.py", "def is_boolean_string(target, options):\n    return validate_by(target, options)\n")
    assert repo.anchor()["path"] == "strings.py"
