use core::fmt::{self, Write};

use crate::error::or_panic;
use crate::{Frame, FrameVec, FullError};

impl Frame {
    /// Formats a string that lasts until the frame ends.
    ///
    /// ```
    /// # let frame = kumiki_frame::Frame::new();
    /// let score = 1200;
    /// assert_eq!(frame.format(format_args!("SCORE {score:06}")), "SCORE 001200");
    /// ```
    ///
    /// # Panics
    ///
    /// If it does not fit in the budget, or, like `format!`, if a formatting trait invents an error.
    #[track_caller]
    pub fn format(&self, arguments: fmt::Arguments<'_>) -> &str {
        or_panic(self.try_format(arguments))
    }

    /// Formats a string that lasts until the frame ends.
    ///
    /// # Errors
    ///
    /// If it does not fit in the budget. The room that the attempt took stays spent until the frame ends.
    ///
    /// # Panics
    ///
    /// Like `format!`, if a formatting trait invents an error.
    #[track_caller]
    pub fn try_format(&self, arguments: fmt::Arguments<'_>) -> Result<&str, FullError> {
        let mut text = Text {
            bytes: self.vec(),
            room: Ok(()),
        };
        let written = text.write_fmt(arguments);
        text.room?;
        written.expect("a formatting trait returned an error although there was room");
        Ok(str::from_utf8(text.bytes.into_slice()).expect("only whole strings were written"))
    }
}

/// bumpalo's own string aborts when it runs out of room, so text is gathered as bytes.
struct Text<'frame> {
    bytes: FrameVec<'frame, u8>,
    room: Result<(), FullError>,
}

impl Write for Text<'_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.room = self
            .room
            .and_then(|()| self.bytes.try_extend_from_slice(piece.as_bytes()));
        self.room.map_err(|_| fmt::Error)
    }
}
