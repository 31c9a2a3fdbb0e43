//! Functions that treat collections as sets.

use super::collections::as_list;
use super::{Call, Function, MANY, function, items, structural};
use crate::base::source::{Flavor, Value};
use crate::languages::terraform::Outcome;
use crate::languages::terraform::compare::{equal, order, set};
use crate::languages::terraform::types::Type;

pub(super) const FUNCTIONS: &[Function] = &[
    function("distinct", 1..=1, distinct),
    function("setintersection", 1..=MANY, |call| keep(call, true)),
    structural("setproduct", 2..=MANY, product),
    function("setsubtract", 2..=2, |call| keep(call, false)),
    function("setunion", 1..=MANY, |call| {
        let sets = sets(call)?;
        Ok(set_like(&sets[0], sets.iter().flat_map(Value::items).cloned().collect(), call))
    }),
];

fn distinct(call: &Call) -> Outcome {
    let list = as_list(&call.arguments[0]);
    let mut numbered: Vec<(usize, &Value)> = items(&list)?.iter().enumerate().collect();
    numbered.sort_by(|a, b| order(a.1, b.1));
    numbered.dedup_by(|a, b| equal(a.1, b.1));
    numbered.sort_by_key(|(position, _)| *position);
    call.list_of(&Type::of_elements(&list), numbered.into_iter().map(|(_, item)| item.clone()))
}

/// The arguments as sets of one element type.
fn sets(call: &Call) -> Outcome<Vec<Value>> {
    call.arguments.iter().try_for_each(|argument| items(argument).map(drop))?;
    let element =
        Type::common(call.arguments.iter().flat_map(|set| set.children().chain(set.specimen())));
    let kind = Type::Set(Box::new(
        element.ok_or_else(|| call.fail("the sets must have one type of element"))?,
    ));
    Ok(call.arguments.iter().map(|argument| kind.convert(argument)).collect())
}

/// The elements of the first set that are in all the others, or in none.
fn keep(call: &Call, shared: bool) -> Outcome {
    let sets = sets(call)?;
    let is_kept = |item: &&Value| {
        sets[1..]
            .iter()
            .all(|set| set.items().binary_search_by(|other| order(other, item)).is_ok() == shared)
    };
    Ok(set_like(&sets[0], sets[0].items().iter().filter(is_kept).cloned().collect(), call))
}

fn set_like(other: &Value, items: Vec<Value>, call: &Call) -> Value {
    set(items, call.span).with_specimen(Type::of_elements(other).specimen())
}

fn product(call: &Call) -> Outcome {
    let mut rows = vec![Vec::new()];
    for argument in call.arguments {
        let list = as_list(argument);
        let factor = items(&list)?;
        call.afford(rows.len(), factor.len().saturating_mul(call.arguments.len()))?;
        rows = rows
            .iter()
            .flat_map(|row| {
                factor.iter().map(move |item| [&row[..], std::slice::from_ref(item)].concat())
            })
            .collect();
    }
    let tuples = rows.into_iter().map(|row| Value::list(row, call.span));
    if call.arguments.iter().any(|argument| argument.flavor() == Flavor::Set) {
        Ok(set(tuples.collect(), call.span))
    } else {
        call.list(tuples)
    }
}
