variable "cluster_name" {
  description = "The name of the EKS cluster."
  type        = string
}

variable "node_role_arn" {
  description = "The IAM role of the nodes."
  type        = string
}

variable "subnet_ids" {
  description = "The subnets to put the nodes in."
  type        = list(string)
}

variable "eks_node_groups" {
  description = "Managed node groups by name, as `taintconv tfvars --provider eks` writes them."
  type = map(object({
    instance_types = optional(list(string), ["m6i.xlarge"])
    ami_type       = optional(string)
    capacity_type  = optional(string, "ON_DEMAND")
    min_size       = optional(number, 1)
    max_size       = optional(number, 3)
    desired_size   = optional(number)
    labels         = optional(map(string), {})
    taints = optional(list(object({
      key    = string
      value  = optional(string, "")
      effect = string
    })), [])
  }))

  validation {
    condition     = alltrue([for name in keys(var.eks_node_groups) : can(regex("^[0-9A-Za-z][A-Za-z0-9_-]{0,62}$", name))])
    error_message = "A group's name has at most 63 letters, digits, hyphens and underscores, and starts with a letter or digit."
  }

  validation {
    condition = alltrue(flatten([
      for pool in var.eks_node_groups : [for taint in pool.taints : contains(["NO_SCHEDULE", "PREFER_NO_SCHEDULE", "NO_EXECUTE"], taint.effect)]
    ]))
    error_message = "A taint's effect is NO_SCHEDULE, PREFER_NO_SCHEDULE or NO_EXECUTE."
  }

  validation {
    condition = alltrue(flatten([
      for pool in var.eks_node_groups : [for taint in pool.taints : can(regex("^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?=([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$", "${taint.key}=${taint.value}"))]
    ]))
    error_message = "A taint has a key or a value that Kubernetes refuses."
  }

  validation {
    condition = alltrue([
      for pool in var.eks_node_groups : length(pool.taints) == length(distinct([for taint in pool.taints : [taint.key, taint.effect]]))
    ])
    error_message = "A pool has the same taint key and effect twice."
  }

  validation {
    condition     = alltrue([for pool in var.eks_node_groups : 0 <= pool.min_size && pool.min_size <= pool.max_size])
    error_message = "A pool needs 0 <= min_size <= max_size."
  }
}
