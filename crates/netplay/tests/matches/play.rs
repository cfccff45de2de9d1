//! Matches that go as they should.

use crate::game::*;
use engine::prelude::*;
use netplay::{Link, Match, Network, Phase, Rules, Tick};
use std::{cell::Cell, rc::Rc};

#[test]
fn a_minute_on_a_bad_link_has_no_desync_and_few_stalls() {
    let (network, mut host, mut guest) = pair(BAD);
    network.ticks(&mut [&mut host, &mut guest], 3600);
    // Coins were made and taken in ticks that were rolled back, and the checksums were compared.
    assert_agree(&[&host, &guest], 300);
    for peer in [&mut host, &mut guest] {
        assert!(number(peer, "agreed_tick") >= 3480, "{}", peer.summary());
        assert!(number(peer, "rollbacks") > 200, "{}", peer.summary());
        assert!(number(peer, "stalls") < 36, "{}", peer.summary());
        assert!((110..=170).contains(&peer.game.online.ping().unwrap()));
        assert_eq!(peer.game.online.input_delay(), 2);
        peer.assert_replays();
    }
}

#[test]
fn no_rollback_is_lost_at_the_limit_of_prediction() {
    let link = Link { delay: 200, jitter: 80, loss: 0.3, ..BAD };
    let flags = "--autoplay --input-delay 0";
    let (network, mut host, mut guest) = pair_with(link, flags, flags);
    network.ticks(&mut [&mut host, &mut guest], 1800);
    assert!(number(&host, "stalls") > 300 && number(&host, "agreed_tick") > 400);
    assert_agree(&[&host, &guest], 40);
}

#[test]
fn a_sound_plays_once_however_often_its_tick_is_simulated() {
    let (network, mut host, mut guest) = pair(BAD);
    network.ticks(&mut [&mut host, &mut guest], 1200);
    host.game.is_bot = false;
    guest.game.is_bot = false;
    network.ticks(&mut [&mut host, &mut guest], 60);
    for peer in [&mut host, &mut guest] {
        let jumps: u32 = peer.game.online.confirmed().unwrap().jumps.iter().sum();
        assert!(jumps > 50 && number(peer, "rollbacks") > 50);
        let sounds = peer.sounds();
        let played = sounds.iter().filter(|&&sound| sound == peer.game.jump_sound).count();
        assert_eq!(played, jumps as usize);
        assert_eq!(sounds.len() - played, 1, "the music starts once");
    }
}

#[test]
fn a_wrong_guess_is_seen_and_never_confirmed() {
    let (network, mut host, mut guest) = pair(Link { delay: 90, ..BAD });
    network.ticks(&mut [&mut host, &mut guest], 3000);
    let coins = |events: &[Event]| events.iter().filter(|it| matches!(it, Event::Coin(_))).count();
    let scores: u32 = host.game.online.confirmed().unwrap().scores.iter().sum();
    assert_eq!(coins(&host.game.confirmed), scores as usize);
    assert!(coins(&host.game.heard) > scores as usize + 3);
}

#[test]
fn an_input_takes_effect_after_the_delay_that_was_chosen() {
    let (network, mut host, mut guest) =
        pair_with(Link::default(), "--input-delay 0", "--input-delay 5");
    network.ticks(&mut [&mut host, &mut guest], 300);
    host.press(Key::Space);
    guest.press(Key::Space);
    network.ticks(&mut [&mut host, &mut guest], 1);
    assert_eq!(host.game.heard.last(), Some(&Event::Jump(0, 1)));
    assert_eq!(guest.game.online.inputs_in_flight().collect::<Vec<_>>(), [0, 0, 0, 0, JUMP]);
    network.ticks(&mut [&mut host, &mut guest], 4);
    assert!(!guest.game.heard.contains(&Event::Jump(1, 1)));
    network.ticks(&mut [&mut host, &mut guest], 1);
    assert!(guest.game.heard.contains(&Event::Jump(1, 1)));
}

#[test]
fn the_delay_follows_the_ping() {
    for (one_way, delay) in [(0, 1), (60, 2), (150, 5), (400, 6)] {
        let (_, host, guest) = pair(Link { delay: one_way, ..Link::default() });
        assert_eq!(
            [host, guest].map(|it| it.game.online.input_delay()),
            [delay; 2],
            "{one_way} ms"
        );
    }
}

#[test]
fn a_fast_clock_waits_for_a_slow_one_and_loses_no_press() {
    let (network, mut host, mut guest) = pair_with(Link { delay: 30, ..Link::default() }, "", "");
    // The guest's machine runs 2% slow, and the host taps for one tick in every four.
    for tick in 0..2000 {
        if tick % 4 == 0 {
            host.press(Key::Space);
        } else {
            host.release(Key::Space);
        }
        if tick % 50 == 0 {
            network.ticks(&mut [&mut host], 1);
        } else {
            network.ticks(&mut [&mut host, &mut guest], 1);
        }
        let [ours, theirs] = [&host, &guest].map(|it| it.game.online.state().unwrap().ticks);
        assert!(ours.abs_diff(theirs) <= 3, "{ours} and {theirs}");
    }
    network.ticks(&mut [&mut host, &mut guest], 30);
    assert!((35..=45).contains(&number(&host, "stalls")), "{}", host.summary());
    assert_eq!(guest.game.online.confirmed().unwrap().jumps, [500, 0]);
}

