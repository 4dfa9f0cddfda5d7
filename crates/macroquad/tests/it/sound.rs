use std::io::Cursor;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use kumiki_macroquad::{Tick, run};
use kumiki_services::{Audio, Playback, SoundId, conformance};

use crate::harness::{Running, apart_with, config, game};

const TONE: SoundId = SoundId(0);

/// A tenth of a second at 440 Hz, which is a whole number of waves, at half of full scale.
fn tone() -> Vec<u8> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 22_050,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = Vec::new();
    let mut writer = hound::WavWriter::new(Cursor::new(&mut bytes), spec).unwrap();
    for n in 0..2205 {
        let wave = (f64::from(n) * 440.0 / 22_050.0 * std::f64::consts::TAU).sin();
        writer.write_sample((wave * 16_384.0) as i16).unwrap();
    }
    writer.finalize().unwrap();
    bytes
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

/// What a private sound server hears while `body` runs apart.
fn record(body: impl FnOnce()) -> Option<Vec<[i16; 2]>> {
    let temporary = tempfile::tempdir().unwrap();
    let (folder, capture) = (temporary.path(), temporary.path().join("capture"));
    let mut processes = Vec::new();
    let prepare = |game: &mut Command| {
        let mut start = |command: &mut Command| {
            let child = isolate(command, folder).stderr(Stdio::null()).spawn();
            processes.push(Running(child.expect("pulseaudio and parec are needed")));
        };
        let socket = folder.join("socket");
        let protocol = format!("module-native-protocol-unix socket={socket:?} auth-anonymous=1");
        start(Command::new("pulseaudio").args([
            "-n",
            "--exit-idle-time=-1",
            "--use-pid-file=no",
            "--load=module-null-sink sink_name=test rate=44100 norewinds=1",
            &format!("--load={protocol}"),
        ]));
        wait_until("pulseaudio", || socket.exists());
        start(
            Command::new("parec")
                .args([
                    "--device=test.monitor",
                    "--format=s16le",
                    "--latency-msec=20",
                ])
                .stdout(fs::File::create(&capture).unwrap()),
        );
        wait_until("parec", || fs::metadata(&capture).unwrap().len() > 0);
        isolate(game, folder);
    };
    apart_with(prepare, body)?;
    let bytes = fs::read(capture).unwrap();
    let frames = bytes.as_chunks().0.as_chunks().0.iter();
    Some(frames.map(|frame| frame.map(i16::from_le_bytes)).collect())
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
    // A wave of 440 Hz is 100.2 frames long, and one pass of the loop has only 44 of them.
    let rises: Vec<_> = (1..heard.len())
        .filter(|&n| heard[n - 1][0] < 0 && heard[n][0] >= 0)
        .collect();
    let waves = rises
        .windows(2)
        .filter(|pair| (100..=101).contains(&(pair[1] - pair[0])));
    assert!(waves.count() > 200);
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
