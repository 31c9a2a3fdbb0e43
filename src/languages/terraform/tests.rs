//! The evaluator against answers recorded from `tofu console`. tests/oracle asks the real program
//! again.

use std::path::Path;

use pretty_assertions::assert_eq;

use super::Interest;
use super::eval::Evaluator;
use super::module::Module;
use super::scope::Scope;
use crate::base::source::{Cause, Origin, Source, Value};
use crate::languages::read::{Files, hcl};

const NOTHING: Interest =
    Interest { resource: |_| false, module_source: |_| false, module_copy: |_| false };

fn evaluate(expression: &str) -> Value {
    let files = Files::default();
    let module = Module::load(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/recorded/expressions"),
        &files,
    )
    .unwrap();
    assert_eq!(module.faults.iter().map(ToString::to_string).collect::<Vec<_>>(), [""; 0]);
    let source = Source::new("expression", Origin::Stream, format!("x = {expression}\n"));
    let body: std::sync::Arc<hcl::Body> = files.parse_hcl(&source).unwrap();
    Evaluator::new(module, &files, NOTHING).eval(body.expr("x").unwrap(), &Scope::default())
}

fn cause(value: &Value) -> Option<Cause> {
    Some(value.search(&|part| part.as_unknown().is_some())?.as_unknown()?.cause)
}

#[test]
fn every_expression_gives_what_opentofu_gave() {
    let (mut ours, mut recorded) = (String::new(), String::new());
    for line in include_str!("../../../tests/recorded/expressions.tsv").lines() {
        let (expression, answer) = line.split_once('\t').unwrap();
        let value = evaluate(expression);
        let result = cause(&value).map_or_else(
            || value.to_json().to_string(),
            |cause| format!("{cause:?}").to_lowercase(),
        );
        let answer = serde_json::from_str::<serde_json::Value>(answer)
            .map_or(answer.to_owned(), |json| json.to_string());
        ours.push_str(&format!("{expression} => {result}\n"));
        recorded.push_str(&format!("{expression} => {answer}\n"));
    }
    assert!(recorded.lines().count() > 60);
    assert_eq!(ours, recorded);
}

#[test]
fn an_unknown_is_never_swallowed() {
    for expression in [
        "try(data.a.b.c, 1)",
        "try(md5(\"a\"), 1)",
        "can(data.a.b.c)",
        "coalesce(data.a.b.c, 1)",
        "lookup(data.a.b.c, \"k\", 1)",
        "length(concat([1], data.a.b.c))",
        "merge({ a = 1 }, data.a.b.c).a",
        "[for x in [1] : x if data.a.b.c]",
        "data.a.b.c == null",
        "18446744073709551615 * 2",
    ] {
        assert_eq!(cause(&evaluate(expression)), Some(Cause::Unresolved), "{expression}");
    }
}

#[test]
fn what_is_known_beside_an_unknown_stays_known() {
    for expression in [
        "{ a = 1, b = data.a.b.c }.a",
        "concat([1], [data.a.b.c])[0]",
        "length([data.a.b.c])",
        "false && data.a.b.c ? 0 : 1",
    ] {
        assert_eq!(evaluate(expression).as_integer(), Some(1), "{expression}");
    }
}
