//! The command line's modules import one way.

use std::fs;
use std::path::Path;

fn source_under(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .map(|entry| source_under(&entry.unwrap().path()))
            .collect(),
        Err(_) => fs::read_to_string(path)
            .or_else(|_| fs::read_to_string(path.with_extension("rs")))
            .unwrap(),
    }
}

/// `parent` is the path of the module that holds the layers, which are listed from the top.
fn assert_one_way(parent: &str, layers: &[&str]) {
    let folder = parent
        .replace("::", "/")
        .replace("crate", "src/bin/geartrain");
    for (depth, layer) in layers.iter().enumerate().skip(1) {
        let path = Path::new(&folder).join(layer);
        let (source, is_folder) = (source_under(&path), path.is_dir());
        let mut forbidden = vec!["clap::".to_owned(), "crate::{".into()];
        for above in &layers[..depth] {
            forbidden.push(format!("{parent}::{above}"));
            forbidden.extend((!is_folder).then(|| format!("super::{above}")));
        }
        for path in forbidden {
            assert!(
                !source.contains(&format!("use {path}")),
                "{layer} uses {path}"
            );
        }
    }
}

#[test]
fn no_module_imports_one_above_it_or_clap() {
    assert_one_way(
        "crate",
        &["commands", "judge", "trace", "problem", "output"],
    );
    assert_one_way(
        "crate::judge",
        &[
            "report", "class", "check", "fix", "explain", "run", "scan", "pool",
        ],
    );
}
