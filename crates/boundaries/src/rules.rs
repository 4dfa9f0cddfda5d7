//! Reads the rules, and finds every mistake in them.
//!
//! The tables are read by hand because a derived reader would stop at the first mistake.

use std::collections::{BTreeMap, BTreeSet};

use cargo_metadata::Metadata;
use serde_json::{Map, Value};

use crate::Violation;
use crate::ViolationKind::{self, MalformedRule, MissingRule, UnknownName};

pub(crate) const TABLE: &str = "workspace.metadata.boundaries";

const MEMBERS: &str = "members";
const EVERY_MEMBER: &str = "every-member";
const RESTRICTED: &str = "restricted";
const USES: &str = "uses";
const DEV_USES: &str = "dev-uses";
const NEVER: &str = "never-reaches";
const NEVER_EXCEPT_DEV: &str = "never-reaches-except-dev";
const ONLY_BY: &str = "reached-only-by";
const REASON: &str = "reason";

type Table = Map<String, Value>;

#[derive(Default)]
pub(crate) struct Rules {
    pub(crate) members: BTreeMap<String, MemberRule>,
    pub(crate) every_member: Option<MemberRule>,
    /// For a crate's name, the only members that may reach it.
    pub(crate) restricted: BTreeMap<String, List>,
}

pub(crate) struct MemberRule {
    pub(crate) uses: List,
    pub(crate) dev_uses: List,
    pub(crate) never: List,
    pub(crate) never_except_dev: List,
}

/// The names under one key, with what it takes to quote them as a rule.
pub(crate) struct List {
    pub(crate) path: String,
    pub(crate) names: Vec<String>,
    pub(crate) reason: Option<String>,
}

impl List {
    pub(crate) fn contains(&self, name: &str) -> bool {
        self.names.iter().any(|listed| listed == name)
    }
}

/// Whatever could be read of the rules, if there are any, and the mistakes in them.
pub(crate) fn read(metadata: &Metadata) -> (Option<Rules>, Vec<Violation>) {
    let members = metadata.workspace_packages();
    let mut reader = Reader {
        members: members.iter().map(|p| p.name.as_str()).collect(),
        crates: metadata.packages.iter().map(|p| p.name.as_str()).collect(),
        mistakes: Vec::new(),
    };
    for member in members {
        if member.metadata.get("boundaries").is_some() {
            let message = format!(
                "`{}` has [package.metadata.boundaries], which is not read\n  \
                 help: move its rule to [{TABLE}.{MEMBERS}] in the root Cargo.toml",
                member.name
            );
            reader.report(MalformedRule, message);
        }
    }
    let rules = reader.rules(metadata.workspace_metadata.get("boundaries"));
    (rules, reader.mistakes)
}

struct Reader<'a> {
    members: BTreeSet<&'a str>,
    crates: BTreeSet<&'a str>,
    mistakes: Vec<Violation>,
}

