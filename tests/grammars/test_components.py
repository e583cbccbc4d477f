"""Vue, Svelte and Astro files. Comments give the calls that are expected, as in a language's sample."""

import pytest
from support.marked import check

from myc.grammars.detection import BY_DEFAULT

MONEY = "export function euros(cents) {\n  return cents / 100\n}\n"
# Each calls `euros` from its script and from its template, and uses `PriceTag` once.
PAGES = {
    "Page.vue": """
        <template>
          <!-- <PriceTag /> {{ euros(0) }} -->
          <price-tag v-for="(item, at) in items" :key="at" :label="euros(item)" title="euros(0)" />
          <pre v-pre>{{ euros(0) }}</pre>
        </template>
        <script setup lang="ts">
        import PriceTag from "./PriceTag.vue"
        import { euros } from "./money"
        function label(cents: number) { return euros(cents) }
        </script>
        """,
    "Page.svelte": """
        {#each items as item (item.id)}
          <!-- <PriceTag /> {euros(0)} -->
          <PriceTag label="Only {euros(item)}" title="euros(0)" />
        {/each}
        <style>p { color: red }</style>
        <script>
        import PriceTag from "./PriceTag.vue"
        import { euros } from "./money"
        function label(cents) { return euros(cents) }
        </script>
        """,
    "Page.astro": """
        ---
        import PriceTag from "./PriceTag.vue"
        import { euros } from "./money"
        function label(cents: number) { return euros(cents) }
        ---
        {items.map((item) => <PriceTag label={euros(item)} title="{euros(0)}"><!-- A tag. --></PriceTag>)}
        {ready && <script is:inline>if (late) { wait() }</script>}
        """,
}
PRICE = """
#- Price.vue
<script setup>
«function label(cents) {
  return formatAmount(cents / 100, currency)
}»
</script>

<template>
  <b>{{ label(total) }}</b>
</template>
"""


def calls(repo, target):
    return [(call["line"], call["caller"], call["confidence"]) for call in repo.json("callers", target)["calls"]]


@pytest.mark.parametrize(
    ("path", "in_script", "in_template"), [("Page.vue", 9, 3), ("Page.svelte", 9, 3), ("Page.astro", 4, 6)]
)
def test_calls_in_the_script_and_the_template_are_resolved(repo, path, in_script, in_template):
    repo.write("money.js", MONEY)
    repo.write("PriceTag.vue", "<template><b /></template>\n")
    repo.write(path, PAGES[path])
    assert repo.json("index")["partly_parsed"] == []
    assert set(calls(repo, "euros")) == {(in_script, "label", "resolved"), (in_template, "Page", "resolved")}
    assert calls(repo, "PriceTag") == [(in_template, "Page", "resolved")]


def test_a_tag_in_lower_case_is_a_component_unless_the_browser_has_it(repo):
    repo.write_files("""
        #- Pager.vue
        <template><i /></template>
        #- Button.vue
        <template><i /></template>
        #- Page.vue
        <template><pager /><button /></template>
        <script setup>
        import Pager from "./Pager.vue"
        import Button from "./Button.vue"
        </script>
        """)
    assert calls(repo, "Pager") == [(1, "Page", "resolved")]
    assert calls(repo, "Button") == []


def test_a_component_that_is_registered_elsewhere_is_possible(repo):
    repo.write_files(
        "#- parts/PriceTag.vue\n<template><b /></template>\n#- Page.vue\n<template><PriceTag /></template>"
    )
    assert calls(repo, "PriceTag") == [(1, "Page", "possible")]


def test_a_variable_of_the_template_hides_a_function(repo):
    script = "<script>\nfunction show() {}\n</script>\n"
    repo.write("A.svelte", script + "{#each all as show}{show()}{/each}\n{show()}\n")
    repo.write("B.vue", script + '<template><List #item="{ show }">{{ show() }}</List>\n<a @click="show" /></template>')
    assert calls(repo, "A.svelte::show") == [(5, "A", "resolved")]
    assert calls(repo, "B.vue::show") == [(5, "B", "resolved")]


def test_a_handler_among_the_options_is_listed(repo):
    options = "<script>\nexport default {\n  methods: {\n    save() {},\n  },\n}\n</script>\n"
    repo.write("Form.vue", f'<template><a @click="save" /></template>\n{options}')
    assert [call[:2] for call in calls(repo, "save")] == [(1, "Form")]


def test_the_language_is_that_of_the_script():
    found = [BY_DEFAULT.language_of("A.vue", f"<script{lang}></script>").name for lang in ("", " lang='ts'")]
    assert found == ["javascript", "typescript"]


@pytest.mark.parametrize("path", PAGES)
def test_a_half_typed_component_keeps_its_lines(path):
    for length in range(0, len(PAGES[path]), 7):
        code = BY_DEFAULT.code(path, PAGES[path][:length])
        assert len(code.line_starts) == code.text.count("\n") + 2
        assert code.root.end_point[0] <= code.text.count("\n") + 1


def test_an_anchor_in_the_script_outlives_an_edit_to_the_template(repo):
    check(repo, PRICE, PRICE.replace("<b>", "<b class='total'>").replace(" / ", "/"), "fresh")


def test_an_anchor_follows_a_function_out_of_its_component(repo):
    function = PRICE[PRICE.index("«") : PRICE.index("»") + 1]
    check(repo, PRICE, f"{PRICE.replace(function, '')}#- label.js\n{function}", "moved")


def test_a_note_on_a_component_covers_its_whole_file(repo):
    text = "<script>\nlet size = 1\n</script>\n<p>{size}</p>\n<style>p { margin: 0 }</style>\n"
    repo.write("Gauge.svelte", text)
    repo.remember("note", "Gauge")
    for old, new, status in (
        ("<p>", "<!-- Size. -->\n<p>", "fresh"),
        ("1", "2", "unverified"),
        ("0", "4", "unverified"),
    ):
        repo.write("Gauge.svelte", text.replace(old, new))
        assert repo.anchor()["status"] == status
