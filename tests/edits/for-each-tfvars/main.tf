variable "pools" {
  type = map(object({
    machine      = string
    labels       = optional(map(string), {})
    extra_taints = optional(list(object({ key = string, value = string, effect = string })), [])
  }))
}

resource "google_container_node_pool" "all" {
  for_each = var.pools
  name     = each.key
  cluster  = "hub"

  node_config {
    machine_type = each.value.machine
    labels       = each.value.labels

    dynamic "taint" {
      for_each = concat([{ key = "all", value = "yes", effect = "PREFER_NO_SCHEDULE" }], each.value.extra_taints)
      content {
        key    = taint.value.key
        value  = taint.value.value
        effect = taint.value.effect
      }
    }
  }
}
