"""A small Python project that is changed at random, in the ways that people change code."""

import re

from support.repository import Repo

NOUNS = ["invoice", "customer", "basket", "shipment", "ledger", "voucher", "refund", "parcel", "account", "receipt"]
QUALITIES = ["pending", "total", "oldest", "accumulated", "remaining", "adjusted", "net", "raw", "expected"]
VERBS = ["settle", "collect", "price", "merge", "audit", "dispatch", "round", "load", "check"]
FILES = ["orders.py", "billing.py", "stock.py", "shop/orders.py", "shop/extra.py"]
STATEMENTS = [
    "{new} = {old} * {other} + {number}",
    "{new} = {verb}_{noun}({old}, {other})",
    "{new} = {old}.{noun}.{verb}({other})",
    "{new} = [each for each in {old} if each > {other}]",
    "{new} = {old} - {other} / {number}",
    "{new} = {old} if {other} else '{noun} {verb}'",
]
BROKEN = "def half_typed(\n"
GAP = "\n\n\n"


class RandomProject(Repo):
    def __init__(self, root, chance):
        super().__init__(root)
        self.chance = chance
        self.deleted = []
        for path in FILES[:3]:
            self.save(path, [self.new_function() for _ in range(3)])
        self.commit()
        self.git("branch", "other")

    def step(self):
        """Make one change, and return its name."""
        actions = [
            *[self.delete, self.move, self.edit, self.bring_back, self.commit] * 3,
            *[self.copy, self.rename, self.switch_branch] * 2,
            *[self.add, self.rename_locals, self.move_statement, self.move_file, self.break_or_mend],
            *[self.discard_changes, self.undo_commit],
        ]
        action = self.chance.choice(actions) if self.files() else self.add
        action()
        return action.__name__

    def target(self):
        """A function, a few of its lines, or a whole file."""
        path = self.chance.choice(self.files())
        functions = self.functions(path)
        position = self.chance.randrange(len(functions))
        start = 1 + sum(function.count("\n") + len(GAP) for function in functions[:position])
        end = start + functions[position].count("\n")
        inner = self.chance.randint(start + 1, end)
        whole = f"{path}:{start}-{end}"
        return self.chance.choice(
            [whole, whole, whole, f"{path}:{inner}-{min(inner + 1, end)}", f"{path}:{inner}", path]
        )

    def add(self):
        self.put(self.new_function())

    def delete(self):
        self.deleted.append(self.take())

    def bring_back(self):
        self.put(self.altered(self.chance.choice(self.deleted)) if self.deleted else self.new_function())

    def move(self):
        self.put(self.altered(self.take()))

    def copy(self):
        self.put(self.altered(self.chance.choice(self.functions(self.chance.choice(self.files())))))

    def edit(self):
        self.change_in_place(self.edited)

    def rename(self):
        self.change_in_place(self.renamed)

    def rename_locals(self):
        self.change_in_place(self.with_other_locals)

    def move_statement(self):
        taken = []

        def take(function):
            lines = function.split("\n")
            if len(lines) > 2:
                taken.append(lines.pop(self.chance.randrange(1, len(lines) - 1)))
            return "\n".join(lines)

        self.change_in_place(take)
        self.change_in_place(lambda function: function.replace("\n", "\n".join(["", *taken, ""]), 1))

    def move_file(self):
        if free := [path for path in FILES if path not in self.files()]:
            path = self.chance.choice(self.files())
            self.save(self.chance.choice(free), self.functions(path))
            self.remove(path)

    def break_or_mend(self):
        path = self.chance.choice(self.files())
        text = (self.root / path).read_text()
        self.write(path, (text.removesuffix(BROKEN) if text.endswith(BROKEN) else text + BROKEN).encode())

    def switch_branch(self):
        self.commit()
        self.git("switch", "-q", "other" if self.git("branch", "--show-current") == "main\n" else "main")

    def discard_changes(self):
        self.git("stash", "-q", "--include-untracked")

    def undo_commit(self):
        if int(self.git("rev-list", "--count", "HEAD")) > 1:
            self.git("reset", "-q", "--soft", "HEAD~")

    def files(self):
        return [path for path in FILES if (self.root / path).exists()]

    def functions(self, path):
        return (self.root / path).read_text().removesuffix(BROKEN).rstrip("\n").split(GAP)

    def save(self, path, functions):
        if functions:
            self.write(path, f"{GAP.join(functions)}\n".encode())
        else:
            self.remove(path)

    def take(self):
        path = self.chance.choice(self.files())
        functions = self.functions(path)
        taken = functions.pop(self.chance.randrange(len(functions)))
        self.save(path, functions)
        return taken

    def put(self, function):
        path = self.chance.choice(FILES)
        functions = self.functions(path) if path in self.files() else []
        functions.insert(self.chance.randint(0, len(functions)), function)
        self.save(path, functions)

    def change_in_place(self, change):
        path = self.chance.choice(self.files())
        functions = self.functions(path)
        position = self.chance.randrange(len(functions))
        functions[position] = change(functions[position])
        self.save(path, functions)

    def altered(self, function):
        for change in (self.edited, self.renamed, self.with_other_locals):
            if self.chance.random() < 0.3:
                function = change(function)
        return function

    def edited(self, function):
        lines = function.split("\n")
        position = self.chance.randrange(1, len(lines))
        replaced = self.chance.randint(0, 1) if position < len(lines) - 1 else 0
        lines[position : position + replaced] = [self.statement(self.local_name(), self.locals_of(function))]
        return "\n".join(lines)

    def renamed(self, function):
        return re.sub(r"^def \w+", f"def {self.function_name()}", function)

    def with_other_locals(self, function):
        others = {name: f"{self.local_name()}_{number}" for number, name in enumerate(self.locals_of(function))}
        return re.sub(r"\w+", lambda word: others.get(word[0], word[0]), function)

    def new_function(self):
        names = [self.local_name(), f"{self.local_name()}s"]
        lines = [f"def {self.function_name()}({', '.join(names)}):"]
        for _ in range(self.chance.randint(2, 6)):
            lines.append(self.statement(new := self.local_name(), names))
            names.append(new)
        return "\n".join([*lines, f"    return {names[-1]}"])

    def statement(self, new, known):
        choose = self.chance.choice
        words = {"old": choose(known), "other": choose(known), "verb": choose(VERBS), "noun": choose(NOUNS)}
        return "    " + choose(STATEMENTS).format(new=new, number=self.chance.randrange(200), **words)

    def function_name(self):
        return f"{self.chance.choice(VERBS)}_{self.chance.choice(NOUNS)}s"

    def local_name(self):
        return f"{self.chance.choice(QUALITIES)}_{self.chance.choice(NOUNS)}_{self.chance.choice('abcxyz')}"

    @staticmethod
    def locals_of(function):
        return list(dict.fromkeys(re.findall(rf"\b(?:{'|'.join(QUALITIES)})_\w+", function)))


