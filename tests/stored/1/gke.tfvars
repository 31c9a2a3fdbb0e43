gke_node_pools = {
  core = {
    min_size = 1
    max_size = 3
  }
  user = {
    machine_type = "n2-highmem-4"
    min_size     = 0
    max_size     = 10
    labels = {
      "hub.jupyter.org/node-purpose" = "user"
    }
    taints = [
      {
        key    = "course"
        value  = "stats"
        effect = "NO_SCHEDULE"
      },
      {
        key    = "drain"
        effect = "NO_EXECUTE"
      },
    ]
  }
}
