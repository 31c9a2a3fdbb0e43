singleuser:
  nodeSelector: {rack: a}
  extraTolerations:
    - {key: course, value: wrong}
    - {key: drain, operator: Exists}
