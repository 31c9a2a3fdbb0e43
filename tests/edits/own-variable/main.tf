variable "user_machine" {}

variable "user_taints" {
  default = []
}

resource "google_container_node_pool" "core" {
  name    = "core"
  cluster = "hub"
}

resource "google_container_node_pool" "user" {
  name    = "user"
  cluster = "hub"

  node_config {
    machine_type = var.user_machine
    labels       = { pool = "user" }

    dynamic "taint" {
      for_each = var.user_taints
      content {
        key    = taint.value.key
        value  = taint.value.value
        effect = taint.value.effect
      }
    }
  }
}
