# Source: the documentation of digitalocean_kubernetes_node_pool.
title: DigitalOcean
poolLabels: [doks.digitalocean.com/node-pool]
adds:
  - labels: {doks.digitalocean.com/node-pool: "{name}"}
runtimeLabels:
  - doks.digitalocean.com/*
  - region
