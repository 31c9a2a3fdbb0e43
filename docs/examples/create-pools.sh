#!/bin/bash
CLUSTER=hub
FLAGS=(--cluster "$CLUSTER" --enable-autoscaling --min-nodes 0 --max-nodes 10)

for team in geo bio; do
  gcloud container node-pools create "$team" "${FLAGS[@]}" \
    --machine-type n2-highmem-4 \
    --node-taints "team=${team}:NoSchedule"
done
