//! Where a window is, so that another process can open its own in the same place.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// Where a [window is](crate::Window::placement), for another process to [open one
/// there](crate::Config::placement). It goes between them as text, by `to_string` and `parse`.
///
/// On macOS it has only the size, since miniquad can neither tell nor set the position there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub(crate) size: [u16; 2],
    pub(crate) position: [i32; 2],
    /// What the pacer learnt of that display, which takes a new window a fifth of a second.
    pub(crate) period: Duration,
}

impl Placement {
    pub(crate) fn of_the_window(period: Duration) -> Self {
        use macroquad::window::{screen_height, screen_width};
        Self {
            size: [screen_width(), screen_height()].map(|side| (side.round() as u16).max(1)),
            position: position().unwrap_or_default(),
            period,
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn move_the_window(self) {
        if cfg!(any(target_os = "linux", windows)) {
            // miniquad turns them back into signed numbers.
            let [x, y] = self.position.map(i32::cast_unsigned);
            macroquad::miniquad::window::set_window_position(x, y);
        }
    }
}

/// The top left of the window's frame.
fn position() -> Option<[i32; 2]> {
    #[cfg(target_os = "linux")]
    return crate::input::frame_position();
    #[cfg(windows)]
    return Some(
        <[u32; 2]>::from(macroquad::miniquad::window::get_window_position()).map(u32::cast_signed),
    );
    #[cfg(not(any(target_os = "linux", windows)))]
    None
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([width, height], [x, y]) = (self.size, self.position);
        write!(f, "{width} {height} {x} {y} {}", self.period.as_micros())
    }
}

impl FromStr for Placement {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut words = text.split(' ');
        let mut next = || words.next().unwrap_or_default();
        Ok(Self {
            size: [next().parse()?, next().parse()?],
            position: [next().parse()?, next().parse()?],
            period: Duration::from_micros(next().parse()?),
        })
    }
}
