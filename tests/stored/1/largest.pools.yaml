version: 1
pools:
  - {name: all, machineTypes: [r5.xlarge]}
