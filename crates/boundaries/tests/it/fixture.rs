//! A workspace with path dependencies only.

use std::fs;
use std::path::PathBuf;

use kumiki_boundaries::{CheckError, Violation, check};
use tempfile::TempDir;

pub(crate) struct Fixture(TempDir);

impl Fixture {
    /// In `rules`, `[B` stands for `[workspace.metadata.boundaries`.
    pub(crate) fn new(rules: &str) -> Self {
        let fixture = Self(TempDir::new().unwrap());
        let rules = rules.replace("[B", "[workspace.metadata.boundaries");
        let manifest = format!("[workspace]\nresolver = '3'\nmembers = ['crates/*']\n{rules}");
        fixture.write("workspace/Cargo.toml", &manifest);
        fixture
    }

    /// In `tables`, the path `@name` leads to a member and `~name` to an outside crate.
    pub(crate) fn member(self, name: &str, tables: &str) -> Self {
        self.package(&format!("workspace/crates/{name}"), name, "1.0.0", tables)
    }

    /// A crate that is no member, as one from a registry would be.
    pub(crate) fn outside(self, name: &str, tables: &str) -> Self {
        self.package(&format!("outside/crates/{name}"), name, "1.0.0", tables)
    }

    /// Version 2 of an outside crate, at the path `~name2`.
    pub(crate) fn outside_v2(self, name: &str, tables: &str) -> Self {
        self.package(&format!("outside/crates/{name}2"), name, "2.0.0", tables)
    }

    /// Makes the root a package too, under cargo's first feature resolver.
    pub(crate) fn root_package(self, name: &str) -> Self {
        let rest = fs::read_to_string(self.root().join("Cargo.toml")).unwrap();
        let rest = rest.replace("resolver = '3'", "resolver = '1'");
        self.package("workspace", name, "1.0.0", &rest)
    }

    fn package(self, dir: &str, name: &str, version: &str, tables: &str) -> Self {
        let tables = tables
            .replace('@', "../../../workspace/crates/")
            .replace('~', "../../../outside/crates/");
        let head = format!("[package]\nname = '{name}'\nversion = '{version}'\nedition = '2024'");
        self.write(&format!("{dir}/Cargo.toml"), &format!("{head}\n{tables}"));
        self.write(&format!("{dir}/src/lib.rs"), "");
        self
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub(crate) fn root(&self) -> PathBuf {
        self.0.path().join("workspace")
    }

    pub(crate) fn violations(&self) -> Vec<Violation> {
        match check(self.root()) {
            Ok(()) => Vec::new(),
            Err(CheckError::Violations { violations, .. }) => violations,
            Err(error) => panic!("{error}"),
        }
    }

    /// Asserts that the violations are forbidden dependencies with exactly these printed chains.
    #[track_caller]
    pub(crate) fn assert_chains(&self, expected: &[&str]) {
        let texts: Vec<_> = self.violations().iter().map(|v| v.to_string()).collect();
        let chains = texts.iter().map(|text| {
            let chain = text.lines().find_map(|l| l.strip_prefix("  chain:  "));
            chain.unwrap_or(text)
        });
        assert_eq!(chains.collect::<Vec<_>>(), expected);
    }
}
