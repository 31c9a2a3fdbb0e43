//! `schema`

use std::path::{Path, PathBuf};

use serde_json::{Value as Json, json};

use super::print::{OutputArgs, Status};
use crate::base::findings::{Finding, Rule, UnknownName};
use crate::base::system::tidy;
use crate::jobs::schema::{self, BundledSchema};
use crate::languages::write;
use crate::report::{printable, table};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The schema to print; without one, they are listed
    #[arg(value_parser = schema_named)]
    name: Option<&'static BundledSchema>,
    /// Write all schemas into this folder, and print the settings for editors
    #[arg(long, value_name = "DIR", conflicts_with_all = ["name", "file"])]
    install: Option<PathBuf>,
    /// Write the schema to this file
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    file: Option<PathBuf>,
}

fn schema_named(name: &str) -> Result<&'static BundledSchema, UnknownName> {
    schema::named(name).map_or_else(
        || UnknownName::find("schema", name, schema::ALL.iter().map(|entry| (entry.name, entry))),
        Ok,
    )
}

pub(super) fn run(args: Args) -> Status {
    let output = args.file.map(OutputArgs::to_file).unwrap_or_default();
    match (args.install, args.name) {
        (Some(folder), _) => install(&folder).map_or_else(
            |finding| output.findings(&[finding]),
            |settings| output.result(&settings),
        ),
        (None, Some(entry)) => output.result(&write::json(&entry.to_json())),
        (None, None) => output.result(&table::render(
            &schema::ALL
                .iter()
                .map(|entry| vec![entry.name.to_owned(), entry.about.to_owned()])
                .collect::<Vec<_>>(),
        )),
    }
}

/// Writes the files, and gives the text that tells how to use them.
fn install(folder: &Path) -> Result<String, Finding> {
    std::fs::create_dir_all(folder).map_err(|error| {
        Finding::unplaced(
            Rule::Unreadable,
            format!("cannot make {}: {}", folder.display(), error.kind()),
        )
    })?;
    for entry in schema::ALL.iter() {
        write::replace_file(
            &crate::base::system::Disk,
            &folder.join(entry.file_name()),
            write::json(&entry.to_json()).as_bytes(),
        )?;
    }
    let path = |entry: &BundledSchema| {
        Path::new(".")
            .join(tidy(&folder.join(entry.file_name())))
            .display()
            .to_string()
            .replace('\\', "/")
    };
    let matching = |ending: &'static str| {
        let patterns = move |entry: &'static BundledSchema| {
            (entry, entry.files.iter().filter(|file| file.ends_with(ending)).collect::<Vec<_>>())
        };
        schema::ALL.iter().map(patterns).filter(|(_, files)| !files.is_empty())
    };
    let yaml: Vec<String> = matching(".yaml")
        .map(|(entry, files)| format!("    {}: {}", Json::from(path(entry)), json!(files)))
        .collect();
    let json: Vec<String> = matching(".json")
        .map(|(entry, files)| format!("    {}", json!({"url": path(entry), "fileMatch": files})))
        .collect();
    Ok(format!(
        "Wrote {} schemas to {}.\n\nFor VS Code, put this in .vscode/settings.json, and adapt the patterns to your file names:\n\n\
         {{\n  \"yaml.schemas\": {{\n{}\n  }},\n  \"json.schemas\": [\n{}\n  ]\n}}\n\n\
         Or, for any editor, start a YAML file with a line like this one. The path is relative to that file.\n\n\
         # yaml-language-server: $schema={}\n",
        schema::ALL.len(),
        printable(&folder.display().to_string()),
        yaml.join(",\n"),
        json.join(",\n"),
        path(&schema::ALL[0]),
    ))
}
