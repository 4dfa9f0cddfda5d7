//! What players do to a ggrs session: they press things, stall, point and leave.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use kumiki_replay::ggrs::{
    InputStatus, Message, NonBlockingSocket, P2PSession, PlayerType, SessionBuilder, SessionState,
};
use kumiki_replay::{Actions, GameError, Pass, Peers, Rollback, Simulation};
use kumiki_services::{Action, Input, MemoryInput};

const PRESS: Action = Action(0);

/// The packets on their way to each of two peers, with the tick in which they arrive.
#[derive(Default)]
struct Wire {
    now: u64,
    delay: u64,
    to: [VecDeque<(u64, Message)>; 2],
}

struct End(Arc<Mutex<Wire>>, usize);

impl NonBlockingSocket<usize> for End {
    fn send_to(&mut self, message: &Message, to: &usize) {
        let mut wire = self.0.lock().unwrap();
        let due = wire.now + wire.delay;
        wire.to[*to].push_back((due, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let Wire { now, to, .. } = &mut *self.0.lock().unwrap();
        let due = to[self.1].partition_point(|(due, _)| due <= now);
        let arrived = to[self.1].drain(..due);
        Vec::from_iter(arrived.map(|(_, message)| (1 - self.1, message)))
    }
}

/// Counts the presses, and the ticks with a pointer, that it has heard of in live ticks.
#[derive(Default)]
struct Bell {
    ticks: u64,
    rung: [u32; 3],
    pointed: u32,
}

impl Simulation for Bell {
    type Input = Vec<Actions>;
    type Snapshot = u64;

    fn step(&mut self, players: &Vec<Actions>, pass: Pass) {
        self.ticks += 1;
        if pass == Pass::Live {
            for (rung, player) in self.rung.iter_mut().zip(players) {
                *rung += u32::from(player.held(PRESS));
                self.pointed += u32::from(player.pointer().is_some());
            }
        }
    }

    fn ticks(&self) -> u64 {
        self.ticks
    }

    fn snapshot(&self, to: &mut u64) -> Result<(), GameError> {
        *to = self.ticks;
        Ok(())
    }

    fn restore(&mut self, from: &u64) -> Result<(), GameError> {
        self.ticks = *from;
        Ok(())
    }

    fn hash(&self) -> Result<u64, GameError> {
        Ok(self.ticks)
    }
}

fn join(inputs: &[(Actions, InputStatus)]) -> Vec<Actions> {
    Vec::from_iter(inputs.iter().map(|input| input.0))
}

struct Peer {
    session: P2PSession<Peers<Actions, usize>>,
    rollback: Rollback<Bell>,
    game: Bell,
}

impl Peer {
    /// Each player presses a hundred times. The third has a pointer.
    fn inputs(&self) -> Vec<(usize, Actions)> {
        let tick = self.game.ticks;
        let input = |player| {
            let mut input = MemoryInput::new();
            input.set_held(PRESS, tick < 1000 && tick % 10 == 2 * player as u64);
            let pointer = (player == 2).then_some([3.0, 4.0]);
            (
                player,
                Actions::read(&input, &[PRESS], &[]).with_pointer(pointer),
            )
        };
        Vec::from_iter(self.session.local_player_handles().into_iter().map(input))
    }

    fn advance(&mut self) {
        let inputs = self.inputs();
        (self.rollback)
            .advance(&mut self.game, &mut self.session, &inputs, join)
            .unwrap();
    }

    fn run_requests(&mut self) {
        self.session.poll_remote_clients();
        if self.session.current_state() == SessionState::Running {
            for (player, input) in self.inputs() {
                self.session.add_local_input(player, input).unwrap();
            }
            let requests = self.session.advance_frame().unwrap();
            self.rollback.run(&mut self.game, requests, join).unwrap();
        }
    }
}

struct Pair(Arc<Mutex<Wire>>, [Peer; 2]);

impl Pair {
    /// The first player is at one peer, and the rest are at the other.
    fn new(players: usize, delay: u64) -> Self {
        let wire = Arc::new(Mutex::new(Wire {
            delay,
            ..Wire::default()
        }));
        let peers = [0, 1].map(|me| {
            let mut builder = SessionBuilder::new().with_num_players(players).unwrap();
            for player in 0..players {
                let kind = match player.min(1) {
                    peer if peer == me => PlayerType::Local,
                    peer => PlayerType::Remote(peer),
                };
                builder = builder.add_player(kind, player).unwrap();
            }
            let builder = builder.with_disconnect_timeout(Duration::from_secs(600));
            let session = builder.start_p2p_session(End(wire.clone(), me)).unwrap();
            let game = Bell::default();
            Peer {
                rollback: Rollback::new(&game, session.max_prediction()).unwrap(),
                session,
                game,
            }
        });
        Self(wire, peers)
    }

    fn run(&mut self, ticks: u64, peers: &[usize], tick: fn(&mut Peer)) {
        for _ in 0..ticks {
            self.0.lock().unwrap().now += 1;
            peers.iter().for_each(|&peer| tick(&mut self.1[peer]));
        }
    }
}

#[test]
fn each_press_of_each_player_is_heard_once_on_each_side() {
    for tick in [Peer::advance, Peer::run_requests] {
        for delay in [0, 3, 6] {
            let mut pair = Pair::new(2, delay);
            pair.run(1300, &[0, 1], tick);
            for peer in &pair.1 {
                assert_eq!(peer.game.rung, [100, 100, 0], "with a delay of {delay}");
            }
        }
    }
}

#[test]
fn both_go_on_after_one_has_stopped_for_a_while() {
    for stall in [6, 30, 180] {
        let mut pair = Pair::new(2, 1);
        pair.run(200, &[0, 1], Peer::advance);
        pair.run(stall, &[0], Peer::advance);
        let before = pair.1.each_ref().map(|peer| peer.game.ticks);
        pair.run(300, &[0, 1], Peer::advance);
        for (peer, before) in pair.1.iter().zip(before) {
            assert!(peer.game.ticks > before + 200, "after a stall of {stall}");
        }
    }
}

#[test]
fn two_local_players_play_though_only_one_has_a_pointer() {
    let mut pair = Pair::new(3, 3);
    pair.run(1300, &[0, 1], Peer::advance);
    for Peer { game, .. } in &pair.1 {
        assert_eq!(game.rung, [100; 3]);
        assert!((game.ticks - 8..=game.ticks).contains(&game.pointed.into()));
    }
}

#[test]
fn play_goes_on_without_a_player_however_far_ahead_they_were() {
    for delay in [0, 3] {
        for (lead, leader) in (0..10).flat_map(|lead| [(lead, 0), (lead, 1)]) {
            let mut pair = Pair::new(2, delay);
            pair.run(100, &[1, 0], Peer::advance);
            pair.run(lead, &[leader], Peer::advance);
            let before = pair.1[0].game.ticks;
            pair.1[0].rollback.disconnect(1);
            pair.run(100, &[0], Peer::advance);
            assert!(pair.1[0].game.ticks > before + 70);
        }
    }
}
