variable "kubernetes_cluster_id" {
  description = "The resource id of the AKS cluster."
  type        = string
}

variable "aks_node_pools" {
  description = "Node pools by name, as `taintconv tfvars --provider aks` writes them."
  type = map(object({
    vm_size  = optional(string, "Standard_D4s_v5")
    mode     = optional(string, "User")
    os_type  = optional(string, "Linux")
    priority = optional(string, "Regular")
    min_size = optional(number, 1)
    max_size = optional(number, 3)
    labels   = optional(map(string), {})
    taints   = optional(list(string), [])
  }))

  validation {
    condition     = alltrue([for name in keys(var.aks_node_pools) : can(regex("^[a-z][a-z0-9]{0,11}$", name))])
    error_message = "A pool's name has at most 12 lowercase letters and digits, and starts with a letter."
  }

  validation {
    condition = alltrue(flatten([
      for pool in var.aks_node_pools : [for taint in pool.taints : can(regex("^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?(=([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?)?:(NoSchedule|PreferNoSchedule|NoExecute)$", taint))]
    ]))
    error_message = "A taint is key=value:Effect, with a key and value that Kubernetes accepts, and NoSchedule, PreferNoSchedule or NoExecute."
  }

  validation {
    condition = alltrue([
      for pool in var.aks_node_pools : length(pool.taints) == length(distinct([for taint in pool.taints : replace(taint, "/=[^:]*/", "")]))
    ])
    error_message = "A pool has the same taint key and effect twice."
  }

  validation {
    condition     = alltrue([for pool in var.aks_node_pools : 0 <= pool.min_size && pool.min_size <= pool.max_size])
    error_message = "A pool needs 0 <= min_size <= max_size."
  }
}
