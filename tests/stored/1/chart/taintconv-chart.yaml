pods:
  - name: web
    when:
      - enabled: web.enabled
      - disabled: web.paused
      - replicas: web.replicas
      - filled: web.hosts
      - equals: [web.mode, full]
    tolerations: [global.tolerations, web.tolerations]
    selectors: [web.nodeSelector]
    affinity: web.affinity
    resources: [web.resources]
  - name: cache
    when: [enabled: cache.enabled]
  - name: agent
    kind: DaemonSet
    fixed:
      nodeSelector: {hub.jupyter.org/node-purpose: user}
      tolerations: [{operator: Exists}]
