//! Packets that no honest game sends: from strangers, from a player, and from a damaged replay.

#[path = "../tests/matches/game.rs"]
#[allow(dead_code, reason = "the other tests use the rest")]
mod game;

use crate::encoding::{decode, encode};
use crate::packet::{Body, MAX_BYTES, Packet, seal};
use crate::reports::{MAX_DELAY, Report, Row, SERVICE, Status, encode_answer};
use crate::rollback::wire::{self, Input, Message};
use crate::rollback::{Rollback, WINDOW};
use crate::{Link, Network, Phase};
use engine::{Rng, Service};
use game::{BAD, Peer, assert_agree, config, number, pair, peer, start, ticks_of};

const HOST: u16 = 7000;
const STRANGER: u16 = 9;

/// Numbers at which a length or a frame tends to go wrong.
fn awkward(rng: &mut Rng) -> i32 {
    *rng.pick(&[i32::MIN, -2, -1, 0, 1, 127, 128, 129, 1 << 20, i32::MAX - 1, i32::MAX]).unwrap()
}

fn noise(rng: &mut Rng, most: usize) -> Vec<u8> {
    (0..rng.range(0..most)).map(|_| rng.bits() as u8).collect()
}

/// Changes, adds or removes a few bytes. From 251 up, a byte announces a long integer.
fn mutate(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.range(1..3) {
        let at = rng.range(0..bytes.len());
        let rest = at..(at + 1).min(bytes.len());
        let new = match rng.range(0..6) {
            0 => vec![rng.bits() as u8],
            1 => [&[252][..], &awkward(rng).to_le_bytes()].concat(),
            2 => [&[253][..], &i64::from(awkward(rng)).to_le_bytes()].concat(),
            3 => noise(rng, 4),
            _ => vec![rng.range(0..6)],
        };
        bytes.splice(rest, new);
    }
    bytes
}

/// The same packet with other contents, and a check that passes.
fn forge(packet: &[u8], rng: &mut Rng) -> Vec<u8> {
    let Packet { token, body } = Packet::parse(packet).unwrap();
    seal(&[encode(&token), mutate(&encode(&body), rng)].concat())
}

/// Plays a match, and gives what the heap grew by. `meddle` sees each packet that the two send.
fn growth_under(mut meddle: impl FnMut(&Network, u16, u16, &[u8])) -> i64 {
    let (network, mut host, mut guest) = pair(Link { delay: 30, ..Link::default() });
    // Those of the handshake come too, long after their time.
    let mut seen = network.take_seen();
    let heap = allocation_counter::measure(|| {
        for _ in 0..300 {
            for (from, to, bytes) in seen.iter().filter(|it| it.1 != STRANGER) {
                meddle(&network, *from, *to, bytes);
            }
            network.take_seen();
            network.ticks(&mut [&mut host, &mut guest], 1);
            seen = network.take_seen();
        }
        network.ticks(&mut [&mut host, &mut guest], 10);
        network.take_seen();
    });
    assert!(ticks_of(&host.game) > 310 && number(&host, "stalls") < 8, "{}", host.summary());
    assert_eq!([&host, &guest].map(|it| it.game.online.phase()), [Phase::Playing; 2]);
    assert_agree(&[&host, &guest], 20);
    heap.bytes_current
}

#[test]
fn random_cut_repeated_and_huge_packets_change_nothing_and_are_not_kept() {
    let mut rng = Rng::new(1);
    let quiet = growth_under(|_, _, _, _| {});
    let noisy = growth_under(|network, from, to, bytes| {
        // A third address may say anything, with the right token or not.
        network.send(STRANGER, to, bytes);
        network.send(STRANGER, to, &forge(bytes, &mut rng));
        // What claims to come from the other player is repeated, cut, damaged, random or huge.
        network.send(from, to, bytes);
        network.send(from, to, &bytes[..rng.range(0..bytes.len())]);
        network.send(from, to, &mutate(bytes, &mut rng));
        network.send(from, to, &seal(&noise(&mut rng, 60)));
        network.send(from, to, &[bytes, &[0; 2 * MAX_BYTES]].concat());
    });
    // The network's own queues and the snapshots vary by less. The packets came to three megabytes.
    assert!(noisy < quiet + 250_000, "{noisy} bytes, against {quiet}");
}

