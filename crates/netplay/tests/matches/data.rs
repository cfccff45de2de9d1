//! Rules that read the game's data.

use crate::game::BAD;
use engine::prelude::*;
use netplay::{Failure, Match, Network, Online, Phase, Rules, Tick};

#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Track {
    start: u32,
    stride: u32,
}

impl State for Track {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&(self.start, self.stride));
    }
}

/// How far each player has come. The first to pass 1,000 wins.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Sprint(Vec<u32>);

impl Rules<Track> for Sprint {
    type Input = bool;
    type Event = ();

    fn start(players: usize, _: &mut Rng) -> Self {
        Self(vec![0; players])
    }

    fn set_up(&mut self, track: &Track, _: &mut Rng) {
        self.0.fill(track.start);
    }

    fn tick(&mut self, tick: Tick<bool, Track>) -> Vec<()> {
        for (place, &runs) in self.0.iter_mut().zip(tick.inputs) {
            if runs {
                *place += tick.data.stride;
            }
        }
        Vec::new()
    }

    fn winner(&self) -> Option<usize> {
        self.0.iter().position(|&place| place > 1000)
    }
}

impl State for Sprint {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&self.0);
    }
}

#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Stadium(Online<Sprint, Track>);

impl Game for Stadium {
    fn load(cx: &mut Context) -> Result<Self> {
        let track = Track { start: 100, stride: cx.option("stride")?.unwrap_or(7) };
        Ok(Self(Online::with_data(cx, track)?))
    }

    fn update(&mut self, cx: &mut Context) {
        self.0.update(cx, cx.input.held(Key::R));
    }

    fn draw(&self, _: &mut Frame) {}

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.0);
    }
}

fn config() -> Config {
    netplay::configure(Config::new("Sprint").option("stride", "N", "").snapshots::<Stadium>())
}

fn peer(network: &Network, flags: &[&str]) -> Harness<Stadium> {
    Harness::new(network.connect(config()), flags).unwrap()
}

fn places(peer: &Harness<Stadium>) -> &[u32] {
    &peer.game.0.confirmed().unwrap().0
}

fn screen(peer: &Harness<Stadium>) -> String {
    peer.game.0.menu.rows().map(|(label, _)| label).collect()
}

#[test]
fn data_reaches_a_match_its_rematch_its_spectator_and_its_replay() {
    let network = Network::new(BAD);
    let [mut host, mut guest, mut spectator] =
        ["--host", "--join", "--spectate"].map(|flag| peer(&network, &[flag, "7000"]));
    let all = &mut [&mut host, &mut guest, &mut spectator];
    all[1].press(Key::R);
    for matches in 1..=2 {
        network
            .until(all, 900, |game| game.0.matches() == matches && game.0.phase() == Phase::Over);
        for peer in all.iter_mut() {
            assert_eq!(places(peer), [100, 100 + 129 * 7]);
            peer.game.0.rematch();
        }
    }
    spectator.assert_replays();
}

#[test]
fn one_with_other_data_is_turned_away_and_both_are_told() {
    let network = Network::new(BAD);
    let mut host = peer(&network, &["--host", "7000"]);
    for flag in ["--join", "--spectate"] {
        let mut other = peer(&network, &[flag, "7000", "--stride", "8"]);
        network.ticks(&mut [&mut host, &mut other], 120);
        assert_eq!(other.game.0.failure(), Some(&Failure::OtherData));
        assert!(screen(&other).contains("has other data"), "{}", screen(&other));
        assert!(screen(&host).contains("another game, version or data"), "{}", screen(&host));
        other.assert_replays();
    }

    // The seat is still free.
    let mut guest = peer(&network, &["--join", "7000"]);
    network.until(&mut [&mut host, &mut guest], 600, |game| game.0.phase() == Phase::Playing);
}

#[test]
#[cfg(feature = "serde")]
fn a_checkpoint_holds_the_data() {
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/sprint.replay");
    let config = || config().checkpoints::<Stadium>();
    let network = Network::new(BAD);
    let flags = ["--host", "7000", "--stride", "1", "--record", path];
    let mut host = Harness::<Stadium>::new(network.connect(config()), &flags).unwrap();
    let mut guest = peer(&network, &["--join", "7000", "--stride", "1"]);
    guest.press(Key::R);
    network.ticks(&mut [&mut host, &mut guest], 720);
    let last = places(&host).to_vec();
    assert!((600..1000).contains(&last[1]), "{last:?}");
    drop(host);

    let resumed = Harness::<Stadium>::new(config(), &["--resume", path]).unwrap();
    assert_eq!(places(&resumed), last);
}

#[test]
fn the_same_data_serves_offline() {
    let track = Track { start: 5, stride: 3 };
    let mut game = Match::<Sprint, Track>::with_data(2, 0, 1.0 / 60.0, track.clone());
    game.tick(&[true, false]);
    assert_eq!(game.state.0, [8, 5]);
    netplay::assert_rolls_back_with_data(2, 60, track, |sprint: &Sprint, seat| sprint.0[seat] < 50);
}
