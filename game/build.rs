//! Rebuilds the game when an asset changes, which `include_dir!` cannot ask for on stable Rust.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
