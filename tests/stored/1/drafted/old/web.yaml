apiVersion: v1
kind: Pod
metadata: {name: old}
spec: {nodeSelector: {tier: gone}}
