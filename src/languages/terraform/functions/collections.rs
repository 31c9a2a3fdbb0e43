//! Functions on lists and maps, and conversions between types.

use unicode_segmentation::UnicodeSegmentation;

use super::{Call, Function, MANY, function, items, structural};
use crate::base::source::{Data, Entries, Entry, Flavor, Value};
use crate::languages::terraform::compare::{equal, order};
use crate::languages::terraform::eval::elements;
use crate::languages::terraform::traverse::member;
use crate::languages::terraform::types::{self, Type, mismatch};
use crate::languages::terraform::{Outcome, known, number, sorted_map, wholly_known};

pub(super) const FUNCTIONS: &[Function] = &[
    function("alltrue", 1..=1, |call| call.boolean(!truths(call)?.contains(&false))),
    function("anytrue", 1..=1, |call| call.boolean(truths(call)?.contains(&true))),
    structural("chunklist", 2..=2, chunklist),
    structural("coalesce", 1..=MANY, coalesce),
    structural("coalescelist", 1..=MANY, coalescelist),
    function("compact", 1..=1, |call| {
        call.list_of(
            &Type::String,
            call.items(0)?
                .iter()
                .filter(|item| !item.is_empty())
                .map(|item| Type::String.convert(item)),
        )
    }),
    structural("concat", 1..=MANY, concat),
    function("contains", 2..=2, |call| {
        call.boolean(call.items(0)?.iter().any(|item| equal(item, &call.arguments[1])))
    }),
    structural("element", 2..=2, element),
    structural("flatten", 1..=1, flatten),
    function("index", 2..=2, |call| {
        let position = call.items(0)?.iter().position(|item| equal(item, &call.arguments[1]));
        call.number(position.ok_or_else(|| call.fail("index() does not find the element"))? as f64)
    }),
    structural("keys", 1..=1, |call| {
        let keys = from_map(call, |(key, _)| key)?;
        Ok(if keys.flavor() == Flavor::Plain {
            keys
        } else {
            keys.with_specimen(Type::String.specimen())
        })
    }),
    structural("length", 1..=1, length),
    structural("lookup", 2..=3, lookup),
    function("matchkeys", 3..=3, matchkeys),
    structural("merge", 0..=MANY, merge),
    structural("one", 1..=1, |call| match call.items(0)? {
        [] => Ok(Value::null(call.span)),
        [only] => Ok(only.clone()),
        _ => Err(call.fail("one() needs a list of at most one element")),
    }),
    function("range", 1..=3, range),
    structural("reverse", 1..=1, |call| {
        Ok(like_first(call, call.items(0)?.iter().rev().cloned().collect()))
    }),
    structural("slice", 3..=3, slice),
    function("sort", 1..=1, |call| {
        let mut sorted: Vec<Value> = call
            .items(0)?
            .iter()
            .map(|item| types::text(item).map(|text| Value::text(text, &item.span)))
            .collect::<Outcome<_>>()?;
        sorted.sort_by(order);
        call.list_of(&Type::String, sorted)
    }),
    function("transpose", 1..=1, transpose),
    structural("values", 1..=1, |call| from_map(call, |(_, value)| value)),
    structural("zipmap", 2..=2, zipmap),
    structural("tobool", 1..=1, |call| Ok(Type::Bool.convert(&call.arguments[0]))),
    structural("tonumber", 1..=1, |call| Ok(Type::Number.convert(&call.arguments[0]))),
    structural("tostring", 1..=1, |call| Ok(Type::String.convert(&call.arguments[0]))),
    structural("tolist", 1..=1, |call| Ok(as_list(&call.arguments[0]))),
    structural("tomap", 1..=1, |call| {
        Ok(Type::Map(Box::new(Type::Any)).convert(&call.arguments[0]))
    }),
    structural("toset", 1..=1, |call| {
        Ok(Type::Set(Box::new(Type::Any)).convert(&call.arguments[0]))
    }),
];

pub(super) fn as_list(value: &Value) -> Value {
    Type::List(Box::new(Type::Any)).convert(value)
}

/// A tuple or object gives a tuple, and a list, set or map gives a list.
fn like_first(call: &Call, items: Vec<Value>) -> Value {
    let first = &call.arguments[0];
    if first.flavor() == Flavor::Plain {
        return Value::list(items, call.span);
    }
    let list = Value::list_of(Flavor::Uniform, items, call.span);
    if list.is_empty() { list.with_specimen(Type::of_elements(first).specimen()) } else { list }
}

fn pairs(map: &Value) -> Outcome<Vec<(Value, Value)>> {
    if map.is_map() { elements(map) } else { Err(mismatch(map, "a map")) }
}

fn from_map(call: &Call, pick: fn((Value, Value)) -> Value) -> Outcome {
    Ok(like_first(call, pairs(&call.arguments[0])?.into_iter().map(pick).collect()))
}

