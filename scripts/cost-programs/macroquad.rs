use kumiki_macroquad::{Config, Draw, Error, Game, Key, Tick};
use kumiki_services::{
    Action, Audio, Canvas, ImageData, ImageId, Input, SoundId, Storage, TextStyle,
};

const RING: Action = Action(0);

struct Bell(u8);

impl Game for Bell {
    fn tick(&mut self, cx: &mut Tick<'_>) {
        if cx.input.pressed(RING) {
            self.0 = self.0.wrapping_add(1);
            cx.audio.play(SoundId(0));
            cx.storage.save("rings", &[self.0]).unwrap();
        }
    }

    fn draw(&mut self, cx: &mut Draw<'_>) {
        let label = cx.frame.format(format_args!("{}", self.0));
        cx.canvas.text(label, [8.0, 8.0], TextStyle::new(16.0));
    }
}

fn main() -> Result<(), Error> {
    kumiki_macroquad::run(Config::new("bell", [480, 640]), |setup| {
        setup
            .canvas
            .load_image(ImageId(0), ImageData::png(&std::fs::read("bell.png")?))?;
        setup.load_sound(SoundId(0), &std::fs::read("bell.wav")?)?;
        setup.input.bind(RING, &[Key::Space]);
        Ok(Bell(0))
    })
}
