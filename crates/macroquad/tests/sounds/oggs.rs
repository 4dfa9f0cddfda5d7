//! Ogg files as tools and people really leave them.

const PLAIN: &[u8] = include_bytes!("tone.ogg");
pub(crate) const SKELETON: &[u8] = include_bytes!("skeleton.ogg");
/// Half a second each of 880, 440 and 220 Hz, of which the second is marked to repeat.
pub(crate) const INTRO: &[u8] = include_bytes!("intro.ogg");

/// Each with its name, and how many times it holds the tone.
pub(crate) fn all() -> [(&'static str, Vec<u8>, usize); 3] {
    let tag = [b"ID3\x03\0\0\0\0\x01\x02OggS".as_slice(), &[0; 126]].concat();
    [
        ("Ogg with a skeleton", SKELETON.to_vec(), 1),
        ("Ogg after an ID3 tag", [&tag, PLAIN].concat(), 1),
        (
            "two Oggs joined",
            [PLAIN, &tag[..10], PLAIN, b"TAG"].concat(),
            2,
        ),
    ]
}
