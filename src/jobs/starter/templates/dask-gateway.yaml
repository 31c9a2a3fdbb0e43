# Install it after the hub, in the same namespace and under this name, by which the hub finds it:
#
# helm upgrade --install dask-gateway dask-gateway --repo https://helm.dask.org \
#   --version <dask-gateway> --namespace hub --values helm/dask-gateway.yaml

gateway:
  prefix: /services/dask-gateway
  auth:
    type: jupyterhub
  nodeSelector:
    hub.jupyter.org/node-purpose: core
  backend:
    # The same as the users' image in helm/jupyterhub.yaml.
    image:
      name: pangeo/base-notebook
      tag: "2025.11.13"
    # A cluster ends with its scheduler, so that one stays off the spot machines.
    scheduler:
      extraPodConfig:
        nodeSelector:
          node-pool: user
    worker:
      extraPodConfig:
        nodeSelector:
          k8s.dask.org/node-purpose: worker
  extraConfig:
    # If you raise a `max` here, raise `largest` in taintconv.yaml too.
    options: |
      from dask_gateway_server.options import Float, Integer, Options

      c.Backend.cluster_options = Options(
          Integer("cores", default=1, min=1, max=4, label="Cores of a worker"),
          Float("memory", default=6, min=1, max=24, label="Memory of a worker (GiB)"),
          handler=lambda options: {
              "worker_cores": options.cores,
              "worker_memory": int(options.memory * 2**30),
          },
      )

controller:
  nodeSelector:
    hub.jupyter.org/node-purpose: core

traefik:
  # Users reach it through the hub.
  service:
    type: ClusterIP
  nodeSelector:
    hub.jupyter.org/node-purpose: core
