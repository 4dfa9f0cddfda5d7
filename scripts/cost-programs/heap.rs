use kumiki_heap::{Counting, scope, scope_counts};

#[global_allocator]
static HEAP: Counting = Counting::new();

fn main() {
    let count = {
        let _scope = scope("arguments");
        std::env::args().count()
    };
    println!("{count} {}", scope_counts("arguments").allocations);
}