#[test]
fn a_copied_hello_from_another_address_takes_no_seat_and_gets_no_longer_answer() {
    let network = Network::new(Link::default());
    let mut host =
        peer(&network, "--host 47800 --players 3 --name 語語語語語語語語語語語語語語語語");
    let mut guest = peer(&network, "--join 47800");
    let mut seeker = peer(&network, "");
    seeker.tap(engine::Key::Enter).ticks(2).tap(engine::Key::Down).tap(engine::Key::Enter);
    network.ticks(&mut [&mut host, &mut guest, &mut seeker], 20);
    let mut answered = 0;
    for (_, to, bytes) in network.take_seen() {
        network.send(STRANGER, to, &bytes);
        network.ticks(&mut [&mut host, &mut guest], 1);
        for (_, _, answer) in network.take_seen().iter().filter(|it| it.1 == STRANGER) {
            assert!(answer.len() <= bytes.len(), "{:?}", Packet::parse(answer));
            answered += 1;
        }
    }
    assert!(answered >= 3);
    assert_eq!((host.game.online.phase(), host.game.online.name(2)), (Phase::Lobby, ""));
}

#[test]
fn a_player_who_lies_in_any_field_can_spoil_the_match_but_not_the_program() {
    let mut understood = 0;
    for seed in 0..24 {
        let mut rng = Rng::new(seed);
        let network = Network::new(Link { seed, delay: 10, ..BAD });
        let flags = ["--host 7000 --players 3", "--join 7000", "--join 7000", "--spectate 7000"];
        let [mut a, mut b, mut c, mut d]: [Peer; 4] =
            flags.map(|flags| peer(&network, &format!("{flags} --autoplay")));
        // Lies soon end a match, so they start at different points, and either way along the lines.
        network.ticks(&mut [&mut a, &mut b, &mut c, &mut d], seed / 2 * 6);
        network.take_seen();
        let heap = allocation_counter::measure(|| {
            for _ in 0..60 {
                network.ticks(&mut [&mut a, &mut b, &mut c, &mut d], 1);
                for (from, to, bytes) in network.take_seen() {
                    if (to == HOST) == (seed % 2 == 0) {
                        let lie = forge(&bytes, &mut rng);
                        understood += u32::from(Packet::parse(&lie).is_some());
                        network.send(from, to, &lie);
                    }
                }
                network.take_seen();
            }
        });
        assert!(heap.bytes_max < 1 << 20, "{heap:?}");
        for mut peer in [a, b, c, d] {
            assert_eq!(peer.draw(), []);
        }
    }
    assert!(understood > 1000, "{understood}");
}

#[test]
fn a_length_that_a_packet_claims_is_not_allocated() {
    let mut bytes = encode(&Packet {
        token: 0,
        body: Body::Rows(crate::packet::Rows { game: 0, first: 0, rows: Vec::new() }),
    });
    bytes.pop();
    bytes.extend(encode(&(1_u64 << 40)));
    let heap = allocation_counter::measure(|| assert!(Packet::parse(&seal(&bytes)).is_none()));
    assert!(heap.bytes_max < 1000, "{heap:?}");
}

/// Two sessions of GGRS that have greeted each other, and the magic of the second.
fn greeted() -> (Rollback, u16) {
    let mut sides = [0, 1].map(|seat| Rollback::new(2, 0, seat, MAX_DELAY * seat).unwrap());
    let mut magic = 0;
    while !sides.iter().all(Rollback::is_running) {
        for seat in 0..2 {
            sides[seat].idle();
            for (to, messages) in sides[seat].outgoing() {
                magic = messages[0].magic;
                sides[usize::from(to)].receive(seat as u8, &messages);
            }
        }
    }
    let [first, _] = sides;
    (first, magic)
}

fn input(start_frame: i32, runs: &[u8]) -> Input {
    let statuses = vec![(false, 0); 2];
    Input { statuses, disconnect_requested: false, start_frame, ack_frame: 0, runs: runs.into() }
}

/// The runs of one input of zero: its length of 8 as one plain byte, then nine zeros.
const ONE_INPUT: [u8; 3] = [1 << 1, 8, 9 << 2 | 1];

