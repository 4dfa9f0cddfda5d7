//! Who is admitted, and what they start from.

use kumiki_app::net::{Link, Netplay};
use kumiki_app::{Driver, Screen};
use kumiki_menu::Style;
use kumiki_replay::Simulation;
use kumiki_services::{Drawn, Key, MemoryStorage, NullAudio};

use crate::duet::{duet, duet_of};
use crate::pair::{CODE, GUEST, HOST, Pair, Side, assert_shows, clean, loader, open, poor, text};
use crate::wire::{Wire, address};

#[test]
fn a_wrong_code_gets_no_answer_and_the_right_one_is_still_admitted() {
    let mut pair = Pair::new([open(duet), open(duet)], clean());
    pair.call("wren", clean());
    pair.run(11 * 60);
    assert_eq!(pair.wire.0.borrow().sent.get(&1), None);
    assert_shows(&mut pair.sides[GUEST], "check the address and the code");
    assert_shows(&mut pair.sides[HOST], "Waiting for the other player");

    pair.call(" LARK ", clean());
    pair.start();
}

#[test]
fn a_third_player_disturbs_nothing() {
    let mut pair = Pair::playing(clean());
    let mut third = open(duet);
    let link = Link::join_on(pair.wire.socket(3), address(1), CODE).unwrap();
    let runner = third.runner();
    let netplay = Netplay::new(link, runner.loader(), runner.session()).unwrap();
    runner.play_online(netplay).unwrap();
    for _ in 0..100 {
        third.run(1);
        pair.perform(1);
    }
    assert_eq!(third.screen(), Screen::Online);
    assert!(pair.settle()[GUEST] > 5);
}

#[test]
fn another_game_other_rules_or_other_data_are_refused_on_both_screens() {
    const PREFABS: &str = "prefab.alto.singer.player = 1\nprefab.bass.singer.player = 0";
    let newer = || {
        let mut app = duet();
        app.rules_version(7);
        app
    };
    let guests = [
        (open(|| duet_of("trio", PREFABS)), "has another game"),
        (open(newer), "has other rules (version"),
        (open(|| duet_of("duet", PREFABS)), "has other rooms"),
    ];
    for (guest, cause) in guests {
        let mut pair = Pair::new([open(duet), guest], poor());
        pair.run(240);
        assert_eq!(pair.screens(), [Screen::Online; 2]);
        for side in &mut pair.sides {
            assert_shows(side, cause);
        }
    }
}

#[test]
fn a_game_for_one_is_not_played_over_a_network() {
    let mut alone = open(|| {
        let mut app = duet();
        app.settings.players(1);
        app
    });
    assert!(!text(&mut alone).contains("Play online"));
    let link = Link::host_on(Wire::default().socket(1), address(1), CODE).unwrap();
    let runner = alone.runner();
    let error = Netplay::new(link, runner.loader(), runner.session()).unwrap_err();
    assert!(error.to_string().contains("only a game for two"), "{error}");
}

#[test]
fn the_guest_starts_from_the_hosts_save_though_it_fills_many_packets() {
    let mut earlier = open(|| {
        let mut app = duet();
        app.begin(|world, ()| world.game.state.sheet = Vec::from_iter(0..10_000));
        app
    });
    pick(&mut earlier, "New game");
    let save = earlier.press("sing").run(500).save();
    assert!(save.len() > 20_000);

    let mut host = open(duet);
    host.load(&save);
    let mut pair = Pair::new([host, open(duet)], poor());
    pair.start();
    let song = &pair.sides[GUEST].game().game.state;
    assert!(song.ticks > 500);
    assert_eq!((song.notes, song.sheet.len()), ([1, 0], 10_000));
}

#[test]
fn the_hosts_game_never_replaces_the_guests_own() {
    let storage = MemoryStorage::new();
    let mut guest = Driver::open(loader(duet), storage);
    pick(&mut guest, "New game");
    guest
        .run(3000)
        .runner()
        .suspend(&mut NullAudio::new())
        .unwrap();
    let own = guest.game().ticks();

    let mut pair = Pair::new([open(duet), guest], clean());
    pair.start();
    pair.perform(100);
    let [host, mut guest] = pair.sides;
    drop(host);
    guest.run(30);
    pick(&mut guest, "Resume");
    pick(&mut guest, "Play that one");
    assert_eq!(guest.game().ticks(), own);
}

#[test]
fn two_meet_from_the_title_over_udp_on_loopback() {
    let mut sides = [open(duet), open(duet)];
    for side in &mut sides {
        pick(side, "Play online");
    }
    let [host, guest] = &mut sides;
    fill_in(host, "Address", "127.0.0.1:0");
    pick(host, "Host a new game");
    let shown = text(host);
    for field in ["Address", "Code"] {
        let mut lines = shown.lines();
        let value = lines.find_map(|line| line.strip_prefix(&format!("{field}: ")));
        fill_in(guest, field, value.expect(&shown));
    }
    pick(guest, "Join");

    for _ in 0..5000 {
        if sides.iter().all(|side| side.game().ticks() > 60) {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(1));
        sides.iter_mut().for_each(|side| _ = side.run(1));
    }
    panic!("they did not play: {}", text(&mut sides[GUEST]));
}

fn fill_in(side: &mut Side, field: &str, value: &str) {
    pick(side, field);
    side.controller().type_text(value);
    side.run(1).tap(Key::Enter);
}

/// Presses the control with this label, by keys.
#[track_caller]
pub(crate) fn pick(side: &mut Side, label: &str) {
    let focused = Style::default().focused_text;
    for _ in 0..30 {
        let is_it = |drawn: &Drawn| matches!(drawn, Drawn::Text { text, style, .. } if text == label && style.color == focused);
        if side.draw().placed().any(|placed| is_it(&placed.drawn)) {
            side.tap(Key::Enter);
            return;
        }
        side.tap(Key::Down);
    }
    panic!("no {label:?} in:\n{}", text(side));
}
