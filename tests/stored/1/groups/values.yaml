web: {}
more:
  - name: class
    nodeSelector: {hub.jupyter.org/node-purpose: user}
    tolerations: [{operator: Exists}]
