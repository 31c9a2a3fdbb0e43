//! `taint add`, `rename` and `remove`, and the edits that `--fix` makes inside other objects.
