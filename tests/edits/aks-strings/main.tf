locals {
  cluster = "/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/hub/providers/Microsoft.ContainerService/managedClusters/hub"
  soft    = ["all=yes:PreferNoSchedule"]
}

resource "azurerm_kubernetes_cluster_node_pool" "core" {
  name                  = "core"
  kubernetes_cluster_id = local.cluster
  vm_size               = "Standard_D4s_v5"
  node_taints           = local.soft
}

resource "azurerm_kubernetes_cluster_node_pool" "user" {
  name                  = "user"
  kubernetes_cluster_id = local.cluster
  vm_size               = "Standard_D4s_v5"
  node_labels           = { pool = "user" }
  node_taints = concat(local.soft, [
    "old=yes:NoSchedule" # keeps the others out
  ])
}
