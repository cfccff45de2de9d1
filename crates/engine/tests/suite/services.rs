//! What `update` asks of the world outside it.

use engine::{RunInfo, Service, prelude::*};
use std::sync::{Arc, Mutex};

/// What happened to the services of a run.
type Log = Arc<Mutex<Vec<&'static str>>>;

/// Answers with the request, and how many it has had.
struct Counter(u8, Log);

impl Service for Counter {
    fn answer(&mut self, request: &[u8]) -> Vec<u8> {
        self.0 += 1;
        [request, &[self.0]].concat()
    }

    fn poll(&mut self, replay: &dyn Fn() -> Vec<u8>) {
        assert!(replay().starts_with(b"CAROMREP"));
        self.1.lock().unwrap().push("polled");
    }
}

impl Drop for Counter {
    fn drop(&mut self) {
        self.1.lock().unwrap().push("dropped");
    }
}

/// Asks twice in each tick in which Space is held.
#[derive(Clone)]
struct Asker(Vec<Vec<u8>>);

impl Game for Asker {
    fn load(_: &mut Context) -> Result<Self> {
        Ok(Self(Vec::new()))
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.input.held(Key::Space) {
            self.0.extend(cx.ask("counter", &[7]));
            self.0.extend(cx.ask("counter", &[]));
        }
    }

    fn draw(&self, _: &mut Frame) {}

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.0);
    }
}

fn start() -> (Harness<Asker>, Log) {
    let log = Log::default();
    let shared = log.clone();
    let start = move |run: &RunInfo| {
        assert!(run.is_test && run.game == "Asker" && run.folder.is_none());
        shared.lock().unwrap().push("started");
        Counter(0, shared.clone())
    };
    let config = Config::new("Asker").snapshots::<Asker>().service("counter", start);
    (Harness::new(config, &[]).unwrap(), log)
}

#[test]
fn a_service_starts_when_it_is_first_asked_and_never_in_a_replay() {
    let (mut test, log) = start();
    test.ticks(5).press(Key::Space).ticks(2).assert_replays().assert_rewinds();
    assert_eq!(test.game.0, [vec![7, 1], vec![2], vec![7, 3], vec![4]]);
    test.restart();
    assert_eq!(*log.lock().unwrap(), ["started", "polled", "polled", "dropped"]);
}

#[test]
fn it_lasts_through_a_look_back_and_starts_afresh_when_ticks_are_forgotten() {
    let (mut test, _) = start();
    test.press(Key::Space).ticks(100).seek(30).ticks(70).press(Key::Space).ticks(1);
    assert_eq!(test.game.0.last(), Some(&vec![202]));
    test.rewind(1).press(Key::Space).ticks(1).assert_replays();
    assert_eq!(test.game.0[199..], [vec![200], vec![7, 1], vec![2]]);
}

#[test]
#[should_panic(expected = "declares no service named \"clock\"")]
fn one_that_is_not_declared_is_named() {
    start().0.context().ask("clock", &[]);
}
