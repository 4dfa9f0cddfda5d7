#[path = "../sounds/tones.rs"]
mod tones;
#[path = "../sounds/waves.rs"]
mod waves;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use kumiki_macroquad::{Tick, run};
use kumiki_services::{Audio, Playback, SoundId, conformance};

use crate::harness::{Running, apart_with, config, game};

const TONE: SoundId = SoundId(0);

fn tone() -> Vec<u8> {
    tones::wav(1, 16, 22_050, None, b"")
}

/// Loops the tone on the left for a second, and expects a speaker with so many voices.
fn play(master: f32, voices: usize) {
    let mut ticks = 0;
    let tick = move |cx: &mut Tick<'_>| {
        ticks += 1;
        assert_eq!(cx.window.stats().allocations, 0);
        assert_eq!(cx.audio.stats().capacity, voices);
        match ticks {
            1 => {
                _ = cx
                    .audio
                    .play_with(TONE, Playback::new().pan(-1.0).looping())
            }
            60 => cx.window.quit(),
            _ => (),
        }
    };
    run(config().voices(4).window_size([48, 64]), move |setup| {
        setup.load_sound(TONE, &tone())?;
        setup.audio.set_master_volume(master);
        Ok(game(tick, |_| ()))
    })
    .unwrap();
}

/// Keeps a process off the machine's own sound system, and points it at a server in `folder`.
fn isolate<'a>(command: &'a mut Command, folder: &Path) -> &'a mut Command {
    command
        .env("PULSE_SERVER", format!("unix:{}/socket", folder.display()))
        .env("ALSA_CONFIG_PATH", "/dev/null")
        .env("JACK_DEFAULT_SERVER", "kumiki-test")
        .envs(["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"].map(|name| (name, folder)))
}

fn wait_until(what: &str, ready: impl Fn() -> bool) {
    for _ in 0..2000 {
        if ready() {
            return;
        }
        thread::sleep(Duration::from_millis(10));
    }
    panic!("{what} did not start");
}

/// A private sound server, and a recorder of all that it plays.
struct Server {
    _recorder: Running,
    server: Running,
    capture: PathBuf,
}

impl Server {
    fn start(folder: &Path) -> Self {
        let start = |command: &mut Command| {
            let child = isolate(command, folder).stderr(Stdio::null()).spawn();
            Running(child.expect("pulseaudio and parec are needed"))
        };
        let (socket, capture) = (folder.join("socket"), folder.join("capture"));
        let _ = fs::remove_file(&socket);
        let protocol = format!("module-native-protocol-unix socket={socket:?} auth-anonymous=1");
        let server = start(Command::new("pulseaudio").args([
            "-n",
            "--exit-idle-time=-1",
            "--use-pid-file=no",
            "--load=module-null-sink sink_name=test rate=44100 norewinds=1",
            &format!("--load={protocol}"),
        ]));
        wait_until("pulseaudio", || socket.exists());
        let format = [
            "--device=test.monitor",
            "--format=s16le",
            "--latency-msec=20",
        ];
        let recorder = start(
            Command::new("parec")
                .args(format)
                .stdout(fs::File::create(&capture).unwrap()),
        );
        wait_until("parec", || fs::metadata(&capture).unwrap().len() > 0);
        Self {
            _recorder: recorder,
            server,
            capture,
        }
    }

    fn heard(&self) -> Vec<[i16; 2]> {
        let bytes = fs::read(&self.capture).unwrap();
        let frames = bytes.as_chunks().0.as_chunks().0.iter();
        frames.map(|frame| frame.map(i16::from_le_bytes)).collect()
    }

    fn wait_for_sound(&self) {
        wait_until("the sound", || {
            self.heard().iter().any(|frame| frame[0] > 8000)
        });
    }
}

/// What a private sound server hears while `body` runs apart.
fn record(body: impl FnOnce()) -> Option<Vec<[i16; 2]>> {
    let folder = tempfile::tempdir().unwrap();
    let mut server = None;
    let prepare = |game: &mut Command| {
        server = Some(Server::start(folder.path()));
        isolate(game, folder.path());
    };
    apart_with(prepare, body)?;
    server.as_ref().map(Server::heard)
}

