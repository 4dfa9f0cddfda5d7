//! Tile data in each of Tiled's encodings. An error completes the words "the layer".

use std::io::{self, Read};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, general_purpose::PAD};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use kumiki_tiles::Tile;
use ruzstd::decoding::StreamingDecoder;

use crate::tmx::{Block, Element};
use crate::{hint, limits};

/// The `count` tiles of a block, which is encoded as its `<data>` element says.
///
/// As in Tiled, a block that is blank, or that is saved as elements, may leave its end out.
pub(super) fn tiles(data: &Element, block: &Block, count: usize) -> Result<Vec<Tile>, String> {
    let (text, encoding) = (block.text.trim(), data.trimmed("encoding"));
    let tiles = match encoding {
        _ if text.is_empty() => block.gids.iter().copied().map(Tile).collect(),
        Some("csv") => csv(text, count)?,
        Some("base64") => binary(&base64(text)?, data.trimmed("compression"), count)?,
        Some(other) => {
            let unknown = hint::unknown("encoding", other, ["csv", "base64"].into_iter());
            return Err(format!("has an {unknown}"));
        }
        None => return Err("has text for its tiles, but no `encoding`".to_owned()),
    };
    match tiles.len() {
        found if found > count => Err(too_many(count)),
        found if found < count && !text.is_empty() => Err(format!(
            "has {found} tiles, but its width and height call for {count}"
        )),
        _ => Ok(tiles),
    }
}

fn too_many(count: usize) -> String {
    format!("has more than the {count} tiles that its width and height call for")
}

fn csv(text: &str, count: usize) -> Result<Vec<Tile>, String> {
    let tile = |word: &str| {
        let word = word.trim_ascii();
        let wrong = |_| {
            format!(
                "has \"{}\" in place of a tile's number",
                hint::excerpt(word)
            )
        };
        word.parse().map(Tile).map_err(wrong)
    };
    text.split_terminator(',')
        .take(count + 1)
        .map(tile)
        .collect()
}

pub(super) fn base64(text: &str) -> Result<Vec<u8>, String> {
    const ENGINE: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::STANDARD,
        PAD.with_decode_padding_mode(DecodePaddingMode::Indifferent),
    );
    let letters: String = text.split_ascii_whitespace().collect();
    (ENGINE.decode(letters)).map_err(|error| format!("is not valid base64: {error}"))
}

fn binary(packed: &[u8], compression: Option<&str>, count: usize) -> Result<Vec<Tile>, String> {
    let length = count as u64 * 4;
    // One byte too many is enough to refuse it, however far it would go on.
    let unpack = |from: &mut dyn Read| read_tiles(from.take(length + 1), count);
    let tiles = match compression {
        None => unpack(&mut &*packed),
        Some("zlib") => unpack(&mut ZlibDecoder::new(packed)),
        Some("gzip") => unpack(&mut GzDecoder::new(packed)),
        Some("zstd") => {
            // The decoder fills its window before it gives anything. 8 MiB is the most that an
            // encoder asks for at ordinary levels when it is not told the length.
            let window = length.next_power_of_two().max(8 * limits::MIB as u64);
            StreamingDecoder::new_with_max_window_size(packed, window)
                .map_err(io::Error::other)
                .and_then(|mut decoder| unpack(&mut decoder))
        }
        Some(other) => {
            let known = ["zlib", "gzip", "zstd"].into_iter();
            return Err(format!(
                "has an {}",
                hint::unknown("compression", other, known)
            ));
        }
    };
    let (tiles, bytes) =
        tiles.map_err(|error| format!("is damaged: {}", hint::excerpt(&error.to_string())))?;
    if bytes as u64 > length {
        return Err(too_many(count));
    }
    Ok(tiles)
}

/// The tiles, and how many bytes there were. It reads a part at a time, so that a layer is not held twice as it inflates.
fn read_tiles(mut from: impl Read, count: usize) -> io::Result<(Vec<Tile>, usize)> {
    const PART: u64 = 1 << 16;
    let (mut tiles, mut part, mut bytes) = (Vec::new(), Vec::new(), 0);
    while from.by_ref().take(PART).read_to_end(&mut part)? > 0 {
        // Data that fills a part is taken at its word. The load's limit on memory has allowed for `count`.
        if bytes == 0 && part.len() as u64 == PART {
            tiles.reserve_exact(count);
        }
        let gids = part.as_chunks().0.iter();
        tiles.extend(gids.map(|gid| Tile(u32::from_le_bytes(*gid))));
        bytes += part.len();
        part.clear();
    }
    Ok((tiles, bytes))
}
