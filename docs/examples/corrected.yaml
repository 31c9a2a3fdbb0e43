version: 1
unlisted: unread
clusters:
  - name: prod
    pools: [clusters/prod.yaml]
    manifests: [apps/prod, apps/staging]
  - name: staging
    pools: [clusters/staging.yaml]
