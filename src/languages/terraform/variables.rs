//! Input variables: where their values come from, in Terraform's order, and their types.

use std::path::Path;

use super::eval::{Evaluator, Scope};

use super::terragrunt::Unit;
use super::types::Type;
use super::{Given, Variables, error};
use crate::base::findings::wording::{closest, quote};
use crate::base::findings::{Finding, Rule, Severity};
use crate::base::source::{LoadFault, Origin, Source, Span, Value};
use crate::base::system::shown;
use crate::languages::read::Files;
use crate::languages::read::hcl::{self, Block};

/// A value given to a variable of the root module.
#[derive(Clone)]
pub(super) enum Assigned {
    Value(Value),
    /// From the environment or `--var`. The variable's type decides whether it is text or HCL.
    Typed(Span),
}

impl Evaluator<'_> {
    /// Weakest first: a unit's inputs, `TF_VAR_*`, terraform.tfvars, `*.auto.tfvars`, then the flags
    /// in their order.
    pub fn assign(&mut self, variables: &Variables, unit: &Unit) -> Vec<Finding> {
        let root = self.module(0);
        for name in root.variables.keys() {
            let input = unit.inputs.as_ref().and_then(|inputs| {
                let known = inputs
                    .known_part()
                    .unwrap_or(inputs)
                    .entry(name)
                    .map(|entry| entry.value.clone());
                known.or(inputs.as_unknown().map(|_| inputs.with_known_part(None)))
            });
            self.assigned.extend(input.map(|value| (name.clone(), Assigned::Value(value))));
        }
        let automatic = unit.variable_files.iter().cloned().map(Given::File);
        for (name, text) in &variables.environment {
            self.assigned.insert(name.clone(), typed(format!("TF_VAR_{name}"), text));
        }
        for (name, attribute) in unit.generated_variables.iter().flat_map(|body| &body.attributes) {
            let value = self.eval(&attribute.expr, &Scope::default());
            self.assigned.insert(name.to_string(), Assigned::Value(value));
        }
        self.has_generated_files = variables.some_are_generated || unit.lacks_a_file;
        self.has_secrets |= unit.has_secrets;
        self.workspace.clone_from(&variables.workspace);
        self.root_variables.is_a_units = unit.inputs.is_some();
        self.root_variables.files =
            unit.variable_files.iter().map(|path| self.files.identity(path)).collect();
        self.root_variables.declared = root.variables.keys().cloned().collect();
        let mut findings = Vec::new();
        for given in automatic.chain(variables.given.iter().cloned()) {
            match given {
                Given::Value(name, text) if root.variables.contains_key(&name) => {
                    self.assigned.insert(name.clone(), typed(format!("--var {name}"), &text));
                }
                Given::Value(name, _) => findings.push(self.undeclared(&name, &Span::default())),
                Given::File(path)
                    if unit.variable_files.contains(&path) && is_locked(&path, self.files) =>
                {
                    let message = format!(
                        "git-crypt has locked {}, which may set any variable",
                        shown(&path)
                    );
                    for (name, declaration) in &root.variables {
                        let unknown = Value::unresolved(
                            &message,
                            "run `git-crypt unlock`, or give the value with --var",
                            &declaration.span,
                        );
                        self.assigned.insert(name.clone(), Assigned::Value(unknown));
                    }
                }
                Given::File(path) => match self
                    .files
                    .source(&path)
                    .map_err(Finding::from)
                    .and_then(|source| self.files.parse_hcl(&source))
                {
                    Ok(body) => {
                        for (name, attribute) in &body.attributes {
                            let value = self.eval(&attribute.expr, &Scope::default());
                            self.assigned.insert(name.to_string(), Assigned::Value(value));
                            if !root.variables.contains_key(&**name)
                                && name.contains("taint")
                                && root.faults.is_empty()
                            {
                                findings.push(self.undeclared(name, &attribute.name_span));
                            }
                        }
                    }
                    Err(finding) => findings.push(finding),
                },
            }
        }
        findings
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
            (None, Some(Assigned::Typed(span))) => Some(self.typed_value(&span, kind.as_ref())),
            (None, None) => None,
        };
        let mut flag =
            |name: &str| body.expr(name).and_then(|expr| self.eval(expr, &scope).scalar_text());
        let (is_nullable, is_sensitive) = (
            flag("nullable").as_deref() != Some("false"),
            flag("sensitive").as_deref() == Some("true"),
        );
        let value = given.filter(|value| is_nullable || !value.is_null());
        if instance == 0 && value.is_none() && body.expr("default").is_some() {
            self.root_variables.defaulted.insert(name.clone());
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

    fn typed_value(&mut self, span: &Span, kind: Option<&Type>) -> Value {
        let text = span.text().unwrap_or_default();
        if kind.is_none_or(Type::is_primitive) {
            return Value::text(text, span);
        }
        match hcl::parse_expression(text, span) {
            Ok(expr) => self.eval(&expr, &Scope::default()),
            Err(finding) => error(span, finding.message),
        }
    }

    pub fn mark_sensitive(&mut self, value: &Value) -> Value {
        self.has_secrets = true;
        value.to_sensitive()
    }
}

fn typed(name: String, text: &str) -> Assigned {
    Assigned::Typed(Span::new(&Source::new(name, Origin::Argument, text), 0..text.len()))
}

/// Whether Terraform loads a tfvars file of this name from the root's folder by itself.
pub(crate) fn is_loaded_unasked(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = name.trim_end_matches(".json");
    name == "terraform.tfvars" || name.ends_with(".auto.tfvars")
}

fn is_locked(path: &Path, files: &Files) -> bool {
    files.source(path).is_err_and(|error| error.fault == LoadFault::Locked)
}
