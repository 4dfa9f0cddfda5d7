//! The text of a field while it is being changed.

use kumiki_services::Input;

use crate::actions::Command;

/// What a pad can spell with.
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-. ";

#[derive(Debug, Default)]
pub(crate) struct Editor {
    pub(crate) text: String,
    /// In characters.
    limit: usize,
}

impl Editor {
    pub(crate) fn start(&mut self, text: &str, limit: usize) {
        text.clone_into(&mut self.text);
        self.limit = limit.max(text.chars().count());
    }

    pub(crate) fn take_typed(&mut self, input: &dyn Input) {
        input.type_into(&mut self.text);
        self.cut_to_limit();
    }

    /// Up and down change the last letter, right adds one, and left removes one.
    pub(crate) fn spell(&mut self, command: Command) {
        match command {
            Command::Horizontal(..0) => _ = self.text.pop(),
            Command::Horizontal(_) => self.text.push('A'),
            Command::Vertical(step) => {
                let place = self.text.pop().and_then(|last| LETTERS.find(last));
                let next = place.map_or(0, |place| place as isize + step);
                let next = next.rem_euclid(LETTERS.len() as isize) as usize;
                self.text.push_str(&LETTERS[next..=next]);
            }
            Command::Accept | Command::Back => {}
        }
        self.cut_to_limit();
    }

    fn cut_to_limit(&mut self) {
        if let Some((end, _)) = self.text.char_indices().nth(self.limit) {
            self.text.truncate(end);
        }
    }
}
