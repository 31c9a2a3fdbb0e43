# The hub's node pools. Edit them here, and not in terraform/pools.auto.tfvars, which is made from this file:
#
#   taintconv tfvars pools.yaml --provider <provider> -o terraform/pools.auto.tfvars
#
# To add a taint together with the tolerations that it calls for:
#
#   taintconv taint add course=stats:NoSchedule --onto user
#
