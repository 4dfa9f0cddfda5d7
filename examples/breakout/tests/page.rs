//! Keeps the tutorial's page true to this code. A game of your own does not need it.

const PAGE: &str = include_str!("../../../docs/tutorial.md");
const CODE: [&str; 12] = [
    include_str!("../../../Cargo.toml"),
    include_str!("../../../crates/boundaries/tests/workspace.rs"),
    include_str!("../assets/prefabs.toml"),
    include_str!("../rules/src/ball.rs"),
    include_str!("../rules/src/bricks.rs"),
    include_str!("../rules/src/lib.rs"),
    include_str!("../rules/src/paddle.rs"),
    include_str!("../rules/src/popups.rs"),
    include_str!("../rules/src/score.rs"),
    include_str!("../rules/tests/play.rs"),
    include_str!("../rules/build.rs"),
    include_str!("../src/main.rs"),
];

#[test]
fn every_code_block_of_the_page_is_in_the_code() {
    let fenced = PAGE.split("```").skip(1).step_by(2);
    let blocks = fenced.map(|block| block.split_once('\n').unwrap());
    let code = Vec::from_iter(blocks.filter(|(language, _)| *language != "sh"));
    assert!(!code.is_empty(), "the page has no code blocks");
    for (_, text) in code {
        let found = CODE.iter().any(|file| file.contains(text));
        assert!(found, "this block of the page is in no file:\n{text}");
    }
}
