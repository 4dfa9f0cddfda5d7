fn escape() -> &'static [u8] {
    let frame = kumiki_frame::Frame::new();
    frame.collect([1, 2, 3])
}

fn main() {}
