//! What applying a change of taints will do to a pool and to its running pods.
