//! Functions that read files, which are found from the root module's folder, as when Terraform runs
//! there.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Call;
use crate::base::findings::{Finding, Rule};
use crate::base::source::limits::BYTES_PER_VALUE;
use crate::base::source::{Source, Span, Value};
use crate::base::system::{PathKind, below, tidy};
use crate::languages::read::hcl;
use crate::languages::terraform::eval::{Evaluator, elements};
use crate::languages::terraform::scope::Scope;
use crate::languages::terraform::terragrunt::located;
use crate::languages::terraform::types::Type;
use crate::languages::terraform::{Outcome, compare, error, known, past_limit, types};

pub(super) const NAMES: [&str; 5] =
    ["file", "fileexists", "fileset", "templatefile", "templatestring"];

impl Evaluator<'_> {
    pub(super) fn file_function(&mut self, name: &str, call: &Call) -> Outcome {
        let reads = matches!(name, "file" | "templatefile") && !call.arguments.is_empty();
        if !reads || !self.files.is_private(&self.path(call)?, &self.instances[0].module.folder) {
            return self.plain_file_function(name, call);
        }
        // An error may quote the file, so only one about getting at it is passed on.
        self.read(call)?;
        let result = self.plain_file_function(name, call).and_then(|text| known(&text).cloned());
        let text = result.map_err(|_| {
            Value::unresolved(
                "a template from outside the repository fails, or needs an unknown",
                "keep the file in the repository",
                call.span,
            )
        })?;
        Ok(self.mark_sensitive(&Value::new(text.data, call.span)))
    }

    fn plain_file_function(&mut self, name: &str, call: &Call) -> Outcome {
        match (name, call.arguments.len()) {
            ("file", 1) => self
                .read(call)
                .map(|source| Value::text(source.text.as_str(), &Span::whole(&source))),
            ("fileexists", 1) => call.boolean(self.files.is_file(&self.path(call)?)),
            ("fileset", 2) => self.fileset(call),
            ("templatefile", 2) => {
                let source = self.read(call)?;
                self.render_template(&source.text, &Span::whole(&source), call)
            }
            ("templatestring", 2) => self.render_template(&call.text(0)?, call.span, call),
            (_, count) => Err(call.fail(format!("{name}() does not take {count} arguments"))),
        }
    }

    pub(super) fn path(&self, call: &Call) -> Outcome<PathBuf> {
        let path = call.text(0)?;
        if path.starts_with('~') {
            return Err(Value::unresolved(
                "a file in a home folder is not read",
                "keep the file in the repository",
                call.span,
            ));
        }
        let root = &self.instances[0].module;
        if self.unit.is_some() {
            return Ok(located(&root.folder, &path, self.files));
        }
        let path = tidy(&root.folder.join(&*path));
        let inside = below(&tidy(&root.folder), &path);
        let copied = root.under_unit.as_ref().zip(inside).map(|(unit, way)| tidy(&unit.join(way)));
        Ok(copied.filter(|own| self.files.is_file(own)).unwrap_or(path))
    }

    pub(super) fn read(&mut self, call: &Call) -> Outcome<Arc<Source>> {
        let path = self.path(call)?;
        // The limit is tried first, so that a huge file never reaches the cache.
        let source = self
            .files
            .glance(&path)
            .and_then(|source| {
                if self.files.is_private(&path, &self.instances[0].module.folder) {
                    Ok(source)
                } else {
                    self.files.referenced(&path)
                }
            })
            .map_err(|error| {
                let finding = Finding::from(error);
                if finding.rule == Rule::Limit {
                    past_limit(call.span, finding.message)
                } else {
                    call.fail(finding.message)
                }
            })?;
        self.spend(source.text.len() / BYTES_PER_VALUE, call.span)?;
        Ok(source)
    }

    fn render_template(&mut self, text: &str, place: &Span, call: &Call) -> Outcome {
        self.spend(text.len(), call.span)?;
        let template = hcl::parse_template(text, place)
            .map_err(|finding| error(&finding.span, finding.message))?;
        let mut scope = Scope::default();
        for (name, value) in elements(&call.arguments[1])? {
            scope = scope.with(types::text(&name)?, value);
        }
        Ok(self.eval(&template, &scope))
    }

    /// The pattern is cleaned as a path is, so `./a/*` and `../a/*` work.
    fn fileset(&mut self, call: &Call) -> Outcome {
        let base = self.path(call)?;
        let pattern = tidy(Path::new(call.text(1)?.trim_start_matches('/')));
        let is_literal =
            |part: &&OsStr| !part.to_string_lossy().contains(['*', '?', '[', '{', '\\']);
        let start: PathBuf =
            pattern.parent().into_iter().flatten().take_while(is_literal).collect();
        let pattern =
            pattern.strip_prefix(&start).unwrap_or(&pattern).to_string_lossy().into_owned();
        let glob = globset::GlobBuilder::new(&pattern)
            .literal_separator(true)
            .empty_alternates(true)
            .build();
        let glob = glob.map_err(|fault| call.fail(fault.to_string()))?.compile_matcher();
        let deepest = if pattern.contains("**") { usize::MAX } else { pattern.split('/').count() };

        let folder = tidy(&base.join(&start));
        // `../same/*` gives names with no `..`.
        let start = if self.files.identity(&folder).starts_with(self.files.identity(&base))
            && start.starts_with("..")
        {
            self.files
                .identity(&folder)
                .iter()
                .skip(self.files.identity(&base).iter().count())
                .collect()
        } else {
            start
        };
        let mut names = Vec::new();
        let mut waiting = vec![PathBuf::new()];
        while let Some(below) = waiting.pop() {
            for (name, _) in self.files.system().list(&folder.join(&below)).unwrap_or_default() {
                self.spend(100, call.span)?;
                let name = below.join(name);
                match self.files.system().kind(&folder.join(&name)) {
                    Some(PathKind::Folder) if name.iter().count() < deepest => waiting.push(name),
                    Some(PathKind::File) if glob.is_match(&name) => {
                        names.push(Value::text(
                            start.join(name).to_string_lossy().replace('\\', "/"),
                            call.span,
                        ));
                    }
                    _ => {}
                }
            }
        }
        Ok(compare::set(names, call.span).with_specimen(Type::String.specimen()))
    }
}
