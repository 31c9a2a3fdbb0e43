cluster_name  = "example"
node_role_arn = "arn:aws:iam::123456789012:role/example-nodes"
subnet_ids    = ["subnet-0123456789abcdef0"]
