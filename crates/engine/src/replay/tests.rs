use super::*;
use crate::base::rng::Rng;
use crate::input::{Event, Key};

type Steps = Vec<(Vec<Event>, Option<u64>)>;

fn any_event(rng: &mut Rng) -> Event {
    let (player, key, on) = (rng.range(0..4), *rng.pick(Key::ALL).unwrap(), rng.chance(0.5));
    let point = rng.direction() * rng.range(0.0..1e4);
    let text = || "a\r\nü😀\0".to_string();
    match rng.range(0..16) {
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
        _ => Event::File {
            name: text(),
            text: if on { Ok(text()) } else { Err(text()) },
            reload: player < 2,
        },
    }
}

fn any_run(seed: u64, length: usize) -> (Header, Steps, Vec<u8>) {
    let mut rng = Rng::new(seed);
    let flags = vec![("level".into(), "a b.txt".into()), ("play".into(), String::new())];
    let header =
        Header { game: "Gäme".into(), version: "1.0".into(), seed, flags, saves: "x\n".into() };
    let (mut journal, busy) = (Journal::new(&header), rng.range(0.0..0.8_f32).powi(4));
    let step = |_| {
        let count = if rng.chance(busy) { rng.range(1..5) } else { 0 };
        let events: Vec<_> = (0..count).map(|_| any_event(&mut rng)).collect();
        let check = rng.chance(busy / 3.0).then(|| rng.bits());
        journal.step(&events);
        check.inspect(|&check| journal.check(check));
        (events, check)
    };
    let steps = (0..length).map(step).collect();
    (header, steps, journal.to_bytes())
}

fn play(replay: &mut Replay) -> Steps {
    let steps = replay.steps;
    let step = |_| {
        let mut events = Vec::new();
        let check = replay.next(&mut events);
        (events, check)
    };
    (0..steps).map(step).collect()
}

#[test]
fn any_run_comes_back_whole() {
    for seed in 0..200 {
        let (header, steps, bytes) = any_run(seed, 700);
        let mut replay = Replay::parse(&bytes).unwrap();
        assert_eq!((&replay.header, replay.cut), (&header, false));
        assert_eq!(play(&mut replay), steps, "seed {seed}");
    }
}

#[test]
fn a_cut_file_gives_its_whole_parts() {
    let (_, steps, bytes) = any_run(0, 200);
    let mut longest = 0;
    for length in 0..bytes.len() {
        if let Ok(mut replay) = Replay::parse(&bytes[..length]) {
            assert!(replay.cut && replay.steps >= longest);
            longest = replay.steps;
            assert_eq!(play(&mut replay), steps[..longest as usize]);
        } else {
            assert_eq!(longest, 0, "refused at {length} bytes");
        }
    }
    assert!(longest > 150);
}

#[test]
fn any_changed_byte_is_refused() {
    let (_, _, bytes) = any_run(0, 100);
    for at in 0..bytes.len() {
        let mut bytes = bytes.clone();
        bytes[at] ^= 0x10;
        let error = Replay::parse(&bytes).err().expect("an error").to_string();
        let expected = ["not a replay", "newer format", "damaged"]
            [usize::from(at >= 8) + usize::from(at >= 10)];
        assert!(error.contains(expected), "byte {at}: {error}");
    }
}

/// Random payloads behind valid seals, which is as far as an attacker or a bug could get.
#[test]
fn sealed_nonsense_never_panics() {
    let (mut rng, mut accepted) = (Rng::new(9), 0);
    for _ in 0..20_000 {
        let mut payload = Vec::new();
        for _ in 0..rng.range(0..4) {
            codec::put_event(&mut payload, &any_event(&mut rng));
        }
        payload.extend([codec::STEPS, 3]);
        for _ in 0..rng.range(0..3) {
            let at = rng.range(0..payload.len());
            payload[at] = if rng.chance(0.5) { rng.range(0..20) } else { rng.bits() as u8 };
        }
        let mut bytes = Journal::new(&Header::default()).sealed().to_vec();
        writer::put_part(&mut bytes, &payload);
        if let Ok(mut replay) = Replay::parse(&bytes) {
            let mut input = crate::input::Input::default();
            play(&mut replay).iter().for_each(|(events, _)| input.advance(events));
            accepted += 1;
        }
    }
    assert!((5_000..19_000).contains(&accepted), "{accepted}");
}

#[test]
fn a_journal_stops_short_of_the_limit_and_still_plays() {
    let file = Event::File { name: "a".into(), text: Ok("x".repeat(REPLAY_BYTES)), reload: true };
    let mut journal = Journal::new(&Header::default());
    [&[][..], &[file], &[]].into_iter().for_each(|events| journal.step(events));
    assert!(journal.is_full());
    assert_eq!(Replay::parse(&journal.to_bytes()).unwrap().steps, 1);
}

#[test]
fn there_is_a_limit_to_different_files_but_not_to_reloads() {
    for (names, plays) in [(1 << 16, true), (u32::MAX, false)] {
        let mut journal = Journal::new(&Header::default());
        for name in (0..70_000).map(|step| (step % names).to_string()) {
            journal.step(&[Event::File { name, text: Ok(String::new()), reload: true }]);
        }
        assert_eq!(Replay::parse(&journal.to_bytes()).is_ok(), plays);
    }
}
