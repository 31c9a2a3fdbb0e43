global: {tolerations: [{key: course, value: stats}]}
web:
  enabled: true
  paused: false
  replicas: 2
  mode: full
  hosts: [shop.example.org]
  tolerations: [{key: drain, operator: Exists}]
  nodeSelector: {hub.jupyter.org/node-purpose: user}
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchExpressions: [{key: hub.jupyter.org/node-purpose, operator: Exists}]}]
  resources: {requests: {memory: 64Mi}}
cache: {enabled: false}
