//! Input variables: where their values come from, in Terraform's order, and their types.

use std::path::Path;

use super::assignment::{Assigned, Assignment};
use super::eval::Evaluator;
use super::scope::Scope;
use super::terragrunt::Unit;
use super::types::Type;
use super::{Given, Variables, error, functions, sorted_map};
use crate::base::findings::wording::{closest, quote};
use crate::base::findings::{Finding, Rule, Severity};
use crate::base::signs;
use crate::base::source::{
    Entries, Entry, Flavor, LoadFault, Origin, Source, Span, StandsFor, Value,
};
use crate::base::system::shown;
use crate::languages::read::Files;
use crate::languages::read::hcl::{self, Block, Body};

impl Evaluator<'_> {
    /// Weakest first: a unit's inputs, `TF_VAR_*`, terraform.tfvars, `*.auto.tfvars`, a unit's
    /// arguments, then the flags in their order.
    pub fn assign(&mut self, variables: &Variables, unit: &Unit) -> Vec<Finding> {
        self.has_generated_files = variables.some_are_generated || unit.lacks_a_file;
        self.has_secrets |= unit.has_secrets;
        self.workspace = variables.workspace.clone().or(unit.workspace.clone());
        self.root_variables.is_a_units = unit.is_terragrunts;
        self.root_variables.declared = self.module(0).variables.keys().cloned().collect();
        let mut findings = Vec::new();
        for assignment in &unit.inputs {
            self.make(assignment, None, &mut findings);
        }
        // The caller's variables may be meant for another root, and only a module's files tell.
        let is_for_this_root = unit.remote.is_none();
        if is_for_this_root {
            for (name, text) in &variables.environment {
                self.set(name, typed(format!("TF_VAR_{name}"), text), None);
            }
        }
        for assignment in &unit.assignments {
            self.make(assignment, None, &mut findings);
        }
        if is_for_this_root {
            variables.given.iter().for_each(|given| self.give(given, &mut findings));
        }
        findings
    }

    fn give(&mut self, given: &Given, findings: &mut Vec<Finding>) {
        match given {
            Given::File(path) => self.load_variables(path, None, findings),
            Given::Value(name, text) if self.module(0).variables.contains_key(name) => {
                self.set(name, typed(format!("--var {name}"), text), None);
            }
            Given::Value(name, _) => findings.push(self.undeclared(name, &Span::default())),
        }
    }

    /// `unsure` takes the place of each value that the assignment gives.
    fn make(
        &mut self,
        assignment: &Assignment,
        unsure: Option<&Value>,
        findings: &mut Vec<Finding>,
    ) {
        match assignment {
            Assignment::One(name, value) => self.set(name, value.clone(), unsure),
            Assignment::Generated(body) => self.set_all(body, unsure),
            Assignment::Any(gap) => self.forget_assigned(gap.clone()),
            Assignment::Unsure(inner, gap) => self.make(inner, Some(gap), findings),
            Assignment::File(path) => {
                self.root_variables.files.push(self.files.identity(path));
                if !is_locked(path, self.files) {
                    return self.load_variables(path, unsure, findings);
                }
                let message =
                    format!("git-crypt has locked {}, which may set any variable", shown(path));
                let remedy = "run `git-crypt unlock`, or give the value with --var";
                self.forget_assigned(Value::unresolved(
                    message,
                    remedy,
                    &Span::file_named(&shown(path)),
                ));
            }
        }
    }

    fn set(&mut self, name: &str, value: Assigned, unsure: Option<&Value>) {
        let new = unsure.cloned().map_or(value, Assigned::Value);
        if let Some(Assigned::Value(old) | Assigned::Typed(old) | Assigned::Input(old)) =
            self.assigned.insert(name.to_owned(), new)
            && unsure.is_none()
        {
            self.note_as_replaced(name, &old.span);
        }
    }

    fn note_as_replaced(&mut self, name: &str, value: &Span) {
        if value.text().is_some_and(|text| signs::in_text(&format!("{name} = {text}")).is_some()) {
            self.root_variables.replaced.push(value.clone());
        }
    }

    fn set_all(&mut self, body: &Body, unsure: Option<&Value>) {
        for (name, attribute) in &body.attributes {
            let value = self.eval(&attribute.expr, &Scope::default());
            self.set(name, Assigned::Value(value), unsure);
        }
    }

    fn forget_assigned(&mut self, gap: Value) {
        self.assigned.values_mut().for_each(|value| *value = Assigned::Value(gap.clone()));
        self.unassigned = Some(gap);
    }

    fn load_variables(&mut self, path: &Path, unsure: Option<&Value>, findings: &mut Vec<Finding>) {
        let source = self.files.source(path).map_err(Finding::from);
        let body = match source.and_then(|source| self.files.parse_hcl(&source)) {
            Ok(body) => body,
            Err(finding) => return findings.push(finding),
        };
        self.set_all(&body, unsure);
        let root = self.module(0);
        if !root.faults.is_empty() || (self.root_variables.is_a_units && self.has_generated_files) {
            return;
        }
        for (name, attribute) in &body.attributes {
            if name.contains("taint") && !root.variables.contains_key(&**name) {
                findings.push(self.undeclared(name, &attribute.name_span));
            }
        }
    }

    /// All that a unit gives to a module whose variables are not at hand. `inputs` lends the places
    /// of its keys.
    pub fn all_assigned(&mut self, inputs: &Value) -> Value {
        let mut entries = Entries::default();
        for (name, assigned) in self.assigned.clone() {
            let value = match assigned {
                Assigned::Value(value) => value,
                Assigned::Typed(value) | Assigned::Input(value) => self.of_unknown_type(value),
            };
            let written = inputs.known_part().unwrap_or(inputs).entry(&name);
            let key_span = written.map_or(&value.span, |entry| &entry.key_span).clone();
            entries.insert(name.into(), Entry { key_span, value });
        }
        let known = sorted_map(Flavor::Plain, entries, &inputs.known_part().unwrap_or(inputs).span);
        match &self.unassigned {
            Some(gap) => gap.with_known_part(Some(known)),
            None => known,
        }
    }

    /// Text that holds a list or a map is most likely meant for a variable of such a type.
    fn of_unknown_type(&mut self, value: Value) -> Value {
        if !value.as_str().is_some_and(|text| text.starts_with(['[', '{'])) {
            return value;
        }
        let parsed = self.typed_value(&value, Some(&Type::Any));
        if parsed.has_a_gap() { value } else { parsed }
    }

    fn undeclared(&self, name: &str, span: &Span) -> Finding {
        let root = self.module(0);
        let help = closest(name, root.variables.keys().map(String::as_str))
            .map(|close| format!("did you mean `{close}`?"));
        let message =
            format!("the module has no variable {}, so this value is not used", quote(name));
        // Terraform warns of one in a file, and refuses one on the command line.
        let finding = match span.source() {
            Some(_) => {
                Finding::new(Rule::MisplacedKey, span, message).with_severity(Severity::Warning)
            }
            None => Finding::new(Rule::Evaluation, span, message),
        };
        finding.with_help(help.unwrap_or_default())
    }

    pub fn variable(&mut self, instance: usize, declaration: &Block) -> Value {
        let (name, body, scope) = (&declaration.labels[0], &declaration.body, Scope::of(instance));
        let kind = match body
            .expr("type")
            .map(|expr| Type::parse(expr, &mut |default| self.eval(default, &scope)))
            .transpose()
        {
            Ok(kind) => kind,
            Err(gap) => return gap,
        };
        let given = match (self.instances[instance].call.clone(), self.assigned.get(name).cloned())
        {
            (Some((call, caller)), _) => call.body.expr(name).map(|expr| self.eval(expr, &caller)),
            (None, Some(Assigned::Value(value))) => Some(value),
            (None, Some(Assigned::Typed(text))) => Some(self.typed_value(&text, kind.as_ref())),
            (None, Some(Assigned::Input(value))) => Some(self.input_value(value, kind.as_ref())),
            (None, None) => self.unassigned.clone(),
        };
        let mut flag =
            |name: &str| body.expr(name).and_then(|expr| self.eval(expr, &scope).scalar_text());
        let (is_nullable, is_sensitive) = (
            flag("nullable").as_deref() != Some("false"),
            flag("sensitive").as_deref() == Some("true"),
        );
        let value = given.filter(|value| is_nullable || !value.is_null());
        match (instance, &value, body.expr("default")) {
            (0, None, Some(_)) => {
                self.root_variables.defaulted.insert(name.clone());
            }
            (0, Some(_), Some(default)) => self.note_as_replaced(name, &default.span),
            _ => {}
        }
        let Some(value) =
            value.or_else(|| body.expr("default").map(|expr| self.eval(expr, &scope)))
        else {
            return match &self.instances[instance].call {
                Some((call, _)) => {
                    error(&call.span, format!("this call gives no value for the variable `{name}`"))
                }
                None => {
                    let remedy = format!("give it with --var-file FILE, or --var {name}=VALUE");
                    let unknown = Value::unresolved(
                        format!("`var.{name}` has no value"),
                        remedy,
                        &declaration.span,
                    );
                    kind.unwrap_or(Type::Any).convert(&unknown)
                }
            };
        };
        if let Err(spent) = self.spend(value.weight(), &declaration.span) {
            return spent;
        }
        // Marked first, so that an error about its type is about a sensitive place too.
        let value = if is_sensitive { self.mark_sensitive(&value) } else { value };
        kind.map_or_else(|| value.clone(), |kind| kind.convert(&value))
    }

    fn typed_value(&mut self, typed: &Value, kind: Option<&Type>) -> Value {
        let is_text = kind.is_none_or(Type::is_primitive);
        let Some(text) = typed.scalar_text() else {
            return match typed.stands_for() {
                _ if is_text => typed.clone(),
                Some(StandsFor::Encoding(value)) => value.clone(),
                _ => typed.with_known_part(None),
            };
        };
        if is_text {
            return Value::text(text, &typed.span);
        }
        if let Err(spent) = self.spend(text.len(), &typed.span) {
            return spent;
        }
        match hcl::parse_expression(&text, &typed.span) {
            Ok(expr) => self.eval(&expr, &Scope::default()),
            Err(finding) => error(&typed.span, finding.message),
        }
    }

    /// A list or a map would come back from its JSON as it is, so it keeps its places.
    fn input_value(&mut self, input: Value, kind: Option<&Type>) -> Value {
        let is_a_collection = input.known_part().unwrap_or(&input).depth() > 0;
        match kind {
            Some(Type::String) if is_a_collection => functions::as_json(&input),
            _ if is_a_collection => input,
            _ => self.typed_value(&input, kind),
        }
    }

    pub fn mark_sensitive(&mut self, value: &Value) -> Value {
        self.has_secrets = true;
        value.to_sensitive()
    }
}

fn typed(name: String, text: &str) -> Assigned {
    let place = Span::new(&Source::new(name, Origin::Argument, text), 0..text.len());
    Assigned::Typed(Value::text(text, &place))
}

fn is_locked(path: &Path, files: &Files) -> bool {
    files.source(path).is_err_and(|error| error.fault == LoadFault::Locked)
}
