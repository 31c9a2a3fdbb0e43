//! Moves a cluster to another platform: its pools, and what its pods say of them.
