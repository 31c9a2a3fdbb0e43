apiVersion: v1
kind: Pod
metadata: {name: unlisted}
spec: {nodeSelector: {tier: web}}
