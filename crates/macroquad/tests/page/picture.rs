//! A picture for `picture.mjs` to look at in a browser: a row of cells, each ten pixels wide.

use kumiki_macroquad::{Config, Draw, Error, Game, Tick};
use kumiki_services::{
    Blend, Canvas, Color, FontData, FontId, ImageData, ImageId, Layer, Space, Sprite, TextStyle,
};
use macroquad::prelude as mq;

/// Red on the left, and blue on the right.
const FLAG: ImageId = ImageId(0);
const RED: Color = Color::hex(0xff0000);
const GREEN: Color = Color::hex(0x00ff00);

struct Picture;

fn cell(index: u8) -> [f32; 2] {
    [f32::from(index) * 10.0 + 5.0, 5.0]
}

impl Game for Picture {
    fn tick(&mut self, _: &mut Tick<'_>) {}

    fn draw(&mut self, cx: &mut Draw<'_>) {
        let canvas = &mut *cx.canvas;
        let flag = |index| Sprite::new(FLAG, cell(index), [10.0; 2]);
        canvas.set_space(Space::Window);
        canvas.rect([0.0; 2], [20.0; 2], GREEN);
        canvas.set_space(Space::Canvas);
        canvas.rect([0.0; 2], [900.0; 2], Color::hex(0xffff00));

        canvas.set_layer(Layer(1));
        canvas.sprite(flag(0));
        canvas.sprite(flag(1).flash(Color::WHITE));
        canvas.sprite(flag(2).flash(Color::hex(0x00ffff)).blend(Blend::Multiply));
        for (depth, color) in [(2.0, RED), (1.0, GREEN)] {
            canvas.set_depth(Some(depth));
            canvas.rect(cell(3), [10.0; 2], color);
        }

        canvas.set_layer(Layer(2));
        canvas.light(Color::hex(0x808080));
        canvas.glow(cell(4), 5.0, RED);
        canvas.set_layer(Layer(3));
        let style = TextStyle::new(16.0).font(FontId(0));
        canvas.text("مرحبا بالعالم", [2.0, 14.0], style);

        cx.with_macroquad(Layer(0), || {
            mq::draw_rectangle(60.0, -50.0, 20.0, 60.0, mq::WHITE);
        });
    }
}

fn main() -> Result<(), Error> {
    kumiki_macroquad::run(Config::new("picture", [80, 40]), |setup| {
        let flag = ImageData::file(include_bytes!("../images/baseline.jpg"));
        setup.canvas.load_image(FLAG, flag)?;
        let font = FontData::new(include_bytes!("../../examples/fonts/arabic.ttf"));
        setup.canvas.load_font(FontId(0), font)?;
        Ok(Picture)
    })
}
