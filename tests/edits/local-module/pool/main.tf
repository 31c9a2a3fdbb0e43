variable "name" {}

variable "labels" {
  default = {}
}

variable "node_taints" {
  type    = map(object({ value = string, effect = string }))
  default = {}
}

resource "google_container_node_pool" "this" {
  name    = var.name
  cluster = "hub"

  node_config {
    labels = var.labels

    dynamic "taint" {
      for_each = var.node_taints
      content {
        key    = taint.key
        value  = taint.value.value
        effect = taint.value.effect
      }
    }
  }
}
