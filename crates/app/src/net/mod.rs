//! Play for two over a network, with rollback. It needs the feature `net`, and is for the desktop.
//!
//! `kumiki::run` uses this for `--host`, `--join` and the title's "Play online", so a game needs none of it.
//! A [`Link`] reaches the other player, over UDP or a [`Socket`] of your own. A [`Netplay`] plays over it: in
//! a [`Runner`](crate::Runner::play_online), or [by itself](Netplay::run) where there is no window.

mod desync;
mod hands;
mod heard;
mod link;
mod message;
mod netplay;
mod pace;
mod packet;
mod pad;
mod parting;
mod socket;
mod timeline;

pub use link::Link;
pub use netplay::{Figures, Netplay};
pub(crate) use netplay::{Status, Turn};
pub use parting::Parting;
pub use socket::{Conditions, Socket};
