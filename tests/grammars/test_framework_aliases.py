import pytest
from support.language_cases import check_calls


@pytest.mark.parametrize(
    ("config", "module", "specifier"),
    [
        ("svelte.config.js", "src/lib/money.js", "$lib/money.js"),
        ("nuxt.config.ts", "app/utils/money.js", "~/utils/money"),
        ("nuxt.config.ts", "shared/money.js", "~~/shared/money"),
    ],
)
def test_an_alias_that_a_framework_generates(repo, config, module, specifier):
    fixture = f"""
        #- shop/{config}
        #- shop/{module}
        export function euros() {{}}
        #- shop/src/pages/cart.js
        import {{ euros }} from "{specifier}"
        euros()  // calls euros
        """
    check_calls(repo, fixture, "euros")
