"""The conventions of Jest, Vitest, Mocha, Jasmine, Playwright, Cypress, and Node's and Deno's runners."""

from myc.grammars.suites import Conventions

_HOOKS = r"(?:before|after)(?:Each|All)?"

CONVENTIONS = Conventions(
    files=r"/cypress/|/test-[^/]*$|[.-](?:cy|e2e|e2e-spec|test|test-d)\.\w+$|(?:_s|-s|[a-z]S)pec\.\w+$|/tests?\.\w+$",
    # A table of cases comes before the title, which may then be on the line that ends the table.
    titled_tests=r"(?:f?it|test|Deno\.test|specify|\w+Test)(?!\.(?:describe|step))(?:\.\w+)*(?:\(.*?\))??\("
    r"|(?:\]\)|`)\(",
    titled_groups=r"(?:test\.)?(?:f?describe|context|suite)(?:\.\w+)*(?:\(.*?\))??\(",
    set_up_blocks=rf"(?:(?:test|t)\.)?{_HOOKS}\(|(?:setup|teardown|suiteSetup|suiteTeardown)\(",
)
