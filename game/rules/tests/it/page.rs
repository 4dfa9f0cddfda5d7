//! Reads the designer's reference.

const PAGE: &str = include_str!("../../../../docs/components.md");

pub(crate) struct Row {
    pub(crate) field: &'static str,
    pub(crate) range: &'static str,
    pub(crate) needed: bool,
    /// The default or, if there is none, the example.
    pub(crate) value: &'static str,
}

fn quoted(text: &'static str) -> impl Iterator<Item = &'static str> {
    text.split('`').skip(1).step_by(2)
}

/// Each component's name, what it needs, and its table.
pub(crate) fn sections() -> impl Iterator<Item = (&'static str, Vec<&'static str>, Vec<Row>)> {
    PAGE.split("\n## ").skip(1).map(|section| {
        let needs = section
            .split_once("\nNeeds ")
            .map_or("", |(_, rest)| rest.split('.').next().unwrap());
        let rows = section
            .lines()
            .filter(|line| line.starts_with("| `"))
            .map(|line| {
                let cells: Vec<_> = line.split('|').map(str::trim).collect();
                Row {
                    field: quoted(cells[1]).next().unwrap(),
                    range: cells[2],
                    needed: cells[3].starts_with("needed"),
                    value: quoted(cells[3]).next().unwrap(),
                }
            });
        (
            quoted(section).next().unwrap(),
            quoted(needs).collect(),
            rows.collect(),
        )
    })
}
