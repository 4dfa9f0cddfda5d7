//! The part of a sound that repeats, as composers' tools mark it.

/// In seconds. What comes before `start` is an intro, which a loop plays once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Repeat {
    pub(super) start: f64,
    pub(super) end: f64,
}

impl Repeat {
    pub(super) const ALL: Self = Self {
        start: 0.0,
        end: f64::INFINITY,
    };

    /// An end that is not after the start means the end of the sound: tools write 0 for that.
    fn new(start: f64, end: Option<f64>) -> Self {
        Self {
            start,
            end: end.filter(|&end| end > start).unwrap_or(f64::INFINITY),
        }
    }

    /// From `LOOPSTART`, and `LOOPLENGTH` or `LOOPEND`, among the Vorbis comments of Ogg or FLAC.
    pub(super) fn from_comments(comments: &[u8], rate: u32) -> Option<Self> {
        let mut rest = comments;
        take_string(&mut rest)?;
        let count = take_number(&mut rest)?;
        let [mut start, mut length, mut end] = [None; 3];
        for comment in (0..count).map_while(|_| take_string(&mut rest)) {
            let Some((name, value)) = str::from_utf8(comment)
                .ok()
                .and_then(|text| text.split_once('='))
            else {
                continue;
            };
            match &*name.to_ascii_uppercase().replace(['_', '-'], "") {
                "LOOPSTART" => start = seconds(value, rate),
                "LOOPLENGTH" => length = seconds(value, rate),
                "LOOPEND" => end = seconds(value, rate),
                _ => {}
            }
        }
        let start = start.unwrap_or(0.0);
        Some(Self::new(
            start,
            length.map(|length| start + length).or(end),
        ))
    }

    pub(super) fn from_flac(file: &[u8]) -> Option<Self> {
        const COMMENTS: u8 = 4;
        const LAST: u8 = 0x80;
        let &[high, middle, low] = file.get(18..)?.first_chunk()?;
        let rate = u32::from_be_bytes([0, high, middle, low]) >> 4;
        let mut rest = &file[4..];
        loop {
            let (&[kind, high, middle, low], after) = rest.split_first_chunk()?;
            let block;
            (block, rest) =
                after.split_at_checked(u32::from_be_bytes([0, high, middle, low]) as usize)?;
            if kind & !LAST == COMMENTS {
                return Self::from_comments(block, rate);
            } else if kind & LAST != 0 {
                return None;
            }
        }
    }

    /// From the first loop of a WAV file's `smpl` chunk, whose end is its last frame.
    pub(super) fn from_sampler(chunk: &[u8], rate: u32) -> Option<Self> {
        let mut rest = chunk.get(44..)?;
        let (first, last) = (take_number(&mut rest)?, take_number(&mut rest)?);
        let rate = f64::from(rate);
        let end = (last > first).then(|| (f64::from(last) + 1.0) / rate);
        Some(Self::new(f64::from(first) / rate, end))
    }
}

fn take_number(rest: &mut &[u8]) -> Option<u32> {
    Some(u32::from_le_bytes(*rest.split_off(..4)?.first_chunk()?))
}

fn take_string<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = take_number(rest)?;
    rest.split_off(..length as usize)
}

/// A whole number counts frames. Anything else is a time, such as `1:02.5`.
fn seconds(value: &str, rate: u32) -> Option<f64> {
    let seconds = match value.trim().parse::<u64>() {
        Ok(frames) => frames as f64 / f64::from(rate),
        Err(_) => value.split(':').try_fold(0.0, |sum, part| {
            Some(sum * 60.0 + part.trim().parse::<f64>().ok()?)
        })?,
    };
    (0.0..f64::INFINITY).contains(&seconds).then_some(seconds)
}
