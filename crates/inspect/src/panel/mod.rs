//! Drawing the inspector, and finding what a click has hit.

mod actors;
mod chosen;
mod field;
mod figures;
mod messages;
mod page;
mod timeline;

use kumiki_replay::History;
use kumiki_services::{Bounds, Canvas, Color, Layer, Space};

use self::figures::Figures;
use self::page::{DIM, GOLD, LINE, PLAIN, Page, RED, contains, fill};
use crate::fields::Tree;
use crate::game::Inspect;
use crate::state::{Command, State, Tab};
use crate::travel::Trail;

const WIDTH: f32 = 320.0;
const PADDING: f32 = 8.0;
const BACKGROUND: Color = Color::hex(0x14151f);
const TABS: [(Tab, &str); 4] = [
    (Tab::Actors, "actors"),
    (Tab::Chosen, "chosen"),
    (Tab::Pending, "pending"),
    (Tab::Figures, "figures"),
];

#[derive(Debug)]
pub(crate) struct Panel {
    pub(crate) figures: Figures,
    tree: Tree,
    text: String,
    /// Room to list the names of components.
    names: Vec<&'static str>,
    /// That which the canvas has been given.
    margin: [f32; 4],
}

impl Panel {
    pub(crate) fn new() -> Self {
        Self {
            figures: Figures::new(),
            tree: Tree::new(),
            text: String::with_capacity(4096),
            names: Vec::with_capacity(256),
            margin: [0.0; 4],
        }
    }

    pub(crate) fn draw<S: Inspect>(
        &mut self,
        canvas: &mut dyn Canvas,
        state: &mut State,
        trail: &Trail,
        game: &S,
        history: &History<S>,
    ) -> Option<Command> {
        let (layer, space, clip) = (canvas.layer(), canvas.space(), canvas.clip());
        let in_window = |point| canvas.convert(point, Space::Canvas, Space::Window);
        let (pointer, click) = (
            state.pointer.map(in_window),
            state.click.take().map(in_window),
        );
        let (area, _) = place(canvas);
        canvas.set_clip(None);
        canvas.set_layer(Layer(254));
        field::draw(canvas, state, trail, game, history.tick());
        let on_field = click.filter(|&click| !contains(area, click));
        let picked = on_field.and_then(|click| field::pick(canvas, game, click));

        canvas.set_layer(Layer(255));
        canvas.set_space(Space::Window);
        fill(canvas, area, BACKGROUND);
        let inside = Bounds {
            min: area.min.map(|edge| edge + PADDING),
            max: area.max.map(|edge| edge - PADDING),
        };
        let mut page = Page::new(canvas, inside, &mut self.text);
        (page.pointer, page.click) = (pointer, click);
        timeline::draw(&mut page, state, history);
        page.line(0);
        for (tab, name) in TABS {
            let color = if tab == state.tab { GOLD } else { DIM };
            page.button(color, Command::Show(tab), format_args!("{name}"));
        }
        let lines = ((inside.max[1] - page.at[1]) / LINE).floor() - 1.0;
        page.button(
            PLAIN,
            Command::Scroll(-(lines / 2.0).ceil()),
            format_args!("up"),
        );
        page.button(
            PLAIN,
            Command::Scroll((lines / 2.0).ceil()),
            format_args!("down"),
        );
        if !state.complaint.is_empty() {
            page.line(0).words(RED, format_args!("{}", state.complaint));
        }

        // The rest scrolls. Each page starts by going to a new line.
        page.area.min[1] = page.at[1] + LINE + 4.0;
        let top = page.area.min[1] - LINE * (state.scroll.max(0.0).round() + 1.0);
        page.at[1] = top;
        match state.tab {
            Tab::Actors => actors::draw(&mut page, state, &mut self.names, game),
            Tab::Chosen => chosen::draw(&mut page, state, &mut self.tree, game),
            Tab::Pending => messages::pending(&mut page, &mut self.tree, game.actors(), None),
            Tab::Figures => self.figures.draw(&mut page, game.actors().stats()),
        }
        let hidden = (page.at[1] - top - (page.area.max[1] - page.area.min[1])) / LINE;
        state.scroll = state.scroll.min(hidden.ceil()).max(0.0);

        let command = page.command.or(picked.map(Command::Choose));
        canvas.set_layer(layer);
        canvas.set_space(space);
        canvas.set_clip(clip);
        command
    }

    pub(crate) fn end_frame(&mut self, canvas: &mut dyn Canvas, is_open: bool) {
        self.figures.end_frame();
        let margin = if is_open { place(canvas).1 } else { [0.0; 4] };
        if std::mem::replace(&mut self.margin, margin) != margin {
            canvas.set_margin(margin);
        }
    }
}

/// The panel's part of the window, and the margin that keeps the field out of it.
fn place(canvas: &dyn Canvas) -> (Bounds, [f32; 4]) {
    let (max @ [width, height], field) = (canvas.window_size(), canvas.size());
    let half = (height / 2.0).floor();
    let scale = |width: f32, height: f32| (width / field[0]).min(height / field[1]);
    if scale(width - WIDTH, height) >= scale(width, height - half) {
        (
            Bounds {
                min: [width - WIDTH, 0.0],
                max,
            },
            [0.0, 0.0, WIDTH, 0.0],
        )
    } else {
        (
            Bounds {
                min: [0.0, height - half],
                max,
            },
            [0.0, 0.0, 0.0, half],
        )
    }
}
