//! Cargo's resolved graph, and the shortest chains through it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use cargo_metadata::{
    DepKindInfo, Dependency, DependencyKind, Metadata, Node, NodeDep, Package, PackageId,
};

/// Keyed by package id, never by name: two versions of a crate have their own dependencies.
pub(crate) struct Graph<'a> {
    members: Vec<&'a Package>,
    edges: BTreeMap<&'a PackageId, Vec<Edge<'a>>>,
}

/// One line of a manifest. A crate that is both a dependency and a dev-dependency has two.
pub(crate) struct Edge<'a> {
    pub(crate) to: &'a Package,
    pub(crate) to_member: bool,
    info: &'a DepKindInfo,
    declared: Option<&'a Dependency>,
}

/// The edges from a member to something that it reaches. Never empty.
pub(crate) type Chain<'a> = Vec<&'a Edge<'a>>;

impl<'a> Graph<'a> {
    pub(crate) fn new(metadata: &'a Metadata) -> Self {
        let packages: BTreeMap<_, _> = metadata.packages.iter().map(|p| (&p.id, p)).collect();
        let resolve = metadata.resolve.as_ref();
        let resolve = resolve.expect("cargo resolves the graph unless it is given --no-deps");

        let mut edges = BTreeMap::new();
        for node in &resolve.nodes {
            let from = packages[&node.id];
            let mut out = Vec::new();
            for dep in &node.deps {
                let to = packages[&dep.pkg];
                for info in &dep.dep_kinds {
                    let declared = declaration(from, to, dep, info);
                    if declared.is_none_or(|declared| is_enabled(declared, from, node)) {
                        out.push(Edge {
                            to,
                            to_member: metadata.workspace_members.contains(&to.id),
                            info,
                            declared,
                        });
                    }
                }
            }
            out.sort_by_key(|edge| (&edge.to.name, &edge.to.version));
            edges.insert(&node.id, out);
        }

        let mut members = metadata.workspace_packages();
        members.sort_by_key(|member| &member.name);
        Self { members, edges }
    }

    /// The workspace's members, by name.
    pub(crate) fn members(&self) -> &[&'a Package] {
        &self.members
    }

    /// For each dependency that `member` declares, the shortest chain to everything that it brings
    /// in. Each such line has to be mended, so none may hide behind a shorter chain from another.
    ///
    /// A chain goes on past an edge only if `pass` accepts that edge.
    pub(crate) fn chains(&'a self, member: &Package, pass: fn(&Edge) -> bool) -> Vec<Chain<'a>> {
        let mut chains = Vec::new();
        // A member may be its own dev-dependency, directly or round a cycle. That adds nothing.
        for first in &self.edges[&member.id] {
            let mut seen = BTreeSet::from([&member.id]);
            let mut next = chains.len();
            if seen.insert(&first.to.id) {
                chains.push(vec![first]);
            }
            while let Some(chain) = chains.get(next).cloned() {
                next += 1;
                let last = chain[chain.len() - 1];
                if !pass(last) {
                    continue;
                }
                // A dependency's own dev-dependencies are not built for whoever uses it.
                for edge in &self.edges[&last.to.id] {
                    if !edge.is_dev() && seen.insert(&edge.to.id) {
                        chains.push([&chain[..], &[edge]].concat());
                    }
                }
            }
        }
        chains
    }
}

/// The line of `from`'s manifest that gave rise to a resolved edge.
fn declaration<'a>(
    from: &'a Package,
    to: &Package,
    dep: &NodeDep,
    info: &DepKindInfo,
) -> Option<&'a Dependency> {
    let mut lines = from.dependencies.iter().filter(|line| {
        to.name == line.name && line.kind == info.kind && line.target == info.target
    });
    // One table can hold two versions of a crate, and then all but one of them are renamed.
    let renamed = lines.clone().find(|line| {
        let rename = line.rename.as_ref();
        rename.is_some_and(|rename| rename.replace('-', "_") == dep.name)
    });
    renamed.or_else(|| lines.find(|line| line.rename.is_none()))
}

/// Cargo's graph keeps an optional dependency that a feature merely mentions as `name?/feature`,
/// although no build contains it.
fn is_enabled(line: &Dependency, package: &Package, node: &Node) -> bool {
    let key = line.rename.as_ref().unwrap_or(&line.name);
    let enables = |value: &String| {
        let by_feature = || value.split_once('/').map(|(name, _)| name);
        value.strip_prefix("dep:").or_else(by_feature) == Some(key)
    };
    !line.optional
        || (node.features.iter())
            .filter_map(|feature| package.features.get(feature.as_str()))
            .any(|values| values.iter().any(enables))
}

impl Edge<'_> {
    pub(crate) fn is_dev(&self) -> bool {
        self.info.kind == DependencyKind::Development
    }
}

/// The crate, and what it takes to find the line in the manifest before it.
impl fmt::Display for Edge<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.to.name)?;
        if !self.to_member {
            write!(f, " v{}", self.to.version)?;
        }
        let kind = self.info.kind;
        let notes = [
            (kind != DependencyKind::Normal).then(|| kind.to_string()),
            (self.declared.filter(|line| line.optional)).map(|_| "optional".to_owned()),
            (self.declared.and_then(|line| line.rename.as_ref())).map(|n| format!("as `{n}`")),
            (self.info.target.as_ref()).map(|target| format!("on {target}")),
        ];
        let notes: Vec<_> = notes.into_iter().flatten().collect();
        if !notes.is_empty() {
            write!(f, " [{}]", notes.join(", "))?;
        }
        Ok(())
    }
}
