//! Runs the code on the manual's pages. What needs a window is compiled by `game/tests/it/manual.rs`.

#[cfg(doctest)]
#[doc = include_str!("animation.md")]
#[doc = include_str!("drawing.md")]
#[doc = include_str!("equipment.md")]
#[doc = include_str!("exploring.md")]
#[doc = include_str!("games.md")]
#[doc = include_str!("saving.md")]
#[doc = include_str!("screens.md")]
#[doc = include_str!("teamwork.md")]
#[doc = include_str!("tiles.md")]
struct Manual;
