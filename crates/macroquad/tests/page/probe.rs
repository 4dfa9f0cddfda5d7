//! A game for `probe.mjs` to play in a browser. It writes all that it is told to the console.

#[cfg(feature = "vorbis")]
#[path = "../sounds/oggs.rs"]
mod oggs;
#[path = "../sounds/tones.rs"]
mod tones;

use kumiki_macroquad::{Config, Draw, Error, Game, Key, SoundStatus, Suspend, Tick};
use kumiki_services::{
    Action, Audio, Axis, Bindings, Bus, Canvas, Color, Controller, Input, Playback, SoundId,
    Storage, TouchControls, Voice,
};
use macroquad::logging::info;

const BROKEN: SoundId = SoundId(99);
/// Loaded afresh each time that it is played.
#[cfg(feature = "vorbis")]
const REPLACED: SoundId = SoundId(98);
const ACTIONS: [&str; 4] = ["jump", "bomb", "pause", "click"];
const AXES: [Axis; 2] = [Axis(0), Axis(1)];

#[derive(Default)]
struct Probe {
    names: Vec<&'static str>,
    next: usize,
    voice: Option<Voice>,
    broken: Option<SoundStatus>,
    text: String,
    ticks: u32,
    steering: [f32; 2],
    /// Whether it keeps quiet about having saved.
    modest: bool,
}

impl Probe {
    fn obey(&mut self, key: Key, cx: &mut Tick<'_>) {
        let last = SoundId(self.names.len() as u32 - 1);
        match (key, self.voice) {
            (Key::N, _) => {
                info!(
                    "playing {}",
                    self.names.get(self.next).unwrap_or(&"nothing")
                );
                self.voice = cx.audio.play(SoundId(self.next as u32));
                self.next += 1;
            }
            (Key::L, _) => {
                self.voice = cx
                    .audio
                    .play_with(last, Playback::new().looping().fade_in(0.1))
            }
            #[cfg(feature = "vorbis")]
            (Key::J, _) => {
                let (name, file, _) = &oggs::all()[self.next % oggs::all().len()];
                info!("playing {}", name);
                cx.audio.load(REPLACED, file, Bus::Music).unwrap();
                self.voice = cx.audio.play(REPLACED);
                self.next += 1;
            }
            #[cfg(feature = "vorbis")]
            (Key::I, _) => {
                cx.audio.load(REPLACED, oggs::INTRO, Bus::Music).unwrap();
                self.voice = cx.audio.play_with(REPLACED, Playback::new().looping());
            }
            (Key::G, _) => cx.window.set_fullscreen(!cx.window.is_fullscreen()),
            (Key::H, _) => info!(
                "full screen {} {}",
                cx.window.has_fullscreen(),
                cx.window.is_fullscreen()
            ),
            (Key::Q, _) => self.modest = true,
            (Key::O, Some(voice)) => cx.audio.set_pitch(voice, 2.0),
            (Key::F, Some(voice)) => cx.audio.fade_out(voice, 0.5),
            (Key::P, _) => cx.audio.set_paused(!cx.audio.is_paused()),
            (Key::M, _) => cx
                .audio
                .set_bus_volume(Bus::Music, 1.0 - cx.audio.bus_volume(Bus::Music)),
            (Key::F2, _) => cx.input.set_typing(true),
            (Key::F3, _) => panic!("it was asked to panic"),
            (Key::F4, _) => cx.window.quit(),
            (Key::Enter, _) => {
                info!("text {:?}", self.text);
                cx.input.set_typing(false);
            }
            _ => {}
        }
    }
}

impl Game for Probe {
    fn tick(&mut self, cx: &mut Tick<'_>) {
        self.ticks += 1;
        cx.input.type_into(&mut self.text);
        if let Some(key) = cx.input.pressed_key() {
            info!("key {}", key);
            self.obey(key, cx);
        }
        for (number, name) in (0..).zip(ACTIONS) {
            if cx.input.pressed(Action(number)) {
                info!("pressed {} at {:?}", name, cx.input.pointer());
            }
        }
        let steering = AXES.map(|axis| cx.input.axis(axis).round());
        if std::mem::replace(&mut self.steering, steering) != steering {
            info!("steering {:?}", steering);
        }
        if cx.input.wheel() != [0.0; 2] {
            info!("wheel {:?}", cx.input.wheel());
        }
        if cx.input.lost_focus() {
            info!("lost focus");
        }
        if self
            .voice
            .take_if(|voice| !cx.audio.is_playing(*voice))
            .is_some()
        {
            info!("ended");
        }
        let status = cx.audio.status(BROKEN);
        if self.broken.replace(status) != Some(status) {
            info!("broken {:?}", status);
        }
        if let Some(file) = cx.window.take_dropped_file() {
            info!("dropped {} {:?}", file.name, file.bytes.ok());
        }
    }

    fn draw(&mut self, cx: &mut Draw<'_>) {
        cx.canvas
            .rect([160.0, 90.0], [320.0, 180.0], Color::hex(0x305070));
    }

    fn suspend(
        &mut self,
        cx: &mut Suspend<'_>,
    ) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
        cx.storage
            .save("ticks", self.ticks.to_string().as_bytes())?;
        if !self.modest {
            cx.report_saved();
        }
        Ok(())
    }
}

fn main() -> Result<(), Error> {
    kumiki_macroquad::run(Config::new("probe", [320, 180]), |setup| {
        let mut bindings = Bindings::new();
        bindings.bind(Action(3), &[Key::MouseLeft]);
        setup.input.set_bindings(&bindings);
        let buttons = TouchControls::new()
            .button(Action(0), "Jump")
            .button(Action(1), "Bomb");
        setup
            .input
            .set_touch_controls(&buttons.corner(Action(2), "II").stick(AXES));

        setup.load_sound(BROKEN, b"fLaC and no more")?;
        let mut probe = Probe::default();
        for (id, (name, file)) in (0..).map(SoundId).zip(tones::all()) {
            // Three pieces of music are more than a browser keeps decoded.
            if name.contains("WAV") {
                setup.load_sound(id, &file)?;
            } else {
                setup.load_music(id, &file)?;
            }
            probe.names.push(name);
        }
        Ok(probe)
    })
}
