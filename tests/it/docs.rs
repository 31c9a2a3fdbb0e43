//! Runs the commands in the `console` blocks of the manual, and compares what they print.
//!
//! Each page runs in its own copy of docs/examples. With `UPDATE_EXPECTED=1` the pages are
//! rewritten instead.

#![cfg(all(unix, feature = "jsonnet"))]

use std::path::Path;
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
    let (mut fresh, mut commands, mut in_console) = (String::new(), 0, false);
    for line in page.split_inclusive('\n') {
        let command = line.strip_prefix("$ ").filter(|_| in_console);
        if !in_console || command.is_some() || line == "```\n" {
            fresh.push_str(line);
        }
        fresh.extend(command.map(|command| output_of(command, &folder.path(working_folder))));
        commands += usize::from(command.is_some());
        in_console = line == "```console\n" || (in_console && line != "```\n");
    }
    (fresh, commands)
}

#[test]
fn the_manual_shows_what_the_commands_print() {
    let pages = ignore::Walk::new(repository().join("docs"))
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    let mut total = 0;
    for (path, working_folder) in
        pages.map(|path| (path, "docs/examples")).chain([(repository().join("README.md"), "")])
    {
        let page = std::fs::read_to_string(&path).unwrap();
        let (fresh, commands) = refreshed(&page, working_folder);
        match std::env::var_os("UPDATE_EXPECTED") {
            Some(_) => std::fs::write(&path, &fresh).unwrap(),
            None => assert_eq!(page, fresh, "{}", path.display()),
        }
        for link in page
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|link| !link.is_empty() && !link.contains("://"))
        {
            assert!(path.with_file_name(link).exists(), "{} links to {link}", path.display());
        }
        total += commands;
    }
    assert!(total > 20);
}
