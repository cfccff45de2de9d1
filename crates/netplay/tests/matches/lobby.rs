//! Finding each other through the menus, and being told why not.

use crate::game::*;
use engine::prelude::*;
use netplay::{Failure, Link, Network, Phase};

/// The labels of the page's rows.
pub fn screen(peer: &Peer) -> String {
    peer.game.online.menu.rows().map(|(label, _)| label).collect::<Vec<_>>().join(" | ")
}

/// Moves down to a row by the keyboard, and chooses it.
#[track_caller]
pub fn choose(peer: &mut Peer, label: &str) {
    walk(peer, label, Key::Down, Key::Enter);
}

#[track_caller]
fn walk(peer: &mut Peer, label: &str, down: Key, confirm: Key) {
    for _ in 0..10 {
        if peer.game.online.menu.focused() == Some(label) {
            peer.tap(confirm).ticks(1);
            return;
        }
        peer.tap(down);
    }
    panic!("no {label} in {}", screen(peer));
}

fn in_lobby(network: &Network, flags: &str) -> Peer {
    let mut peer = peer(network, flags);
    peer.tap(Key::Enter).ticks(2);
    peer
}

#[test]
fn a_match_is_hosted_found_and_joined_by_keyboard_pad_and_finger() {
    let ways: [fn(&mut Peer, &str); 3] = [
        choose,
        |peer, label| walk(peer, label, Key::PadDown, Key::PadA),
        |peer, label| {
            let row = peer.game.online.menu.rows().find(|row| row.0 == label).expect(label).1;
            peer.ticks(30).tap_at(row.center()).ticks(30);
        },
    ];
    for choose in ways {
        let network = Network::new(Link { delay: 5, ..Link::default() });
        let mut host = in_lobby(&network, "--name Ann");
        let mut guest = in_lobby(&network, "");
        choose(&mut host, "Host a match");
        choose(&mut host, "Copy the address");
        assert_eq!(host.copied(), Some("127.0.0.1:47800"));
        choose(&mut guest, "Join a match");
        network.ticks(&mut [&mut host, &mut guest], 30);
        choose(&mut guest, "Join Ann");
        network.until(&mut [&mut host, &mut guest], 300, |game| ticks_of(game) > 10);
        assert_eq!([0, 1].map(|seat| host.game.online.name(seat)), ["Ann", "Player 2"]);
        guest.assert_replays();
    }
}

#[test]
fn the_list_says_what_each_host_offers_and_forgets_one_that_has_gone() {
    let network = Network::new(Link::default());
    let mut playing = peer(&network, "--host 47800 --name Ann");
    let mut guest = peer(&network, "--join localhost");
    let mut newer = start(network.connect(config().version("2.0")), "--host 47801 --name Cy");
    let other_game = network.connect(netplay::configure(
        Config::new("Other").flag("autoplay", "").option("leak", "", ""),
    ));
    let mut other_game = start(other_game, "--host 47802 --name Di");
    let mut seeker = in_lobby(&network, "");
    choose(&mut seeker, "Join a match");
    network.ticks(&mut [&mut playing, &mut guest, &mut newer, &mut other_game, &mut seeker], 100);
    assert!(screen(&seeker).ends_with("Watch Ann | Cy (another version)"), "{}", screen(&seeker));
    network.ticks(&mut [&mut seeker], 300);
    assert!(screen(&seeker).ends_with("Searching…"));
}

#[test]
fn a_typed_address_a_name_and_a_delay_are_used_and_remembered() {
    let network = Network::new(Link::default());
    let mut host = peer(&network, "--host 7123");
    let mut guest = in_lobby(&network, "");
    guest.tap(Key::Down).tap(Key::Down).type_text("Bo").tap(Key::Down).tap(Key::Down);
    guest.tap(Key::Right).tap(Key::Right).tap(Key::Right).tap(Key::Right).restart();
    guest.tap(Key::Enter).ticks(2);
    choose(&mut guest, "Join a match");
    guest.type_text("127.0.0.1 7123").tap(Key::Enter);
    network.until(&mut [&mut host, &mut guest], 300, |game| ticks_of(game) > 10);
    assert_eq!((host.game.online.name(1), guest.game.online.input_delay()), ("Bo", 3));
    assert_eq!(guest.context().saves.get("netplay.address"), Some("127.0.0.1 7123".to_string()));
}

