//! Real UDP, on loopback and at ports that the system picks. These go by the clock, so they wait
//! for outcomes.

use crate::game::*;
use crate::lobby::{choose, screen};
use engine::prelude::*;
use netplay::{Failure, Options, Phase};
use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

fn on_loopback(options: Options, flags: &str) -> Peer {
    start(options.loopback().timeout(Duration::from_secs(600)).configure(config()), flags)
}

fn address_of(host: &mut Peer) -> SocketAddr {
    choose(host.ticks(2), "Copy the address");
    host.copied().unwrap().parse().unwrap()
}

fn play_until(peers: &mut [&mut Peer], mut done: impl FnMut(&[&mut Peer]) -> bool) {
    let start = Instant::now();
    while !done(peers) {
        assert!(start.elapsed() < Duration::from_secs(240), "{}", peers[0].summary());
        peers.iter_mut().for_each(|peer| _ = peer.ticks(1));
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn have_played(peers: &[&mut Peer]) -> bool {
    peers.iter().all(|peer| ticks_of(&peer.game) > 300)
}

#[test]
fn a_match_goes_on_while_a_third_address_sends_noise() {
    let mut host = on_loopback(Options::default(), "--host 127.0.0.1:0 --autoplay");
    let address = address_of(&mut host);
    let mut guest =
        on_loopback(Options::default(), &format!("--join {address} --autoplay --seed 1"));
    let (stranger, mut rng) = (UdpSocket::bind("127.0.0.1:0").unwrap(), Rng::new(1));
    play_until(&mut [&mut host, &mut guest], |peers| {
        let length = *rng.pick(&[0, 1, 7, 40, 1232, 1233, 9000]).unwrap();
        let noise = b"CRM".iter().copied().chain(std::iter::repeat(rng.bits() as u8));
        stranger.send_to(&noise.take(length).collect::<Vec<_>>(), address).unwrap();
        have_played(peers)
    });
    assert_agree(&[&host, &guest], 10);
    host.assert_replays();
}

#[test]
fn a_match_is_played_over_ipv6_or_the_player_is_told_that_there_is_none() {
    let mut host = on_loopback(Options::default(), "--host [::1]:0 --autoplay");
    if UdpSocket::bind("[::1]:0").is_err() {
        eprintln!("this machine has no IPv6, so only the refusal is checked");
        return assert!(matches!(host.game.online.failure(), Some(Failure::Socket(_))));
    }
    let address = address_of(&mut host);
    assert!(address.is_ipv6());
    let mut guest =
        on_loopback(Options::default(), &format!("--join {address} --autoplay --seed 1"));
    play_until(&mut [&mut host, &mut guest], have_played);
    assert_agree(&[&host, &guest], 10);
}

#[test]
fn a_host_on_this_machine_is_found() {
    // A search also asks the next three ports, which must be nobody else's.
    let start_host = |_| {
        let mut host = on_loopback(Options::default(), "--host 0 --name Findable");
        let port = address_of(&mut host).port();
        let ports = port.checked_add(1)?..=port.checked_add(3)?;
        let next: Option<Vec<_>> =
            ports.map(|it| UdpSocket::bind(("127.0.0.1", it)).ok()).collect();
        Some((host, port, next?))
    };
    let (mut host, port, _next) = (0..100).find_map(start_host).unwrap();
    let mut seeker = on_loopback(Options::default().port(port), "");
    choose(seeker.tap(Key::Enter).ticks(2), "Join a match");
    play_until(&mut [&mut host, &mut seeker], |it| screen(it[1]).contains("Join Findable"));
    assert_eq!(screen(&seeker).matches("Findable").count(), 1);
}

#[test]
fn a_port_in_use_is_named_and_only_a_test_that_asks_has_real_sockets() {
    let taken = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap();
    let real = on_loopback(Options::default(), &format!("--host {address}"));
    assert_eq!(real.game.online.failure(), Some(&Failure::PortInUse(address.port())));

    assert_eq!(start(config(), &format!("--host {address}")).game.online.phase(), Phase::Lobby);
    let mut guest = start(config(), &format!("--join {address}"));
    assert!(matches!(guest.ticks(700).game.online.failure(), Some(Failure::NoAnswer(_))));
}
