variable "size" {} # is variable var.size

output "subnet" { # is output output.subnet
  value = "subnet-${var.size}"
}
