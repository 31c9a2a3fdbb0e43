terraform {
  required_version = ">= 1.3"

  required_providers {
    google = {
      source  = "hashicorp/google"
      version = ">= 5.4"
    }
  }
}

resource "google_container_node_pool" "this" {
  for_each = var.gke_node_pools

  name               = each.key
  cluster            = var.cluster
  location           = var.location
  project            = var.project
  initial_node_count = each.value.min_size

  autoscaling {
    min_node_count = each.value.min_size
    max_node_count = each.value.max_size
  }

  node_config {
    machine_type = each.value.machine_type
    image_type   = each.value.image_type
    spot         = each.value.spot
    labels       = each.value.labels

    dynamic "guest_accelerator" {
      for_each = each.value.accelerator_count > 0 ? [each.value] : []
      content {
        type  = guest_accelerator.value.accelerator_type
        count = guest_accelerator.value.accelerator_count
      }
    }

    dynamic "taint" {
      for_each = each.value.taints
      content {
        key    = taint.value.key
        value  = taint.value.value
        effect = taint.value.effect
      }
    }
  }

  lifecycle {
    # A change of this count would replace the pool.
    ignore_changes = [initial_node_count]
  }
}

output "names" {
  description = "The names of the pools that were created."
  value       = [for pool in google_container_node_pool.this : pool.name]
}
