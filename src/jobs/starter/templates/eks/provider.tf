# It takes the account and the region from the environment, as from AWS_PROFILE and AWS_REGION.
provider "aws" {}
