# On EKS a pool grows only if the cluster runs cluster-autoscaler.
version: 1
pools:
  # The hub, the proxies and the gateway. It has no taint, so that the cluster's own pods can run here too.
  - name: core
    provider: eks
    machineTypes: [m6i.xlarge]
    size: {min: 1, max: 3}
    labels:
      hub.jupyter.org/node-purpose: core

  # Users' servers, and their Dask schedulers. The taint keeps other pods off, so that idle nodes can go.
  - name: user
    provider: eks
    roles: [user, dask-scheduler]
    machineTypes: [r6i.xlarge]
    size: {min: 0, max: 10}
    labels:
      hub.jupyter.org/node-purpose: user
      node-pool: user
    taints:
      - hub.jupyter.org/dedicated=user:NoSchedule

  # Servers with one NVIDIA T4. Only the GPU profile tolerates it.
  # Install NVIDIA's device plugin, or the nodes offer no GPU. It tolerates this taint.
  - name: gpu
    provider: eks
    machineTypes: [g4dn.2xlarge]
    size: {min: 0, max: 2}
    labels:
      hub.jupyter.org/node-purpose: user
      node-pool: gpu
    taints:
      - nvidia.com/gpu=present:NoSchedule

  # Dask workers. Dask redoes the work of one that is taken away, so these are spot machines.
  - name: dask
    provider: eks
    machineTypes: [r6i.2xlarge]
    spot: true
    size: {min: 0, max: 20}
    labels:
      k8s.dask.org/node-purpose: worker
    taints:
      - k8s.dask.org/dedicated=worker:NoSchedule
