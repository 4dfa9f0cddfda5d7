//! Pixel art under a camera, depth and light, Japanese and Arabic text, a shader, music, and every kind of input.
//!
//! `cargo run -p kumiki-macroquad --example showcase --features fonts,gamepads,vorbis`

use kumiki_macroquad::macroquad::prelude as mq;
use kumiki_macroquad::{Config, Device, Draw, Game, Key, Setup, Suspend, Tick, TouchArea};
use kumiki_services::*;

type Outcome<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

const WALK: Axis = Axis(0);
const HOP: Action = Action(0);
const REBIND: Action = Action(1);
const NAME: Action = Action(2);
const TUNE: SoundId = SoundId(0);
const CHIME: SoundId = SoundId(1);
const SHEET: Sheet = Sheet::new(ImageId(0), [8, 8], 3);
const STRIDE: Animation = Animation::new(&[0, 1], 8);
const TEXT: TextStyle = TextStyle::new(12.0).font(FontId(0));
const HELP: &str = "組木の世界へようこそ。ホイールでズームします。\n\
    A, D: walk. Space: hop. F1: choose the key to hop. Enter: type a name.";

/// Two frames of a hero, and a brick.
const ART: &str = "\
    ..oooo....oooo..=======-\
    .oooooo..oooooo.=======-\
    .ooo-o-..ooo-o-.=======-\
    .oooooo..oooooo.--------\
    ..oooo....oooo..===-====\
    ..oooo....oooo..===-====\
    ..o..o...o....o.===-====\
    ..o..o..o......o--------";

const VERTEX: &str = "#version 100
    attribute vec3 position; uniform mat4 Model, Projection; varying mediump vec2 at;
    void main() { at = position.xy; gl_Position = Projection * Model * vec4(position, 1.0); }";
const SKY: &str = "#version 100
    precision mediump float; varying vec2 at;
    void main() { gl_FragColor = vec4(0.1, 0.2 + 0.06 * sin(at.y / 4.0 + sin(at.x / 9.0)), 0.4, 1.0); }";

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Playing,
    Rebinding,
    Typing,
}

struct Showcase {
    mode: Mode,
    hero: [f32; 2],
    speed: [f32; 2],
    steps: u64,
    zoom: f32,
    name: String,
    by_touch: bool,
    sky: mq::Material,
}

/// Left, right and hop.
fn buttons() -> [TouchArea; 3] {
    [24.0, 68.0, 296.0].map(|x| TouchArea::new([x, 156.0], [40.0; 2]))
}

fn set_up(setup: &mut Setup<'_>) -> Outcome<Showcase> {
    let pixels = Vec::from_iter(ART.chars().flat_map(|ink| match ink {
        'o' => [255, 200, 90, 255],
        '=' => [170, 80, 60, 255],
        '-' => [50, 30, 40, 255],
        _ => [0; 4],
    }));
    let sheet = ImageData::rgba([24, 8], &pixels).nearest();
    setup.canvas.load_image(SHEET.image, sheet)?;
    let latin = FontData::new(include_bytes!("../fonts/latin.ttf")).fallback(FontId(1));
    let japanese = FontData::new(include_bytes!("../fonts/japanese.otf")).fallback(FontId(2));
    let arabic = FontData::new(include_bytes!("../fonts/arabic.ttf"));
    setup.canvas.load_font(FontId(0), latin)?;
    setup.canvas.load_font(FontId(1), japanese)?;
    setup.canvas.load_font(FontId(2), arabic)?;

    setup.load_sound(CHIME, include_bytes!("hop.ogg"))?;
    setup.load_music(TUNE, include_bytes!("tune.ogg"))?;
    setup.audio.set_bus_volume(Bus::Music, 0.5);
    let music = Playback::new().looping().fade_in(2.0);
    setup.audio.play_with(TUNE, music);

    let (input, [left, right, hop]) = (&mut *setup.input, buttons());
    let (back, on) = ([Key::A, Key::LeftStickLeft], [Key::D, Key::LeftStickRight]);
    input.bind_axis(WALK, &back, &on);
    input.bind_touch_axis(WALK, &[left], &[right]);
    input.bind(HOP, &[Key::Space, Key::PadSouth]);
    input.bind_touch(HOP, &[hop]);
    input.bind(REBIND, &[Key::F1]);
    input.bind(NAME, &[Key::Enter]);
    if let Err(error) = input.load_bindings(setup.storage, "keys") {
        eprintln!("{error}");
    }

    let (vertex, fragment) = (VERTEX, SKY);
    let shader = mq::ShaderSource::Glsl { vertex, fragment };
    let name = setup.storage.load("name").ok().flatten();
    Ok(Showcase {
        mode: Mode::Playing,
        hero: [0.0; 2],
        speed: [0.0; 2],
        steps: 0,
        zoom: 2.0,
        name: String::from_utf8(name.unwrap_or_default())?,
        by_touch: false,
        sky: mq::load_material(shader, mq::MaterialParams::default())?,
    })
}

