//! Foxfire: a fox carries a flame up a mountain.

fn main() -> std::process::ExitCode {
    kumiki::run(platformer_rules::foxfire)
}
