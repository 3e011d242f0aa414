//! The command line's folders import one way.

use std::fs;
use std::path::Path;

fn source_under(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .map(|entry| source_under(&entry.unwrap().path()))
            .collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

#[test]
fn no_folder_imports_one_above_it_or_clap() {
    let layers = ["commands", "report", "explain", "run", "problem"];
    for (depth, layer) in layers.iter().enumerate().skip(1) {
        let source = source_under(&Path::new("src/bin/geartrain").join(layer));
        let above = layers[..depth]
            .iter()
            .map(|above| format!("crate::{above}"));
        for path in above.chain(["clap::".into(), "crate::{".into()]) {
            assert!(!source.contains(&path), "{layer} uses {path}");
        }
    }
}
