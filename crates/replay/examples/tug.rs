//! A tug of war between two processes over UDP, with rollback. Run each line in a terminal of its
//! own, and press Enter to pull:
//!
//! ```sh
//! cargo run -p kumiki-replay --features ggrs --example tug -- 0 7000 127.0.0.1:7001
//! cargo run -p kumiki-replay --features ggrs --example tug -- 1 7001 127.0.0.1:7000
//! ```

use std::sync::mpsc;
use std::time::Duration;

use kumiki_replay::ggrs::{
    DesyncDetection, GgrsEvent, PlayerType, SessionBuilder, UdpNonBlockingSocket,
};
use kumiki_replay::{GameError, Pass, Peers, Rollback, Simulation};

const REACH: i32 = 20;

#[derive(Clone, Default)]
struct Tug {
    ticks: u64,
    /// Player 0 pulls it down, and player 1 up.
    knot: i32,
    /// Who won, and in which tick.
    won: Option<(usize, u64)>,
}

impl Simulation for Tug {
    type Input = [bool; 2];
    type Snapshot = Self;

    fn step(&mut self, pulls: &[bool; 2], _: Pass) {
        self.ticks += 1;
        if self.won.is_none() {
            self.knot += i32::from(pulls[1]) - i32::from(pulls[0]);
            self.won =
                (self.knot.abs() == REACH).then_some((usize::from(self.knot > 0), self.ticks));
        }
    }

    fn ticks(&self) -> u64 {
        self.ticks
    }

    fn snapshot(&self, to: &mut Self) -> Result<(), GameError> {
        to.clone_from(self);
        Ok(())
    }

    fn restore(&mut self, from: &Self) -> Result<(), GameError> {
        self.clone_from(from);
        Ok(())
    }

    fn hash(&self) -> Result<u64, GameError> {
        Ok(self.knot as u64)
    }
}

fn main() -> Result<(), GameError> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let (me, port, other) = match &arguments[..] {
        [me, port, other] if me == "0" || me == "1" => (me.parse()?, port.parse()?, other.parse()?),
        _ => return Err("usage: tug 0|1 PORT OTHER_ADDRESS".into()),
    };
    let mut session = SessionBuilder::<Peers<bool>>::new()
        .with_desync_detection_mode(DesyncDetection::On { interval: 10 })
        .add_player(PlayerType::Local, me)?
        .add_player(PlayerType::Remote(other), 1 - me)?
        .start_p2p_session(UdpNonBlockingSocket::bind_to_port(port)?)?;
    let mut game = Tug::default();
    let mut rollback = Rollback::new(&game, session.max_prediction())?;

    let (pull, pulls) = mpsc::channel();
    std::thread::spawn(move || std::io::stdin().lines().try_for_each(|_| pull.send(())));
    println!("Waiting for the other player. Then press Enter to pull.");
    let mut shown = None;
    let mut is_pulling = false;
    loop {
        std::thread::sleep(Duration::from_secs(1) / 60);
        for event in session.events() {
            match event {
                GgrsEvent::Disconnected { .. } => return Err("the other player has gone".into()),
                GgrsEvent::DesyncDetected { frame, .. } => {
                    return Err(format!("the games differ at tick {frame}").into());
                }
                _ => {}
            }
        }
        is_pulling = is_pulling || pulls.try_recv().is_ok();
        let join = |inputs: &[(bool, _)]| [inputs[0].0, inputs[1].0];
        if rollback.advance(&mut game, &mut session, &[(me, is_pulling)], join)? {
            is_pulling = false;
        }

        if shown.replace(game.knot) != Some(game.knot) {
            let [left, right] =
                [REACH + game.knot, REACH - game.knot].map(|it| "-".repeat(it as usize));
            println!("0 |{left}@{right}| 1");
        }
        // A win may rest on a guess. Half a second later, it is certain on both sides.
        if let Some((winner, tick)) = game.won.filter(|(_, tick)| game.ticks > tick + 30) {
            println!("Player {winner} won in tick {tick}.");
            return Ok(());
        }
    }
}
