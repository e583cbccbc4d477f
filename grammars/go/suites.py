"""The conventions of `go test`, testify's suites and Ginkgo."""

from myc.grammars.suites import Conventions

CONVENTIONS = Conventions(
    test_names=r"(?!TestMain$)(?:Test|Benchmark|Fuzz|Example)(?![a-z])\w*",
    set_up_names=r"(?:Setup|TearDown)(?:Test|Suite|SubTest)|(?:Before|After)Test",
    folder_set_up_names=r"TestMain|init",
    titled_tests=r"(?:F?It|Specify|Entry)\(",
    titled_groups=r"(?:var _ = )?(?:Describe|DescribeTable|Context|When)\(",
    set_up_blocks=r"(?:Just)?(?:Before|After)(?:Each|All)\(",
)
