//! The job that writes a new hub's files, and what keeps its generated tfvars up to date.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Workspace;
use super::editing::Editor;
use crate::base::exit::Exit;
use crate::base::findings::wording::{count, list};
use crate::base::findings::{Finding, Rule};
use crate::base::model::Provider;
use crate::base::output::Output;
use crate::base::source::Span;
use crate::base::system::{FileSystem, Memory, PathKind, folder_of, shown, tidy};
use crate::helm::HelmRelease;
use crate::intake::inventory::Inputs;
use crate::intake::member::{Member, StoredTfvars};
use crate::jobs::edit::line_break;
use crate::jobs::starter::{GATEWAY_VALUES, HUB_VALUES, POOLS, TFVARS, blank_files};
use crate::jobs::tfvars::TfvarsOptions;
use crate::jobs::tolerate::{Target, TolerationOptions};

/// The options of [`Workspace::write_starter`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StarterOptions {
    /// Write nothing, and only list the files.
    pub dry_run: bool,
}

type NewFile = (PathBuf, Vec<u8>);

impl Workspace {
    /// Writes the pools, the Terraform, the Helm values and the taintconv.yaml of a new hub into
    /// `folder`, as `taintconv new` does. If any of them exists, it writes none. The text lists them.
    pub fn write_starter(
        &self,
        folder: impl AsRef<Path>,
        provider: Provider,
        options: &StarterOptions,
    ) -> Output {
        let written = starter(folder.as_ref(), provider).and_then(|files| {
            refuse_obstacles(self.files.system(), &files)?;
            if !options.dry_run {
                self.create_all(&files)?;
            }
            Ok(files.iter().map(|(path, _)| shown(path) + "\n").collect::<String>())
        });
        match written {
            Ok(names) => Output::new(&Exit::default(), Vec::new(), Vec::new(), || names),
            Err(failure) => Output::failure(failure),
        }
    }

    fn create_all(&self, files: &[NewFile]) -> Result<(), Finding> {
        for (done, (path, bytes)) in files.iter().enumerate() {
            let created = self.files.system().create(path, bytes);
            self.forget(path);
            let Err(error) = created else { continue };
            let message = format!("cannot write {}: {}", shown(path), error.kind());
            let earlier = list(files[..done].iter().map(|(path, _)| shown(path)));
            return Err(Finding::new(Rule::Unreadable, &Span::file_named(&shown(path)), message)
                .with_help("check that the folder is writable and has room")
                .with_help(if done == 0 {
                    String::new()
                } else {
                    format!("before you try again, remove {earlier}")
                }));
        }
        Ok(())
    }
}

impl Editor<'_> {
    /// Drafts anew each generated tfvars file whose pools the drafts change. Gives the errors.
    pub fn regenerate_tfvars(&mut self, members: &[Member]) -> Vec<Finding> {
        let mut errors = Vec::new();
        for member in members.iter().filter(|member| member.inputs.only_pools.is_empty()) {
            for stored in &member.tfvars {
                errors.extend(self.regenerate(member, stored).err());
            }
        }
        errors
    }

    fn regenerate(&mut self, member: &Member, stored: &StoredTfvars) -> Result<(), Finding> {
        let files = Editor::new(self.workspace, self.scope.clone(), self.options).preview_files();
        let (before, after) = (member.read(&files), member.read(&self.preview_files()));
        let [old, new] =
            [&before, &after].map(|pools| pools.tfvars(stored.provider, &stored.options()));
        // A run that was cut short may have written it already.
        if old.text() == new.text() || stored.faults(member, &after).is_empty() {
            return Ok(());
        }
        // One that is out of date already may hold changes that were made by hand.
        if let Some(error) = stored.faults(member, &before).into_iter().next() {
            return Err(error);
        }
        let mut text = passed(new)?.text.unwrap_or_default();
        if after.exit.secrets.appear_in(&text) {
            let message = format!("{} would get a sensitive value", shown(&stored.file));
            return Err(
                Finding::unplaced(Rule::UnsafeEdit, message).with_help("make the change by hand")
            );
        }
        if let Ok(earlier) = files.referenced(&stored.file) {
            text = text.replace('\n', line_break(&earlier.text));
        }
        self.drafts.create(&stored.file, text)
    }
}

/// The tfvars, the profiles and the tolerations are made in memory, by the jobs that a user would
/// run after a change.
fn starter(folder: &Path, provider: Provider) -> Result<Vec<NewFile>, Finding> {
    let blanks = blank_files(provider).ok_or_else(|| {
        Finding::unplaced(Rule::Unreadable, format!("there is no starter for {provider}"))
            .with_help("there is one each for gke, eks and aks")
    })?;
    let memory = Memory::new();
    blanks.iter().for_each(|(path, text)| memory.insert(path, text.as_str()));
    let draft = Workspace::with(Arc::new(memory.clone()));
    let pools = draft.read(&Inputs::new().path(POOLS));
    let options = |values| TolerationOptions {
        release: HelmRelease::new().values_file(values),
        ..TolerationOptions::default()
    };

    let tfvars = passed(pools.tfvars(provider, &TfvarsOptions::default()))?;
    memory.insert(TFVARS, tfvars.text().unwrap_or_default());
    let profiles = pools.profiles(&options(HUB_VALUES));
    for settings in [profiles, pools.tolerations(Target::DaskGateway, &options(GATEWAY_VALUES))] {
        passed(draft.write_tolerations(&passed(settings)?, false))?;
    }
    let finished = |path| (tidy(&folder.join(path)), memory.remove(path).unwrap_or_default());
    Ok(blanks.iter().map(|(path, _)| finished(path)).collect())
}

fn passed(output: Output) -> Result<Output, Finding> {
    match output.findings().iter().find(|finding| finding.is_error()) {
        Some(error) => Err(error.clone()),
        None => Ok(output),
    }
}

fn refuse_obstacles(system: &dyn FileSystem, files: &[NewFile]) -> Result<(), Finding> {
    let mut obstacles: Vec<&Path> = Vec::new();
    for (path, _) in files {
        let is_no_folder =
            |above: &&Path| exists(system, above) && system.kind(above) != Some(PathKind::Folder);
        let obstacle =
            if exists(system, path) { Some(&**path) } else { path.ancestors().find(is_no_folder) };
        obstacles.extend(obstacle.filter(|obstacle| !obstacles.contains(obstacle)));
    }
    if obstacles.is_empty() {
        return Ok(());
    }
    let message = format!(
        "nothing was written, because of {} in the way: {}",
        count(obstacles.len(), "file"),
        list(obstacles.iter().map(|path| shown(path)))
    );
    Err(Finding::unplaced(Rule::Unreadable, message)
        .with_help("`new` overwrites nothing; name another folder"))
}

/// A link that leads nowhere is there too.
fn exists(system: &dyn FileSystem, path: &Path) -> bool {
    let entries = || system.list(folder_of(path)).unwrap_or_default();
    system.kind(path).is_some()
        || entries().iter().any(|(name, _)| Some(&**name) == path.file_name())
}
