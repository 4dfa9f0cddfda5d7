//! Temporaries that are reclaimed together when the frame ends.
