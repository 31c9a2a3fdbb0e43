//! Bounds on input, far above real use. docs/reference/limits.md lists them.

pub(crate) const MIB: usize = 1 << 20;
/// Any one file. Only JSON lists from kubectl come near it; see [`PARSED_BYTES`].
pub(crate) const FILE_BYTES: usize = 768 * MIB;
/// Text that is parsed whole.
pub(crate) const PARSED_BYTES: usize = 64 * MIB;
pub(crate) const NESTING: usize = 128;
/// Values in one file or one expression, with aliases expanded.
pub(crate) const VALUES: usize = 1_500_000;
/// This much text counts as one value.
pub(crate) const BYTES_PER_VALUE: usize = 16;
pub(crate) const POOLS: usize = 10_000;
/// In one file. The nodes of a pool count as one pool.
pub(crate) const NODES: usize = 100_000;
/// In a JSON list of Nodes, less the parts that are not read.
pub(crate) const NODE_VALUES: usize = 3_000_000;
/// Of the text of `kubectl describe`.
pub(crate) const DESCRIBED_LINES: usize = 600_000;
pub(crate) const DESCRIBED_OBJECTS: usize = 20_000;
/// In one text.
pub(crate) const EVENTS: usize = 20_000;
/// Past this many in a pool, the search for duplicates would be slow. No provider allows a tenth of
/// it.
pub(crate) const TAINTS_OF_A_POOL: usize = 1000;
/// Taints, labels and the like, read from one file, Terraform root or release.
pub(crate) const SETTINGS: usize = 250_000;
/// From one file or one Terraform root.
pub(crate) const FINDINGS: usize = 25_000;
/// Workloads times pools, in one cluster.
pub(crate) const PAIRS: usize = 3_000_000;
/// User pods of one release: profiles times their choices.
pub(crate) const PROFILE_COMBINATIONS: usize = 10_000;
/// One Terraform or shell file.
pub(crate) const CODE_BYTES: usize = 4 * MIB;
/// Expressions evaluated and values built, in one Terraform root.
pub(crate) const EVALUATION_STEPS: usize = 5_000_000;
/// Expressions, locals and modules that wait on one another.
pub(crate) const EVALUATION_DEPTH: usize = 2_000;
/// Instances of one block, by `count` or `for_each`.
pub(crate) const INSTANCES: usize = 10_000;
#[cfg(feature = "jsonnet")]
pub(crate) const JSONNET_BYTES: usize = MIB;
#[cfg(feature = "jsonnet")]
pub(crate) const JSONNET_MEMORY: usize = 256 * MIB;
/// Real files take about 5 ms. A build without optimization is many times slower.
#[cfg(feature = "jsonnet")]
pub(crate) const JSONNET_TIME: std::time::Duration =
    std::time::Duration::from_millis(if cfg!(debug_assertions) { 8000 } else { 1500 });
/// Kustomizations that include one another, and Terragrunt files that do.
pub(crate) const OVERLAY_DEPTH: usize = 32;
/// Objects read and objects tested against a patch, in one overlay.
pub(crate) const OVERLAY_STEPS: usize = 2_000_000;
/// Files that one Terragrunt unit includes or reads as configs.
pub(crate) const UNIT_FILES: usize = 200;
/// Of one job, over all its clusters. It grows by [`STEPS_PER_BYTE`] with each distinct input.
pub(crate) const JOB_STEPS: usize = 6_000_000;
pub(crate) const STEPS_PER_BYTE: usize = 100;
/// What each root, unit, overlay, script or Jsonnet file may take before it draws on those.
pub(crate) const FREE_STEPS: usize = 50_000;
/// Values that aliases add in one job, beyond one for each byte of their text.
pub(crate) const JOB_EXPANSION: usize = 2 * VALUES;
/// The workloads of one job, and one more for every [`BYTES_PER_POD`] of its input.
pub(crate) const JOB_PODS: usize = 50_000;
pub(crate) const BYTES_PER_POD: usize = 20;
