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
    "`check` judges one cluster at a time, so that a pod never passes because another cluster has a pool for it.\n\
     Pass one cluster's files, or list all clusters in taintconv.yaml, which `taintconv init` drafts. The exit\n\
     status is 2."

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
    "The GKE and EKS APIs want `NO_SCHEDULE`, and so do their Terraform, CloudFormation and Config Connector\n\
     resources. Everything else wants `NoSchedule`, even gcloud and eksctl. This is an error for `validate` and\n\
     `check`; the other commands warn and go on."

    DuplicateTaint "duplicate-taint" Error "the same key and effect twice in a pool"
    "Kubernetes identifies a taint by its key and effect; the value plays no part. One key with two effects is legal."

    WrongType "wrong-type" Error "a value of the wrong type"
    "For example, a boolean or a number where a string is needed (unquoted `yes`, `on`, `true` and `010` are not\n\
     strings in YAML), a map instead of a list, a list instead of a map, or a null that breaks a chart."

    MisplacedKey "misplaced-key" Error "taints, tolerations or selectors under a key that is refused or ignored"
    "The setting has no effect where it stands, or makes the tool refuse the file. The finding names the right path."

    ProviderLimit "provider-limit" Error "something that Kubernetes allows and this provider refuses"
    "Each provider has its own limits on pool names, the number of taints, key lengths and reserved labels. If\n\
     users report a limit that the provider does not document, the finding is a warning."

    InvalidToleration "invalid-toleration" Error "a toleration that the API server refuses"
    "The operator is `Equal` (the default) or `Exists`. `Exists` takes no value, an empty key needs `Exists`, and\n\
     `tolerationSeconds` needs the effect `NoExecute`. `Gt` and `Lt` need `--kube-version` 1.35 or later."

    LossyConversion "lossy-conversion" Error "a taint, label or pool name that the target cannot take"
    "Nothing is written, because the result would schedule pods differently or be refused. Give a pool another name\n\
     with `--rename OLD=NEW`, or accept the loss with `--allow-lossy`."

    Schema "schema" Error "a violation under `validate --schema`"
    "The document does not fit the JSON Schema. Only references within the schema's own file are followed."

    StaleFile "stale-file" Error "a generated file that no longer matches its input"
    "A tfvars file differs from what `taintconv tfvars` would write now. Run that command again, without\n\
     `--check`, and commit the result."

    AutoscalerTag "autoscaler-tag" Warning "a scale-from-zero tag that is malformed, wrong or missing"
    "While a node group has no nodes, cluster-autoscaler learns its taints from tags such as\n\
     `k8s.io/cluster-autoscaler/node-template/taint/KEY: VALUE:NoSchedule`. It silently ignores a tag that lacks\n\
     the `:` and a Kubernetes effect. A self-managed group with a minimum size of 0 needs a tag for each\n\
     NoSchedule or NoExecute taint, and for each label that its pods select. Any AWS group with that minimum\n\
     needs a tag under `node-template/resources/` for each resource that its pods request, such as\n\
     `ephemeral-storage`, other than CPU, memory and whole NVIDIA GPUs. The autoscaler also assumes that new\n\
     nodes are of the group's first machine type, so a note names the pods that are too large for that type."

    StartupTaint "startup-taint" Warning "a start-up taint listed among Karpenter's permanent taints"
    "An agent such as Cilium removes this taint once a node is ready. If it is listed under `taints`, Karpenter\n\
     treats it as permanent, and starts no node for a pod that does not tolerate it. Move it to `startupTaints`."

    NoUntaintedPool "no-untainted-pool" Warning "no pool that the cluster's DNS can run on"
    "Every pool has a NoSchedule or NoExecute taint other than `CriticalAddonsOnly`, so CoreDNS cannot run\n\
     anywhere. This is checked only if the inputs describe a whole cluster, and do not give CoreDNS a toleration\n\
     or a Fargate profile."

    Unresolved "unresolved" Warning "a value that the files do not give"
    "The finding names the expression whose value is unknown, and says how to supply it. An unknown list of\n\
     taints is never treated as an empty one. `convert` and `tfvars` fail on an unknown value, since their output\n\
     would lack it."

    AmbiguousValue "ambiguous-value" Warning "a value that different tools read differently"
    "A repeated YAML key (the last one is used, as Helm does; strict readers refuse the file); a null in a\n\
     selector, which Helm versions treat differently; or a non-breaking space after `:` or `-`."

    BadIgnore "bad-ignore" Warning "an ignore comment or entry that names no rule"
    "Write `# taintconv: ignore[RULE] reason` at the end of the finding's line, or on a line of its own above it.\n\
     The comment also covers everything that is indented under that line."

    Unschedulable "unschedulable" Error "a workload that can land on no pool"
    "Every pool is ruled out by a taint that the pod does not tolerate, or by its selector or required node\n\
     affinity. A DaemonSet whose selector matches no pool is only a note."

    DaemonsetGap "daemonset-gap" Warning "a DaemonSet that selects a pool and is kept off it by a taint"
    "You will see no Pending pod: the DaemonSet just runs on fewer nodes. For a DaemonSet that serves a chart's\n\
     other pods, such as JupyterHub's image puller, only the pools that those pods can use are checked. It is an\n\
     error if BinderHub's build pods would be left without Docker."

    NearMiss "near-miss" Warning "a pod kept off a pool that its toleration nearly matches"
    "The toleration differs from the taint in one detail: `/` instead of `_` in the key, `true` instead of\n\
     `present`, a letter, or the effect. Kubernetes needs an exact match. If the toleration is a chart's own\n\
     default, or is written in three or more places, the taint is the likely typo, and the finding points at it."

    WrongPool "wrong-pool" Error "a placement that differs from what taintconv.yaml states"
    "A workload listed under `expect` cannot land on the pools listed for it, or an entry names a workload or\n\
     pool that does not exist. It is only a warning if the workload can also land on other pools, or if a pod can\n\
     land on a pool listed under `closed`."

    WhatIf "what-if" Note "what the taint of `--add-taint` would do"
    "`NoSchedule` keeps new pods off and leaves running ones. `NoExecute` evicts them, which makes this a warning."

    UnsafeEdit "unsafe-edit" Error "a change that cannot be made in place"
    "Other pools or pods share the value, or it is written in Jsonnet, in a file that sops has encrypted, in a\n\
     generated file or in `--set`. The file is not changed, and the finding shows the lines to add by hand."

    Edited "edited" Note "a file that a command changed"
    "The note names the file. Its comments, anchors, indentation, encoding and line ends stay as they were."

    NotPinned "not-pinned" Note "a pod that tolerates a dedicated pool and may land elsewhere too"
    "A toleration allows a pod onto a pool, but does not keep it there. For that, add a node selector or a\n\
     required node affinity; `taintconv tolerations --pin` writes one. The finding is an error if the selector\n\
     from `--pin` would leave the pod with no pool."

    NoRole "no-role" Warning "a tainted pool whose purpose is not stated"
    "`tolerations` needs to know which pods a pool is for (its role), and does not guess. Label the pool with\n\
     `hub.jupyter.org/node-purpose` or `k8s.dask.org/node-purpose`, or pass `--role POOL=ROLE`."

    AmbiguousPool "ambiguous-pool" Error "several pools that could be meant"
    "The pod could use any of several pools that have different taints. A taint may keep pods out on purpose, so\n\
     choose the pool with `--onto POOL`. `--fix` also asks for `--onto` before it writes tolerations for a taint\n\
     that looks like a typo."

    ClosedPool "closed-pool" Note "a pool whose taints the written tolerations do not cover"
    "By default, `tolerations` lets pods onto as few pools as they need. The note gives the flag that adds this\n\
     pool."

    LeftOut "left-out" Note "a detail of a pool that is left out of the output"
    "For example, another cloud's machine type, a size that the target has no field for, or a label that the\n\
     platform adds by itself. A taint, label or pool name that you wrote is never left out with only this note."

    Assumed "assumed" Note "something that the files do not state, and that was assumed"
    "For example, a pool's role, a chart's version, or a label or toleration that the platform adds."

    Skipped "skipped" Note "input that was passed over"
    "Files in a folder that hold no pools or workloads, templates, and encrypted files."

    Advice "advice" Note "a pointer to a next step"
    "Nothing is wrong with the input."

    Unread "unread" Warning "something that may define pools or pods, and was not understood"
    "A program, a template, a patch, an object of an unknown kind or a Terraform resource may hold pools, pods or\n\
     tolerations that taintconv cannot see. The finding says how to get it read. Until then `check` does not say\n\
     \"Every pod has a pool\", and if pools may be missing, a pod with no pool is unknown rather than stranded. To\n\
     accept the finding, ignore it with a reason. With `--skip-unrecognized` it is a note."

    WeakenedPool "weakened-pool" Warning "a converted pool that no longer takes the same pods"
    "The original pool had Arm CPUs, GPUs, TPUs, Windows, a sandbox or spot nodes, and the converted one does\n\
     not. Or the old platform added a taint by itself, and the new one will not. Choose a machine type of the\n\
     target with `--machine OLD=NEW`, or pass `--with-implied` to write the old platform's taints into the pool."

    NoRoom "no-room" Error "a pod that is too large for every pool that it could use"
    "The pod requests more than an empty node has left once its DaemonSets are running. If the node's capacity is\n\
     estimated, the request is above even the highest estimate. A container with a limit and no request requests\n\
     its limit."

    TightFit "tight-fit" Note "a pod that may or may not fit on its pool's nodes"
    "The request is so close to a node's capacity that an estimate cannot decide. Give exact figures:\n\
     `allocatable` on a canonical pool, or `room` in taintconv.yaml. `room` can read them from the output of\n\
     `kubectl get nodes -o json`, and its `reserve` accounts for DaemonSets that are not in your files. The note\n\
     also appears if a Karpenter requirement leaves the pool's machine types unknown."

    Pending "pending" Warning "a pod that the cluster did not schedule, though the files give it a pool"
    "An event in the input says that the pod was not scheduled. If the cause is a taint or a selector, the\n\
     cluster has drifted from the files. `taintconv why` explains the event. For a pod that is only waiting for a\n\
     new node, this is a note."

    Guess "guess" Note "something that was guessed about how a repository is deployed"
    "Files seldom say which cluster they are for, or which values files go together, so taintconv guesses from\n\
     their names. Until you confirm a guess, `check` does not say \"Every pod has a pool\", and a pod that would\n\
     have a pool if the guess were wrong is unknown rather than stranded. To confirm a guess, list its path under\n\
     `confirm` in taintconv.yaml, or delete the `guess` that `init` wrote."

    LostPool "lost-pool" Error "with `--base`: a pod had a pool that it selects, and the change leaves it none"
    "Before the change, the pod selected a pool and could land there. That shows which pool it is meant for, so\n\
     the loss is reported even if its cluster is a guess or its chart is not known. If the cluster may have pools\n\
     that were not read, it is an error only for a likely slip: a label or taint changed without its selector or\n\
     toleration (or the reverse), or the new selector nearly matches the pool. Any other change is a warning."

    EndlessDiff "endless-diff" Note "a platform's own taint or label that makes every Terraform plan differ"
    "The platform adds the taint or label by itself, and your version of the Terraform provider sees that as\n\
     drift. So every plan changes or replaces the pool. Declare it as the finding shows, or upgrade the provider."

    NotApplied "not-applied" Warning "a change to a pool's taints that Terraform will not apply"
    "With your provider version and settings, Terraform does nothing for this change, so the nodes keep their old\n\
     taints. The finding says how to make the change take effect."

    StaleLabel "stale-label" Warning "a label or tag that still names a pool's old machine or platform"
    "The label would be wrong on the new nodes, so pods that select it would not get the machine that they ask\n\
     for. `taintconv migrate` rewrites such labels together with the selectors."

    NotCarried "not-carried" Error "a pod that `migrate` cannot move to the new pools"
    "The pod's selector has no equivalent on the new platform, the new machine is too small for it, or its\n\
     settings are in a place that cannot be edited. `migrate` changes no file until this is fixed."

    KeptOut "kept-out" Note "pods that a new taint keeps off a pool that they could use"
    "`taintconv taint add` gives the toleration to the pool's DaemonSets, and to the pods that select the pool or\n\
     have its role. The pods in this note do not get it, because they can run on another pool."

    LeftByHand "left-by-hand" Warning "something that an edit may affect, and that you must check by hand"
    "For example, a pod whose settings are unknown, a file that was not read, or text that still has the old\n\
     name. Look at each one before you apply the change."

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
