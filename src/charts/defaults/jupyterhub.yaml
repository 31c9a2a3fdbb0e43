# The chart's defaults that bear on placement, from 1.0.0 on.
proxy:
  https: {enabled: false, type: letsencrypt}
scheduling:
  userScheduler: {enabled: true, replicas: 2}
  userPlaceholder: {enabled: true, replicas: 0}
  corePods:
    nodeAffinity: {matchNodePurpose: prefer}
    tolerations:
      - {key: hub.jupyter.org/dedicated, operator: Equal, value: core, effect: NoSchedule}
      - {key: hub.jupyter.org_dedicated, operator: Equal, value: core, effect: NoSchedule}
  userPods:
    nodeAffinity: {matchNodePurpose: prefer}
    tolerations:
      - {key: hub.jupyter.org/dedicated, operator: Equal, value: user, effect: NoSchedule}
      - {key: hub.jupyter.org_dedicated, operator: Equal, value: user, effect: NoSchedule}
prePuller:
  hook: {enabled: true}
  continuous: {enabled: true}