/// Runs `body` apart, with a folder in which it starts sound servers for itself.
fn with_no_server_yet(body: impl FnOnce(PathBuf)) {
    let folder = tempfile::tempdir().unwrap();
    apart_with(
        |game| _ = isolate(game, folder.path()),
        || body(env::var_os("HOME").unwrap().into()),
    );
}

#[test]
#[ignore = "needs a display and PulseAudio"]
fn a_loop_is_heard_on_its_side_at_its_pitch() {
    let Some(heard) = record(|| play(1.0, 4)) else {
        return;
    };
    assert!(heard.iter().all(|frame| frame[1] == 0));
    let peak = heard.iter().map(|frame| frame[0]).max().unwrap();
    assert!((16_000..=16_400).contains(&peak), "{peak}");
    // A wave of 440 Hz is 100.2 frames long, and one pass of the loop has only 220 of them.
    let rises: Vec<_> = (1..heard.len())
        .filter(|&n| heard[n - 1][0] < 0 && heard[n][0] >= 0)
        .collect();
    let waves = rises
        .windows(2)
        .filter(|pair| (100..=101).contains(&(pair[1] - pair[0])));
    assert!(waves.count() > 300);
}

#[test]
#[ignore = "needs a display and PulseAudio"]
fn at_master_volume_zero_nothing_is_heard() {
    if let Some(heard) = record(|| play(0.0, 4)) {
        assert!(heard.len() > 22_050 && heard.iter().all(|&frame| frame == [0; 2]));
    }
}

#[test]
#[ignore = "needs a display and PulseAudio"]
fn conforms_on_a_real_device() {
    record(|| {
        run(config().voices(4), |setup| {
            setup.load_sound(TONE, &tone())?;
            conformance::audio(setup.audio, TONE)?;
            Ok(game(|cx| cx.window.quit(), |_| ()))
        })
        .unwrap();
    });
}

#[test]
#[ignore = "needs a display"]
fn with_no_device_the_game_runs_after_one_warning() {
    let folder = tempfile::tempdir().unwrap();
    let stderr = apart_with(
        |command| _ = isolate(command, folder.path()),
        || {
            tracing_subscriber::fmt()
                .with_writer(std::io::stderr)
                .init();
            play(1.0, 0);
        },
    );
    if let Some(stderr) = stderr {
        assert_eq!(stderr.matches("no sound device").count(), 1, "{stderr}");
    }
}

#[test]
#[ignore = "needs a display and PulseAudio"]
fn each_format_is_heard_at_its_pitch_and_for_its_length() {
    // Every file as an effect, then the compressed ones as music, then one an octave up.
    let files = tones::all();
    let effects = files
        .iter()
        .map(|(name, file)| (*name, file.clone(), false, 1));
    let music = effects.clone().filter(|sound| !sound.0.contains("WAV"));
    let music = music.map(|(name, file, ..)| (name, file, true, 1));
    let sounds: Vec<_> = effects
        .chain(music)
        .chain([("pitch 2", tone(), false, 2)])
        .collect();

    let list = sounds.clone();
    let play_all = move || {
        run(config().voices(4).window_size([48, 64]), move |setup| {
            for (id, (_, file, music, _)) in (0..).map(SoundId).zip(&list) {
                if *music {
                    setup.load_music(id, file)?
                } else {
                    setup.load_sound(id, file)?
                }
            }
            let (mut next, mut voice) = (0, None);
            let tick = move |cx: &mut Tick<'_>| {
                assert_eq!(cx.window.stats().allocations, 0);
                if voice.is_some_and(|voice| cx.audio.is_playing(voice)) {
                    return;
                }
                match list.get(next) {
                    // Left and right by turns, to tell them apart.
                    Some(sound) => {
                        let playback = Playback::new()
                            .pan([-1.0, 1.0][next % 2])
                            .pitch(sound.3 as f32);
                        voice = cx.audio.play_with(SoundId(next as u32), playback);
                    }
                    None if next > list.len() + 30 => cx.window.quit(),
                    None => {}
                }
                next += 1;
            };
            Ok(game(tick, |_| ()))
        })
        .unwrap();
    };
    let Some(heard) = record(play_all) else {
        return;
    };

    let side = |side: usize| {
        let rises = waves::rises(heard.iter().map(|frame| f32::from(frame[side]) / 32_768.0));
        rises.into_iter().map(move |at| (at, side))
    };
    let mut rises: Vec<_> = side(0).chain(side(1)).collect();
    rises.sort();
    let tones: Vec<_> = rises.chunk_by(|a, b| a.1 == b.1).collect();
    assert_eq!(tones.len(), sounds.len());
    for (tone, (name, _, music, pitch)) in tones.into_iter().zip(sounds) {
        // The middle of several measures, since a busy machine can leave a gap.
        let mut spans: Vec<_> = tone.windows(21).map(|run| run[20].0 - run[0].0).collect();
        spans.sort();
        let hertz = 20.0 * 44_100.0 / spans[spans.len() / 2] as f32;
        println!(
            "{name}, music {music}: {hertz:.1} Hz for {:.3} s",
            tone.len() as f32 / hertz
        );
        assert!(
            (hertz / pitch as f32 - 440.0).abs() < 1.0,
            "{name}: {hertz} Hz"
        );
        assert!(
            tone.len().abs_diff(waves::WAVES) <= 1,
            "{name}: {} waves",
            tone.len()
        );
    }
}

