//! Players who leave, fall silent or go out of step.

use crate::game::*;
use crate::lobby::{choose, screen};
use engine::prelude::*;
use netplay::{Failure, Link, Network, Phase};

fn failure(peer: &Peer) -> Option<Failure> {
    peer.game.online.failure().cloned()
}

#[test]
fn after_three_seconds_of_silence_the_match_goes_on() {
    for silent in 0..2 {
        let (network, mut host, mut guest) = pair(BAD);
        let both = &mut [&mut host, &mut guest];
        network.ticks(&mut both[1 - silent..][..1], 180);
        assert_eq!(both[1 - silent].game.online.waiting_for(), Some(silent));
        let stopped_at = ticks_of(&both[0].game);

        network.ticks(both, 600);
        assert!(both.iter().all(|it| it.game.online.waiting_for().is_none()));
        assert!(ticks_of(&both[0].game) > stopped_at + 560);
        assert_agree(&[&host, &guest], 40);
    }
}

#[test]
fn a_tap_in_a_stall_counts_only_if_it_is_recent_and_a_held_key_always_does() {
    // For how long the key has been up when the stall ends, and the jumps that follow.
    for (released_for, jumps) in [(Some(60), 0), (Some(7), 0), (Some(1), 1), (None, 1)] {
        let (network, mut host, mut guest) = pair_with(Link::default(), "", "");
        network.ticks(&mut [&mut host], 60);
        host.press(Key::Space);
        network.ticks(&mut [&mut host], 30);
        if let Some(ticks) = released_for {
            host.release(Key::Space);
            network.ticks(&mut [&mut host], ticks);
        }
        network.ticks(&mut [&mut host, &mut guest], 120);
        assert_eq!(guest.game.online.confirmed().unwrap().jumps, [jumps, 0], "{released_for:?}");
    }
}

#[test]
fn a_player_whose_menu_is_open_is_at_rest_while_the_match_goes_on() {
    let (network, mut host, mut guest) = pair_with(Link::default(), "", "");
    host.game.online.open_menu();
    host.press(Key::R);
    network.ticks(&mut [&mut host, &mut guest], 60);
    assert!(ticks_of(&guest.game) > 60 && guest.game.online.phase() == Phase::Playing);

    // The key is still held when the menu closes.
    host.tap(Key::Escape);
    network.until(&mut [&mut host, &mut guest], 60, |game| game.online.phase() == Phase::Over);
}

#[test]
fn a_cable_that_is_pulled_for_ten_seconds_loses_nothing() {
    let (network, mut host, mut guest) = pair(BAD);
    network.set_link(Link { loss: 1.0, ..BAD });
    network.ticks(&mut [&mut host, &mut guest], 600);
    assert_eq!([&host, &guest].map(|it| it.game.online.waiting_for()), [Some(1), Some(0)]);
    network.set_link(BAD);
    network.until(&mut [&mut host, &mut guest], 700, |game| ticks_of(game) > 600);
    assert_agree(&[&host, &guest], 40);
}

#[test]
fn a_hidden_tab_is_waited_for_without_a_flicker() {
    let (network, mut host, mut guest) = pair(BAD);
    // A browser wakes a hidden page once a second, and the engine then runs six ticks.
    for second in 0..30 {
        guest.ticks(6);
        for tick in 0..60 {
            network.ticks(&mut [&mut host], 1);
            assert!(host.game.online.waiting_for() == Some(1) || second == 0, "{second} {tick}");
        }
    }
    network.until(&mut [&mut host, &mut guest], 200, |game| game.online.waiting_for().is_none());
    assert_eq!(host.game.online.phase(), Phase::Playing);
}

