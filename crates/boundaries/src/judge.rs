//! Holds each member's chains against the rules.

use std::collections::BTreeMap;
use std::iter;

use crate::Violation;
use crate::graph::{Chain, Graph};
use crate::rules::{List, MemberRule, Rules};

/// One violation for each forbidden chain, however many rules forbid it.
pub(crate) fn forbidden_dependencies(graph: &Graph, rules: &Rules) -> Vec<Violation> {
    let mut violations = Vec::new();
    for member in graph.members() {
        let name = member.name.as_str();
        let own = rules.members.get(name);
        let applying: Vec<_> = own.into_iter().chain(&rules.every_member).collect();

        let mut found = BTreeMap::new();
        let mut record = |chain: Chain, broken: Vec<_>| {
            if !broken.is_empty() {
                let route: String = chain.iter().map(|edge| format!(" -> {edge}")).collect();
                let names = chain.iter().map(|edge| edge.to.name.as_str());
                let names: Vec<_> = iter::once(name).chain(names).map(str::to_owned).collect();
                let (_, lists) = found.entry(route).or_insert((names, Vec::new()));
                lists.extend(broken);
            }
        };
        // A member with no rule has been reported once; listing all that it uses would be noise.
        if own.is_some() {
            // What another member uses is that member's affair, so these chains end at members.
            for chain in graph.chains(member, |edge| !edge.to_member) {
                let broken = lacking_permission(&chain, &applying);
                record(chain, broken);
            }
        }
        for chain in graph.chains(member, |_| true) {
            let broken = bans(name, &chain, &applying, rules);
            record(chain, broken);
        }

        for (route, (names, broken)) in found {
            let message = describe(name, &names[names.len() - 1], &route, &broken);
            violations.push(Violation::forbidden(names, message));
        }
    }
    violations
}

/// The lists that could have permitted a chain to a member, if none of them does.
fn lacking_permission<'r>(chain: &Chain, applying: &[&'r MemberRule]) -> Vec<&'r List> {
    let (dev, last) = (chain[0].is_dev(), chain[chain.len() - 1]);
    let name = last.to.name.as_str();
    let permits =
        |rule: &&MemberRule| rule.uses.contains(name) || (dev && rule.dev_uses.contains(name));
    if !last.to_member || applying.iter().any(permits) {
        return Vec::new();
    }
    let own = applying[0];
    vec![if dev { &own.dev_uses } else { &own.uses }]
}

/// The lists that ban the end of `member`'s chain.
fn bans<'r>(
    member: &str,
    chain: &Chain,
    applying: &[&'r MemberRule],
    rules: &'r Rules,
) -> Vec<&'r List> {
    let (dev, name) = (chain[0].is_dev(), chain[chain.len() - 1].to.name.as_str());
    let never = applying
        .iter()
        .flat_map(|rule| iter::once(&rule.never).chain((!dev).then_some(&rule.never_except_dev)))
        .filter(|list| list.contains(name));
    let restricted = rules.restricted.get(name);
    let restricted = restricted.filter(|allowed| !allowed.contains(member));
    never.chain(restricted).collect()
}

fn describe(member: &str, target: &str, route: &str, broken: &[&List]) -> String {
    let mut lines = vec![
        format!("`{member}` may not depend on `{target}` like this"),
        format!("  chain:  {member}{route}"),
    ];
    for (i, list) in broken.iter().enumerate() {
        lines.push(format!("  rule:   {} = {:?}", list.path, list.names));
        // Lists from one table stand together and share its reason.
        let reason_follows = broken.get(i + 1).is_some_and(|l| l.reason == list.reason);
        if let Some(reason) = list.reason.as_ref().filter(|_| !reason_follows) {
            lines.push(format!("  reason: {reason}"));
        }
    }
    lines.join("\n")
}
