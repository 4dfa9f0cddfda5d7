//! Numbers and text from the front of some bytes.

const CUT_SHORT: &str = "it is damaged or cut short";

/// What is left to read.
pub(super) struct Bytes<'a>(pub(super) &'a [u8]);

impl<'a> Bytes<'a> {
    pub(super) fn take(&mut self, length: usize) -> Result<&'a [u8], String> {
        Ok(self.0.split_off(..length).ok_or(CUT_SHORT)?)
    }

    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N], String> {
        let (first, rest) = self.0.split_first_chunk().ok_or(CUT_SHORT)?;
        self.0 = rest;
        Ok(*first)
    }

    /// A frame or a chunk, whose length comes first and counts itself.
    pub(super) fn section(&mut self) -> Result<Self, String> {
        let length = self.u32()?.checked_sub(4).ok_or(CUT_SHORT)?;
        self.take(length as usize).map(Self)
    }

    pub(super) fn u8(&mut self) -> Result<u8, String> {
        self.array().map(u8::from_le_bytes)
    }

    pub(super) fn u16(&mut self) -> Result<u16, String> {
        self.array().map(u16::from_le_bytes)
    }

    pub(super) fn i16(&mut self) -> Result<i16, String> {
        self.array().map(i16::from_le_bytes)
    }

    pub(super) fn u32(&mut self) -> Result<u32, String> {
        self.array().map(u32::from_le_bytes)
    }

    pub(super) fn i32(&mut self) -> Result<i32, String> {
        self.array().map(i32::from_le_bytes)
    }

    pub(super) fn text(&mut self) -> Result<String, String> {
        let length = self.u16()?;
        let text = String::from_utf8_lossy(self.take(length.into())?);
        Ok(text.trim().to_owned())
    }
}
