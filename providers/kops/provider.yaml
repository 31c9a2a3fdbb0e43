# Source: upup/pkg/fi/cloudup/populate_instancegroup_spec.go in kubernetes/kops.
title: kOps
poolLabels: [kops.k8s.io/instancegroup]
adds:
  - labels: {kops.k8s.io/instancegroup: "{name}"}
  - unless: [control-plane]
    labels: {node-role.kubernetes.io/node: ""}
  - when: [gpu, nvidia-runtime]
    taint: nvidia.com/gpu:NoSchedule
    labels: {kops.k8s.io/gpu: "1"}
runtimeLabels:
  - kops.k8s.io/kops-controller-pki
  - kubernetes.io/role
  - node-role.kubernetes.io/spot-worker
  - topology.ebs.csi.aws.com/*
