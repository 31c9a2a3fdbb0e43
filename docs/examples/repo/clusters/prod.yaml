apiVersion: eksctl.io/v1alpha5
kind: ClusterConfig
metadata: {name: prod, region: eu-west-1}
managedNodeGroups:
  - name: core
    instanceType: m5.large
  - name: batch
    instanceType: m5.xlarge
    labels: {tier: batch}
    taints:
      - {key: tier, value: batch, effect: NoSchedule}