fn truths(call: &Call) -> Outcome<Vec<bool>> {
    call.items(0)?
        .iter()
        .map(|item| if item.is_null() { Ok(false) } else { types::truth(item) })
        .collect()
}

fn chunklist(call: &Call) -> Outcome {
    let list = as_list(&call.arguments[0]);
    let size = usize::try_from(call.whole(1)?)
        .map_err(|_| call.fail("the size of a chunk cannot be negative"))?;
    let chunks = items(&list)?.chunks(if size == 0 { usize::MAX } else { size });
    call.list_of(
        &Type::of(&list),
        chunks.map(|chunk| Value::list_of(Flavor::Uniform, chunk.to_vec(), call.span)),
    )
}

fn coalesce(call: &Call) -> Outcome {
    let shared = Type::common(call.arguments)
        .ok_or_else(|| call.fail("the arguments of coalesce() must have one type"))?;
    let first =
        call.arguments.iter().find(|argument| !argument.is_null() && argument.as_str() != Some(""));
    Ok(shared.convert(known(
        first.ok_or_else(|| call.fail("coalesce() has only null or empty arguments"))?,
    )?))
}

fn coalescelist(call: &Call) -> Outcome {
    let first = call.arguments.iter().find(|argument| !argument.is_empty());
    let first = first.ok_or_else(|| call.fail("coalescelist() has only empty arguments"))?;
    items(first).map(|_| first.clone())
}

fn concat(call: &Call) -> Outcome {
    let mut joined = Vec::new();
    for list in call.arguments {
        match list.as_unknown() {
            Some(unknown) if unknown.cause == crate::base::source::Cause::Unresolved => {
                joined.extend(list.known_part().into_iter().flat_map(Value::items).cloned());
            }
            _ if list.flavor() == Flavor::Set => {
                return Err(call.fail("concat() takes no set; convert it with tolist()"));
            }
            _ => joined.extend_from_slice(items(list)?),
        }
    }
    let are_lists = call.arguments.iter().all(|list| list.flavor() == Flavor::Uniform);
    let shared = if are_lists { Type::common(call.arguments) } else { None };
    let joined = Value::list(joined, call.span);
    match call.arguments.iter().find(|list| list.as_unknown().is_some()) {
        Some(gap) => Err(gap.with_known_part(Some(joined))),
        None => Ok(shared.unwrap_or(Type::Any).convert(&joined)),
    }
}

fn element(call: &Call) -> Outcome {
    match call.items(0)? {
        _ if call.arguments[0].flavor() == Flavor::Set => {
            Err(call.fail("element() takes no set; convert it with tolist()"))
        }
        [] => Err(call.fail("element() cannot take from an empty list")),
        list => Ok(list[call.whole(1)?.rem_euclid(list.len() as i64) as usize].clone()),
    }
}

fn flatten(call: &Call) -> Outcome {
    fn collect<'a>(list: &'a [Value], flat: &mut Vec<Value>, gap: &mut Option<&'a Value>) {
        for item in list {
            match item.data {
                Data::List(_) => collect(item.items(), flat, gap),
                // It may be a list of any length.
                Data::Unknown(_) => drop(gap.get_or_insert(item)),
                _ => flat.push(item.clone()),
            }
        }
    }
    let (mut flat, mut gap) = (Vec::new(), None);
    collect(call.items(0)?, &mut flat, &mut gap);
    let flat = Value::list(flat, call.span);
    Ok(gap.map_or_else(|| flat.clone(), |gap| gap.with_known_part(Some(flat.clone()))))
}

fn length(call: &Call) -> Outcome {
    let value = &call.arguments[0];
    let length = match (&value.data, value.entries()) {
        (Data::Text(text), _) => text.graphemes(true).count(),
        (_, Some(entries)) if value.flavor() != Flavor::Open => entries.len(),
        // Unknown elements of a set may turn out equal.
        _ if matches!(value.flavor(), Flavor::Set | Flavor::Open) => {
            wholly_known(value)?.items().len()
        }
        _ => items(value)?.len(),
    };
    call.number(length as f64)
}

fn lookup(call: &Call) -> Outcome {
    let (map, key) = (&call.arguments[0], call.text(1)?);
    match call.arguments.get(2) {
        _ if !map.is_map() => Err(mismatch(map, "a map")),
        Some(default) if !map.has(&key) && map.flavor() == Flavor::Uniform => {
            let converted = map
                .children()
                .next()
                .or(map.specimen())
                .map_or(Type::Any, Type::of)
                .convert(default);
            // Terraform lets a default of another shape through.
            let fits = !converted.has_a_gap() || default.has_a_gap();
            Ok(if fits { converted } else { default.clone() })
        }
        Some(default) if !map.has(&key) && map.flavor() == Flavor::Plain => Ok(default.clone()),
        _ => member(map, &key, call.span),
    }
}

