version: 1
clusters:
  - name: one
    pools: [pools.yaml]
    tfvars:
      - {file: gke.tfvars, provider: gke}
      - {file: aks.tfvars, provider: eks}
    releases: [{name: gateway, chart: dask-gateway@2026.3.0}]
