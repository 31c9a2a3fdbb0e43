version: 1
pools:
  - name: core
    labels: {hub.jupyter.org/node-purpose: core}
    size: {min: 1, max: 3}
  - name: user
    labels: {hub.jupyter.org/node-purpose: user}
    taints: ["hub.jupyter.org/dedicated=user:NoSchedule", "course=stats:NoSchedule"]
    size: {min: 0, max: 10}
    machineTypes: [n2-highmem-4, r6i.xlarge, Standard_E4s_v5]
  - name: gpu
    labels: {hub.jupyter.org/node-purpose: user, accelerator: t4}
    taints: ["hub.jupyter.org/dedicated=user:NoSchedule", "nvidia.com/gpu=present:NoSchedule"]
    size: {min: 0, max: 2}
    machineTypes: [n1-standard-8, g4dn.2xlarge, Standard_NC8as_T4_v3]
    gpu: {model: nvidia-tesla-t4, count: 1}
  - name: dask
    roles: [dask-scheduler, dask-worker]
    taints: ["k8s.dask.org/dedicated=worker:NoSchedule"]
    size: {min: 0, max: 40}
    spot: true
