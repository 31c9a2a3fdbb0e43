singleuser:
  profileList:
    - slug: small
      kubespawner_override:
        mem_guarantee: 8G
        node_selector:
          node.kubernetes.io/instance-type: r5.xlarge # four to a node
    - slug: cheap
      kubespawner_override:
        node_selector:
          eks.amazonaws.com/capacityType: SPOT
    - slug: gpu
      kubespawner_override:
        extra_resource_limits: {nvidia.com/gpu: 1}
        node_selector:
          eks.amazonaws.com/nodegroup: user-gpu
