//! The tutorial's breakout, in a window.

fn main() -> std::process::ExitCode {
    kumiki::run(breakout_rules::breakout)
}
