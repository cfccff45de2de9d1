use super::*;
use crate::base::rng::Rng;
use crate::input::{Event, FileContent, Key, Screen, TouchPhase};

type Steps = Vec<(Vec<Event>, Option<u64>)>;

fn any_event(rng: &mut Rng) -> Event {
    let (player, key, on) = (rng.range(0..4), *rng.pick(Key::ALL).unwrap(), rng.chance(0.5));
    let point = rng.direction() * rng.range(0.0..1e4);
    let text = || "a\r\nü😀\0".to_string();
    match rng.range(0..27) {
        0 => Event::Key { player, key, down: on },
        1 => Event::analog(player, rng.range(0..6), rng.range(-1.0..1.0)),
        2 => Event::Pad { player, connected: on },
        3 => Event::Text('\u{10ffff}'),
        4 => Event::Label(key, 'é'),
        5 => Event::Pointer(point),
        6 => Event::Motion(point),
        7 => Event::Wheel(point),
        8 => Event::View(point.abs() + 1.0),
        9 => Event::Focus(on),
        10 => Event::Fullscreen(on),
        11 => Event::Release,
        12 => Event::Close,
        13 => Event::Job(rng.range(0..u32::MAX)),
        14 => Event::Dropped(text()),
        15 => Event::Saved { key: text(), value: on.then(text) },
        16 => Event::SaveError(on.then(text)),
        17 => Event::File { name: text(), content: FileContent::Unreadable(text()), reload: on },
        18 => Event::File { name: text(), content: FileContent::Delta(vec![255; 200]), reload: on },
        19 => Event::Composing(text()),
        20 => Event::Finger(on),
        21 => Event::FirstRelease,
        22 => {
            let phase = *rng.pick(&TouchPhase::ALL).unwrap();
            Event::Touch { finger: rng.range(0..10), phase, position: point }
        }
        23 => Event::Screen(Screen { point: 1.5, insets: [point.abs(); 2], has_keyboard: on }),
        24 => Event::Answer(vec![40; rng.range(0..200)]),
        25 => Event::PointerLeft,
        _ => file(&text(), 3),
    }
}

fn file(name: &str, length: usize) -> Event {
    let content = FileContent::Whole(vec![0xfe; length].into());
    Event::File { name: name.into(), content, reload: true }
}

fn any_run(seed: u64, length: usize) -> (Steps, Journal) {
    let mut rng = Rng::new(seed);
    let header = Header {
        game: "Gäme".into(),
        version: "1.0".into(),
        engine: "2.0".into(),
        seed,
        tick_rate: Some(30),
        flags: vec![("level".into(), "a b.txt".into()), ("play".into(), String::new())],
        saves: "x\n".into(),
        signed_zeros: false,
        start: Some(SavedState { tick: 0, bytes: [1, 2].into() }),
    };
    let (mut journal, busy) = (Journal::new(header), rng.range(0.0..0.8_f32).powi(4));
    let step = |_| {
        let count = if rng.chance(busy) { rng.range(1..5) } else { 0 };
        let events: Vec<_> = (0..count).map(|_| any_event(&mut rng)).collect();
        let check = rng.chance(busy / 3.0).then(|| rng.bits());
        journal.step(&events);
        check.inspect(|&check| journal.check(check));
        (events, check)
    };
    let steps = (0..length).map(step).collect();
    (steps, journal)
}

fn play(replay: &Replay) -> Steps {
    let mut cursor = Cursor::default();
    let step = |_| {
        let mut events = Vec::new();
        let check = replay.read(&mut cursor, &mut events);
        (events, check)
    };
    (0..replay.steps).map(step).collect()
}

/// A file with an empty header and these chunks.
fn file_of(payloads: &[&[u8]]) -> Vec<u8> {
    let mut bytes = Journal::new(Header::default()).head().to_vec();
    payloads.iter().for_each(|payload| put_chunk(&mut bytes, payload));
    bytes
}

#[test]
fn any_run_comes_back_whole() {
    for seed in 0..200 {
        let (steps, journal) = any_run(seed, 700);
        let replay = Replay::parse(&journal.to_bytes()).unwrap();
        assert_eq!((&replay.header, replay.ending), (journal.header(), Ending::Whole));
        assert_eq!(play(&replay), steps, "seed {seed}");
    }
}

#[test]
fn a_journal_is_read_from_any_step_and_cut_back_to_any() {
    for seed in 0..100 {
        let (steps, mut journal) = any_run(seed, 700);
        let step = Rng::new(seed).range(1..700);
        let mut events = Vec::new();
        let check = journal.read(&mut journal.cursor(step as u64), &mut events);
        assert_eq!((events, check), steps[step]);

        journal.truncate(step as u64);
        let shorter = any_run(seed, step).1;
        assert!(journal.to_bytes() == shorter.to_bytes() && journal.digest() == shorter.digest());
        assert_eq!(
            journal.closed_length() as usize + journal.ending().len(),
            journal.to_bytes().len()
        );
    }
}

