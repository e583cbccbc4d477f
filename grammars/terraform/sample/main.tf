module "network" { # is module module.network
  source = "./network"
  size   = local.size
}

locals {
  size = 4 # is variable local.size
}

resource "aws_instance" "web" { # is resource aws_instance.web
  count     = 2
  ami       = data.aws_ami.base.id
  subnet_id = module.network.subnet
}

data "aws_ami" "base" { # is data data.aws_ami.base
  most_recent = true
}
