//! Holds Kumiki's own crates to the rules in the root `Cargo.toml`.

#[test]
fn kumiki_keeps_its_boundaries() {
    kumiki_boundaries::assert_held(env!("CARGO_MANIFEST_DIR"));
}
