pods:
  - name: web
    tolerations: [web.tolerations]
    selectors: [web.nodeSelector]
    groups: {at: more, over: web}
