version: 1
pools: [{name: web, labels: {tier: web}}]
