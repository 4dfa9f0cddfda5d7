//! Runs a second of a game loop and prints which of its parts used the heap.

use std::hint::black_box;

use kumiki_heap::{Counting, scope, scopes};

#[global_allocator]
static HEAP: Counting = Counting::new();

fn main() {
    let mut heights = vec![640.0_f32; 100];
    for tick in 0..60 {
        {
            let _scope = scope("movement");
            heights.iter_mut().for_each(|height| *height -= 4.0);
        }
        let _scope = scope("hud");
        black_box(format!("tick {tick}"));
    }
    for (name, counts) in scopes() {
        println!("{name:10} {counts}");
    }
}
