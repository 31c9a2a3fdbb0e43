user_machine = "e2-standard-4" # small
