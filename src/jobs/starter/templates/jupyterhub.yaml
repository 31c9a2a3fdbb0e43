# helm upgrade --install jupyterhub jupyterhub --repo https://hub.jupyter.org/helm-chart/ \
#   --version <jupyterhub> --namespace hub --create-namespace --values helm/jupyterhub.yaml

proxy:
  service:
    # The chart's default login takes any name and password. Set an authenticator and HTTPS before you make
    # this a LoadBalancer. Until then: kubectl port-forward --namespace hub service/proxy-public 8080:80
    type: ClusterIP

hub:
  services:
    # The chart makes a token for it, which the gateway reads from the hub's Secret.
    dask-gateway:
      url: http://traefik-dask-gateway
      display: false

# Each pod stays on the pools with its hub.jupyter.org/node-purpose.
scheduling:
  corePods:
    nodeAffinity:
      matchNodePurpose: require
  userPods:
    nodeAffinity:
      matchNodePurpose: require

singleuser:
  # Any image will do that has dask-gateway, and the same Dask as the workers' image.
  image:
    name: pangeo/base-notebook
    tag: "2025.11.13"
  defaultUrl: /lab
  extraEnv:
    DASK_GATEWAY__ADDRESS: http://traefik-dask-gateway/services/dask-gateway
    DASK_GATEWAY__PUBLIC_ADDRESS: /services/dask-gateway/
    DASK_GATEWAY__AUTH__TYPE: jupyterhub
  networkPolicy:
    # By default users cannot reach other pods, and they need the gateway's proxy.
    egress:
      - to:
          - podSelector:
              matchLabels:
                app.kubernetes.io/name: dask-gateway
                app.kubernetes.io/component: traefik
  # Sized to the pools' machines. After you change a machine, remove its profiles and run:
  #   taintconv tolerations --repo . --release jupyterhub --for profiles --write
  profileList: []
