# What holds on every cluster. docs/reference/providers.md describes the fields.
title: Kubernetes
poolLabels: [karpenter.sh/nodepool, karpenter.sh/provisioner-name]
# Karpenter's.
ownKeys: [karpenter.sh/*, karpenter.*/*]
spotLabels:
  - {key: karpenter.sh/capacity-type, spot: spot, regular: on-demand}
gpuLabels: [karpenter.k8s.aws/instance-gpu-name, karpenter.azure.com/sku-gpu-name]
# Under GKE's names where it has them. The memory is in GB.
gpuModels:
  nvidia-tesla-k80: {chip: K80, memory: 12}
  nvidia-tesla-p4: {chip: P4, memory: 8}
  nvidia-tesla-p100: {chip: P100, memory: 16}
  nvidia-tesla-t4: {chip: T4, memory: 16}
  nvidia-t4g: {chip: T4G, memory: 16}
  nvidia-tesla-v100: {chip: V100, memory: 16}
  nvidia-l4: {chip: L4, memory: 24}
  nvidia-a10: {chip: A10, memory: 24}
  nvidia-a10g: {chip: A10G, memory: 24}
  nvidia-tesla-a100: {chip: A100, memory: 40}
  nvidia-l40s: {chip: L40S, memory: 48}
  nvidia-a100-80gb: {chip: A100, memory: 80}
  nvidia-h100-80gb: {chip: H100, memory: 80}
  nvidia-h100-mega-80gb: {chip: H100, memory: 80}
  nvidia-rtx-pro-6000: {chip: RTX6000, memory: 96}
  nvidia-h200-141gb: {chip: H200, memory: 141}
  nvidia-b200: {chip: B200, memory: 180}
  amd-v520: {chip: V520, memory: 8}
  amd-mi300x: {chip: MI300X, memory: 192}
name:
  pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'
  length: 253
  rule: lowercase letters, digits, `-` and `.`, starting and ending with a letter or digit
adds:
  - labels:
      node.kubernetes.io/instance-type: "{machine}"
      beta.kubernetes.io/instance-type: "{machine}"
  - unless: [windows]
    labels: {kubernetes.io/os: linux, beta.kubernetes.io/os: linux}
  - when: [windows]
    labels: {kubernetes.io/os: windows, beta.kubernetes.io/os: windows}
  - labels: {kubernetes.io/arch: "{arch}", beta.kubernetes.io/arch: "{arch}"}
  - when: [control-plane]
    taint: node-role.kubernetes.io/control-plane:NoSchedule
    labels: {node-role.kubernetes.io/control-plane: ""}
runtimeLabels:
  - kubernetes.io/hostname
  - topology.kubernetes.io/*
  - failure-domain.beta.kubernetes.io/*
  - node.kubernetes.io/windows-build
  # Set by node-feature-discovery and the NVIDIA operator.
  - feature.node.kubernetes.io/*
  - nvidia.com/gpu.*
  - nvidia.com/cuda.*
  - nvidia.com/mig.*
  # Set by the node labeller of ROCm/k8s-device-plugin.
  - amd.com/gpu.*
  - beta.amd.com/gpu.*
  # Set by CSI drivers.
  - topology.*.csi.*
karpenterLabels:
  - karpenter.sh/*
  - karpenter.*/*
  - eks.amazonaws.com/instance-*
startupTaints:
  # Cilium and the CSI drivers of AWS.
  - "*/agent-not-ready"
  - cni.istio.io/not-ready
  # kubernetes-sigs/node-readiness-controller
  - readiness.k8s.io/*
  - startup-taint.cluster-autoscaler.kubernetes.io/*
  - ignore-taint.cluster-autoscaler.kubernetes.io/*
conditionTaints:
  - node.kubernetes.io/not-ready
  - node.kubernetes.io/unreachable
  - node.kubernetes.io/disk-pressure
  - node.kubernetes.io/memory-pressure
  - node.kubernetes.io/pid-pressure
  - node.kubernetes.io/unschedulable
  - node.kubernetes.io/network-unavailable
  - node.kubernetes.io/out-of-service
  - node.cloudprovider.kubernetes.io/*
  - node.cluster.x-k8s.io/*
  - ToBeDeletedByClusterAutoscaler
  - DeletionCandidateOfClusterAutoscaler
  - karpenter.sh/unregistered
  - karpenter.sh/disrupted
  - karpenter.sh/disruption
