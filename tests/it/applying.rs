//! What applying a change of taints will do.
