# What the expressions in ../expressions.tsv refer to.

variable "nested" {
  type = map(object({
    gpu  = optional(object({ enabled = optional(bool, false), count = optional(number) }), {})
    tags = optional(set(string), ["b", "a"])
  }))
  default = { bare = {}, full = { gpu = { enabled = "true", count = "2" }, tags = null, extra = 1 } }
}

variable "listed" {
  type    = list(map(any))
  default = [{ name = "a", size = 1 }, { name = "b", spot = true }]
}

variable "anything" {
  type    = tuple([string, any])
  default = [1, [2]]
}

locals {
  template = "Hi, $${name}"
  heredoc  = <<-EOT
    a
      b ${1 + 1}
    %{if true~}
    c
    %{endif~}
  EOT
  joined = {
    for name, size in { a = 1, b = 2 } : name => size > 1 # a comment
    ? "large"
    : "small"
  }
}
