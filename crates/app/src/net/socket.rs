//! What carries packets, and how to make it worse.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::time::{Duration, Instant};

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// The port of an address that names none.
const USUAL_PORT: u16 = 7447;
/// The most packets that are read at a time, or held back, so that a flood stops no frame.
pub(super) const MOST_PACKETS: usize = 1024;

/// Carries packets, which it may lose, repeat or reorder, and tells the time. Only `wait` may block.
pub trait Socket {
    /// Sends a packet of at most 1,200 bytes.
    fn send(&mut self, to: SocketAddr, packet: &[u8]);

    /// Copies the next packet into `buffer`, as far as it fits. Gives that length, and the sender.
    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)>;

    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    /// Lets about a millisecond pass.
    fn wait(&mut self);
}

pub(super) struct Udp {
    socket: UdpSocket,
    opened: Instant,
}

impl Udp {
    /// Gives the address too, since the system chooses the port if that is 0.
    pub(super) fn bind(address: SocketAddr) -> io::Result<(Self, SocketAddr)> {
        let socket = UdpSocket::bind(address)?;
        socket.set_nonblocking(true)?;
        let (address, opened) = (socket.local_addr()?, Instant::now());
        Ok((Self { socket, opened }, address))
    }

    /// One from which `host` can be reached.
    pub(super) fn toward(host: SocketAddr) -> io::Result<Self> {
        let ours = match host {
            _ if host.ip().is_loopback() => host.ip(),
            SocketAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            SocketAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        Ok(Self::bind((ours, 0).into())?.0)
    }
}

impl Socket for Udp {
    fn send(&mut self, to: SocketAddr, packet: &[u8]) {
        // It is as good as lost, and the link sends it again.
        let _ = self.socket.send_to(packet, to);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        // Windows gives an error here for each earlier packet that nobody took.
        let tries = std::iter::repeat_with(|| self.socket.recv_from(buffer));
        let is_empty = |error: &io::Error| error.kind() == ErrorKind::WouldBlock;
        let tries = tries.take_while(|tried| !tried.as_ref().is_err_and(is_empty));
        tries.take(MOST_PACKETS).find_map(Result::ok)
    }

    fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    fn wait(&mut self) {
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// Reads `NAME:PORT` or `NAME`. Of a name's addresses it prefers IPv4, on which a host listens by default.
pub(super) fn resolve(address: &str) -> io::Result<SocketAddr> {
    let found = match address.to_socket_addrs() {
        Err(_) if !address.contains(':') || address.parse::<Ipv6Addr>().is_ok() => {
            (address, USUAL_PORT).to_socket_addrs()
        }
        found => found,
    };
    let first = found?.min_by_key(SocketAddr::is_ipv6);
    first.ok_or_else(|| ErrorKind::NotFound.into())
}

/// As [`resolve`], but a port alone, or nothing, stands for every IPv4 address of this machine.
pub(super) fn resolve_own(address: &str) -> io::Result<SocketAddr> {
    let port = match address {
        "" => Ok(USUAL_PORT),
        _ => address.parse(),
    };
    match port {
        Ok(port) => Ok((Ipv4Addr::UNSPECIFIED, port).into()),
        Err(_) => resolve(address),
    }
}

/// What to do to each packet that arrives, to feel a bad link on one machine. The default does nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Conditions {
    /// How long each is held back.
    pub delay: Duration,
    /// The most that is added to that, at random.
    pub jitter: Duration,
    /// The share that is lost, from 0 to 1.
    pub loss: f32,
}

struct Held {
    due: Duration,
    from: SocketAddr,
    packet: Vec<u8>,
}

/// A socket under [`Conditions`].
pub(super) struct Poor {
    socket: Box<dyn Socket>,
    conditions: Conditions,
    held: Vec<Held>,
    dice: Pcg32,
}

impl Poor {
    pub(super) fn new(socket: Box<dyn Socket>, conditions: Conditions, seed: u64) -> Self {
        Self {
            socket,
            conditions,
            held: Vec::new(),
            dice: Pcg32::new(seed, 0),
        }
    }

    /// From 0 to below 1.
    fn roll(&mut self) -> f32 {
        f32::from(self.dice.next_u32() as u16) / 65536.0
    }
}

impl Socket for Poor {
    fn send(&mut self, to: SocketAddr, packet: &[u8]) {
        self.socket.send(to, packet);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        let (now, conditions) = (self.now(), self.conditions);
        for _ in self.held.len()..MOST_PACKETS {
            let Some((len, from)) = self.socket.receive(buffer) else {
                break;
            };
            if self.roll() >= conditions.loss {
                let due = now + conditions.delay + conditions.jitter.mul_f32(self.roll());
                let packet = buffer[..len].to_vec();
                self.held.push(Held { due, from, packet });
            }
        }
        let next = self.held.iter().position(|held| held.due <= now)?;
        let Held { from, packet, .. } = self.held.remove(next);
        buffer[..packet.len()].copy_from_slice(&packet);
        Some((packet.len(), from))
    }

    fn now(&self) -> Duration {
        self.socket.now()
    }

    fn wait(&mut self) {
        self.socket.wait();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_may_leave_out_its_port_and_a_hosts_its_name() {
        let read = |address| resolve_own(address).unwrap().to_string();
        assert_eq!(read("127.0.0.1:9"), "127.0.0.1:9");
        assert_eq!(read("127.0.0.1"), "127.0.0.1:7447");
        assert_eq!(read("::1"), "[::1]:7447");
        assert_eq!(read("9"), "0.0.0.0:9");
        assert_eq!(read(""), "0.0.0.0:7447");
        assert!(resolve("127.0.0.1:99999").is_err());
    }
}
