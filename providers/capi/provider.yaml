# Source: core/webhooks/admission/machine.go in kubernetes-sigs/cluster-api.
title: Cluster API
runtimeLabels:
  - node.cluster.x-k8s.io/*
