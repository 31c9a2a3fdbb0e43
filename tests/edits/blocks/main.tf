resource "google_container_node_pool" "core" {
  name    = "core"
  cluster = "hub"
}

resource "google_container_node_pool" "user" {
  name    = "user"
  cluster = "hub"

  node_config {
    machine_type = "e2-standard-4"   # small
    labels       = { pool = "user" } # selected by the hub

    # Keeps the others out.
    taint {
      key    = "old"
      value  = "yes" # any will do
      effect = "NO_SCHEDULE"
    }

    spot = true
  }
}