#[test]
fn one_who_is_killed_is_given_up_and_the_menu_works_meanwhile() {
    for killed in 0..2 {
        let (network, mut host, mut guest) = pair(BAD);
        let survivor = if killed == 0 { &mut guest } else { &mut host };
        network.ticks(&mut [survivor], 180);
        survivor.tap(Key::Escape);
        let name = ["Ann", "Bo"][killed];
        assert!(
            screen(survivor).contains(&format!("Waiting for {name}… 1")),
            "{}",
            screen(survivor)
        );
        network.until(&mut [survivor], 1200, |game| game.online.phase() == Phase::Failed);
        survivor.ticks(1);
        assert!(screen(survivor).contains(&format!("The connection to {name} was lost.")));

        // The keys of the match choose nothing at first.
        survivor.tap(Key::Space).tap(Key::PadB);
        assert_eq!(survivor.game.online.phase(), Phase::Failed);
        survivor.ticks(60).tap(Key::Enter);
        assert!(screen(survivor).contains("Host a match"));
    }
}

#[test]
fn the_menu_opens_by_key_pad_and_finger_and_leaving_is_told_at_once() {
    let ways: [fn(&mut Peer) -> &mut Peer; 3] = [
        |peer| peer.tap(Key::Escape),
        |peer| peer.tap(Key::PadStart),
        |peer| peer.tap_at(vec2(517.0, 530.0)),
    ];
    for (leaver, open_menu) in ways.into_iter().enumerate() {
        let (network, mut host, mut guest) = pair(BAD);
        network.ticks(&mut [&mut host, &mut guest], 200);
        let both = &mut [&mut host, &mut guest];
        let (leaver, other) = (leaver % 2, 1 - leaver % 2);
        open_menu(both[leaver]);
        network.ticks(both, 30);
        choose(both[leaver], "Leave the match");
        network.ticks(both, 40);
        assert_eq!(both[leaver].game.online.phase(), Phase::Closed);
        assert_eq!(failure(both[other]), Some(Failure::Left(["Ann", "Bo"][leaver].into())));
        assert_eq!(value(&host, "agreed_checksum"), value(&guest, "agreed_checksum"));
    }
}

#[test]
fn a_game_that_quits_says_goodbye() {
    let (network, mut host, guest) = pair(Link { loss: 0.0, ..BAD });
    drop(guest);
    network.ticks(&mut [&mut host], 30);
    assert!(screen(&host).contains("Bo has left."));
    assert_eq!(value(&host, "online"), "left");
    assert_eq!(Failure::Left(String::new()).to_string(), "The other player has left.");
}

#[test]
fn a_winner_who_quits_at_once_still_lets_the_loser_see_the_end() {
    for seed in 0..5 {
        let (network, mut host, mut guest) = pair(Link { seed, loss: 0.3, ..BAD });
        guest.press(Key::R);
        while host.game.online.phase() != Phase::Over {
            network.ticks(&mut [&mut host, &mut guest], 1);
        }
        network.set_link(Link::default());
        drop(host);
        network.ticks(&mut [&mut guest], 150);
        assert_eq!(guest.game.online.phase(), Phase::Over);
        assert!(screen(&guest).contains("Ann has left.") && !guest.game.online.can_rematch());
    }
}

#[test]
fn the_others_roll_back_and_play_on_when_one_of_four_leaves_and_one_is_lost() {
    for seed in 0..4 {
        let network = Network::new(Link { seed, loss: 0.25, ..BAD });
        let mut host = peer(&network, "--host 7000 --players 4 --autoplay");
        let [mut b, mut c, mut d] =
            [1, 2, 3].map(|seed| peer(&network, &format!("--join 7000 --autoplay --seed {seed}")));
        let mut spectator = peer(&network, "--spectate 7000");
        let all = &mut [&mut host, &mut b, &mut spectator, &mut c, &mut d];
        network.until(all, 1500, |game| ticks_of(game) > 100);
        let [quitter, lost] = [4, 3].map(|index| all[index].game.online.seat().unwrap());

        all[4].tap(Key::Escape).ticks(2);
        choose(all[4], "Leave the match");
        network.until(&mut all[..4], 2500, |game| ticks_of(game) > 300);
        network.ticks(&mut all[..3], 200);
        assert!(all[..3].iter().all(|it| it.game.online.waiting_for() == Some(lost)));
        network.until(&mut all[..3], 2000, |game| ticks_of(game) > 600);

        let absences = &all[1].game.online.confirmed().unwrap().absences;
        assert!(absences[quitter] > absences[lost] && absences[lost] > 0 && absences[0] == 0);
        network.ticks(all, 100);
        assert_eq!(failure(&c), Some(Failure::Dropped));
        assert_agree(&[&host, &b, &spectator], 60);
        assert!(number(&b, "agreed_tick") >= 540);
        b.assert_replays();
    }
}

