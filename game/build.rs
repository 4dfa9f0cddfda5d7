//! Rebuilds the game when an asset changes, which `embed!` cannot ask for on stable Rust.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