#[test]
fn what_would_crash_ggrs_never_reaches_it() {
    let passes = |input| Message { magic: 1, body: wire::Body::Input(input) }.to_ggrs(0).is_some();
    assert!(passes(input(0, &ONE_INPUT)));
    for (why, input) in [
        ("a run of terabytes", input(0, &[0xfd, 0xff, 0xff, 0xff, 0xff, 0x7f])),
        ("many long runs", input(0, &[0xfd, 0x7f].repeat(100))),
        ("a number that is cut", input(0, &[0x80])),
        ("a number that overflows", input(0, &[0xff; 12])),
        ("bytes that are not there", input(0, &[100 << 1])),
        ("a far frame", Input { ack_frame: 500, ..input(500, &ONE_INPUT) }),
        ("the last frame", Input { ack_frame: i32::MAX, ..input(i32::MAX, &ONE_INPUT) }),
        ("no acknowledgement", Input { ack_frame: -100, ..input(0, &ONE_INPUT) }),
        ("a request to disconnect", Input { disconnect_requested: true, ..input(0, &ONE_INPUT) }),
        ("a player who is gone", Input { statuses: vec![(true, -1); 2], ..input(0, &ONE_INPUT) }),
    ] {
        assert!(!passes(input), "{why}");
    }
}

#[test]
fn ggrs_survives_all_that_passes_the_check() {
    let mut furthest = 0;
    for seed in 0..60 {
        let (mut rng, (mut session, magic)) = (Rng::new(seed), greeted());
        let (mut present, mut sent) = (0, 0);
        for _ in 0..400 {
            // Mostly as an honest peer would, so that the session gets far.
            let count = rng.range(0..if seed % 2 == 0 { 4 } else { 40 });
            let runs = (0..count).flat_map(|_| [3 << 1, 8, 0, rng.range(0..2), 7 << 2 | 1]);
            let mut lie = input(0, &runs.collect::<Vec<_>>());
            lie.start_frame =
                if rng.chance(0.05) { awkward(&mut rng) } else { sent + rng.range(-2..3) };
            lie.ack_frame =
                if rng.chance(0.05) { awkward(&mut rng) } else { sent - rng.range(0..30) };
            let mut message = Message { magic, body: wire::Body::Input(lie) };
            if rng.chance(0.3) {
                message = decode(&mutate(&encode(&message), &mut rng)).unwrap_or(message);
            }
            session.receive(1, &[message]);

            let steps = session.advance(rng.range(0..2));
            present = present - steps.roll_back + steps.rows.len();
            assert!(
                steps.roll_back <= WINDOW && (0..=WINDOW).contains(&(present - steps.confirmed))
            );
            for message in session.outgoing().into_iter().flat_map(|(_, messages)| messages) {
                if let wire::Body::InputAck(frame) = message.body {
                    sent = frame + 1;
                }
            }
        }
        furthest = furthest.max(present);
    }
    assert!(furthest > 300, "{furthest}");
}

/// Reports at random, as a damaged replay might.
struct Raving(Rng);

impl Service for Raving {
    fn answer(&mut self, _: &[u8]) -> Vec<u8> {
        let rng = &mut self.0;
        let mut report = || {
            let byte = rng.bits() as u8;
            match rng.range(0..40) {
                0 => Report::Begin { players: byte, seed: 0 },
                1 => Report::Status(Status {
                    names: vec![String::new(); usize::from(byte % 12)],
                    seats: byte,
                    seat: Some(byte),
                    absent: byte,
                    waiting_for: Some(byte),
                    ..Status::default()
                }),
                2 => Report::Delay(byte),
                3..6 => Report::RollBack(byte),
                6..9 => Report::Confirm(byte),
                _ => Report::Advance(Row { inputs: [u64::from(byte % 8); 4], absent: byte }),
            }
        };
        let answer = encode_answer((0..5).map(|_| report()).collect());
        if rng.chance(0.2) { mutate(&answer, rng) } else { answer }
    }
}

#[test]
fn reports_that_make_no_sense_break_nothing() {
    for seed in 0..5 {
        let mut game =
            start(config().service(SERVICE, move |_| Raving(Rng::new(seed))), "--host 1");
        for _ in 0..100 {
            assert_eq!(game.ticks(3).draw(), []);
            assert!(game.game.online.seat().is_none_or(|seat| seat < 4));
        }
        assert!(game.game.online.matches() > 0);
    }
}
