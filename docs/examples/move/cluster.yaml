apiVersion: eksctl.io/v1alpha5
kind: ClusterConfig
metadata: {name: campus, region: us-east-1}
managedNodeGroups:
  - name: core-pool
    instanceType: m5.large
    labels: {hub.jupyter.org/node-purpose: core}
  - name: user-r5-xlarge
    instanceType: r5.xlarge
    labels: {hub.jupyter.org/node-purpose: user}
    taints: [{key: hub.jupyter.org/dedicated, value: user, effect: NoSchedule}]
  - name: user-spot
    instanceType: r5.2xlarge
    spot: true
    labels: {hub.jupyter.org/node-purpose: user}
    taints: [{key: hub.jupyter.org/dedicated, value: user, effect: NoSchedule}]
  - name: user-gpu
    instanceType: g4dn.xlarge
    labels: {hub.jupyter.org/node-purpose: user}
    taints: [{key: hub.jupyter.org/dedicated, value: user, effect: NoSchedule}]
