//! Keeps the tutorial's page true to this code. A game of your own does not need it.

const PAGE: &str = include_str!("../../../tutorial.md");
const CODE: [&str; 12] = [
    include_str!("../../Cargo.toml"),
    include_str!("../../rules/prefabs.toml"),
    include_str!("../../rules/src/bounce.rs"),
    include_str!("../../rules/src/components.rs"),
    include_str!("../../rules/src/handlers.rs"),
    include_str!("../../rules/src/lib.rs"),
    include_str!("../../rules/tests/headless.rs"),
    include_str!("../src/bin/rewind.rs"),
    include_str!("../src/lib.rs"),
    include_str!("../src/main.rs"),
    include_str!("../src/scoreboard.rs"),
    include_str!("boundaries.rs"),
];

#[test]
fn every_code_block_of_the_page_is_in_the_code() {
    let fenced = Vec::from_iter(PAGE.split("```").skip(1).step_by(2));
    assert!(!fenced.is_empty(), "the page has no code blocks");
    for block in fenced {
        let (_language, text) = block.split_once('\n').unwrap();
        let found = CODE.iter().any(|file| file.contains(text));
        assert!(found, "this block of the page is in no file:\n{text}");
    }
}
