//! Matches between two copies of the game, over a simulated network.

use crate::screens::{KEYBOARD, shows};
use crate::versus::versus;
use crate::{Test, start};
use engine::Key::*;
use engine::{Rng, glam::vec2};
use netplay::{Link, Network, Pack};
use tetris::Screen;
use tetris::rules::{MatchInput, Phase, Versus};

pub struct Pair {
    pub network: Network,
    pub host: Test,
    pub guest: Test,
}

impl Pair {
    /// Two that have met over a poor link, at the start of their first round.
    pub fn new(flags: &[&str]) -> Self {
        Self::with(flags, |_| {})
    }

    /// The same, with a guest who is prepared first.
    fn with(flags: &[&str], prepare: impl Fn(&mut Test)) -> Self {
        let link = Link { delay: 60, jitter: 10, loss: 0.1, reordering: 0.05, ..Link::default() };
        let network = Network::new(link);
        let open = |role: [&str; 4]| {
            let arguments = [&role[..], &["--seed", "1"], flags].concat();
            Test::new(network.connect(tetris::config()), &arguments).unwrap()
        };
        let host = open(["--host", "7000", "--name", "Host"]);
        let mut guest = open(["--join", "localhost:7000", "--name", "Guest"]);
        prepare(&mut guest);
        let mut pair = Self { network, host, guest };
        pair.wait_for(|phase| phase == Phase::Playing);
        pair
    }

    pub fn ticks(&mut self, ticks: u64) {
        self.network.ticks(&mut [&mut self.host, &mut self.guest], ticks);
    }

    /// Runs both until each has confirmed such a phase.
    fn wait_for(&mut self, is_due: impl Fn(Phase) -> bool) {
        self.network.until(&mut [&mut self.host, &mut self.guest], 2000, |game| {
            game.online.confirmed().is_some_and(|versus| is_due(versus.phase))
        });
    }

    fn guest_taps(&mut self, key: engine::Key) {
        self.guest.press(key);
        self.ticks(1);
        self.guest.release(key);
        self.ticks(1);
    }

    /// The guest drops pieces until the match is lost.
    pub fn guest_loses(&mut self) {
        for _ in 0..Versus::FIRST_TO {
            self.wait_for(|phase| phase == Phase::Playing);
            while versus(&self.guest).phase == Phase::Playing {
                self.guest_taps(Space);
            }
            self.wait_for(|phase| phase != Phase::Playing);
        }
        self.wait_for(|phase| phase == Phase::Over(0));
        self.ticks(2);
    }
}

#[test]
fn any_input_can_be_played_and_rolled_back() {
    let mut rng = Rng::new(1);
    netplay::assert_rolls_back::<Versus>(2, 1500, |_, _| MatchInput::unpack(rng.bits()));
    assert_eq!(MatchInput::unpack(0), MatchInput::default());
}

#[test]
fn two_bots_trade_attacks_in_step_and_both_runs_replay() {
    let mut pair = Pair::new(&["--autoplay"]);
    pair.ticks(1200);
    for test in [&mut pair.host, &mut pair.guest] {
        let (summary, sides) = (test.summary(), &versus(test).sides);
        assert!(summary.contains(" desyncs=0") && !summary.contains(" rollbacks=0"), "{summary}");
        assert!(sides.iter().all(|side| side.attack > 0 && side.pieces > 15), "{summary}");
        assert_ne!(sides[0].round.field, sides[1].round.field);
        test.assert_replays();
    }
}

#[test]
fn a_players_own_handling_holds_on_both_machines() {
    let mut pair = Pair::with(&[], |guest| {
        guest.context().saves.set("das", 2);
        guest.context().saves.set("arr", 0);
        guest.ticks(1).restart();
    });
    let column = |test: &Test, player: usize| {
        let cells = versus(test).sides[player].round.falling.piece.cells();
        cells.iter().map(|cell| cell.x).min().unwrap()
    };
    let start = column(&pair.host, 0);
    pair.host.press(Left);
    pair.guest.press(Left);
    pair.ticks(4);
    pair.host.release(Left);
    pair.guest.release(Left);
    pair.ticks(30);
    for test in [&pair.host, &pair.guest] {
        assert_eq!([column(test, 0), column(test, 1)], [start - 1, 0]);
    }
}

#[test]
fn a_drop_sounds_once_on_each_machine() {
    let mut pair = Pair::new(&[]);
    pair.ticks(30);
    let _ = (pair.host.sounds(), pair.guest.sounds());
    pair.guest_taps(Space);
    pair.ticks(40);
    // One sound is the drop, and the other the lock.
    assert_eq!([pair.host.sounds().len(), pair.guest.sounds().len()], [2, 2]);
    assert_eq!([&pair.host, &pair.guest].map(|test| versus(test).sides[1].pieces), [1, 1]);
}

