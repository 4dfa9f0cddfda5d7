//! Works the screens as a player does: by looking at them.

use kumiki_app::Driver;
use kumiki_menu::Style;
use kumiki_services::{Device, Drawn, Key, NullAudio};

use crate::walk::Walk;

pub(crate) trait Player {
    /// Presses the button with this label, by keys.
    fn pick(&mut self, label: &str) -> &mut Self;
    fn pick_by(&mut self, device: Device, label: &str) -> &mut Self;
    /// The texts of the row that has the focus.
    fn focus(&mut self) -> Vec<String>;
    /// Walks to the right for so many ticks.
    fn walk(&mut self, ticks: u64) -> &mut Self;
    /// Leaves the window, and says whether the game was saved.
    fn leave(&mut self) -> bool;
}

impl Player for Driver<Walk> {
    #[track_caller]
    fn pick(&mut self, label: &str) -> &mut Self {
        self.pick_by(Device::Keyboard, label)
    }

    #[track_caller]
    fn pick_by(&mut self, device: Device, label: &str) -> &mut Self {
        let [down, accept] = match device {
            Device::Touch => return touch(self, label),
            Device::Gamepad => [Key::PadDown, Key::PadSouth],
            _ => [Key::Down, Key::Enter],
        };
        for _ in 0..30 {
            if self.focus().iter().any(|text| text == label) {
                return self.tap(accept);
            }
            self.tap(down);
        }
        panic!("{:?} has no `{label}`", self.screen());
    }

    fn focus(&mut self) -> Vec<String> {
        let focused = self
            .draw()
            .placed()
            .filter_map(|placed| match &placed.drawn {
                Drawn::Text { text, style, .. } if style.color == Style::default().focused_text => {
                    Some(text.to_string())
                }
                _ => None,
            });
        focused.collect()
    }

    fn walk(&mut self, ticks: u64) -> &mut Self {
        self.controller().set_key(Key::Right, true);
        self.run(ticks).controller().set_key(Key::Right, false);
        self
    }

    fn leave(&mut self) -> bool {
        let saved = self.runner().suspend(&mut NullAudio::new());
        self.run(1);
        saved.unwrap_or(false)
    }
}

#[track_caller]
fn touch<'a>(game: &'a mut Driver<Walk>, label: &str) -> &'a mut Driver<Walk> {
    let places = game
        .draw()
        .placed()
        .filter_map(|placed| match &placed.drawn {
            Drawn::Text {
                text,
                position,
                style,
            } if text == label => Some([position[0], position[1] + style.size / 2.0]),
            _ => None,
        });
    // A heading may have the same words, and lies higher.
    let lowest = places.max_by(|one, other| one[1].total_cmp(&other[1]));
    for finger in [Some(lowest.expect(label)), None, None] {
        game.controller().set_finger(finger);
        game.run(1);
    }
    game
}
