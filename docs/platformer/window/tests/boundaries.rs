#[test]
fn boundaries_hold() {
    kumiki_boundaries::assert_held(env!("CARGO_MANIFEST_DIR"));
}
