//! Takes the Vorbis out of an Ogg file, which may hold other streams too, and several in a row.

use crate::error::Cause;

const MAGIC: &[u8] = b"OggS";
/// In a page's flags.
const BEGINS_STREAM: u8 = 2;

struct Page<'a> {
    whole: &'a [u8],
    flags: u8,
    /// Tells the streams of a file apart.
    serial: &'a [u8],
    /// The lengths of the body's segments. One below 255 ends a packet.
    segments: &'a [u8],
    body: &'a [u8],
}

/// Whatever lies between pages, such as a tag, is passed over, and so is a last page that is cut short.
fn pages(mut rest: &[u8]) -> impl Iterator<Item = Page<'_>> {
    std::iter::from_fn(move || {
        rest = &rest[rest.windows(MAGIC.len()).position(|bytes| bytes == MAGIC)?..];
        let (header, after) = rest.split_first_chunk::<27>()?;
        let (segments, after) = after.split_at_checked(header[26].into())?;
        let body = after.get(..segments.iter().map(|&length| usize::from(length)).sum())?;
        let whole;
        (whole, rest) = rest.split_at(header.len() + segments.len() + body.len());
        Some(Page {
            whole,
            flags: header[5],
            serial: &header[14..18],
            segments,
            body,
        })
    })
}

/// Each piece of Vorbis as a plain Ogg file of its own, in the order that they play.
pub(super) fn vorbis_files(file: &[u8]) -> Result<Vec<Vec<u8>>, Cause> {
    // The streams of one piece all begin before any goes on. With each piece, its Vorbis's serial.
    let mut pieces: Vec<(Option<&[u8]>, Vec<u8>)> = Vec::new();
    let mut beginning = false;
    for page in pages(file) {
        let begins = page.flags & BEGINS_STREAM != 0;
        if !std::mem::replace(&mut beginning, begins) && begins {
            pieces.push((None, Vec::new()));
        }
        let Some((serial, bytes)) = pieces.last_mut() else {
            continue;
        };
        if begins && page.body.starts_with(b"\x01vorbis") {
            serial.get_or_insert(page.serial);
        }
        if *serial == Some(page.serial) {
            bytes.extend(page.whole);
        }
    }
    if pieces.is_empty() {
        return Err("it is not a whole Ogg file".into());
    }
    if pieces.iter().any(|piece| piece.0.is_none()) {
        return Err("it is an Ogg file, or has a part, that holds no Vorbis (Opus, perhaps); export it as Ogg Vorbis".into());
    }
    let files: Vec<_> = pieces.into_iter().map(|piece| piece.1).collect();
    if let Some([first, second]) = files
        .windows(2)
        .map(|pair| [rate(&pair[0]), rate(&pair[1])])
        .find(|rates| rates[0] != rates[1])
    {
        return Err(format!(
            "it joins Ogg files of {first} and {second} Hz; export it again as one"
        )
        .into());
    }
    Ok(files)
}

/// Of one of [`vorbis_files`], or 0 if it is damaged.
pub(super) fn rate(vorbis: &[u8]) -> u32 {
    let field = pages(vorbis)
        .next()
        .and_then(|page| page.body.get(12..)?.first_chunk());
    field.map_or(0, |&bytes| u32::from_le_bytes(bytes))
}

/// The comments of one of [`vorbis_files`]. They are its second packet, which a picture can spread
/// over many pages.
pub(super) fn comments(vorbis: &[u8]) -> Option<Vec<u8>> {
    let mut packet = Vec::new();
    for page in pages(vorbis).skip(1) {
        packet.extend(page.body);
        if page.segments.iter().any(|&length| length < u8::MAX) {
            break;
        }
    }
    Some(packet.strip_prefix(b"\x03vorbis")?.to_vec())
}
