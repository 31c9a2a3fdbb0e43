variable "taints_by_pool" {
  type = map(list(object({ key = string, value = string, effect = string })))
}

resource "google_container_node_pool" "all" {
  for_each = toset(["core", "user"])
  name     = each.key
  cluster  = "hub"

  node_config {
    labels = { pool = each.key }

    dynamic "taint" {
      for_each = lookup(var.taints_by_pool, each.key, [])
      content {
        key    = taint.value.key
        value  = taint.value.value
        effect = taint.value.effect
      }
    }
  }
}