fn matchkeys(call: &Call) -> Outcome {
    let (values, keys, wanted) = (call.items(0)?, call.items(1)?, call.items(2)?);
    if values.len() != keys.len() {
        return Err(call.fail("matchkeys() needs as many keys as values"));
    }
    call.afford(keys.len(), wanted.len())?;
    call.list_of(
        &Type::of_elements(&call.arguments[0]),
        values
            .iter()
            .zip(keys)
            .filter(|(_, key)| wanted.iter().any(|each| equal(each, key)))
            .map(|(value, _)| value.clone()),
    )
}

fn merge(call: &Call) -> Outcome {
    let (mut entries, mut gap) = (Entries::default(), None);
    for map in call.arguments.iter().filter(|map| !map.is_null()) {
        match (map.entries(), wholly_known(map)) {
            (Some(more), _) if map.flavor() != Flavor::Open => entries.extend(more.clone()),
            (_, Err(unknown)) if !map.is_list() => {
                // It may override any key before it, but none after it.
                entries.clear();
                gap = Some(unknown);
            }
            _ => return Err(mismatch(map, "a map")),
        }
    }
    // Only maps of one type give a map.
    let is_a_map = |value: &Value| {
        value.flavor() == Flavor::Uniform
            || (value.is_null()
                && value.specimen().is_some_and(|kind| kind.flavor() == Flavor::Uniform))
    };
    let mut kinds = call.arguments.iter().map(Type::of);
    let shared = if call.arguments.iter().all(is_a_map) {
        kinds.next().filter(|first| kinds.all(|kind| kind == *first))
    } else {
        None
    };
    let merged = match shared {
        Some(Type::Map(element)) => {
            sorted_map(Flavor::Uniform, entries, call.span).with_specimen(element.specimen())
        }
        _ => sorted_map(Flavor::Plain, entries, call.span),
    };
    Ok(gap.map_or_else(|| merged.clone(), |gap| gap.with_known_part(Some(merged.clone()))))
}

fn range(call: &Call) -> Outcome {
    /// Terraform's own bound.
    const MOST: usize = 1024;
    let numbers: Vec<f64> = call.arguments.iter().map(types::numeric).collect::<Outcome<_>>()?;
    let (start, end) = if let [end] = numbers[..] { (0.0, end) } else { (numbers[0], numbers[1]) };
    let step = numbers.get(2).copied().unwrap_or(if end < start { -1.0 } else { 1.0 });
    let count = ((end - start) / step).ceil();
    if step == 0.0 || count < 0.0 || count > MOST as f64 {
        return Err(call.fail(format!(
            "range() needs a step towards its end, and gives at most {MOST} values"
        )));
    }
    call.list_of(
        &Type::Number,
        (0..count as usize).map(|index| number(start + step * index as f64, call.span)),
    )
}

fn slice(call: &Call) -> Outcome {
    if call.arguments[0].flavor() == Flavor::Set {
        return Err(call.fail("slice() takes no set; convert it with tolist()"));
    }
    let (list, bounds) = (
        call.items(0)?,
        usize::try_from(call.whole(1)?).ok().zip(usize::try_from(call.whole(2)?).ok()),
    );
    let part = bounds
        .and_then(|(start, end)| list.get(start..end))
        .ok_or_else(|| call.fail("slice() reaches outside the list"))?;
    Ok(like_first(call, part.to_vec()))
}

fn transpose(call: &Call) -> Outcome {
    let mut groups = std::collections::BTreeMap::<_, Vec<Value>>::new();
    for (key, list) in pairs(&call.arguments[0])? {
        for item in items(&list)? {
            groups.entry(types::text(item)?).or_default().push(key.clone());
        }
    }
    let entries = groups
        .into_iter()
        .map(|(key, list)| (key, Value::list_of(Flavor::Uniform, list, call.span).into()));
    Ok(Value::map_of(Flavor::Uniform, entries.collect(), call.span))
}

fn zipmap(call: &Call) -> Outcome {
    let (keys, values) = (call.items(0)?, call.items(1)?);
    if keys.len() != values.len() {
        return Err(call.fail("zipmap() needs as many keys as values"));
    }
    let entry = |(key, value): (&Value, &Value)| {
        Ok((types::text(key)?, Entry { key_span: key.span.clone(), value: value.clone() }))
    };
    let flavor =
        if call.arguments[1].flavor() == Flavor::Plain { Flavor::Plain } else { Flavor::Uniform };
    Ok(sorted_map(flavor, keys.iter().zip(values).map(entry).collect::<Outcome<_>>()?, call.span))
}
