//! Tetris against itself, as two processes on loopback.

use crate::program::{Home, Program};
use std::time::{Duration, Instant};

/// Starts a host that plays until it is stopped or left, and gives its address.
fn host(home: &Home, flags: &str) -> (Program, String) {
    let line = format!("@tetris --headless --autoplay --host 127.0.0.1:0 {flags}");
    let mut host = Program::start(&mut home.command(&line));
    let address = host.warns("hosting at").replace("hosting at ", "");
    (host, address)
}

#[test]
fn a_headless_match_runs_in_real_time_and_its_recording_plays_offline() {
    let home = Home::new();
    let (_host, address) = host(&home, "--ticks 1000000");
    let start = Instant::now();
    let guest = home.run(&format!(
        "@tetris --headless --autoplay --join {address} --ticks 240 --record guest.replay"
    ));
    assert!(start.elapsed() > Duration::from_millis(3900));
    // How far a loaded machine gets in that time is for `tests/online` to judge.
    assert_eq!(guest.value("desyncs"), "0");
    assert!(guest.out.contains(" rollbacks=") && guest.out.contains(" stalls="));
    assert_eq!(home.run("@tetris --headless --replay guest.replay").out, guest.out);
}

#[test]
fn a_port_in_use_is_named() {
    let home = Home::new();
    let (_host, address) = host(&home, "--ticks 1000000");
    let second = home.run(&format!("@tetris --headless --ticks 10 --host {address}"));
    assert_eq!(second.value("online"), "port-in-use");
    assert!(second.errors.contains("is in use"), "{second:?}");
}
