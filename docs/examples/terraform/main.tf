variable "pools" {
  type = map(object({
    purpose = optional(string, "user")
    taints  = optional(list(object({ key = string, value = string, effect = optional(string, "NO_SCHEDULE") })), [])
  }))
}

resource "google_container_node_pool" "this" {
  for_each = var.pools
  name     = each.key
  cluster  = "hub"

  node_config {
    labels = { "hub.jupyter.org/node-purpose" = each.value.purpose }

    dynamic "taint" {
      for_each = concat(
        each.value.purpose == "user" ? [{ key = "hub.jupyter.org_dedicated", value = "user", effect = "NO_SCHEDULE" }] : [],
        each.value.taints,
      )
      content {
        key    = taint.value.key
        value  = taint.value.value
        effect = taint.value.effect
      }
    }
  }
}
