apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: log-shipper
spec:
  selector:
    matchLabels: {app: log-shipper}
  template:
    metadata:
      labels: {app: log-shipper}
    spec:
      tolerations:
        - {key: hub.jupyter.org_dedicated, operator: Exists}
        - {key: course, operator: Exists}
      containers:
        - {name: shipper, image: example.org/shipper}
