autoscaling:
  enabled: true
  maxNodeCount: 40
config:
  diskSizeGb: 100
  imageType: COS_CONTAINERD
  machineType: n2-highmem-16
  spot: true
  taints:
  - effect: NO_SCHEDULE
    key: k8s.dask.org_dedicated
    value: worker
name: dask-pool
status: RUNNING
