use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use kumiki_replay::ggrs::{
    DesyncDetection, GgrsEvent, InputStatus, Message, NonBlockingSocket, P2PSession, PlayerType,
    SessionBuilder, SessionState,
};
use kumiki_replay::{GameError, Pass, Peers, Rollback, Simulation};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::tag::{Tag, after, input};

/// 100 ms at 60 ticks a second. It is counted in ticks, so the test need not run in real time.
const DELAY: u64 = 6;

fn join(inputs: &[(u8, InputStatus)]) -> [u8; 2] {
    [inputs[0].0, inputs[1].0]
}

#[test]
fn the_sync_test_of_ggrs_passes() {
    let builder = SessionBuilder::<Peers<u8>>::new().with_check_distance(7);
    let (mut session, mut game) = (builder.start_synctest_session().unwrap(), Tag::new(1));
    let mut rollback = Rollback::new(&game, session.max_prediction()).unwrap();
    for tick in 0..1000 {
        (0..2).for_each(|player| {
            session
                .add_local_input(player, input(tick)[player])
                .unwrap()
        });
        rollback
            .run(&mut game, session.advance_frame().unwrap(), join)
            .unwrap();
    }
    assert_eq!(game.live_ticks, 1000);
    assert_eq!(game.state(), after(1, (0..1000).map(input)).state());
}

/// A socket on loopback that holds each packet back, and loses one in ten.
struct Poor {
    socket: UdpSocket,
    clock: Arc<AtomicU64>,
    held: VecDeque<(u64, SocketAddr, Vec<u8>)>,
    dice: Pcg32,
}

impl NonBlockingSocket<SocketAddr> for Poor {
    fn send_to(&mut self, message: &Message, to: &SocketAddr) {
        if !self.dice.next_u32().is_multiple_of(10) {
            let bytes = postcard::to_stdvec(message).unwrap();
            self.held
                .push_back((self.clock.load(Relaxed) + DELAY, *to, bytes));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        while self
            .held
            .front()
            .is_some_and(|(due, ..)| *due <= self.clock.load(Relaxed))
        {
            let (_, to, bytes) = self.held.pop_front().unwrap();
            self.socket.send_to(&bytes, to).unwrap();
        }
        let mut buffer = [0; 4096];
        Vec::from_iter(std::iter::from_fn(|| {
            let (length, from) = self.socket.recv_from(&mut buffer).ok()?;
            Some((from, postcard::from_bytes(&buffer[..length]).unwrap()))
        }))
    }
}

/// A game that notes the hash with which each tick last ended.
struct Noted(Tag, Vec<u64>);

impl Simulation for Noted {
    type Input = [u8; 2];
    type Snapshot = kumiki_actor::Snapshot;

    fn step(&mut self, input: &[u8; 2], pass: Pass) {
        self.1.truncate(self.ticks() as usize);
        self.0.step(input, pass);
        self.1.push(self.0.state());
    }

    fn ticks(&self) -> u64 {
        self.0.ticks()
    }

    fn snapshot(&self, to: &mut Self::Snapshot) -> Result<(), GameError> {
        self.0.snapshot(to)
    }

    fn restore(&mut self, from: &Self::Snapshot) -> Result<(), GameError> {
        self.0.restore(from)
    }

    fn hash(&self) -> Result<u64, GameError> {
        self.0.hash()
    }
}

struct Peer {
    session: P2PSession<Peers<u8>>,
    rollback: Rollback<Noted>,
    game: Noted,
}

/// Plays until both have confirmed so many ticks. Gives the tick at which they part, if they do.
fn duel(games: [Tag; 2], ticks: i32) -> Result<Vec<Peer>, i32> {
    let clock = Arc::new(AtomicU64::new(0));
    let sockets = [(); 2].map(|()| UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap());
    let addresses = sockets
        .each_ref()
        .map(|socket| socket.local_addr().unwrap());
    let mut peers = Vec::new();
    for (me, (socket, game)) in sockets.into_iter().zip(games).enumerate() {
        socket.set_nonblocking(true).unwrap();
        let dice = Pcg32::new(me as u64, 0);
        let session = SessionBuilder::new()
            .with_desync_detection_mode(DesyncDetection::On { interval: 1 })
            .with_disconnect_timeout(Duration::from_secs(60))
            .add_player(PlayerType::Local, me)
            .and_then(|it| it.add_player(PlayerType::Remote(addresses[1 - me]), 1 - me))
            .and_then(|it| {
                it.start_p2p_session(Poor {
                    socket,
                    clock: clock.clone(),
                    held: VecDeque::new(),
                    dice,
                })
            })
            .unwrap();
        let game = Noted(game, Vec::new());
        let rollback = Rollback::new(&game, session.max_prediction()).unwrap();
        peers.push(Peer {
            session,
            rollback,
            game,
        });
    }
    while peers
        .iter()
        .any(|peer| peer.session.confirmed_frame() < ticks + 8)
    {
        clock.fetch_add(1, Relaxed);
        for (
            me,
            Peer {
                session,
                rollback,
                game,
            },
        ) in peers.iter_mut().enumerate()
        {
            session.poll_remote_clients();
            for event in session.events() {
                match event {
                    GgrsEvent::DesyncDetected { frame, .. } => return Err(frame),
                    GgrsEvent::Disconnected { .. } => panic!("the other peer has gone"),
                    _ => {}
                }
            }
            if session.current_state() == SessionState::Running {
                session
                    .add_local_input(me, input(game.ticks())[me])
                    .unwrap();
                rollback
                    .run(game, session.advance_frame().unwrap(), join)
                    .unwrap();
            }
        }
    }
    Ok(peers)
}

#[test]
fn two_peers_on_a_poor_network_agree_on_every_confirmed_tick() {
    let mut alone = Noted(Tag::new(1), Vec::new());
    (0..10_000).for_each(|tick| alone.step(&input(tick), Pass::Live));
    for Peer { game, .. } in duel([Tag::new(1), Tag::new(1)], 10_000).unwrap() {
        assert!(game.1[..10_000] == alone.1);
        assert!(
            game.0.steps > 15_000,
            "it hardly rolled back: {} steps",
            game.0.steps
        );
        assert!((game.ticks() - 8..=game.ticks()).contains(&game.0.live_ticks));
    }
}

#[test]
fn a_planted_divergence_is_reported() {
    let mut cheat = Tag::new(1);
    cheat.leaks_from = 300;
    let parted = duel([Tag::new(1), cheat], 1000).err().unwrap();
    assert!((300..320).contains(&parted), "{parted}");
}