/// Loops the tone as music, and quits once `meanwhile` has run on another thread.
fn play_while<T: Send + 'static>(meanwhile: impl FnOnce() -> T + Send + 'static) -> T {
    let (send, result) = std::sync::mpsc::channel();
    run(config().voices(4).window_size([48, 64]), move |setup| {
        setup.load_music(TONE, include_bytes!("../sounds/tone.flac"))?;
        setup.audio.play_with(TONE, Playback::new().looping());
        let other = thread::spawn(move || send.send(meanwhile()));
        let tick = move |cx: &mut Tick<'_>| {
            if other.is_finished() {
                cx.window.quit();
            }
        };
        Ok(game(tick, |_| ()))
    })
    .unwrap();
    result.recv().unwrap()
}

#[test]
#[ignore = "needs a display and PulseAudio"]
fn the_game_quits_within_two_seconds_of_its_sound_server_dying_or_hanging() {
    for signal in ["-KILL", "-STOP"] {
        let folder = tempfile::tempdir().unwrap();
        let mut server = None;
        let prepare = |game: &mut Command| {
            isolate(game, folder.path()).env("SIGNAL", signal);
            let started = server.insert(Server::start(folder.path()));
            game.env("SERVER", started.server.0.id().to_string());
        };
        let ran = apart_with(prepare, || {
            play_while(|| {
                let folder = PathBuf::from(env::var_os("HOME").unwrap());
                let capture = || fs::read(folder.join("capture")).unwrap();
                wait_until("the sound", || capture().iter().any(|&byte| byte != 0));
                let [signal, server] = ["SIGNAL", "SERVER"].map(|name| env::var(name).unwrap());
                let kill = Command::new("sh")
                    .args(["-c", &format!("kill {signal} {server}")])
                    .status();
                assert!(kill.unwrap().success());
                fs::write(folder.join("killed"), "").unwrap();
            });
        });
        if ran.is_none() {
            return;
        }
        // Measured from outside, so that it covers the end of the process.
        let killed = fs::metadata(folder.path().join("killed"))
            .unwrap()
            .modified();
        let took = killed.unwrap().elapsed().unwrap();
        println!("quit {took:?} after kill {signal}");
        assert!(
            took < Duration::from_secs(2),
            "{took:?} after kill {signal}"
        );
    }
}

#[test]
#[ignore = "needs a display and PulseAudio"]
fn music_is_heard_when_a_server_first_comes_and_again_when_it_comes_back() {
    with_no_server_yet(|folder| {
        play_while(move || (0..2).for_each(|_| Server::start(&folder).wait_for_sound()));
    });
}