#[test]
fn each_refusal_names_its_cause_on_screen() {
    let (network, mut host, mut guest) = pair(BAD);
    let other_game =
        netplay::configure(Config::new("Chess").flag("autoplay", "").option("leak", "", ""));
    for (config, flags, words) in [
        (config(), "--join 7000", "The match is full."),
        (config(), "--join 7001", "No answer from 7001."),
        (config(), "--join 1.2.3:x", "\"1.2.3:x\" is not an address."),
        (config(), "--join nowhere.invalid", "No computer is called \"nowhere.invalid\"."),
        (config(), "--host 7000", "Port 7000 is in use."),
        (config(), "--host 99999", "\"99999\" is not an address."),
        (config().version("1.1"), "--join 7000", "another version, 1.0, and you have 1.1."),
        (config().tick_rate(30), "--spectate 7000", "60 ticks a second), and you have 1.0 ("),
        (other_game, "--join 7000", "The host is playing another game, Runners."),
    ] {
        let mut third = start(network.connect(config), flags);
        for _ in 0..700 {
            if third.game.online.phase() == Phase::Failed {
                break;
            }
            network.ticks(&mut [&mut host, &mut guest, &mut third], 1);
        }
        assert!(screen(third.ticks(2)).contains(words), "{flags}: {}", screen(&third));
        third.assert_replays().tap(Key::Escape).tap(Key::Escape);
        assert_eq!(third.game.online.phase(), Phase::Closed);
    }
    assert_agree(&[&host, &guest], 50);
}

#[test]
fn a_seat_that_is_given_up_before_the_start_goes_to_the_next() {
    let network = Network::new(Link::default());
    let mut host = peer(&network, "--host 7000 --players 4 --name Ann");
    let [mut b, mut c, mut d, mut e, mut f] = ["Bo", "Cy", "Di", "Ed", "Flo"]
        .map(|name| peer(&network, &format!("--join 7000 --name {name}")));
    network.ticks(&mut [&mut host, &mut b, &mut c], 30);
    b.tap(Key::Escape);
    network.ticks(&mut [&mut host, &mut c, &mut d], 30);
    // Cy is killed.
    network.ticks(&mut [&mut host, &mut d], 320);
    network.until(&mut [&mut host, &mut d, &mut e, &mut f], 200, |game| ticks_of(game) > 10);
    assert_eq!([0, 1, 2, 3].map(|seat| f.game.online.name(seat)), ["Ann", "Di", "Ed", "Flo"]);
    assert_eq!(d.game.online.seat(), Some(1));
    network.ticks(&mut [&mut host, &mut c], 30);
    assert_eq!(c.game.online.failure(), Some(&Failure::Dropped));
}

#[test]
fn names_stay_text() {
    let network = Network::new(Link::default());
    let start = |flags: &[&str]| Peer::new(network.connect(config()), flags).unwrap();
    let mut host = start(&["--host", "7000", "--name", "{it} [jump] <b>"]);
    let mut guest =
        start(&["--join", "7000", "--name", "\u{1b}[2J\u{202e}é\n語 desyncs=9 and more"]);
    network.until(&mut [&mut host, &mut guest], 300, |game| ticks_of(game) > 10);
    assert_eq!(host.game.online.name(1), "[2Jé語 desyncs=9");
    assert_eq!((host.draw(), number(&host, "desyncs")), (vec![], 0));
    drop(host);
    network.ticks(&mut [&mut guest], 30);
    assert!(screen(&guest).contains("{it} [jump] <b> has left."));
}

#[test]
fn flags_that_make_no_sense_are_refused() {
    for (flags, words) in [
        (["--host", "1", "--join", "1"], "only one of"),
        (["--host", "1", "--players", "5"], "from 2 to 4, not 5"),
        (["--host", "1", "--input-delay", "11"], "from 0 to 10, not 11"),
    ] {
        let error = Peer::new(config(), &flags).err().unwrap();
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn monkeys_break_no_match_and_replay() {
    let (network, mut host, mut guest) = pair(BAD);
    for seed in 0..150 {
        host.monkey(seed, 6);
        guest.monkey(seed + 1000, 6);
        network.ticks(&mut [&mut host, &mut guest], 6);
    }
    host.assert_replays();
    guest.assert_replays().assert_rewinds();
    assert_eq!(number(&host, "desyncs"), 0);
}
