# It signs in with Application Default Credentials: gcloud auth application-default login
provider "google" {
  project = var.project
}
