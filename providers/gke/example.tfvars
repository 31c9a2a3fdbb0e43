cluster  = "example"
location = "europe-west4-a"
project  = "example-project"
