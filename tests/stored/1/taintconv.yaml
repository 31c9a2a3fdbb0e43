version: 1
clusters:
  - name: prod
    pools: [pools.yaml]
    kubeVersion: "1.34"
    extendedResourceToleration: true
    labels:
      - {pool: user, labels: {rack: a}}
    releases:
      - name: hub
        chart: daskhub
        values: [{file: values.yaml, under: jupyterhub}]
        set: ["jupyterhub.singleuser.extraTolerations[0].value=stats"]
    expect:
      - {workload: singleuser, pools: [user], release: hub}
    ignore:
      - {rule: not-pinned, reason: It does not matter here.}