class LinkedProject(RandomProject):
    """Its functions call each other and read constants, and its notes speak of those."""

    def __init__(self, root, chance):
        self.constants = {f"MAX_{noun.upper()}S": number for number, noun in enumerate(NOUNS[:4], 3)}
        self.known = []
        super().__init__(root, chance)
        self.save_constants()
        self.commit()

    def step(self):
        if self.chance.random() < 0.6:
            return super().step()
        action = self.chance.choice([self.change_constant, self.change_constant, self.rename_everywhere, self.extract])
        action()
        return action.__name__

    def note(self):
        name = self.chance.choice([*self.known, *self.constants])
        return f"`{name}` allows {self.chance.randint(3, 6)} of each {self.chance.choice(NOUNS)}."

    def change_constant(self):
        self.constants[self.chance.choice(list(self.constants))] = self.chance.randint(3, 9)
        self.save_constants()

    def rename_everywhere(self):
        old, new = self.chance.choice(self.known), self.function_name()
        for path in self.files():
            self.write(path, (self.root / path).read_text().replace(old, new).encode())

    def extract(self):
        """The call comes first, and its callee may follow in a later step."""
        if self.chance.random() < 0.5 and self.files():
            self.change_in_place(lambda function: function.replace("    return ", "    return tidy(") + ")")
        else:
            self.write("tidying.py", f"def tidy(value):\n    return value * {self.chance.randint(3, 6)}\n")

    def save_constants(self):
        self.write("limits.py", "".join(f"{name} = {value}\n" for name, value in self.constants.items()))

    def statement(self, new, known):
        if self.chance.random() < 0.5:
            return super().statement(new, known)
        constant = f"limits.{self.chance.choice(list(self.constants))}"
        return f"    import limits; {new} = {self.chance.choice(self.known)}({self.chance.choice(known)}, {constant})"

    def function_name(self):
        self.known.append(super().function_name())
        return self.known[-1]
