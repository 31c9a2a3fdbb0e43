aks_node_pools = {
  core = {
    min_size = 1
    max_size = 3
  }
  user = {
    vm_size  = "Standard_E4s_v5"
    min_size = 0
    max_size = 10
    labels = {
      "hub.jupyter.org/node-purpose" = "user"
    }
    taints = [
      "course=stats:NoSchedule",
      "drain=:NoExecute",
    ]
  }
}
