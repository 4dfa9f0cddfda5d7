use kumiki_frame::{Frame, FramePool};

pub fn main() {
    let mut frame = Frame::with_capacity(4096);
    let mut lists = FramePool::new(Vec::<u8>::new, Vec::clear);
    for argument in std::env::args() {
        let bytes = frame.collect(argument.bytes());
        let list = lists.take();
        list.extend_from_slice(bytes);
        println!("{}", frame.format(format_args!("{} bytes", list.len())));
        frame.reset();
        lists.reset();
    }
}
