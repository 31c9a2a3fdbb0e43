taints_by_pool = {} # none yet