#[test]
fn the_menu_does_not_stop_the_match_or_move_a_piece() {
    let mut pair = Pair::new(&[]);
    pair.guest_taps(Space);
    pair.guest_taps(Escape);
    let before = versus(&pair.host).played_ticks;
    pair.ticks(60);
    assert!(pair.guest.game.online.is_menu_open() && versus(&pair.host).played_ticks > before + 40);
    pair.guest_taps(Space);
    pair.ticks(30);
    assert!(!pair.guest.game.online.is_menu_open());
    assert_eq!(versus(&pair.host).sides[1].pieces, 1);
}

#[test]
fn what_is_pressed_while_the_other_is_silent_does_not_act_later() {
    let mut pair = Pair::new(&[]);
    pair.network.ticks(&mut [&mut pair.guest], 120);
    assert_eq!(pair.guest.game.online.waiting_for(), Some(0));
    pair.guest.press(Space);
    pair.network.ticks(&mut [&mut pair.guest], 5);
    pair.guest.release(Space);
    pair.ticks(120);
    assert_eq!(
        (pair.guest.game.online.waiting_for(), versus(&pair.host).sides[1].pieces),
        (None, 0)
    );
}

#[test]
fn a_match_ends_in_results_from_which_both_ask_for_a_rematch_or_one_leaves() {
    let mut pair = Pair::new(&[]);
    pair.guest_loses();
    assert!(pair.host.summary().contains("wins=3 losses=0"));
    assert!(pair.guest.summary().contains("wins=0 losses=3"));
    pair.guest_taps(Enter);
    pair.ticks(60);
    assert!(shows(&pair.guest, "Waiting for Host…") && shows(&pair.host, "Accept the rematch"));
    pair.host.tap(Enter);
    pair.wait_for(|phase| phase == Phase::Playing);
    assert_eq!(
        versus(&pair.host).sides.each_ref().map(|side| (side.wins, side.pieces)),
        [(0, 0); 2]
    );

    pair.guest_loses();
    pair.guest_taps(Escape);
    pair.ticks(120);
    assert!(pair.guest.game.screen == Screen::Versus && shows(&pair.host, "Guest has left"));
    assert!(pair.host.draw().is_empty());
    pair.host.assert_replays();
}

#[test]
fn a_flick_does_not_reach_the_next_piece_through_the_input_delay() {
    let mut pair = Pair::new(&["--input-delay", "6"]);
    pair.guest.phone(390, 844);
    pair.guest.press(Down);
    while versus(&pair.guest).sides[1].round.falling.lock_progress() == 0.0 {
        pair.ticks(1);
    }
    pair.guest.release(Down);
    // The finger comes down well before the lock, and lifts just before it.
    let start = pair.guest.game.targets().middle();
    pair.guest.touch(0, start);
    while versus(&pair.guest).sides[1].round.falling.lock_progress() < 0.82 {
        pair.ticks(1);
    }
    for step in 1..=3 {
        pair.guest.touch(0, start + vec2(0.0, 60.0 * step as f32));
        pair.ticks(1);
    }
    pair.guest.lift(0);
    pair.ticks(30);
    assert_eq!(versus(&pair.host).sides[1].pieces, 1);

    let button = pair.guest.game.targets().pause.center();
    assert!(pair.guest.tap_at(button).game.online.is_menu_open());
}

#[test]
fn a_spectator_sees_the_match_and_its_result() {
    let network = Network::new(Link::default());
    let open = |flags: &[&str]| Test::new(network.connect(tetris::config()), flags).unwrap();
    let mut host = open(&["--host", "7000"]);
    let mut watcher = open(&["--spectate", "localhost:7000"]);
    network.ticks(&mut [&mut host, &mut watcher], 60);
    let mut guest = open(&["--join", "localhost:7000"]);
    network.until(&mut [&mut host, &mut guest, &mut watcher], 600, |game| game.versus().is_some());
    for _ in 0..1000 {
        guest.press(Space);
        network.ticks(&mut [&mut host, &mut guest, &mut watcher], 1);
        guest.release(Space);
        network.ticks(&mut [&mut host, &mut guest, &mut watcher], 1);
        if guest.game.versus().is_some_and(|versus| versus.sides[0].wins == Versus::FIRST_TO) {
            break;
        }
    }
    network.ticks(&mut [&mut host, &mut guest, &mut watcher], 300);
    assert_eq!(versus(&watcher).phase, Phase::Over(0));
    assert!(shows(&watcher, "Waiting for a rematch…") && watcher.draw().is_empty());
}

#[test]
fn the_lobby_is_opened_from_the_menu_and_leads_back_to_it() {
    let mut test = start(&["--mode", "versus"]);
    assert_eq!(KEYBOARD.choose(&mut test, "Play online").ticks(2).game.screen, Screen::Online);
    assert_eq!(test.tap(Escape).ticks(2).game.screen, Screen::Versus);
}

#[test]
fn a_game_that_stays_offline_says_nothing_of_the_network() {
    let mut test = start(&["--mode", "versus", "--play"]);
    assert!(!test.ticks(10).summary().contains("rollbacks") && !test.game.online.is_open());
}
