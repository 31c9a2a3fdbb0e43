apiVersion: v1
kind: Pod
metadata: {name: api}
spec: {nodeSelector: {tier: web}}