#[test]
fn bindings_settings_and_windows_do_not_reach_the_match() {
    let (network, mut host, mut guest) = pair_with(BAD, "--size 320x200", "--quality high");
    guest.context().bind("jump", &[Key::J]);
    guest.context().saves.set("anything", 1);
    guest.context().settings.reduced_motion = true;
    host.resize(100, 900).focus(false).focus(true).press(Key::J);
    guest.press(Key::J);
    network.ticks(&mut [&mut host, &mut guest], 300);
    assert_eq!(host.game.online.confirmed().unwrap().jumps, [0, 1]);
    assert!(number(&host, "agreed_tick") >= 240);
    assert_agree(&[&host, &guest], 1);
}

#[test]
fn four_play_and_two_watch_of_whom_one_comes_late() {
    let network = Network::new(Link { delay: 30, ..BAD });
    let mut early = peer(&network, "--spectate 7000");
    let mut host = peer(&network, "--host 7000 --players 4 --autoplay");
    let [mut b, mut c, mut d] =
        [1, 2, 3].map(|seed| peer(&network, &format!("--join 7000 --autoplay --seed {seed}")));
    network.ticks(&mut [&mut host, &mut b, &mut c, &mut d, &mut early], 1500);
    let mut late = peer(&network, "--spectate 7000");
    network.ticks(&mut [&mut host, &mut b, &mut c, &mut d, &mut early, &mut late], 400);

    let mut seats = [&host, &b, &c, &d, &early, &late].map(|it| it.game.online.seat());
    seats.sort();
    assert_eq!(seats, [None, None, Some(0), Some(1), Some(2), Some(3)]);
    assert_agree(&[&host, &b, &c, &d, &early, &late], 250);
    for spectator in [&mut early, &mut late] {
        assert!(ticks_of(&spectator.game) + 40 > ticks_of(&host.game), "{}", spectator.summary());
        assert_eq!(number(spectator, "rollbacks"), 0);
        spectator.assert_replays();
    }
    assert!(late.game.heard.len() < early.game.heard.len() / 2, "catching up is silent");
    assert!(number(&b, "stalls") < 40, "{}", b.summary());
}

#[test]
fn a_rematch_starts_when_both_ask_and_has_another_seed() {
    let (network, mut host, mut guest) = pair_with(BAD, "", "");
    let mut spectator = peer(&network, "--spectate 7000");
    let mut ends = Vec::new();
    for game in 1..=3 {
        let all = &mut [&mut host, &mut guest, &mut spectator];
        network.until(all, 600, |it| it.online.matches() == game && ticks_of(it) > 60);
        all[1].press(Key::R);
        network.until(all, 300, |game| game.online.phase() == Phase::Over);
        all[1].release(Key::R);
        network.until(all, 300, |game| game.online.is_menu_open());
        network.ticks(all, 5);
        assert!(all.iter().all(|it| it.game.online.confirmed().unwrap().winner() == Some(0)));
        ends.push(all[0].game.online.confirmed().unwrap().coins[0]);

        all[0].tap(Key::Enter);
        network.ticks(all, 60);
        assert!(all[1].game.online.wants_rematch(0) && all[1].game.online.matches() == game);
        assert!(!all[2].game.online.can_rematch());
        all[1].tap(Key::Enter);
    }
    assert!(ends[0] != ends[1] || ends[1] != ends[2]);
    guest.assert_replays();
}

#[test]
fn runs_that_end_together_or_apart_show_one_checksum() {
    for (seed, guest_ticks) in (0..).zip([600, 601, 603, 610, 640, 900]) {
        let guest_flags = format!("--autoplay --ticks {guest_ticks}");
        let (network, mut host, mut guest) =
            pair_with(Link { seed, ..BAD }, "--autoplay --ticks 600", &guest_flags);
        network.ticks(&mut [&mut host, &mut guest], 900);
        assert!(number(&host, "agreed_tick") >= 360);
        for key in ["agreed_tick", "agreed_checksum"] {
            assert_eq!(value(&host, key), value(&guest, key), "{guest_ticks}");
        }
    }
}

#[test]
fn the_same_rules_run_offline() {
    let mut game = Match::<Race>::new(3, 7, 1.0 / 60.0);
    assert!(game.tick(&[0, JUMP, RIGHT]).contains(&Event::Jump(1, 1)));
    game.tick(&[0, 0, RESIGN]);
    assert_eq!(game.tick(&[JUMP; 3]), []);
    assert_eq!(
        (game.ticks(), game.state.winner(), &*game.state.places),
        (2, Some(0), &[0, 0, 1][..])
    );

    let mut rng = Rng::new(1);
    netplay::assert_rolls_back::<Race>(4, 500, |_, _| rng.range(0..8));
}

/// Counts its ticks from the hundredth on, in a cell that its clones share.
#[derive(Clone, Default)]
struct Leaky(Rc<Cell<u32>>);

impl Rules for Leaky {
    type Input = bool;
    type Event = ();

    fn start(_: usize, _: &mut Rng) -> Self {
        Self::default()
    }

    fn tick(&mut self, tick: Tick<bool>) -> Vec<()> {
        self.0.set(self.0.get() + u32::from(tick.number >= 100));
        Vec::new()
    }
}

impl State for Leaky {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&self.0.get());
    }
}

#[test]
#[should_panic(expected = "tick 100 goes another way")]
fn a_state_that_its_clones_share_is_found() {
    netplay::assert_rolls_back::<Leaky>(2, 200, |_, _| false);
}

#[test]
#[should_panic(expected = "nothing was compared")]
fn a_check_that_never_leaves_the_start_fails() {
    netplay::assert_rolls_back::<Leaky>(2, 99, |_, _| false);
}
