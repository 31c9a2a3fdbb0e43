eks_node_groups = {
  core = {
    min_size     = 1
    max_size     = 3
    desired_size = 1
  }
  user = {
    instance_types = ["r6i.xlarge"]
    min_size       = 0
    max_size       = 10
    desired_size   = 0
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
