# The hub's node pools. Edit them here, and not in terraform/pools.auto.tfvars, which is made from this file:
#
#   taintconv tfvars pools.yaml --provider <provider> -o terraform/pools.auto.tfvars
#
# To add a taint together with its tolerations, and have that file made anew:
#
#   taintconv taint add course=stats:NoSchedule --onto user
#
