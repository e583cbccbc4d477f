"""Properties that no type of the project holds."""

from support.use_cases import check_uses


def test_extensions_of_a_library_and_options_of_a_component(repo):
    check_uses(
        repo,
        """
        #- a.dart
        extension Slugs on String { int get slug => 1; }
        f() => 'a'.slug; // => call? String.slug
        #- a.cs
        static class Texts { extension(string s) { public int Words => 1; } }
        class A { int F(string s) => s.Words; } // => call? Texts.Words
        #- a.js
        export default {
          computed: { total() {} },
          methods: { pay() { return this.total } }, // => call? total
        };
        """,
    )
