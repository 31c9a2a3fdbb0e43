locals {
  defaults = { size = "m6i.large", taints = [], labels = {} }
  effects  = { NoSchedule = "NO_SCHEDULE", NoExecute = "NO_EXECUTE", PreferNoSchedule = "PREFER_NO_SCHEDULE" }
  groups = [
    { name = "core" },
    {
      name   = "user"
      labels = { pool = "user" } # selected by the hub
      taints = [{
        key    = "old"
        value  = "yes"
        effect = "NoSchedule"
      }]
    },
  ]
}

resource "aws_eks_node_group" "all" {
  for_each        = { for group in local.groups : group.name => merge(local.defaults, group) }
  node_group_name = each.key
  cluster_name    = "hub"
  node_role_arn   = "arn:aws:iam::123456789012:role/nodes"
  subnet_ids      = ["subnet-1"]
  instance_types  = [each.value.size]
  labels          = each.value.labels

  scaling_config {
    min_size     = 1
    max_size     = 2
    desired_size = 1
  }

  dynamic "taint" {
    for_each = each.value.taints
    content {
      key    = taint.value.key
      value  = taint.value.value
      effect = local.effects[taint.value.effect]
    }
  }
}
