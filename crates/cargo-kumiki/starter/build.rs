//! A release build holds the assets. This makes it notice a file that has just been added.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
