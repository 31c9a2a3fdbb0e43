//! Paths as GitHub reads them: from the top of the repository, wherever the command ran.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use crate::base::findings::{Finding, FindingCause};
use crate::base::system::{below, folder_of, relative, repository_of, tidy};
use crate::intake::FILE_NAME;
use crate::languages::read::Files;

/// What may stand around a path in a sentence.
const OPENING: [char; 1] = ['('];
const CLOSING: [char; 6] = [')', ',', '.', ';', ' ', '\n'];

/// The default is for the disk, and the repository of the working directory.
#[derive(Clone, Debug, Default)]
pub(crate) struct RepositoryPaths {
    files: Files,
    /// The folder that the job is about. Its repository counts, and not a submodule's.
    folder: PathBuf,
}

impl RepositoryPaths {
    pub fn new(files: &Files, folder: &Path) -> Self {
        Self { files: files.without_cache(), folder: folder.to_owned() }
    }

    /// A file's name from the top of the repository. Where there is none, it stays as it is.
    pub fn of(&self, name: &str) -> String {
        self.way_to(name).map_or_else(|| name.to_owned(), |way| way.display().to_string())
    }

    /// The same with `/` between its parts, on Windows too.
    pub fn with_slashes(&self, name: &str) -> String {
        self.of(name).replace(MAIN_SEPARATOR, "/")
    }

    fn way_to(&self, name: &str) -> Option<PathBuf> {
        // Such as `<stdin>`.
        if name.starts_with('<') {
            return None;
        }
        let (path, system) = (Path::new(name), self.files.system());
        let top = repository_of(system, &tidy(&self.folder))
            .or_else(|| repository_of(system, folder_of(path)))?;
        // A link has no lines on GitHub, so the file that it leads to is named.
        if let Some(way) = below(&top, &self.files.identity(path)) {
            return Some(tidy(way));
        }
        let working = self.files.identity(Path::new("."));
        path.is_relative().then(|| relative(&top, &tidy(&working.join(path))))
    }

    /// The finding with the paths in its sentences rewritten too. Fingerprints are made from those.
    pub fn in_words_of(&self, finding: &Finding) -> Finding {
        let mut finding = finding.clone();
        let labels = finding.related.iter_mut().map(|(_, label)| label);
        let reason = finding.identity.as_mut().and_then(|identity| match &mut identity.cause {
            FindingCause::Unknown(reason) => Some(reason),
            _ => None,
        });
        let texts = [&mut finding.message].into_iter().chain(&mut finding.help);
        for text in texts.chain(labels).chain(reason) {
            *text = self.in_text(text);
        }
        finding
    }

    /// What stands in backticks is the user's own text, and stays.
    fn in_text(&self, text: &str) -> String {
        let mut pieces: Vec<String> = text.split('`').map(str::to_owned).collect();
        for prose in pieces.iter_mut().step_by(2) {
            *prose = prose.split_inclusive([' ', '\n']).map(|word| self.in_word(word)).collect();
        }
        pieces.join("`")
    }

    fn in_word(&self, word: &str) -> String {
        let bare = word.trim_start_matches(OPENING).trim_end_matches(CLOSING);
        let name = bare.trim_end_matches(|c: char| c == ':' || c.is_ascii_digit());
        let is_a_path = |name: &&str| {
            // Messages speak of any plan by this name.
            *name != FILE_NAME
                && name.contains(['/', '.', MAIN_SEPARATOR])
                && self.files.system().kind(Path::new(name)).is_some()
        };
        match [bare, name].into_iter().find(is_a_path) {
            Some(path) => word.replacen(path, &self.of(path), 1),
            None => word.to_owned(),
        }
    }
}
