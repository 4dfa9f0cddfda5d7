//! Runs the code on the manual's pages. What they quote from a game is checked by `tests/quotes.rs`.

#[cfg(doctest)]
#[doc = include_str!("drawing.md")]
#[doc = include_str!("equipment.md")]
#[doc = include_str!("exploring.md")]
#[doc = include_str!("games.md")]
#[doc = include_str!("saving.md")]
#[doc = include_str!("screens.md")]
#[doc = include_str!("tiles.md")]
struct Manual;
