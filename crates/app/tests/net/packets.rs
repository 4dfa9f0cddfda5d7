//! Packets that are cut, changed and repeated, by someone who lacks the code and by someone who has it.

use kumiki_app::Screen;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use siphasher::sip128::SipHasher24;

use crate::duet::duet;
use crate::pair::{CODE, GUEST, HOST, Pair, assert_shows, clean, open, text};

const TAG: usize = 16;

fn seal(mut body: Vec<u8>) -> Vec<u8> {
    let key = SipHasher24::new().hash(CODE.as_bytes()).as_bytes();
    body.extend(SipHasher24::new_with_key(&key).hash(&body).as_bytes());
    body
}

fn damage(bytes: &[u8], dice: &mut Pcg32) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let at = dice.next_u32() as usize % bytes.len();
    match dice.next_u32() % 4 {
        0 => bytes.truncate(at),
        1 => bytes[at] ^= 1 << (dice.next_u32() % 8),
        // A huge number, wherever one is read.
        2 => drop(bytes.splice(at..at, [0xff; 8])),
        _ => bytes[at..].iter_mut().take(6).for_each(|byte| *byte = 0xfe),
    }
    bytes
}

#[test]
fn damaged_repeated_and_old_packets_change_nothing() {
    let mut pair = Pair::new([open(duet), open(duet)], clean());
    let (mut dice, mut old) = (Pcg32::new(1, 0), Vec::new());
    pair.wire.0.borrow_mut().meddler = Some(Box::new(move |packet| {
        old.push(packet.to_vec());
        // It may be the receiver's own.
        let any = old[dice.next_u32() as usize % old.len()].clone();
        let damaged = damage(packet, &mut dice);
        vec![
            damaged,
            any,
            packet.to_vec(),
            packet.to_vec(),
            vec![0; 2000],
        ]
    }));
    pair.start();
    pair.perform(600);
    assert_eq!(pair.settle(), [60, 40]);
}

#[test]
fn repeating_the_packets_of_one_who_has_gone_keeps_nobody_waiting() {
    let mut pair = Pair::playing(clean());
    let mut first = Vec::new();
    pair.wire.0.borrow_mut().meddler = Some(Box::new(move |packet| {
        if first.len() < 20 {
            first.push(packet.to_vec());
        }
        first.clone()
    }));
    pair.run(11 * 60);
    assert_eq!(pair.screens(), [Screen::Paused; 2]);
}

#[test]
fn the_packets_of_an_earlier_game_do_not_take_the_guests_place() {
    let taped = std::rc::Rc::new(std::cell::RefCell::new(Vec::new()));
    let (mut earlier, tape) = (Pair::new([open(duet), open(duet)], clean()), taped.clone());
    earlier.wire.0.borrow_mut().meddler = Some(Box::new(move |packet| {
        tape.borrow_mut().push(packet.to_vec());
        vec![packet.to_vec()]
    }));
    earlier.run(30);

    let mut pair = Pair::new([open(duet), open(duet)], clean());
    pair.wire.0.borrow_mut().meddler = Some(Box::new(move |packet| {
        [taped.take(), vec![packet.to_vec()]].concat()
    }));
    pair.start();
    pair.perform(150);
    assert_eq!(pair.settle(), [15, 10]);
}

#[test]
fn damage_by_someone_who_has_the_code_causes_no_panic_hang_or_large_allocation() {
    let mut undamaged = Pair::new([open(duet), open(duet)], clean());
    let usual = kumiki_heap::count(|| undamaged.perform(90)).1.bytes;
    let mut parted = 0;
    for seed in 0..40 {
        let mut pair = Pair::new([open(duet), open(duet)], clean());
        // Half of the runs damage the greeting and the save too.
        if seed % 2 == 0 {
            pair.start();
        }
        let mut dice = Pcg32::new(seed, 0);
        pair.wire.0.borrow_mut().meddler = Some(Box::new(move |packet| {
            let body = &packet[..packet.len() - TAG];
            assert_eq!(seal(body.to_vec()), packet);
            match dice.next_u32() % 4 {
                0 => vec![seal(damage(body, &mut dice)), packet.to_vec()],
                _ => vec![packet.to_vec()],
            }
        }));
        let allocated = kumiki_heap::count(|| pair.perform(90)).1.bytes;
        let most = 4_000_000 + if seed % 2 == 0 { 0 } else { usual };
        assert!(allocated < most, "seed {seed}: {allocated} of {most} bytes");

        pair.wire.0.borrow_mut().meddler = None;
        for _ in 0..24 {
            pair.wire.0.borrow_mut().now += std::time::Duration::from_secs(1);
            pair.run(2);
        }
        let before = pair.confirmed();
        pair.run(5);
        for side in [HOST, GUEST] {
            let is_stuck = pair.confirmed()[side] == before[side];
            let text = text(&mut pair.sides[side]);
            let is_told = text.contains("Cannot play online") || text.contains("no longer online");
            // A host whom no guest has reached goes on waiting.
            let awaits_guest = side == HOST && pair.screens()[side] == Screen::Online;
            assert!(!is_stuck || is_told || awaits_guest, "seed {seed}:\n{text}");
            parted += usize::from(is_told);
        }
    }
    assert!(parted > 20, "the damage hardly reached the games: {parted}");
}

#[test]
fn a_message_that_claims_to_be_huge_is_refused_at_once() {
    let mut pair = Pair::playing(clean());
    pair.wire.0.borrow_mut().meddler = Some(Box::new(|packet| {
        // The ids, a flag, two numbers, and the data.
        type Fields<'a> = ([u8; 16], bool, u64, u64, &'a [u8]);
        let (ids, flag, received, offset, data): Fields<'_> = postcard::from_bytes(packet).unwrap();
        let data = [data, &[0xff, 0xff, 0xff, 0x7f]].concat();
        let fields: Fields<'_> = (ids, flag, received, offset, &data);
        vec![seal(postcard::to_stdvec(&fields).unwrap())]
    }));
    pair.run(1);
    pair.wire.0.borrow_mut().meddler = None;
    pair.run(10);
    assert_shows(&mut pair.sides[GUEST], "makes no sense");
}
