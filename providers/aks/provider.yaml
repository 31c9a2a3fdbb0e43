# Sources: azure-mgmt-containerservice, and the AKS guides to taints, labels, system pools and spot pools.
title: AKS
poolLabels: [kubernetes.azure.com/agentpool, agentpool]
toleratesExtendedResources: true
machines:
  pattern: '^[Ss]tandard_\w+(-\w+)?$'
  arm: '^[Ss]tandard_[A-Z]+[0-9]+[a-z]*p[a-z]*_'
  gpu: '^[Ss]tandard_N[CDV]'
name:
  pattern: '^[a-z][a-z0-9]*$'
  length: 12
  windowsLength: 6
  rule: lowercase letters and digits, starting with a letter
# Reported as SystemPoolHasRestrictedTaint in Azure/AKS#2578.
systemPoolTaint: CriticalAddonsOnly
refusedLabels:
  - {key: kubernetes.azure.com/*, except: [kubernetes.azure.com/scalesetpriority]}
  - {key: kubernetes.io/*}
adds:
  - unless: [self-managed]
    labels: {kubernetes.azure.com/agentpool: "{name}", agentpool: "{name}"}
  - when: [system]
    labels: {kubernetes.azure.com/mode: system}
  - unless: [system]
    labels: {kubernetes.azure.com/mode: user}
  - when: [gpu]
    labels: {kubernetes.azure.com/accelerator: nvidia}
  - when: [spot]
    unless: [self-managed]
    taint: kubernetes.azure.com/scalesetpriority=spot:NoSchedule
    labels: {kubernetes.azure.com/scalesetpriority: spot, kubernetes.azure.com/priority: spot}
  - unless: [spot, self-managed]
    labels: {kubernetes.azure.com/priority: regular}
runtimeLabels:
  - kubernetes.azure.com/*
  - topology.disk.csi.azure.com/*
  - kubernetes.io/role
  - node-role.kubernetes.io/agent
  - storageprofile
  - storagetier
