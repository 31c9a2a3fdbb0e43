module "core" {
  source = "./pool"
  name   = "core"
}

module "user" {
  source = "./pool"
  name   = "user"
  labels = { pool = "user" } # selected by the hub
}
