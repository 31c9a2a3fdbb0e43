//! The one table of rules. `explain` and docs/reference/rules.md are printed from it.

use std::fmt;
use std::str::FromStr;

use super::UnknownName;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Information. It never fails a run.
    Note,
    /// Probably a mistake, or something unknown. It fails a run only under `--strict`.
    Warning,
    /// It fails the run.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

macro_rules! rules {
    ($($variant:ident $name:literal $severity:ident $summary:literal $explanation:literal)*) => {
        /// A kind of finding.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = $summary] $variant,)*
        }

        impl Rule {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];

            const fn row(self) -> (&'static str, Severity, &'static str, &'static str) {
                match self {
                    $(Self::$variant => ($name, Severity::$severity, $summary, $explanation),)*
                }
            }
        }
    };
}

rules! {
    Unreadable "unreadable" Error "a file that cannot be read, parsed or written"
    "The file is missing, is not text, has a syntax error, is an unrendered template, or is in no known format.\n\
     Render a template first (`helm template . | taintconv validate -`), name a format with `--from`, or pass over\n\
     unrelated files with `--skip-unrecognized`. The exit status is 2."

    Limit "limit" Error "input past a stated limit"
    "Size, nesting, alias expansion and evaluation are bounded far above real use, so that no input can exhaust\n\
     memory or time. The message names the limit. The exit status is 2."

    NothingFound "nothing-found" Error "input that holds nothing to work on"
    "No pool, taint or workload was found, or a pool that a flag names does not exist. An empty result is never a\n\
     pass. The exit status is 2."

    SeveralClusters "several-clusters" Error "pools of more than one cluster given to `check`"
    "A pod must not pass on the strength of another cluster's pool. Name one cluster's files, or list all clusters in\n\
     taintconv.yaml, which `taintconv init` drafts. The exit status is 2."

    Evaluation "evaluation" Error "a cycle or type error in an expression that a pool needs"
    "Terraform would fail on this expression too. Errors in parts of a configuration that no pool needs are not\n\
     reported."

    InvalidKey "invalid-key" Error "a key that Kubernetes refuses, or a missing one"
    "A key is `name` or `prefix/name`. The name has 1 to 63 letters, digits, `-`, `_` and `.`, and starts and ends\n\
     with a letter or digit. The prefix is a lowercase DNS name of at most 253 characters."

    InvalidValue "invalid-value" Error "a value that Kubernetes refuses, or a missing one"
    "A taint or label value is empty, or has at most 63 letters, digits, `-`, `_` and `.`, and starts and ends with a\n\
     letter or digit. Some formats want `value` written out even when it is empty, and some refuse an empty one."

    InvalidEffect "invalid-effect" Error "an effect that does not exist, or a missing one"
    "Every taint has an effect: `NoSchedule`, `PreferNoSchedule` or `NoExecute`, in the format's own spelling."

    EffectSpelling "effect-spelling" Error "a real effect in another format's spelling"
    "The GKE and EKS APIs, and the Terraform, CloudFormation and Config Connector resources over them, want\n\
     `NO_SCHEDULE`. Everything else wants `NoSchedule`, gcloud and eksctl included. This is an error for `validate`\n\
     and `check`; the other commands warn and go on."

    DuplicateTaint "duplicate-taint" Error "the same key and effect twice in a pool"
    "Kubernetes identifies a taint by its key and effect; the value plays no part. One key with two effects is legal."

    WrongType "wrong-type" Error "a value of the wrong type"
    "A boolean or number where the reader wants a string (unquoted `yes`, `on`, `true` and `010` are not strings in\n\
     YAML), a map for a list, a list for a map, or a null that breaks a chart."

    MisplacedKey "misplaced-key" Error "taints, tolerations or selectors under a key that is refused or ignored"
    "The setting has no effect where it stands, or makes the tool refuse the file. The finding names the right path."

    ProviderLimit "provider-limit" Error "what this provider refuses though Kubernetes would not"
    "Pool names, the number of taints, key lengths and reserved labels differ by provider. A limit that is only\n\
     reported by users, and not stated by the provider, gives a warning."

    InvalidToleration "invalid-toleration" Error "a toleration that the API server refuses"
    "The operator is `Equal` (the default) or `Exists`. `Exists` takes no value, an empty key needs `Exists`, and\n\
     `tolerationSeconds` needs the effect `NoExecute`. `Gt` and `Lt` need `--kube-version` 1.35 or later."

    LossyConversion "lossy-conversion" Error "a taint, label or pool name that the target cannot take"
    "Nothing is written, because the result would schedule pods differently or be refused. Give a pool another name\n\
     with `--rename OLD=NEW`, or accept the loss with `--allow-lossy`."

    Schema "schema" Error "a violation under `validate --schema`"
    "The document does not fit the JSON Schema. Only references within the schema's own file are followed."

    StaleFile "stale-file" Error "a generated file that no longer matches its input"
    "`tfvars --check` found that the file of `-o` differs from what would be written. Run the command without\n\
     `--check`, and commit the result."

    AutoscalerTag "autoscaler-tag" Warning "a scale-from-zero tag that is malformed, wrong or missing"
    "While a group has no nodes, cluster-autoscaler learns its taints from tags such as\n\
     `k8s.io/cluster-autoscaler/node-template/taint/KEY: VALUE:NoSchedule`. It silently ignores one without `:` and a\n\
     Kubernetes effect. A self-managed group with a minimum size of 0 needs a tag for each hard taint, and for\n\
         each label that its pods select. Any AWS group of that size needs one under `node-template/resources/` for\n\
         what they ask for beside CPU, memory and whole NVIDIA GPUs, such as `ephemeral-storage`.\n\
         A note names the pods that are too large for the first of its machine types, which the autoscaler goes by."

    StartupTaint "startup-taint" Warning "a start-up taint among Karpenter's lasting taints"
    "An agent such as Cilium removes this taint once a node is ready. Under `taints`, Karpenter takes it for lasting,\n\
     and starts no node for a pod that does not tolerate it. Move it to `startupTaints`."

    NoUntaintedPool "no-untainted-pool" Warning "no room for a cluster's DNS"
    "Every pool of the cluster has a hard taint other than `CriticalAddonsOnly`, so CoreDNS can run nowhere. Only\n\
     inputs that describe a whole cluster are judged, and not when they give CoreDNS a toleration or a Fargate\n\
     profile."

    Unresolved "unresolved" Warning "a value that the files do not give"
    "The finding names the expression that hides the value, and how to supply it. An unknown is never taken for\n\
     \"no taints\". `convert` and `tfvars` fail on one, since their output would lack it."

    AmbiguousValue "ambiguous-value" Warning "a value whose meaning depends on the reader"
    "A repeated YAML key (the last one is used, as Helm does; strict readers refuse the file); a null in a\n\
     selector, which Helm versions treat differently; or a non-breaking space after `:` or `-`."

    BadIgnore "bad-ignore" Warning "an ignore comment or entry that names no rule"
    "Write `# taintconv: ignore[RULE] reason` on the line of the finding, or alone above it. It also covers all that\n\
     is indented under that line."

    Unschedulable "unschedulable" Error "a workload that can land on no pool"
    "Every pool is ruled out by a taint that the pod does not tolerate, or by its selector or required node\n\
     affinity. A DaemonSet whose selector matches no pool is only a note."

    DaemonsetGap "daemonset-gap" Warning "a DaemonSet that selects a pool and is kept off it by a taint"
    "No pod is ever Pending for this; the DaemonSet just wants fewer pods. For a chart's own DaemonSets, only pools\n\
     that the pods they serve can use count. It is an error if build pods lose their Docker."

    NearMiss "near-miss" Warning "a pod kept off a pool that its toleration nearly matches"
    "The toleration differs from the taint in one part: `/` for `_` in the key, `true` for `present`, a letter, or\n\
     the effect. Kubernetes compares exactly. If the toleration is a chart's own default, or stands in three or\n\
     more places, the finding is about the taint, as the likely typo."

    WrongPool "wrong-pool" Error "a placement that differs from what taintconv.yaml states"
    "A workload under `expect` cannot land on its pools, or an entry names nothing. It is a warning if the workload\n\
     may also land elsewhere, or if a pod can land on a pool under `closed`."

    WhatIf "what-if" Note "what the taint of `--add-taint` would do"
    "`NoSchedule` keeps new pods off and leaves running ones. `NoExecute` evicts them, which makes this a warning."

    UnsafeEdit "unsafe-edit" Error "a change that cannot be made in place"
    "The value is one that other pools or pods share, or it stands in Jsonnet, in a sealed or generated file, or\n\
     in `--set`. The file is left alone, and the finding gives the lines to put in by hand."

    Edited "edited" Note "a file that a command changed"
    "Only missing entries are added. Comments, anchors, indentation, encoding and line ends stay as they were."

    NotPinned "not-pinned" Note "a pod that tolerates a dedicated pool and may land elsewhere too"
    "A toleration permits a pool and does not demand it. Add a node selector or a required node affinity to keep the\n\
     pod there; `taintconv tolerations --pin` writes one. It is an error where that pin would strand the pod."

    NoRole "no-role" Warning "a tainted pool whose purpose is not stated"
    "`tolerations` opens a pool only to the pods of its role, and does not guess one. Label the pool with\n\
     `hub.jupyter.org/node-purpose` or `k8s.dask.org/node-purpose`, or pass `--role POOL=ROLE`."

    AmbiguousPool "ambiguous-pool" Error "several pools that could be meant"
    "Pools with different taints would serve equally well. A taint may close a pool on purpose, so name the one to\n\
     open with `--onto POOL`. The same goes for a taint that looks like a typo, which `--fix` does not spread."

    ClosedPool "closed-pool" Note "a pool that the emitted tolerations do not open"
    "The default is the least that works. The note gives the flag that opens the pool."

    LeftOut "left-out" Note "a detail that the output does not carry"
    "A machine type of another cloud, a size that the target has no field for, or a label that the platform adds by\n\
         itself. No taint, label or name that a config asks for is left out this way."

    Assumed "assumed" Note "something that the result rests on and the files do not state"
    "A pool's role, a chart's version, or a label or toleration that the platform adds."

    Skipped "skipped" Note "input that was passed over"
    "Files in a folder that hold no pools or workloads, templates, and encrypted files."

    Advice "advice" Note "a pointer to a next step"
    "Nothing is wrong with the input."

    Unread "unread" Warning "something that may define or place pools or pods was not understood"
    "A program, a template, a patch, an object of an unknown kind or a Terraform resource may hold pools\n\
     or pods that taintconv does not see. The finding says how to get it read. While anything is unread\n\
     there is no all-clear, and while pools may be missing no pod is called stranded. To live with one,\n\
     ignore it with a reason. Under --skip-unrecognized it is a note."
    WeakenedPool "weakened-pool" Warning "a converted pool that takes other pods than it did"
        "The result lacks the pool's Arm, GPU, TPU, Windows, sandbox or spot nature, or a taint with which its\n\
         platform kept pods out. `--machine OLD=NEW` names a machine type of the target, and `--with-implied`\n\
         writes the platform's taints as the pool's own."
    NoRoom "no-room" Error "a pod that every pool which would take it is too small for"
        "Its request is above what an empty node offers, less the DaemonSets that land there. Where the figures\n\
         are estimated, it is above the whole range. A limit counts as the request if none is given."
    TightFit "tight-fit" Note "a pod so near a pool's size that an estimate cannot tell"
        "Give exact figures: `allocatable` on a canonical pool, or `room` in taintconv.yaml, which takes them\n\
         from `kubectl get nodes -o json` and has a `reserve` for the DaemonSets that are not among the inputs.\n\
         The note also names a Karpenter requirement that keeps the room from being judged."
    Pending "pending" Warning "a pod that the cluster did not schedule, though the files give it a pool"
        "An event in the input says so. If its cause is a taint or a selector, the cluster has drifted from the\n\
         files. `taintconv why` explains the event. For a pod that only waits for a new node, this is a note."
    Guess "guess" Note "something that the survey of a repository took on less than proof"
        "Files seldom say which cluster they are for, or which values go together, so the survey goes by names.\n\
         A guess withholds the all-clear, and no pod is called stranded that another reading could place. To\n\
         confirm one, list its path under `confirm` in taintconv.yaml, or remove the `guess` that `init` wrote."
    LostPool "lost-pool" Error "with `--base`: a pod had a pool that it selects, and the change leaves it none"
        "The base shows what the pod is meant for, so this holds whatever else is unknown about its cluster or its\n\
         chart. Where pools may exist out of sight, it is an error if one side of a pair changed (a label and its\n\
         selector, a taint and its toleration) or the new selector is a near miss, and otherwise a warning."
    EndlessDiff "endless-diff" Note "a platform's own taint or label that makes every Terraform plan differ"
        "The platform adds it by itself, and the pinned provider takes that for drift, so each plan changes or\n\
         replaces the pool. Declare it as the help shows, or move to a later provider."
    NotApplied "not-applied" Warning "a change to a pool's taints that the pinned provider plans nothing for"
        "The files change and the nodes do not, so pods go on meeting the old taints. The help says how to make\n\
         the change take effect."
    StaleLabel "stale-label" Warning "a label or tag that names the machine or the platform that a pool has left"
        "It would say something untrue of the new nodes, and pods that select it would get another machine than\n\
         they ask for. `taintconv migrate` rewrites such labels together with the selectors."
    NotCarried "not-carried" Error "a pod that `migrate` cannot bring to the counterparts of its pools"
        "Its selector has no counterpart on the new platform, the new machine has no room for it, or its settings\n\
         stand where they cannot be edited. No file is changed while there is one."
    KeptOut "kept-out" Note "pods that a new taint keeps off a pool that they could use"
        "`taintconv taint add` gives the toleration to the pool's DaemonSets, and to the pods that select the pool or\n\
         have its role. The others have another pool to go to."
    LeftByHand "left-by-hand" Warning "something that an edit bears on, and that could not be judged or edited"
        "A pod whose settings the files do not give, a place that was not read, or text that still has the old\n\
         name. Look at each before you apply the change."
    OldScheduler "old-scheduler" Note "a JupyterHub user-scheduler that is too old for the cluster's Kubernetes"
        "It waits for an API that the cluster no longer serves, so user pods stay Pending with no events. Upgrade\n\
         the chart, or set `scheduling.userScheduler.enabled` to false."
}

impl Rule {
    /// The name that reports show, such as `invalid-key`.
    pub const fn name(self) -> &'static str {
        self.row().0
    }

    pub(crate) const fn severity(self) -> Severity {
        self.row().1
    }

    pub(crate) const fn summary(self) -> &'static str {
        self.row().2
    }

    pub(crate) const fn explanation(self) -> &'static str {
        self.row().3
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.name() == name)
    }

    /// Whether it means that the job could not be done, as opposed to a fault in the input.
    pub(crate) const fn stops_the_job(self) -> bool {
        matches!(self, Self::Unreadable | Self::Limit | Self::NothingFound | Self::SeveralClusters)
    }
}

impl FromStr for Rule {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        UnknownName::find("rule", name, Self::ALL.iter().map(|&rule| (rule.name(), rule)))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
