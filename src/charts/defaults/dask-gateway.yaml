# The chart's defaults that bear on placement. No pod has a toleration, selector or affinity.
controller: {enabled: true}
