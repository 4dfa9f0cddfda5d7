//! Builds a sorted draw list and a caption in each frame, through one crowded frame and out again.

use kumiki_frame::Frame;

fn main() {
    let mut frame = Frame::new();
    for sprites in [100_u32, 100, 50_000, 100, 100] {
        let visible = (0..sprites).filter(|sprite| sprite % 3 != 0);
        let draw_list = frame.collect(visible.map(|sprite| (sprite % 7, sprite)));
        draw_list.sort_unstable();
        let caption = frame.format(format_args!(
            "{} sprites, first {}",
            draw_list.len(),
            draw_list[0].1
        ));

        let stats = frame.stats();
        println!("{caption:24} {stats:?}");
        if stats.capacity > 100 * stats.used {
            frame.shrink_to(2 * stats.used);
        } else {
            frame.reset();
        }
    }
}
