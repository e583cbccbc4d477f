import pytest
from support.language_cases import same_code
from support.use_cases import check_uses


def test_names_are_scoped_by_folder_and_linked_through_a_source(repo):
    check_uses(
        repo,
        """
        #- variables.tf
        variable "size" {}
        #- prod.tfvars
        size = 3 # => write variables.tf::var.size
        #- main.tf
        module "net" {
          source = "./net"
          size   = var.size # => write net/main.tf::var.size, read variables.tf::var.size
        }
        module "other" {
          source = "someone/net/aws"
          size   = module.other.id # => read module.other
        }
        resource "aws_s3_bucket" "my-logs" {
          size = "a ${local.size}" # => read local.size
          ids  = [module.net[0].id, module.net[*].id] # => read output.id, read output.id
        }
        data "aws_s3_bucket" "my-logs" {}
        locals {
          size = aws_s3_bucket.my-logs.size # => read aws_s3_bucket.my-logs
          name = data.aws_s3_bucket.my-logs.id # => read data.aws_s3_bucket.my-logs
          each = [for output in [] : output.id]
        }
        #- net/main.tf
        variable "size" {}
        output "id" { value = var.size } # => read net/main.tf::var.size
        """,
    )


def test_an_edit_puts_the_notes_on_its_users_at_risk(repo):
    repo.write("variables.tf", 'variable "size" {\n  default = 1\n}\n')
    repo.write("main.tf", 'resource "aws_instance" "web" {\n  count = var.size\n}\n')
    repo.commit()
    repo.remember("One is enough.", "aws_instance.web")
    repo.write("variables.tf", 'variable "size" {\n  default = 2\n}\n')
    assert "One is enough." in repo.run("impact").out


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("{ b = 1, c = [2] }", "{\n b = 1 # why\n c = [\n2,\n]\n}", True),
        ('"b ${c}"', '"b${c}"', False),
        ('"${b} ${c}"', '"${b}  ${c}"', False),
        ("<<END\nb\nEND", "<<END\n b\nEND", False),
        ("var.b", "var.c", False),
    ],
)
def test_what_counts_as_a_change(old, new, is_same):
    assert same_code("a.tf", "a = …", old, new) == is_same
