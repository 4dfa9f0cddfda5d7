//! Menus as a player works them, through the doubles.

mod keys;
mod looks;
mod pointer;

use kumiki_menu::{Menu, MenuActions};
use kumiki_services::{
    Action, Canvas, Controller, Drawn, Key, MemoryController, RecordingAudio, RecordingCanvas,
    Space,
};

#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();

/// What the pages of these tests change.
#[derive(Debug, Default, PartialEq)]
struct Values {
    pressed: Vec<usize>,
    on: bool,
    volume: f32,
    level: usize,
    name: String,
    key: Option<Key>,
    left: bool,
}

fn options(menu: &mut Menu, values: &mut Values) {
    let mut page = menu.page("options");
    page.title("Options");
    page.toggle("Mute", &mut values.on);
    page.slider("Music", &mut values.volume);
    page.choice("Level", &mut values.level, &["Easy", "Fair", "Hard"]);
    page.field("Name", &mut values.name, 4);
    values.key = page.key("Jump", "Z").or(values.key);
    values.left |= page.back("Back");
}

fn buttons<const COUNT: usize, const COLUMNS: usize>(menu: &mut Menu, values: &mut Values) {
    let mut page = menu.page((COUNT, COLUMNS));
    page.columns(COLUMNS);
    for number in 0..COUNT {
        if page.button(number) {
            values.pressed.push(number);
        }
    }
}

struct Player {
    menu: Menu,
    input: MemoryController,
    audio: RecordingAudio,
    canvas: RecordingCanvas,
    values: Values,
    page: fn(&mut Menu, &mut Values),
    draws_each_tick: usize,
}

impl Player {
    fn new(page: fn(&mut Menu, &mut Values)) -> Self {
        let actions = MenuActions::starting_at(Action(252));
        let mut player = Self {
            menu: Menu::new(actions),
            input: MemoryController::new(),
            audio: RecordingAudio::new(),
            canvas: RecordingCanvas::new([320.0, 180.0]),
            values: Values::default(),
            page,
            draws_each_tick: 1,
        };
        player.input.set_bindings(&actions.bindings());
        player.wait(1);
        player
    }

    fn wait(&mut self, ticks: usize) {
        for _ in 0..ticks {
            self.menu.tick(&mut self.input, &mut self.audio);
            (self.page)(&mut self.menu, &mut self.values);
            self.input.next_tick();
            for _ in 0..self.draws_each_tick {
                self.canvas.clear();
                self.menu.draw(&mut self.canvas);
            }
        }
    }

    fn hold(&mut self, key: Key, ticks: usize) {
        self.input.set_key(key, true);
        self.wait(ticks);
        self.input.set_key(key, false);
        self.wait(1);
    }

    fn press(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.hold(key, 1));
    }

    /// Puts a finger down on the first point, moves it through the others, and lifts it.
    fn touch(&mut self, points: &[[f32; 2]]) {
        for place in points.iter().copied().map(Some).chain([None]) {
            self.input.set_finger(place);
            self.wait(1);
        }
    }

    /// Where on the canvas a line of text was placed, half way down its height.
    fn find(&self, wanted: &str) -> Option<[f32; 2]> {
        self.canvas.placed().find_map(|placed| match &placed.drawn {
            Drawn::Text {
                text,
                position: [x, y],
                style,
            } if text == wanted => Some(self.canvas.convert(
                [*x, y + style.size / 2.0],
                placed.space,
                Space::Canvas,
            )),
            _ => None,
        })
    }

    fn tap(&mut self, text: &str) {
        self.touch(&[self.find(text).expect(text)]);
    }
}
