//! Which pods the objects and values of a cluster make, and what those pods get from others.
