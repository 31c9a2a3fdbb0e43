//! Runs the commands in the `console` blocks of the manual, and compares what they print. Also
//! follows its links.
//!
//! Each page runs in its own copy of docs/examples. With `UPDATE_EXPECTED=1` the pages are
//! rewritten instead.

#![cfg(all(unix, feature = "jsonnet"))]

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use pretty_assertions::assert_eq;

use crate::support::{BINARY, Folder, repository};

fn output_of(command: &str, folder: &Path) -> String {
    let path = format!("{}:/usr/bin:/bin", Path::new(BINARY).parent().unwrap().display());
    let script = format!("exec 2>&1; {}", command.replace("cargo run -q --", "taintconv"));
    let output = Command::new("sh")
        .args(["-c", &script])
        .current_dir(folder)
        .env_clear()
        .env("PATH", path)
        .stdin(Stdio::null())
        .output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

/// The page with fresh output under each command, and how many commands it has.
fn refreshed(page: &str, working_folder: &str) -> (String, usize) {
    let (folder, examples) = (Folder::with(&[]), repository().join("docs/examples"));
    for entry in ignore::Walk::new(&examples).flatten().filter(|entry| entry.path().is_file()) {
        folder.write(
            entry.path().strip_prefix(repository()).unwrap().to_str().unwrap(),
            std::fs::read(entry.path()).unwrap(),
        );
    }
    let mut here = folder.path(working_folder);
    let (mut fresh, mut commands, mut in_console) = (String::new(), 0, false);
    for line in page.split_inclusive('\n') {
        let command = line.strip_prefix("$ ").filter(|_| in_console);
        if !in_console || command.is_some() || line == "```\n" {
            fresh.push_str(line);
        }
        fresh.extend(command.map(|command| output_of(command, &here)));
        // Each command has a shell of its own, so a plain `cd` is kept here.
        let entered = command.and_then(|command| command.trim_end().strip_prefix("cd "));
        here.extend(entered.filter(|name| !name.contains(' ')));
        commands += usize::from(command.is_some());
        in_console = line == "```console\n" || (in_console && line != "```\n");
    }
    (fresh, commands)
}

/// The pages under docs/.
fn pages() -> impl Iterator<Item = PathBuf> {
    ignore::Walk::new(repository().join("docs"))
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
}

/// The lines outside fenced blocks.
fn prose(page: &str) -> impl Iterator<Item = &str> {
    page.split("\n```").step_by(2).flat_map(str::lines)
}

/// The targets of a page's links into the repository.
fn links(page: &str) -> impl Iterator<Item = &str> {
    prose(page)
        .flat_map(|line| line.split("](").skip(1))
        .filter_map(|rest| rest.split(')').next())
        .filter(|link| !link.contains("://"))
}

/// The anchors that GitHub gives a page's headings.
fn anchors(page: &str) -> impl Iterator<Item = String> {
    prose(page).filter(|line| line.starts_with('#')).map(|heading| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|each| each.is_alphanumeric() || matches!(each, '-' | '_')).collect()
    })
}

fn leads_somewhere(link: &str, from: &Path) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { from.to_owned() } else { from.with_file_name(file) };
    if anchor.is_empty() {
        return target.exists();
    }
    std::fs::read_to_string(target).is_ok_and(|page| anchors(&page).any(|own| own == anchor))
}

#[test]
fn the_manual_shows_what_the_commands_print() {
    let mut total = 0;
    for (path, working_folder) in
        pages().map(|path| (path, "docs/examples")).chain([(repository().join("README.md"), "")])
    {
        let page = std::fs::read_to_string(&path).unwrap();
        let (fresh, commands) = refreshed(&page, working_folder);
        match std::env::var_os("UPDATE_EXPECTED") {
            Some(_) => std::fs::write(&path, &fresh).unwrap(),
            None => assert_eq!(page, fresh, "{}", path.display()),
        }
        total += commands;
    }
    assert!(total > 20);
}

#[test]
fn every_link_leads_to_a_file_and_to_its_heading() {
    let mut broken = Vec::new();
    for path in pages().chain(["README.md", "CONTRIBUTING.md"].map(|name| repository().join(name)))
    {
        let page = std::fs::read_to_string(&path).unwrap();
        let dead = links(&page).filter(|link| !leads_somewhere(link, &path));
        broken.extend(dead.map(|link| format!("{} links to {link}", path.display())));
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn the_readme_lists_every_page() {
    let index = repository().join("README.md");
    let text = std::fs::read_to_string(&index).unwrap();
    let listed = Vec::from_iter(links(&text).map(|link| index.with_file_name(link)));
    let missing = Vec::from_iter(pages().filter(|page| !listed.contains(page)));
    assert!(missing.is_empty(), "{missing:?}");
}