#[test]
fn a_cut_file_gives_its_whole_chunks() {
    let (steps, journal) = any_run(0, 200);
    let bytes = journal.to_bytes();
    let mut longest = 0;
    for length in 0..bytes.len() {
        if let Ok(replay) = Replay::parse(&bytes[..length]) {
            assert!(replay.ending == Ending::Cut && replay.steps >= longest);
            longest = replay.steps;
            assert_eq!(play(&replay), steps[..longest as usize]);
        } else {
            assert_eq!(longest, 0, "refused at {length} bytes");
        }
    }
    assert!(longest > 150);
}

#[test]
fn a_changed_byte_or_a_tail_of_zeros_costs_only_what_follows_it() {
    let (steps, journal) = any_run(0, 100);
    let bytes = journal.to_bytes();
    for at in 0..bytes.len() {
        let (mut flipped, mut zeroed) = (bytes.clone(), bytes.clone());
        flipped[at] ^= 0x10;
        zeroed[at..].fill(0);
        zeroed.resize(bytes.len() + 4096, 0);
        let Ok(before) = Replay::parse(&bytes[..at]) else {
            let error = Replay::parse(&flipped).err().expect("an error").to_string();
            let expected = ["not a replay", "newer format", "damaged"]
                [usize::from(at >= 8) + usize::from(at >= 10)];
            assert!(error.contains(expected), "byte {at}: {error}");
            continue;
        };
        for damaged in [flipped, zeroed] {
            let replay = Replay::parse(&damaged).unwrap();
            assert!(replay.steps >= before.steps);
            assert_eq!(play(&replay), steps[..replay.steps as usize]);
            let (warning, last) = (replay.warning().unwrap(), replay.steps - 1);
            assert!(warning.contains("damaged") && warning.ends_with(&format!("tick {last}")));
        }
    }
}

#[test]
fn what_a_later_engine_adds_is_skipped_unless_the_run_depends_on_it() {
    let mut header = Header::default().encode();
    put_bytes(&mut header, b"weather");
    put_bytes(&mut header, b"fine");
    assert_eq!(Header::decode(&header, VERSION), Some(Header::default()));

    // A note, a release with a field too many, and a step; then an event that is not known.
    let bytes = file_of(&[&[200, 2, 9, 9, 15, 1, 9, 1, 1, 1], &[100, 0, 1, 1, 1]]);
    let replay = Replay::parse(&bytes).unwrap();
    assert_eq!(play(&replay), [(vec![Event::Release], None)]);
    assert!(replay.warning().unwrap().contains("newer build"));
}

/// Random payloads behind valid checksums, which is as far as an attacker or a bug could get.
#[test]
fn sealed_nonsense_never_panics() {
    let (mut rng, mut accepted) = (Rng::new(9), 0);
    for _ in 0..20_000 {
        let mut payload = Vec::new();
        for _ in 0..rng.range(0..4) {
            records::put_event(&mut payload, &any_event(&mut rng));
        }
        payload.extend([records::STEPS, 1, 3]);
        for _ in 0..rng.range(0..3) {
            let at = rng.range(0..payload.len());
            payload[at] = if rng.chance(0.5) { rng.range(0..20) } else { rng.bits() as u8 };
        }
        if let Ok(replay) = Replay::parse(&file_of(&[&payload])) {
            let mut input = crate::input::Input::default();
            play(&replay).iter().for_each(|(events, _)| input.advance(events));
            accepted += 1;
        }
    }
    assert!((5_000..19_000).contains(&accepted), "{accepted}");
}

#[test]
fn a_journal_stops_short_of_the_limit_and_still_plays() {
    let mut journal = Journal::new(Header::default());
    [&[][..], &[file("a", REPLAY_BYTES)], &[]].into_iter().for_each(|events| journal.step(events));
    assert!(journal.is_full());
    assert_eq!(Replay::parse(&journal.to_bytes()).unwrap().steps, 1);
}

#[test]
fn there_is_a_limit_to_different_files_but_not_to_reloads() {
    for (names, plays) in [(1 << 16, true), (u32::MAX, false)] {
        let mut journal = Journal::new(Header::default());
        for name in (0..70_000).map(|step| (step % names).to_string()) {
            journal.step(&[file(&name, 0)]);
        }
        assert_eq!(Replay::parse(&journal.to_bytes()).is_ok(), plays);
    }
}

#[test]
fn a_finger_and_the_screen_are_stored_as_the_manual_says() {
    let (two, zero) = (glam::vec2(2.0, 0.0), glam::Vec2::ZERO);
    let mut bytes = Vec::new();
    records::put_event(
        &mut bytes,
        &Event::Touch { finger: 9, phase: TouchPhase::Up, position: two },
    );
    assert_eq!(bytes, [25, 10, 9, 2, 0, 0, 0, 64, 0, 0, 0, 0]);
    bytes.clear();
    let screen = Screen { point: 2.0, insets: [zero, two], has_keyboard: true };
    records::put_event(&mut bytes, &Event::Screen(screen));
    assert_eq!(bytes, [26, 21, 0, 0, 0, 64, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 64, 0, 0, 0, 0, 1]);
}
