resource "google_container_node_pool" "all" {
  for_each = yamldecode(file("${path.module}/groups.yml"))
  name     = each.key
  cluster  = "hub"

  node_config {
    machine_type = each.value.machine
    labels       = { pool = each.key }

    dynamic "taint" {
      for_each = try(each.value.taints, [])
      content {
        key    = taint.value.key
        value  = taint.value.value
        effect = taint.value.effect
      }
    }
  }
}
