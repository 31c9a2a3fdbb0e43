# What `taintconv check` reads. Run it in this folder, after each change and in CI.
version: 1
clusters:
  - name: hub
    pools: [pools.yaml]
    # Terraform gets the pools through this file. `check` fails if it is out of date.
    tfvars:
      - {file: terraform/pools.auto.tfvars, provider: <provider>}
    releases:
      - name: jupyterhub
        chart: jupyterhub@<jupyterhub>
        values: [helm/jupyterhub.yaml]
      - name: dask-gateway
        chart: dask-gateway@<dask-gateway>
        values: [helm/dask-gateway.yaml]
    # Python in helm/dask-gateway.yaml lets users size their workers. These are its upper bounds.
    largest:
      - workload: dask-worker
        requests: {cpu: 4, memory: 24Gi}
