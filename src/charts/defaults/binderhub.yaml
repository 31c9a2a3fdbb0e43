# The chart's defaults that bear on placement.
imageBuilderType: host
imageCleaner: {enabled: true}
jupyterhub:
  prePuller:
    hook: {enabled: false}
    continuous: {enabled: false}
