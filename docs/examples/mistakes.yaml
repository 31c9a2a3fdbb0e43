nodegroupName: gpu
taints:
  - key: nvidia.com/gpu
    value: true
    effect: NoSchedule
