version: 1
clusters:
  - name: one
    pools: [largest.pools.yaml]
    releaseDefaults: {chart: dask-gateway@2026.3.0, set: ["gateway.extraConfig=c.KubeClusterConfig.worker_memory = pick()"]}
    releases: [{name: large}, {name: small}]
    largest:
      - {workload: dask-worker, release: large, requests: {cpu: 1, memory: 40Gi}}
