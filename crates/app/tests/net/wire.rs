//! Sockets in memory, which share a clock that the test moves.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::time::Duration;

use kumiki_app::net::Socket;

/// Gives what arrives in place of a packet.
type Meddler = Box<dyn FnMut(&[u8]) -> Vec<Vec<u8>>>;

#[derive(Default)]
pub(crate) struct State {
    pub(crate) now: Duration,
    pub(crate) meddler: Option<Meddler>,
    /// How many packets each port has sent.
    pub(crate) sent: BTreeMap<u16, usize>,
    on_their_way: BTreeMap<u16, VecDeque<(u16, Vec<u8>)>>,
}

#[derive(Clone, Default)]
pub(crate) struct Wire(pub(crate) Rc<RefCell<State>>);

/// It is only a name: nothing is sent there.
pub(crate) fn address(port: u16) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, port).into()
}

impl Wire {
    pub(crate) fn socket(&self, port: u16) -> End {
        End(self.clone(), port)
    }
}

pub(crate) struct End(Wire, u16);

impl Socket for End {
    fn send(&mut self, to: SocketAddr, packet: &[u8]) {
        assert!(packet.len() <= 1200);
        let wire = &mut *self.0.0.borrow_mut();
        *wire.sent.entry(self.1).or_default() += 1;
        let packets = match &mut wire.meddler {
            Some(meddle) => meddle(packet),
            None => vec![packet.to_vec()],
        };
        let queue = wire.on_their_way.entry(to.port()).or_default();
        queue.extend(packets.into_iter().map(|packet| (self.1, packet)));
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        let mut wire = self.0.0.borrow_mut();
        let (from, packet) = wire.on_their_way.get_mut(&self.1)?.pop_front()?;
        let len = packet.len().min(buffer.len());
        buffer[..len].copy_from_slice(&packet[..len]);
        Some((len, address(from)))
    }

    fn now(&self) -> Duration {
        self.0.0.borrow().now
    }

    fn wait(&mut self) {
        self.0.0.borrow_mut().now += Duration::from_millis(1);
    }
}