impl Reader<'_> {
    fn rules(&mut self, root: Option<&Value>) -> Option<Rules> {
        let Some(root) = root else {
            let lines: String = self
                .members
                .iter()
                .map(|m| format!("\n{m} = {{}}"))
                .collect();
            let message = format!(
                "the workspace has no rules\n  \
                 help: start with these in the root Cargo.toml\n\n[{TABLE}.{MEMBERS}]{lines}"
            );
            self.report(MissingRule, message);
            return None;
        };
        let root = self.table(TABLE, root)?;
        self.known_keys(TABLE, root, &[MEMBERS, EVERY_MEMBER, RESTRICTED]);

        let mut rules = Rules::default();
        let members = root.get(MEMBERS).and_then(|v| self.table(MEMBERS, v));
        for (name, value) in members.into_iter().flatten() {
            self.expect_member(MEMBERS, name);
            if let Some(rule) = self.member_rule(&format!("{MEMBERS}.{name}"), value) {
                rules.members.insert(name.clone(), rule);
            }
        }
        for name in self.members.clone() {
            if !members.is_some_and(|members| members.contains_key(name)) {
                let message = format!(
                    "the member `{name}` has no rule\n  \
                     help: add `{name} = {{ {USES} = [] }}` to [{TABLE}.{MEMBERS}]"
                );
                self.report(MissingRule, message);
            }
        }
        if let Some(value) = root.get(EVERY_MEMBER) {
            rules.every_member = self.member_rule(EVERY_MEMBER, value);
        }
        let restricted = root.get(RESTRICTED).and_then(|v| self.table(RESTRICTED, v));
        for (name, value) in restricted.into_iter().flatten() {
            if let Some(list) = self.restriction(name, value) {
                rules.restricted.insert(name.clone(), list);
            }
        }
        Some(rules)
    }

    fn member_rule(&mut self, path: &str, value: &Value) -> Option<MemberRule> {
        let table = self.table(path, value)?;
        self.known_keys(
            path,
            table,
            &[USES, DEV_USES, NEVER, NEVER_EXCEPT_DEV, REASON],
        );
        let [uses, dev_uses, never, never_except_dev] =
            self.lists(path, table, [USES, DEV_USES, NEVER, NEVER_EXCEPT_DEV]);
        for list in [&uses, &dev_uses] {
            for name in &list.names {
                self.expect_member(&list.path, name);
            }
        }
        for list in [&never, &never_except_dev] {
            for name in &list.names {
                self.expect_crate(&list.path, name);
            }
        }
        Some(MemberRule {
            uses,
            dev_uses,
            never,
            never_except_dev,
        })
    }

    fn restriction(&mut self, name: &str, value: &Value) -> Option<List> {
        let path = format!("{RESTRICTED}.{name}");
        let table = self.table(&path, value)?;
        self.known_keys(&path, table, &[ONLY_BY, REASON]);
        let [list] = self.lists(&path, table, [ONLY_BY]);
        if !table.contains_key(ONLY_BY) {
            let message = format!(
                "`{path}` lacks `{ONLY_BY}`\n  \
                 help: list the members that may reach `{name}`, or give [] for none"
            );
            self.report(MalformedRule, message);
            return None;
        }
        // A crate that no member may reach is absent when all is well.
        if !list.names.is_empty() {
            self.expect_crate(RESTRICTED, name);
        }
        for member in &list.names {
            self.expect_member(&list.path, member);
        }
        Some(list)
    }

    /// A key that is left out is an empty list.
    fn lists<const N: usize>(&mut self, path: &str, table: &Table, keys: [&str; N]) -> [List; N] {
        let reason = table.get(REASON);
        let reason = reason.and_then(|v| self.string(&format!("{path}.{REASON}"), v));
        keys.map(|key| {
            let path = format!("{path}.{key}");
            let names = match table.get(key) {
                None => Vec::new(),
                Some(Value::Array(items)) => (items.iter().enumerate())
                    .filter_map(|(i, item)| self.string(&format!("{path}[{i}]"), item))
                    .collect(),
                Some(other) => {
                    self.wrong_type(&path, "a list of package names", other);
                    Vec::new()
                }
            };
            let reason = reason.clone();
            List {
                path,
                names,
                reason,
            }
        })
    }

    fn table<'v>(&mut self, path: &str, value: &'v Value) -> Option<&'v Table> {
        if !value.is_object() {
            self.wrong_type(path, "a table", value);
        }
        value.as_object()
    }

    fn string(&mut self, path: &str, value: &Value) -> Option<String> {
        if !value.is_string() {
            self.wrong_type(path, "a string", value);
        }
        value.as_str().map(str::to_owned)
    }

    fn wrong_type(&mut self, path: &str, expected: &str, found: &Value) {
        let message = format!("`{path}` must be {expected}, not {found}");
        self.report(MalformedRule, message);
    }

    fn known_keys(&mut self, path: &str, table: &Table, known: &[&str]) {
        for key in table.keys().filter(|key| !known.contains(&key.as_str())) {
            let known = known.join(", ");
            let message =
                format!("`{path}` has the unknown key `{key}`\n  help: its keys are {known}");
            self.report(MalformedRule, message);
        }
    }

    fn expect_member(&mut self, path: &str, name: &str) {
        if !self.members.contains(name) {
            let members = Vec::from_iter(self.members.iter().copied()).join(", ");
            let message = format!(
                "`{path}` names `{name}`, which is not a member\n  help: the members are {members}"
            );
            self.report(UnknownName, message);
        }
    }

    /// A ban on a misspelt name would pass for ever.
    fn expect_crate(&mut self, path: &str, name: &str) {
        if !self.crates.contains(name) {
            let message = format!(
                "`{path}` names `{name}`, which is nowhere in the dependency graph\n  \
                 help: spell it as Cargo.lock does; or, to keep it out of the whole workspace, \
                 put `{name} = {{ {ONLY_BY} = [] }}` in [{TABLE}.{RESTRICTED}] instead"
            );
            self.report(UnknownName, message);
        }
    }

    fn report(&mut self, kind: ViolationKind, message: String) {
        self.mistakes.push(Violation::in_rules(kind, message));
    }
}
