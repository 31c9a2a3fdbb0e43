//! Any text must give findings, and never a panic or a hang. `FUZZ_NAME` is its file name, which chooses the reader.

#![no_main]

use std::sync::LazyLock;

use taintconv::{CheckOptions, ConvertOptions, Format, Inputs, Taint, Workspace};

static NAME: LazyLock<String> = LazyLock::new(|| std::env::var("FUZZ_NAME").unwrap_or_else(|_| "input".to_owned()));

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(taint) = text.parse::<Taint>() {
        assert_eq!(taint.to_string().parse(), Ok(taint));
    }
    let inventory = Inputs::new().text(&NAME, text).read();
    for finding in inventory.check(&CheckOptions::default()).findings() {
        assert_eq!(finding.line().is_some(), finding.column().is_some());
    }
    if ["chedul", "cale", "available", "ailed", "ending", "node", "Warning"].iter().any(|word| text.contains(word)) {
        let inputs = Inputs::new().text(&NAME, text).text("pools", "{version: 1, pools: [{name: p, machineTypes: [m5.large]}]}");
        let report = Workspace::new().why(&inputs, &CheckOptions::default());
        let _ = (report.to_json(), report.to_html(), report.to_sarif());
    }
    let formats: Vec<Format> = Format::all().collect();
    inventory.convert(formats[text.len() % formats.len()], &ConvertOptions::default());
});
