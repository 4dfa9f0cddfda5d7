//! Drawing the inspector, and finding what a click has hit.

mod actors;
mod chosen;
mod field;
mod figures;
mod messages;
mod page;
mod timeline;
mod values;

use kumiki_replay::History;
use kumiki_services::{Bounds, Canvas, Color, Layer, Space};

use self::figures::Figures;
use self::page::{BUTTON, DIM, GOLD, LINE, Page, RED, fill};
use crate::fields::Tree;
use crate::game::Inspect;
use crate::log::Log;
use crate::state::{Bar, Command, State, Tab, contains};
use crate::travel::Trail;

const WIDTH: f32 = 320.0;
const PADDING: f32 = 8.0;
const SCROLL_BAR: f32 = 8.0;
/// The lines at the bottom that a remark may take.
const REMARK_LINES: f32 = 3.0;
const BACKGROUND: Color = Color::hex(0x14151f);
const TABS: [(Tab, &str); 5] = [
    (Tab::Actors, "actors"),
    (Tab::Chosen, "chosen"),
    (Tab::Game, "game"),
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
        (trail, log): (&Trail, &Log),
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
        page.row(timeline::ROWS);
        for (tab, name) in TABS {
            let color = if tab == state.tab { GOLD } else { DIM };
            page.button(color, Command::Show(tab), format_args!("{name}"));
        }
        page.area.min[1] = page.at[1] + LINE + 4.0;
        // A remark goes at the bottom, where it moves nothing.
        if !state.remark.is_empty() {
            page.at[1] = inside.max[1] - LINE * (REMARK_LINES + 1.0);
            page.line(0).words(RED, format_args!("{}", state.remark));
            page.area.max[1] -= LINE * REMARK_LINES;
        }

        // The rest scrolls. Each page starts by going to a new line.
        page.area.max[0] -= SCROLL_BAR;
        let top = page.area.min[1] - LINE * (state.scroll.max(0.0).round() + 1.0);
        page.at[1] = top;
        let tree = &mut self.tree;
        match state.tab {
            Tab::Actors => actors::draw(&mut page, state, &mut self.names, game),
            Tab::Chosen => chosen::draw(&mut page, state, tree, (log, history.tick()), game),
            Tab::Game => values::parts(&mut page, state, tree, game),
            Tab::Pending => messages::pending(&mut page, tree, game.actors(), None),
            Tab::Figures => self.figures.draw(&mut page, game.actors().stats()),
        }
        let lines = (page.at[1] - top) / LINE;
        scroll_bar(&mut page, state, lines);

        let command = page.command.or(picked.map(Command::Choose));
        canvas.set_layer(layer);
        canvas.set_space(space);
        canvas.set_clip(clip);
        command
    }

    /// Gives the panel's area in canvas coordinates, which the margin has a say in.
    pub(crate) fn end_frame(&mut self, canvas: &mut dyn Canvas, is_open: bool) -> Option<Bounds> {
        self.figures.end_frame();
        let margin = if is_open { place(canvas).1 } else { [0.0; 4] };
        if std::mem::replace(&mut self.margin, margin) != margin {
            canvas.set_margin(margin);
        }
        is_open.then(|| {
            let Bounds { min, max } = place(canvas).0;
            let [min, max] = [min, max].map(|at| canvas.convert(at, Space::Window, Space::Canvas));
            Bounds { min, max }
        })
    }
}

/// Keeps the scrolling within a page of so many lines, and draws a bar if some of them are hidden.
fn scroll_bar(page: &mut Page<'_>, state: &mut State, lines: f32) {
    let Bounds { min, max } = page.area;
    let height = max[1] - min[1];
    let shown = (height / LINE).floor();
    state.scroll = state.scroll.min(lines - shown).max(0.0);
    if lines <= shown {
        return;
    }
    let part = |top, bottom| Bounds {
        min: [max[0] + 4.0, top],
        max: [max[0] + 4.0 + SCROLL_BAR, bottom],
    };
    let length = (height * shown / lines).max(LINE);
    let pixels_a_line = (height - length) / (lines - shown);
    let top = min[1] + state.scroll * pixels_a_line;
    let bar = part(min[1], max[1]);
    fill(page.canvas, bar, BUTTON);
    fill(page.canvas, part(top, top + length), DIM);
    if let Some([_, y]) = page.grip(bar, state.dragging == Some(Bar::Scroll)) {
        page.command = Some(Command::Scroll((y - min[1] - length / 2.0) / pixels_a_line));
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