#[test]
fn a_spectator_who_falls_silent_holds_up_nobody_and_catches_up() {
    let (network, mut host, mut guest) = pair(BAD);
    let mut spectator = peer(&network, "--spectate 7000");
    network.ticks(&mut [&mut host, &mut guest, &mut spectator], 200);
    network.ticks(&mut [&mut host, &mut guest], 600);
    network.ticks(&mut [&mut host, &mut guest, &mut spectator], 300);
    assert!(number(&host, "stalls") < 15 && ticks_of(&spectator.game) > 1050);
    drop(guest);
    network.ticks(&mut [&mut host, &mut spectator], 120);
    assert_eq!(failure(&spectator), Some(Failure::Left("Bo".into())));
}

#[test]
fn a_desync_names_its_tick_and_leaves_both_replays() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("desync");
    _ = std::fs::remove_dir_all(&folder);
    let network = Network::new(BAD);
    let start = |flags: &[&str]| {
        let flags = [flags, &["--autoplay", "--data-dir", folder.to_str().unwrap()]].concat();
        Peer::new(network.connect(config()), &flags).unwrap()
    };
    let mut host = start(&["--host", "7000"]);
    let mut guest = start(&["--join", "7000", "--leak", "101"]);
    network.until(&mut [&mut host, &mut guest], 600, |game| game.online.phase() == Phase::Failed);

    let mut paths = Vec::new();
    for peer in [&mut host, &mut guest] {
        let Some(Failure::Desync { tick: 101, replay: Some(path) }) = failure(peer) else {
            panic!("{:?}", failure(peer))
        };
        assert!(screen(peer.ticks(1)).contains("at tick 101") && number(peer, "desyncs") == 1);
        let mut replay = Peer::new(config(), &["--replay", &path]).unwrap();
        assert_eq!(failure(replay.ticks(10_000)), failure(peer));
        assert_eq!(replay.game.confirmed, peer.game.confirmed);
        paths.push(path);
    }
    assert_ne!(paths[0], paths[1]);
}

#[test]
fn games_that_start_differently_play_no_tick() {
    let network = Network::new(BAD);
    let mut host = peer(&network, "--host 7000");
    let mut guest = peer(&network, "--join 7000 --leak 0");
    network.until(&mut [&mut host, &mut guest], 600, |game| game.online.phase() == Phase::Failed);
    for peer in [host, guest] {
        assert_eq!(failure(&peer), Some(Failure::Desync { tick: 0, replay: None }));
        assert_eq!(number(&peer, "match_ticks"), 0);
    }
}

#[test]
fn a_spectator_who_goes_out_of_step_ends_only_their_own_view() {
    let (network, mut host, mut guest) = pair(BAD);
    let mut spectator = peer(&network, "--spectate 7000 --leak 50");
    network.ticks(&mut [&mut host, &mut guest, &mut spectator], 400);
    assert_eq!(failure(&spectator), Some(Failure::Desync { tick: 50, replay: None }));
    assert_eq!([host, guest].map(|it| it.game.online.phase()), [Phase::Playing; 2]);
}

#[test]
fn a_match_starts_whichever_of_its_first_packets_are_lost() {
    for seed in 0..60 {
        let network = Network::new(Link { seed, loss: 0.3, ..BAD });
        let mut host = peer(&network, "--host 7000 --players 3 --autoplay");
        let [mut b, mut c] = [(); 2].map(|()| peer(&network, "--join 7000 --autoplay"));
        network.until(&mut [&mut host, &mut b, &mut c], 1500, |game| ticks_of(game) > 40);
        assert_eq!(number(&host, "desyncs"), 0);
    }
}
