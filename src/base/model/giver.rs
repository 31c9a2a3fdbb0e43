//! Where a pool's taint or label comes from.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Giver {
    /// The config asks for it.
    Config,
    /// The platform or a tool adds it unasked.
    Platform,
    /// One of Karpenter's start-up taints, which pods need not tolerate.
    Startup,
}
