version: 1
clusters:
  - name: prod
    pools: [terraform]
    varFiles: [terraform/prod.tfvars]
    manifests: [log-shipper.yaml]
    releases:
      - name: hub
        chart: jupyterhub@4.2.0
        values: [values.yaml]
        set: ["singleuser.extraTolerations[0].value=stats"]
    expect:
      - {workload: singleuser, pools: [user]}
  - name: lab
    pools: [pools.yaml]
    releases:
      - {name: gateway, chart: dask-gateway}
    closed:
      - {pool: gpu, reason: Its nodes are being replaced.}
