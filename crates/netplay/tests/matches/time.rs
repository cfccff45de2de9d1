//! Matches with recordings, rewinds and `--resume`.

use crate::game::*;
use engine::prelude::*;
use netplay::{Failure, Network, Phase};
use std::path::Path;

#[test]
fn a_recording_plays_and_seeks_offline_and_resumes_into_a_message() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("match.replay");
    let path = path.to_str().unwrap();
    let network = Network::new(BAD);
    let flags = ["--host", "7000", "--autoplay", "--record", path];
    let mut host = Peer::new(network.connect(config()), &flags).unwrap();
    let mut guest = peer(&network, "--join 7000 --autoplay --seed 5");
    network.ticks(&mut [&mut host, &mut guest], 600);
    let summary = host.summary();
    assert!(number(&host, "rollbacks") > 20);
    drop(host);

    let mut replay = Peer::new(config(), &["--replay", path]).unwrap();
    assert_eq!(replay.ticks(600).summary(), summary);
    assert_eq!(replay.seek(200).ticks(400).summary(), summary);

    let mut resumed = Peer::new(config(), &["--resume", path]).unwrap();
    assert_eq!(resumed.summary(), summary);
    assert_eq!(resumed.ticks(1).game.online.failure(), Some(&Failure::Rewound));
}

#[test]
#[cfg(feature = "serde")]
fn a_checkpoint_holds_a_match_with_its_guesses() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("checkpointed-match.replay");
    let path = path.to_str().unwrap();
    let config = || config().checkpoints::<Runners>();
    let network = Network::new(BAD);
    let flags = ["--host", "7000", "--autoplay", "--record", path];
    let mut host = Peer::new(network.connect(config()), &flags).unwrap();
    let mut guest = peer(&network, "--join 7000 --autoplay --seed 5");
    network.ticks(&mut [&mut host, &mut guest], 720);
    let summary = host.summary();
    drop(host);

    UPDATES.set(0);
    let resumed = Peer::new(config(), &["--resume", path]).unwrap();
    assert_eq!((resumed.summary(), UPDATES.get()), (summary, 120));
}

#[test]
fn a_match_recorded_in_the_first_format_still_plays() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/match-1.replay");
    let mut replay = Peer::new(config(), &["--replay", path]).unwrap();
    replay.ticks(600);
    assert!(replay.has_quit() && number(&replay, "rollbacks") > 20);
    assert!(number(&replay, "match_ticks") > 400);
}

#[test]
fn looking_back_along_the_timeline_leaves_the_match_whole() {
    let (network, mut host, mut guest) = pair(BAD);
    network.ticks(&mut [&mut host, &mut guest], 300);
    let now = host.context().ticks();
    host.seek(now - 200);
    network.ticks(&mut [&mut host, &mut guest], 800);
    assert!(ticks_of(&host.game) > 850, "{}", host.summary());
    assert_agree(&[&host, &guest], 60);
    host.assert_replays();
}

#[test]
fn playing_on_from_an_earlier_tick_ends_the_match_for_both() {
    let (network, mut host, mut guest) = pair(BAD);
    network.ticks(&mut [&mut host, &mut guest], 300);
    host.rewind(100);
    network.until(&mut [&mut host, &mut guest], 60, |game| game.online.phase() == Phase::Failed);
    assert_eq!(host.game.online.failure(), Some(&Failure::Rewound));
    assert_eq!(guest.game.online.failure(), Some(&Failure::Left("Ann".into())));

    // The port is free again.
    host.ticks(70).tap(Key::Enter).assert_replays();
    assert_eq!(peer(&network, "--host 7000").game.online.phase(), Phase::Lobby);
}
