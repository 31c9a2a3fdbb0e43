version: 1
unlisted: unread
clusters:
  - name: main
    pools: [{path: pools.yaml, guess: [cluster-by-folder]}]
    manifests:
      - {path: apps/web.yaml, guess: [cluster-by-name, cluster-by-root, cluster-by-word, cluster-by-cloud]}
      - {path: apps/api.yaml, guess: [no-other-pools, root-by-variables, only-cluster, deployed]}
    releases:
      - name: hub
        values: [hub/values.yaml]
        unread: [hub/more.yaml.j2]
        guess: [layers-by-name, separate-release, chart-by-keys, chart-values, chart-alone]
leaveOut:
  - {paths: [old], reason: It is no longer deployed.}
unread: [jobs/listed.yaml.j2]
confirm: [pools.yaml, "apps/*", hub]
