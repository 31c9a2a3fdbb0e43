pools = {
  core = { purpose = "core" }
  user = { taints = [{ key = "course", value = "stats" }] }
}
