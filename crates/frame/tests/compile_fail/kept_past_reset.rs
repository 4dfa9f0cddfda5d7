use kumiki_frame::{Frame, FramePool};

fn value(frame: &mut Frame) {
    let kept = frame.alloc(1);
    frame.reset();
    *kept += 1;
}

fn vector(frame: &mut Frame) {
    let mut kept = frame.vec();
    frame.reset();
    kept.push(1);
}

fn text(frame: &mut Frame) -> usize {
    let kept = frame.format(format_args!("{}", 1));
    frame.reset();
    kept.len()
}

fn pooled(pool: &mut FramePool<String>) {
    let kept = pool.take();
    pool.reset();
    kept.push('a');
}

fn main() {}
