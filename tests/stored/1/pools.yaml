version: 1
pools:
  - name: core
    roles: [core]
    size: {min: 1, max: 3}
  - name: user
    labels: {hub.jupyter.org/node-purpose: user}
    taints: ["course=stats:NoSchedule", {key: drain, effect: NoExecute}]
    size: {min: 0, max: 10}
    machineTypes: [n2-highmem-4, r6i.xlarge, Standard_E4s_v5]
