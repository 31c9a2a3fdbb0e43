//! How much of a machine is left for pods, from what its platform reserves.

use super::reservations::MemoryRule;
use super::{Machine, facts};
use crate::base::model::quantity::{CPU, MEMORY};
use crate::base::model::{Pool, Quantity, Trait, Version};

/// The truth lies between the two, ends included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Range {
    pub low: Quantity,
    pub high: Quantity,
}

impl Range {
    pub fn exactly(amount: Quantity) -> Self {
        Self { low: amount, high: amount }
    }
}

/// The allocatable CPU and memory of the machine as a node of the pool.
pub(crate) fn estimate(
    machine: &Machine,
    pool: &Pool,
    version: Option<Version>,
) -> Option<[Range; 2]> {
    let reservations = facts(machine.cloud).reserves.as_ref()?;
    let kubelet = &pool.machines.kubelet;
    // Karpenter's node class, and the tools that are no managed service, may reserve nothing.
    let is_platforms = pool.provider.is_none_or(|own| own == machine.cloud)
        && !pool.is(Trait::Karpenter)
        && !kubelet.is_customized;
    let left = |resource: &str, capacity: Range, [least, most]: [Quantity; 2]| {
        let stated = kubelet.kube_reserved.get(resource).copied();
        let system = kubelet.system_reserved.get(resource).copied().unwrap_or_default();
        let least = stated.unwrap_or(if is_platforms { least } else { Quantity(0) });
        Range {
            low: capacity.low.less(stated.unwrap_or(most)).less(system),
            high: capacity.high.less(least).less(system),
        }
    };

    let cpus = Quantity::whole(machine.cpus.into());
    let reserved = reservations.cpu.of(machine.cpus.into());
    let reserved = match reservations.shared_cores.get(&*machine.name) {
        Some(&offered) => [cpus.less(Quantity(offered)); 2],
        None => [Quantity(reserved.floor() as i64), Quantity(reserved.ceil() as i64)],
    };
    let cpu = left(CPU, Range::exactly(cpus), reserved);

    let applies = |rule: &&MemoryRule| {
        version.is_none_or(|version| {
            version >= rule.since && rule.until.is_none_or(|until| version < until)
        })
    };
    let by_rule =
        |rule: &MemoryRule| {
            let total = f64::from(machine.memory);
            let eviction = kubelet
                .eviction_memory
                .unwrap_or(Quantity::mebibytes(if is_platforms { rule.eviction } else { 100.0 }));
            let [high, low] = reservations.kernel.map(|(share, more)| {
                Quantity::mebibytes(total * (1.0 - share) - more).less(eviction)
            });
            left(
                MEMORY,
                Range { low, high },
                rule.reserved(total, machine.pods, kubelet).map(Quantity::mebibytes),
            )
        };
    let widest = |a: Range, b: Range| Range { low: a.low.min(b.low), high: a.high.max(b.high) };
    let memory = reservations.memory.iter().filter(applies).map(by_rule).reduce(widest)?;
    // Windows reserves more, by amounts that the platforms do not all state.
    let is_windows = pool.is(Trait::Windows);
    Some([cpu, memory].map(|range| Range {
        low: Quantity(range.low.0 / if is_windows { 2 } else { 1 }),
        ..range
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::model::Provider;

    #[test]
    fn real_nodes_lie_within_narrow_ranges() {
        let mut widths = Vec::new();
        for row in include_str!("../../../tests/recorded/allocatable.tsv").lines() {
            let cells: Vec<&str> = row.split('\t').collect();
            let (machine, version) =
                (Machine::named(cells[0]).expect(row), Version::parse(cells[1]));
            let pool = Pool { provider: Some(machine.cloud), ..Pool::default() };
            let ranges = estimate(&machine, &pool, version).expect(row);
            for (range, real) in ranges.iter().zip(&cells[2..4]) {
                let real = Quantity::parse(real).expect(row);
                assert!(range.low <= real && real <= range.high, "{row}: {range:?}");
            }
            // Only AKS has changed its reservations.
            if machine.cloud != Provider::Aks || version.is_some() {
                widths.push(1.0 - ranges[1].low.0 as f64 / ranges[1].high.0 as f64);
            }
        }
        widths.sort_by(f64::total_cmp);
        assert!(widths.len() >= 40 && widths[widths.len() / 2] <= 0.03, "{widths:?}");
    }
}
