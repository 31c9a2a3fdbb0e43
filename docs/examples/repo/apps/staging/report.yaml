apiVersion: batch/v1
kind: Job
metadata: {name: report}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: report, image: example.org/report}]
      nodeSelector: {tier: batch}
      tolerations: [{key: tier, value: batch, effect: NoSchedule}]
