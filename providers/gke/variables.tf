variable "cluster" {
  description = "The name or id of the GKE cluster."
  type        = string
}

variable "location" {
  description = "The cluster's region or zone."
  type        = string
  default     = null
}

variable "project" {
  description = "The cluster's project, if not the provider's."
  type        = string
  default     = null
}

variable "gke_node_pools" {
  description = "Node pools by name, as `taintconv tfvars --provider gke` writes them. Sizes are per zone."
  type = map(object({
    machine_type      = optional(string, "e2-standard-4")
    image_type        = optional(string)
    min_size          = optional(number, 1)
    max_size          = optional(number, 3)
    spot              = optional(bool, false)
    accelerator_type  = optional(string)
    accelerator_count = optional(number, 0)
    labels            = optional(map(string), {})
    taints = optional(list(object({
      key    = string
      value  = optional(string, "")
      effect = string
    })), [])
  }))

  validation {
    condition     = alltrue([for name in keys(var.gke_node_pools) : can(regex("^[a-z]([-a-z0-9]{0,38}[a-z0-9])?$", name))])
    error_message = "A pool's name has at most 40 lowercase letters, digits and hyphens, and starts with a letter."
  }

  validation {
    condition = alltrue(flatten([
      for pool in var.gke_node_pools : [for taint in pool.taints : contains(["NO_SCHEDULE", "PREFER_NO_SCHEDULE", "NO_EXECUTE"], taint.effect)]
    ]))
    error_message = "A taint's effect is NO_SCHEDULE, PREFER_NO_SCHEDULE or NO_EXECUTE."
  }

  validation {
    condition = alltrue(flatten([
      for pool in var.gke_node_pools : [for taint in pool.taints : can(regex("^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?=([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$", "${taint.key}=${taint.value}"))]
    ]))
    error_message = "A taint has a key or a value that Kubernetes refuses."
  }

  validation {
    condition = alltrue([
      for pool in var.gke_node_pools : length(pool.taints) == length(distinct([for taint in pool.taints : [taint.key, taint.effect]]))
    ])
    error_message = "A pool has the same taint key and effect twice."
  }

  validation {
    condition     = alltrue([for pool in var.gke_node_pools : 0 <= pool.min_size && pool.min_size <= pool.max_size])
    error_message = "A pool needs 0 <= min_size <= max_size."
  }
}
