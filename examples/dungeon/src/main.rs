//! Emberkeep: one or two heroes win back a stolen ember.

fn main() -> std::process::ExitCode {
    kumiki::run(dungeon_rules::emberkeep)
}
