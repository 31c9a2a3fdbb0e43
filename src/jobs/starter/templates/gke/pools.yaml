# GKE counts each size per zone of the cluster.
version: 1
pools:
  # The hub, the proxies and the gateway. It has no taint, so that the cluster's own pods can run here too.
  - name: core
    provider: gke
    machineTypes: [n2-standard-4]
    size: {min: 1, max: 3}
    labels:
      hub.jupyter.org/node-purpose: core

  # Users' servers, and their Dask schedulers. The taint keeps other pods off, so that idle nodes can go.
  - name: user
    provider: gke
    roles: [user, dask-scheduler]
    machineTypes: [n2-highmem-4]
    size: {min: 0, max: 10}
    labels:
      hub.jupyter.org/node-purpose: user
      node-pool: user
    taints:
      - hub.jupyter.org/dedicated=user:NoSchedule

  # Servers with one NVIDIA T4. Only the GPU profile tolerates it.
  # GKE adds the taint nvidia.com/gpu=present:NoSchedule by itself. Not every zone has the T4.
  - name: gpu
    provider: gke
    machineTypes: [n1-standard-8]
    gpu: {model: nvidia-tesla-t4, count: 1}
    size: {min: 0, max: 2}
    labels:
      hub.jupyter.org/node-purpose: user
      node-pool: gpu

  # Dask workers. Dask redoes the work of one that is taken away, so these are spot machines.
  - name: dask
    provider: gke
    machineTypes: [n2-highmem-8]
    spot: true
    size: {min: 0, max: 20}
    labels:
      k8s.dask.org/node-purpose: worker
    taints:
      - k8s.dask.org/dedicated=worker:NoSchedule
