scheduling:
  userPods:
    nodeAffinity:
      matchNodePurpose: require
singleuser:
  # Copied from last term's hub.
  extraTolerations:
    - key: course
      value: stat
      effect: NoSchedule