impl Game for Showcase {
    fn tick(&mut self, cx: &mut Tick<'_>) {
        cx.audio.set_paused(!cx.input.has_focus());
        cx.input.type_into(&mut self.name);
        self.by_touch = cx.input.last_device() == Device::Touch;
        self.zoom = (self.zoom - cx.input.wheel()[1]).clamp(1.0, 6.0);
        match (self.mode, cx.input.pressed_key()) {
            (Mode::Rebinding, Some(key)) => {
                cx.input.bind(HOP, &[key, Key::PadSouth]);
                let saved = cx.input.save_bindings(cx.storage, "keys");
                saved.unwrap_or_else(|error| eprintln!("{error}"));
                self.mode = Mode::Playing;
            }
            (Mode::Typing, _) if cx.input.pressed(NAME) => self.mode = Mode::Playing,
            (Mode::Typing | Mode::Rebinding, _) => return,
            _ if cx.input.pressed(NAME) => self.mode = Mode::Typing,
            _ if cx.input.pressed(REBIND) => self.mode = Mode::Rebinding,
            _ => (),
        }
        cx.input.set_typing(self.mode == Mode::Typing);

        self.speed = [cx.input.axis(WALK), self.speed[1] + 0.15];
        self.steps += u64::from(self.speed[0] != 0.0);
        if cx.input.pressed(HOP) && self.hero[1] == 0.0 {
            self.speed[1] = -2.5;
            let pitch = 1.0 + (self.steps % 4) as f32 / 4.0;
            cx.audio.play_with(CHIME, Playback::new().pitch(pitch));
        }
        let [x, y] = [0, 1].map(|axis| self.hero[axis] + self.speed[axis]);
        self.hero = [x, y.min(0.0)];
    }

    fn draw(&mut self, cx: &mut Draw<'_>) {
        let (canvas, [x, y]) = (&mut *cx.canvas, self.hero);
        canvas.set_layer(Layer(3));
        canvas.paragraph(HELP, [6.0, 4.0], 220.0, TEXT);
        canvas.text("مرحبا بالعالم", [314.0, 20.0], TEXT.align(Align::Right));
        let label = match self.mode {
            Mode::Playing => &self.name,
            Mode::Rebinding => "Press a key",
            Mode::Typing => cx.frame.format(format_args!("{}_", self.name)),
        };
        canvas.text(label, [314.0, 4.0], TEXT.align(Align::Right));
        for button in buttons().iter().filter(|_| self.by_touch) {
            canvas.rect(button.center, button.size, Color::WHITE.with_alpha(60));
        }

        canvas.set_layer(Layer(1));
        let camera = Camera::new([x, -12.0]).zoom(self.zoom).snapped();
        canvas.set_space(Space::World(camera));
        let Bounds { min, max } = canvas.visible();
        for column in (min[0] / 8.0) as i32 - 1..=(max[0] / 8.0) as i32 + 1 {
            canvas.sprite(SHEET.sprite(2, [column as f32 * 8.0, 8.0]));
        }
        // The hero passes behind one post, and in front of the other.
        for (post, depth) in [(-24.0, -1.0), (24.0, 1.0)] {
            canvas.set_depth(Some(depth));
            canvas.sprite(SHEET.sprite(2, [post, 4.0]).pivot([0.5, 1.0]));
        }
        canvas.set_depth(Some(0.0));
        let hero = SHEET.sprite(STRIDE.frame(self.steps), [x, y]);
        let hero = hero.flash(Color::WHITE.faded(-self.speed[1]));
        canvas.sprite(hero.flipped(self.speed[0] < 0.0, false));

        canvas.set_layer(Layer(2));
        canvas.light(Color::hex(0x505878));
        canvas.glow([x, y], 48.0, Color::hex(0xffd090));

        cx.with_macroquad(Layer(0), || {
            mq::gl_use_material(&self.sky);
            mq::draw_rectangle(min[0], min[1], max[0] - min[0], max[1] - min[1], mq::WHITE);
        });
    }

    fn suspend(&mut self, cx: &mut Suspend<'_>) -> Outcome<()> {
        Ok(cx.storage.save("name", self.name.as_bytes())?)
    }
}

fn main() -> Result<(), kumiki_macroquad::Error> {
    let config = Config::new("kumiki-showcase", [320, 180]).whole_scale();
    kumiki_macroquad::run(config.window_size([960, 540]), set_up)
}
