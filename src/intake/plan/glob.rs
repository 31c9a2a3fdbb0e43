//! Paths with `*` for any characters of a name, and `**` for any folders.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::base::model::syntax::matches_glob;
use crate::base::system::PathKind;
use crate::languages::read::Files;

/// Each folder is listed once, however many clusters' patterns pass through it. Folders end in a
/// slash, but for the empty one that stands for the base.
pub(super) struct Glob<'a> {
    base: &'a Path,
    files: &'a Files,
    listings: RefCell<HashMap<String, Listing>>,
    trees: RefCell<HashMap<String, Rc<Tree>>>,
}

/// The names in a folder.
type Listing = Rc<[(String, PathKind)]>;

/// All that `**` reaches from one folder.
#[derive(Default)]
struct Tree {
    folders: Vec<String>,
    /// For each name, the folders that hold something of that name.
    holders: HashMap<String, Vec<String>>,
}

impl<'a> Glob<'a> {
    pub fn new(base: &'a Path, files: &'a Files) -> Self {
        Self { base, files, listings: RefCell::default(), trees: RefCell::default() }
    }

    /// The paths from the base that exist and match, in order. As in a shell, hidden names need their
    /// dot.
    pub fn matches(&self, pattern: &str) -> Vec<String> {
        let mut reached = BTreeSet::from([String::new()]);
        let mut parts = pattern.split('/').peekable();
        while let Some(part) = parts.next() {
            reached = if part != "**" {
                reached.iter().flat_map(|folder| self.step(folder, part)).collect()
            } else if let Some(next) = parts.next_if(|next| !["", ".", "..", "**"].contains(next)) {
                reached.iter().flat_map(|folder| self.tree(folder).named(next)).collect()
            } else {
                reached.iter().flat_map(|folder| self.tree(folder).folders.clone()).collect()
            };
        }
        let paths = reached.iter().map(|path| path.trim_end_matches('/').to_owned());
        paths.filter(|path| self.files.system().kind(&self.at(path)).is_some()).collect()
    }

    fn at(&self, path: &str) -> PathBuf {
        Path::new(".").join(self.base).join(path)
    }

    fn step(&self, folder: &str, part: &str) -> Vec<String> {
        if !part.contains('*') {
            return vec![format!("{folder}{part}/")];
        }
        let listing = self.listing(folder);
        listing
            .iter()
            .filter(|(name, _)| is_named(part, name))
            .map(|(name, _)| format!("{folder}{name}/"))
            .collect()
    }

    fn listing(&self, folder: &str) -> Listing {
        let list = || {
            let listed = self.files.system().list(&self.at(folder)).unwrap_or_default();
            listed
                .into_iter()
                .map(|(name, kind)| (name.to_string_lossy().into_owned(), kind))
                .collect()
        };
        self.listings.borrow_mut().entry(folder.to_owned()).or_insert_with(list).clone()
    }

    fn tree(&self, top: &str) -> Rc<Tree> {
        let walk = || {
            let (mut tree, mut waiting) = (Tree::default(), vec![top.to_owned()]);
            while let Some(folder) = waiting.pop() {
                for (name, kind) in self.listing(&folder).iter() {
                    tree.holders.entry(name.clone()).or_default().push(folder.clone());
                    if *kind == PathKind::Folder && !name.starts_with('.') {
                        waiting.push(format!("{folder}{name}/"));
                    }
                }
                tree.folders.push(folder);
            }
            Rc::new(tree)
        };
        self.trees.borrow_mut().entry(top.to_owned()).or_insert_with(walk).clone()
    }
}

impl Tree {
    fn named(&self, part: &str) -> Vec<String> {
        let found: Vec<(&String, &Vec<String>)> = if part.contains('*') {
            self.holders.iter().filter(|(name, _)| is_named(part, name)).collect()
        } else {
            Vec::from_iter(self.holders.get_key_value(part))
        };
        let paths = |(name, folders): (&String, &Vec<String>)| -> Vec<String> {
            folders.iter().map(|folder| format!("{folder}{name}/")).collect()
        };
        found.into_iter().flat_map(paths).collect()
    }
}

fn is_named(part: &str, name: &str) -> bool {
    (part.starts_with('.') || !name.starts_with('.')) && matches_glob(part, name)
}
