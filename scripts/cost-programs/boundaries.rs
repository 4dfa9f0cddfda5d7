fn main() {
    kumiki_boundaries::assert_held(".");
}
