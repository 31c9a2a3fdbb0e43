# Source: dask/helm-chart, dask.
signature:
  - additional_worker_groups
  - worker.default_resources
  - worker.custom_scheduler_url
  - worker.threads_per_worker
  - worker.image.dask_worker
---
supporting: true
oldest: 2022.2.0
latest: 2024.1.1
sections: [scheduler, worker, jupyter]
freeForm: [additional_worker_groups, mounts]

# No pod has a toleration, a selector, an affinity or a request by default.
defaults:
  scheduler: {enabled: true}
  worker: {replicas: 3}
  jupyter: {enabled: true}

pods:
  - name: dask-scheduler
    role: dask-scheduler
    when: [enabled: scheduler.enabled, replicas: scheduler.replicas]
    tolerations: [scheduler.tolerations]
    selectors: [scheduler.nodeSelector]
    affinity: scheduler.affinity
    resources: [scheduler.resources]

  - name: dask-worker
    role: dask-worker
    when: [replicas: worker.replicas]
    tolerations: [worker.tolerations]
    selectors: [worker.nodeSelector]
    affinity: worker.affinity
    resources: [worker.resources]
    groups: {at: additional_worker_groups, over: worker}

  - name: dask-jupyter
    role: user
    when: [enabled: jupyter.enabled]
    tolerations: [jupyter.tolerations]
    selectors: [jupyter.nodeSelector]
    affinity: jupyter.affinity
    resources: [jupyter.resources]
