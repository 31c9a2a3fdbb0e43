singleuser: {cmd: a}
