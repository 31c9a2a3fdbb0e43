pools = {
  "core" : {
    machine : "e2-standard-2",
  },
  "user" : {
    machine : "e2-standard-4",
    labels : { pool : "user" } # selected by the hub
  }
}
