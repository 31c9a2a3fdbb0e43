# Source: machine/v1beta1 in openshift/api.
title: OpenShift
adds:
  - labels: {node-role.kubernetes.io/worker: "", node.openshift.io/os_id: rhcos}
runtimeLabels:
  - machine.openshift.io/*
