use std::fs::File;
use std::process::Stdio;

use crate::harness::{Folder, Running, finish, wait_until};

/// The root mean square, out of 32,768, of what a private sound server hears in five seconds of play.
fn loudness(arguments: &str) -> f64 {
    let folder = Folder::new();
    let socket = folder.path("socket");
    let mut server = folder.command("pulseaudio", "-n --exit-idle-time=-1 --use-pid-file=no");
    server.arg("--load=module-null-sink sink_name=test rate=44100 norewinds=1");
    server.arg(format!(
        "--load=module-native-protocol-unix socket={socket:?} auth-anonymous=1"
    ));
    let _server = Running(server.stderr(Stdio::null()).spawn().unwrap());
    wait_until("pulseaudio", || socket.exists());
    let mut parec = folder.command(
        "parec",
        "--device=test.monitor --format=s16le --latency-msec=20",
    );
    let _parec = Running(
        parec
            .stdout(File::create(folder.path("heard")).unwrap())
            .spawn()
            .unwrap(),
    );
    wait_until("parec", || !folder.read("heard").is_empty());

    let ran = finish(&mut folder.game(&format!("play --autoplay --ticks 300 --json {arguments}")));
    assert!(!ran.err.contains("no sound device"), "{}", ran.err);
    let (played, simulated) = (
        ran.json(),
        folder.run("sim --autoplay --ticks 300 --json").json(),
    );
    assert_eq!(played["state_hash"], simulated["state_hash"]);
    assert_eq!(played["window"]["allocations"], 0);

    let heard = folder.read("heard");
    let samples = heard.as_chunks().0;
    assert!(samples.len() > 4 * 2 * 44_100, "the whole run was captured");
    let squares = samples
        .iter()
        .map(|&sample| f64::from(i16::from_le_bytes(sample)).powi(2));
    (squares.sum::<f64>() / samples.len() as f64).sqrt()
}

#[test]
#[ignore = "needs a display and PulseAudio"]
fn the_game_is_audible_and_runs_as_it_does_with_null_services() {
    let loudness = loudness("");
    assert!(loudness > 500.0, "{loudness}");
}

#[test]
#[ignore = "needs a display and PulseAudio"]
fn under_mute_it_is_silent() {
    assert_eq!(loudness("--mute"), 0.0);
}
