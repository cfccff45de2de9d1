//! UDP, over IPv4 and IPv6.

use super::endpoint::{Endpoint, LOOPBACK, Machine, searched_ports};
use super::{Address, MAX_AT_ONCE, Scope, Transport};
use crate::packet::MAX_BYTES;
use crate::reports::{Opening, Purpose};
use crate::system::Instant;
use crate::{Failure, Options};
use socket2::{Domain, Socket, Type};
use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::thread::JoinHandle;
use std::time::Duration;

const EVERY_INTERFACE: [IpAddr; 2] =
    [IpAddr::V4(Ipv4Addr::UNSPECIFIED), IpAddr::V6(Ipv6Addr::UNSPECIFIED)];
/// Everybody on the local network: IPv4's broadcast, and IPv6's group of all nodes.
const NEIGHBOURS: [IpAddr; 2] =
    [IpAddr::V4(Ipv4Addr::BROADCAST), IpAddr::V6(Ipv6Addr::new(0xff02, 0, 0, 0, 0, 0, 0, 1))];

pub struct Udp {
    opened: Instant,
    /// At most one of each family.
    sockets: Vec<(SocketAddr, UdpSocket)>,
    targets: Vec<SocketAddr>,
    /// A name that is being looked up, which can take seconds.
    lookup: Option<JoinHandle<Result<Vec<SocketAddr>, Failure>>>,
    invitation: String,
    failure: Option<Failure>,
}

pub fn open(opening: &Opening, options: &Options) -> Result<Udp, Failure> {
    let mut udp = Udp {
        opened: Instant::now(),
        sockets: Vec::new(),
        targets: Vec::new(),
        lookup: None,
        invitation: String::new(),
        failure: None,
    };
    let is_confined = matches!(options.scope, Scope::Loopback);
    match opening.purpose {
        Purpose::Host => {
            udp.host(&Endpoint::parse(&opening.address)?, options.port, is_confined)?
        }
        Purpose::Join | Purpose::Spectate => {
            let endpoint = Endpoint::parse_target(&opening.address)?;
            let port = endpoint.port.unwrap_or(options.port);
            match confine(endpoint.machine, is_confined)? {
                Machine::Name(name) => {
                    udp.lookup = Some(std::thread::spawn(move || look_up(&name, port)));
                }
                Machine::Number(address) if !address.ip().is_unspecified() => {
                    udp.aim_at(vec![with_port(address, port)])?;
                }
                _ => udp.aim_at(at_port(&LOOPBACK, port))?,
            }
        }
        Purpose::Search => {
            let ips = if is_confined { LOOPBACK.to_vec() } else { [NEIGHBOURS, LOOPBACK].concat() };
            udp.aim_at(
                searched_ports(options.port).flat_map(|port| at_port(&ips, port)).collect(),
            )?;
            for (_, socket) in &udp.sockets {
                _ = socket.set_broadcast(!is_confined);
            }
        }
    }
    Ok(udp)
}

/// Holds a game that must keep to this machine to that. Not even a name is looked up for it.
fn confine(machine: Machine, is_confined: bool) -> Result<Machine, Failure> {
    match machine {
        machine if !is_confined => Ok(machine),
        Machine::Number(address) if address.ip().is_loopback() => Ok(machine),
        Machine::Number(address) if address.ip().is_unspecified() => Ok(Machine::Localhost),
        Machine::Unnamed | Machine::Localhost => Ok(Machine::Localhost),
        _ => Err(Failure::Socket("this run is kept to its own machine".into())),
    }
}

fn with_port(mut address: SocketAddr, port: u16) -> SocketAddr {
    address.set_port(port);
    address
}

fn at_port(ips: &[IpAddr], port: u16) -> Vec<SocketAddr> {
    ips.iter().map(|&ip| SocketAddr::new(ip, port)).collect()
}

fn look_up(name: &str, port: u16) -> Result<Vec<SocketAddr>, Failure> {
    let found: Vec<_> = (name, port).to_socket_addrs().into_iter().flatten().collect();
    if found.is_empty() { Err(Failure::UnknownHost(name.into())) } else { Ok(found) }
}

fn bind(address: SocketAddr) -> io::Result<(SocketAddr, UdpSocket)> {
    let socket = Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
    // Whether one of IPv6 also takes IPv4 differs between systems, unless it is said.
    if address.is_ipv6() {
        socket.set_only_v6(true)?;
    }
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    let socket = UdpSocket::from(socket);
    Ok((socket.local_addr()?, socket))
}

/// This machine's address on the local network. Connecting a UDP socket sends nothing; it only has
/// the system choose the interface.
fn own_ip() -> io::Result<IpAddr> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?;
    socket.set_broadcast(true)?;
    socket.connect((Ipv4Addr::BROADCAST, 9))?;
    Ok(socket.local_addr()?.ip())
}

