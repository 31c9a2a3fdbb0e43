//! The files that a new hub starts from.
