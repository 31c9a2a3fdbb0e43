//! `tolerations --for profiles`.
