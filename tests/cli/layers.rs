//! The modules of the command line, and those of `differential`, import one way.

use std::fs;
use std::path::{Path, PathBuf};

fn files_under(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| files_under(&entry.unwrap().path()))
            .collect(),
        Err(_) => Vec::from_iter(Some(path.with_extension("rs")).filter(|file| file.exists())),
    }
}

/// Each module that a file names, by its path from `crate`. The file's own tests are left out.
fn imports(file: &Path) -> Vec<String> {
    let own = file
        .strip_prefix("src/bin/geartrain")
        .or(file.strip_prefix("src"))
        .unwrap()
        .with_extension("");
    let own: Vec<&str> = own
        .iter()
        .map(|part| part.to_str().unwrap())
        .filter(|&part| part != "mod")
        .collect();
    let source = fs::read_to_string(file).unwrap();
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let mut paths = Vec::new();
    for import in code
        .split("use ")
        .skip(1)
        .filter_map(|rest| rest.split(';').next())
    {
        let above = import.matches("super::").count().min(own.len());
        let import = match import.starts_with("super::") {
            true => [
                &["crate"],
                &own[..own.len() - above],
                &[&import.replace("super::", "")],
            ]
            .concat()
            .join("::"),
            false => import.into(),
        };
        let (parent, names) = import.split_once('{').unwrap_or((&import, ""));
        paths.extend(
            names
                .split(',')
                .map(|name| format!("{parent}{}::", name.trim().trim_end_matches('}'))),
        );
    }
    // A type such as `Scenario` counts as the module of that name, through which it is exported.
    paths.iter().map(|path| path.to_lowercase()).collect()
}

/// `parent` is the path of the module that holds the layers, which are listed from the top.
fn assert_one_way(parent: &str, layers: &[&str]) {
    let folder = parent
        .replace("::", "/")
        .replace("crate/differential", "src/differential")
        .replace("crate", "src/bin/geartrain");
    for (depth, layer) in layers.iter().enumerate().skip(1) {
        let mut forbidden = vec!["clap::".to_owned()];
        forbidden.extend(
            layers[..depth]
                .iter()
                .map(|above| format!("{parent}::{above}::")),
        );
        let files = files_under(&Path::new(&folder).join(layer));
        assert!(!files.is_empty(), "{layer}");
        for file in files {
            let upward = imports(&file)
                .into_iter()
                .find(|path| forbidden.iter().any(|above| path.starts_with(above)));
            assert_eq!(upward, None, "{file:?}");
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
    assert_one_way(
        "crate::judge::run",
        &[
            "toolchain",
            "tool",
            "executable",
            "station",
            "runner",
            "imports",
            "access",
            "workspace",
            "warden",
            "trial",
        ],
    );
}

#[test]
fn no_module_of_the_framework_imports_one_above_it() {
    let layers = "check narrow compare failure generate shrink trains subject parse notation \
                  mismatch scope reference stack cost scenario order calls draws panics";
    assert_one_way(
        "crate::differential",
        &Vec::from_iter(layers.split_whitespace()),
    );
}

#[test]
#[should_panic = "fix"]
fn an_upward_import_through_super_is_seen() {
    assert_one_way("crate::judge", &["explain", "fix"]);
}
