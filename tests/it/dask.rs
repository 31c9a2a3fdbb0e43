//! Dask beyond the gateway's values.