impl Udp {
    fn host(
        &mut self,
        endpoint: &Endpoint,
        default: u16,
        is_confined: bool,
    ) -> Result<(), Failure> {
        let addresses = match confine(endpoint.machine.clone(), is_confined)? {
            Machine::Number(address) if !address.ip().is_unspecified() => vec![address],
            Machine::Number(_) | Machine::Unnamed => at_port(&EVERY_INTERFACE, 0),
            Machine::Localhost => at_port(&LOOPBACK, 0),
            Machine::Name(name) => look_up(&name, 0)?,
        };
        let mut bound = Ok(());
        for port in endpoint.ports(default) {
            bound = self.bind_all(&addresses, port);
            if !matches!(bound, Err(Failure::PortInUse(_))) {
                break;
            }
        }
        bound?;
        let mut address = self.sockets[0].0;
        if address.ip().is_unspecified() {
            address.set_ip(own_ip().ok().filter(|ip| !ip.is_unspecified()).unwrap_or(LOOPBACK[0]));
        }
        self.invitation = address.to_string();
        Ok(())
    }

    /// Binds one address of each family. A machine may lack either, but not both.
    fn bind_all(&mut self, addresses: &[SocketAddr], port: u16) -> Result<(), Failure> {
        self.sockets.clear();
        let mut refusal = String::new();
        for &address in addresses {
            if self.sockets.iter().any(|(bound, _)| bound.is_ipv4() == address.is_ipv4()) {
                continue;
            }
            // Where the system picks the port, the second socket asks for that of the first.
            let asked = self.sockets.first().map_or(port, |(first, _)| first.port());
            match bind(with_port(address, asked)) {
                Ok(socket) => self.sockets.push(socket),
                Err(why) if why.kind() == ErrorKind::AddrInUse && port != 0 => {
                    return Err(Failure::PortInUse(port));
                }
                Err(why) if why.kind() == ErrorKind::AddrNotAvailable => {
                    refusal = format!("{} is not an address of this machine", address.ip());
                }
                Err(why) => refusal = why.to_string(),
            }
        }
        if self.sockets.is_empty() { Err(Failure::Socket(refusal)) } else { Ok(()) }
    }

    /// Opens the sockets that reach `targets`. For this machine alone, no firewall need ask.
    fn aim_at(&mut self, targets: Vec<SocketAddr>) -> Result<(), Failure> {
        let is_local = targets.iter().all(|target| target.ip().is_loopback());
        let mut own = at_port(if is_local { &LOOPBACK } else { &EVERY_INTERFACE }, 0);
        own.retain(|own| targets.iter().any(|target| target.is_ipv4() == own.is_ipv4()));
        self.targets = targets;
        self.bind_all(&own, 0)
    }
}

impl Transport for Udp {
    fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    fn send(&mut self, Address::Socket(to): Address, bytes: &[u8]) {
        if let Some((_, socket)) = self.sockets.iter().find(|it| it.0.is_ipv4() == to.is_ipv4()) {
            // A packet that cannot be sent is one more that is lost.
            _ = socket.send_to(bytes, to);
        }
    }

    fn receive(&mut self) -> Vec<(Address, Vec<u8>)> {
        if let Some(lookup) = self.lookup.take_if(|lookup| lookup.is_finished()) {
            let targets = lookup.join().expect("looking up a name does not panic");
            self.failure = targets.and_then(|targets| self.aim_at(targets)).err();
        }
        let mut packets = Vec::new();
        let mut buffer = [0; MAX_BYTES + 1];
        for (_, socket) in &self.sockets {
            for _ in 0..MAX_AT_ONCE {
                match socket.recv_from(&mut buffer) {
                    Ok((size, from)) => {
                        packets.push((Address::Socket(from), buffer[..size].into()))
                    }
                    Err(why) if why.kind() == ErrorKind::WouldBlock => break,
                    // Windows reports here a packet that was too long, or one of ours that bounced.
                    Err(_) => {}
                }
            }
        }
        packets
    }

    fn targets(&self) -> Vec<Address> {
        self.targets.iter().copied().map(Address::Socket).collect()
    }

    fn invitation(&self) -> String {
        self.invitation.clone()
    }

    fn failure(&self) -> Option<Failure> {
        self.failure.clone()
    }
}

#[test]
fn a_run_that_is_kept_to_its_machine_reaches_no_other() {
    let confined = |text| confine(Endpoint::parse(text).unwrap().machine, true);
    for text in ["7000", "0.0.0.0:7000", "[::]:7000", "localhost"] {
        assert_eq!(confined(text), Ok(Machine::Localhost));
    }
    for text in ["192.168.1.5", "255.255.255.255", "[fd00::5]:7000", "den.local"] {
        assert!(confined(text).is_err(), "{text}");
    }
}
