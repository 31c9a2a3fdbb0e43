terraform {
  required_version = ">= 1.3"

  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = ">= 4.0"
    }
  }
}

locals {
  # AKS adds these to a spot pool. Left undeclared, they would show as a change in every plan.
  spot_labels = { "kubernetes.azure.com/scalesetpriority" = "spot" }
  spot_taints = ["kubernetes.azure.com/scalesetpriority=spot:NoSchedule"]
}

resource "azurerm_kubernetes_cluster_node_pool" "this" {
  for_each = var.aks_node_pools

  name                  = each.key
  kubernetes_cluster_id = var.kubernetes_cluster_id
  vm_size               = each.value.vm_size
  mode                  = each.value.mode
  os_type               = each.value.os_type
  priority              = each.value.priority
  eviction_policy       = each.value.priority == "Spot" ? "Delete" : null
  auto_scaling_enabled  = true
  min_count             = each.value.min_size
  max_count             = each.value.max_size
  node_labels           = merge(each.value.labels, each.value.priority == "Spot" ? local.spot_labels : {})
  node_taints           = distinct(concat(each.value.taints, each.value.priority == "Spot" ? local.spot_taints : []))
}

output "names" {
  description = "The names of the pools that were created."
  value       = [for pool in azurerm_kubernetes_cluster_node_pool.this : pool.name]
}
