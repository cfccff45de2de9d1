//! Addresses as players write them.

use crate::Failure;
use crate::encoding::plain_line;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

/// The longest name in DNS.
const NAME_BYTES: usize = 253;
pub const LOOPBACK: [IpAddr; 2] =
    [IpAddr::V4(Ipv4Addr::LOCALHOST), IpAddr::V6(Ipv6Addr::LOCALHOST)];

#[derive(Clone, Debug, PartialEq)]
pub struct Endpoint {
    pub machine: Machine,
    pub port: Option<u16>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Machine {
    /// Only a port was given, or nothing.
    Unnamed,
    Localhost,
    /// With a port of 0. It is no bare IP address, since one of IPv6 may name an interface.
    Number(SocketAddr),
    Name(String),
}

impl Endpoint {
    /// Reads `7000`, `192.168.1.5`, `192.168.1.5:7000`, `::1`, `[::1]:7000` or `den.local:7000`. A
    /// space may stand for the colon, which the on-screen keyboard lacks.
    pub fn parse(written: &str) -> Result<Self, Failure> {
        let bad = || bad_address(written);
        let text = written.trim();
        if let Ok(mut address) = text.parse::<SocketAddr>() {
            let port = Some(address.port());
            address.set_port(0);
            return Ok(Self { machine: Machine::Number(address), port });
        }

        // Part the machine from the port. A bare IPv6 address has colons of its own, and no port.
        let parse_ip = |text: &str| text.trim_matches(['[', ']']).parse::<IpAddr>().ok();
        let (machine, port) = if parse_ip(text).is_some() {
            (text, None)
        } else if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) {
            ("", Some(text))
        } else {
            match text.rsplit_once([':', ' ']) {
                Some((machine, port)) => (machine.trim_end_matches([':', ' ']), Some(port)),
                None => (text, None),
            }
        };
        let port = port.map(str::parse).transpose().map_err(|_| bad())?;
        let is_name = machine.len() <= NAME_BYTES
            && machine.bytes().any(|byte| byte.is_ascii_alphabetic())
            && machine.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte));
        let machine = match parse_ip(machine) {
            Some(ip) => Machine::Number(SocketAddr::new(ip, 0)),
            None if machine.is_empty() => Machine::Unnamed,
            None if machine.eq_ignore_ascii_case("localhost") => Machine::Localhost,
            None if is_name => Machine::Name(machine.into()),
            None => return Err(bad()),
        };
        Ok(Self { machine, port })
    }

    /// The same, for one who joins, and so needs somewhere to send to.
    pub fn parse_target(written: &str) -> Result<Self, Failure> {
        let endpoint = Self::parse(written)?;
        if written.trim().is_empty() || endpoint.port == Some(0) {
            return Err(bad_address(written));
        }
        Ok(endpoint)
    }

    /// The ports that a host tries in turn. With no address at all, it takes the first that is free.
    pub fn ports(&self, default: u16) -> Vec<u16> {
        match (self.port, &self.machine) {
            (None, Machine::Unnamed) => searched_ports(default).collect(),
            (port, _) => vec![port.unwrap_or(default)],
        }
    }
}

/// Where a search of the local network looks, so that several copies can host on one machine.
pub fn searched_ports(first: u16) -> impl Iterator<Item = u16> {
    first..=first.saturating_add(3)
}

pub fn bad_address(written: &str) -> Failure {
    Failure::BadAddress(plain_line(written, 60))
}

#[test]
fn addresses_are_read_as_people_write_them() {
    let number = |ip: &str| Machine::Number(SocketAddr::new(ip.parse().unwrap(), 0));
    for (text, machine, port) in [
        ("7000", Machine::Unnamed, Some(7000)),
        (":7000", Machine::Unnamed, Some(7000)),
        (" 192.168.1.5\r\n", number("192.168.1.5"), None),
        ("192.168.1.5:7000", number("192.168.1.5"), Some(7000)),
        ("192.168.1.5 7000", number("192.168.1.5"), Some(7000)),
        ("192.168.1.5 : 7000", number("192.168.1.5"), Some(7000)),
        ("::1", number("::1"), None),
        ("[::1]", number("::1"), None),
        ("[::1]:7000", number("::1"), Some(7000)),
        ("LocalHost:1", Machine::Localhost, Some(1)),
        ("den.local", Machine::Name("den.local".into()), None),
    ] {
        assert_eq!(Endpoint::parse_target(text), Ok(Endpoint { machine, port }), "{text}");
    }
    for text in ["", "70000", "1.2.3", "1.2.3.256:1", "den:", "den:0", "den:x", "a/b", "é", "[::g]"]
    {
        assert_eq!(Endpoint::parse_target(text), Err(Failure::BadAddress(text.into())));
    }
}
