autoscaling:
  enabled: true
  maxNodeCount: 6
config:
  diskSizeGb: 100
  imageType: COS_CONTAINERD
  labels:
    hub.jupyter.org/node-purpose: user
  machineType: n2-highmem-8
  taints:
  - effect: NO_SCHEDULE
    key: hub.jupyter.org_dedicated
    value: user
  - effect: NO_SCHEDULE
    key: course
    value: stats
name: user-pool
status: RUNNING
