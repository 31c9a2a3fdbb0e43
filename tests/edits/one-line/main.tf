resource "google_container_node_pool" "core" {
  name    = "core"
  cluster = "hub"
  node_config {}
}

resource "google_container_node_pool" "user" {
  name    = "user"
  cluster = "hub"
  node_config { labels = { pool = "user" } } # selected by the hub
}
