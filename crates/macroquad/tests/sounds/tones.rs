//! One tone in every format that can be loaded: half a second of 440 Hz, at half of full scale.

/// A WAV file of `bits` bits a sample, where 32 is float if `encoding` is 3.
pub(crate) fn wav(
    encoding: u16,
    bits: u16,
    rate: u32,
    length: Option<u32>,
    extra_chunk: &[u8],
) -> Vec<u8> {
    let bytes = bits / 8;
    let mut data = Vec::new();
    for n in 0..rate / 2 {
        let wave = (f64::from(n) * 440.0 / f64::from(rate) * std::f64::consts::TAU).sin() / 2.0;
        let whole = (wave * f64::from(i32::MAX)) as i32;
        match (encoding, bits) {
            (3, _) => data.extend((wave as f32).to_le_bytes()),
            (_, 8) => data.push((whole >> 24) as u8 ^ 0x80),
            _ => data.extend(&whole.to_le_bytes()[usize::from(4 - bytes)..]),
        }
    }
    let length = length.unwrap_or(data.len() as u32);
    let parts: [&[u8]; _] = [
        b"RIFF",
        &length
            .saturating_add(36 + extra_chunk.len() as u32)
            .to_le_bytes(),
        b"WAVEfmt \x10\0\0\0",
        &encoding.to_le_bytes(),
        &1_u16.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(bytes)).to_le_bytes(),
        &bytes.to_le_bytes(),
        &bits.to_le_bytes(),
        extra_chunk,
        b"data",
        &length.to_le_bytes(),
        &data,
    ];
    parts.concat()
}

pub(crate) fn all() -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("8-bit WAV", wav(1, 8, 8000, None, b"")),
        ("16-bit WAV", wav(1, 16, 44_100, None, b"")),
        ("24-bit WAV at 192 kHz", wav(1, 24, 192_000, None, b"")),
        ("32-bit WAV", wav(1, 32, 96_000, None, b"")),
        ("float WAV", wav(3, 32, 48_000, None, b"")),
        (
            "WAV with an odd chunk",
            wav(1, 16, 22_050, None, b"note\x03\0\0\0abc\0"),
        ),
        ("WAV from a pipe", wav(1, 16, 22_050, Some(u32::MAX), b"")),
        ("MP3", include_bytes!("tone.mp3").to_vec()),
        ("FLAC", include_bytes!("tone.flac").to_vec()),
        #[cfg(feature = "vorbis")]
        ("Ogg Vorbis", include_bytes!("tone.ogg").to_vec()),
    ]
}
