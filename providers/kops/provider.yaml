# Sources: upup/pkg/fi/cloudup/populate_instancegroup_spec.go and pkg/nodelabels/builder.go in kubernetes/kops.
title: kOps
poolLabels: [kops.k8s.io/instancegroup]
ownKeys: [kops.k8s.io/*]
adds:
  - labels: {kops.k8s.io/instancegroup: "{name}"}
  - when: [api-server]
    taint: node-role.kubernetes.io/api-server:NoSchedule
    labels: {node-role.kubernetes.io/api-server: ""}
  - unless: [control-plane, api-server]
    labels: {node-role.kubernetes.io/node: ""}
  - when: [gpu, nvidia-runtime]
    unless: [amd-gpu]
    taint: nvidia.com/gpu:NoSchedule
    yields: true
    labels: {kops.k8s.io/gpu: "1"}
runtimeLabels:
  - kops.k8s.io/kops-controller-pki
  - kubernetes.io/role
  - node-role.kubernetes.io/spot-worker
  - topology.ebs.csi.aws.com/*
