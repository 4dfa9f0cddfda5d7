//! A stream of bytes each way, over packets.
//!
//! Each packet holds all that the other side has not acknowledged, so a lost one costs only the time until
//! the next. A guest calls anyone. The host answers with its id, and takes the first guest to use that.

use std::fmt;
use std::net::SocketAddr;
use std::time::Duration;

use kumiki_replay::GameError;

use super::packet::{self, ANYONE, Id, Key, LONGEST_PACKET, MOST_DATA, Packet};
use super::socket::{self, Conditions, MOST_PACKETS, Poor, Socket, Udp};

/// The time after which a packet is sent again, with nothing new in it.
const RESEND: Duration = Duration::from_millis(15);
/// The same, while a guest calls.
const CALL_AGAIN: Duration = Duration::from_millis(100);
/// The most packets that are sent at a time. Only a save fills more than one.
const BURST: usize = 16;
/// How many times the last packet is sent, since nothing acknowledges it.
const FAREWELLS: usize = 5;
/// Of a longer time between two polls, only this much counts as silence, since nobody was listening.
const LONGEST_GAP: Duration = Duration::from_secs(1);

/// The way to the other player. Packets that were not made with its code are ignored.
///
/// Dropping it tells the other player.
pub struct Link {
    /// It is `None` only while [`under`](Self::under) wraps it.
    socket: Option<Box<dyn Socket>>,
    key: Key,
    code: String,
    /// The host's.
    address: SocketAddr,
    is_host: bool,
    id: Id,
    peer: Option<(Id, SocketAddr)>,
    has_peer_left: bool,

    /// What follows the `acknowledged` bytes of our stream.
    outgoing: Vec<u8>,
    acknowledged: u64,
    /// The last of the `received` bytes of theirs, which have not been taken yet.
    pub(super) incoming: Vec<u8>,
    received: u64,

    /// When it last sent, how long our stream was then, and how much of theirs it had.
    last_sent: Option<(Duration, [u64; 2])>,
    last_polled: Duration,
    /// The time since either stream last moved. A repeated packet is no sign of life.
    silence: Duration,
    /// A length of our stream that is not acknowledged yet, and when it was first sent.
    probe: Option<(u64, Duration)>,
    round_trip: Option<Duration>,
}

impl Link {
    /// Listens on UDP for one guest. `address` is `NAME:PORT`, `NAME`, or a port on every address of this
    /// machine. With no `code`, it [makes one up](Self::code).
    ///
    /// # Errors
    /// If it cannot listen there, or the code is empty.
    pub fn host(address: &str, code: Option<&str>) -> Result<Self, GameError> {
        let bound = socket::resolve_own(address.trim()).and_then(Udp::bind);
        let (socket, address) =
            bound.map_err(|error| format!("cannot listen on {address:?}: {error}"))?;
        let code = code.map_or_else(packet::make_up_code, |code| Ok(code.to_owned()))?;
        Self::host_on(socket, address, &code)
    }

    /// Calls a host over UDP, at `NAME:PORT` or `NAME`.
    ///
    /// # Errors
    /// If that is no address, or the code is empty.
    pub fn join(address: &str, code: &str) -> Result<Self, GameError> {
        let opened = socket::resolve(address.trim()).and_then(|it| Ok((Udp::toward(it)?, it)));
        let (socket, address) =
            opened.map_err(|error| format!("cannot reach {address:?}: {error}"))?;
        Self::join_on(socket, address, code)
    }

    /// As [`host`](Self::host), on a socket of your own that is at `address`.
    ///
    /// # Errors
    /// If the code is empty.
    pub fn host_on(
        socket: impl Socket + 'static,
        address: SocketAddr,
        code: &str,
    ) -> Result<Self, GameError> {
        let mut link = Self::join_on(socket, address, code)?;
        link.is_host = true;
        Ok(link)
    }

    /// As [`join`](Self::join), on a socket of your own.
    ///
    /// # Errors
    /// If the code is empty.
    pub fn join_on(
        socket: impl Socket + 'static,
        address: SocketAddr,
        code: &str,
    ) -> Result<Self, GameError> {
        Ok(Self {
            last_polled: socket.now(),
            silence: Duration::ZERO,
            socket: Some(Box::new(socket)),
            key: Key::of(code)?,
            code: code.to_owned(),
            address,
            is_host: false,
            id: packet::random()?,
            peer: None,
            has_peer_left: false,
            outgoing: Vec::with_capacity(BURST * MOST_DATA),
            acknowledged: 0,
            incoming: Vec::with_capacity(BURST * MOST_DATA),
            received: 0,
            last_sent: None,
            probe: None,
            round_trip: None,
        })
    }

    /// Delays and loses the packets that arrive.
    #[must_use]
    pub fn under(mut self, conditions: Conditions) -> Self {
        if conditions != Conditions::default() {
            let poor = |socket| Poor::new(socket, conditions, self.is_host.into());
            self.socket = (self.socket.take()).map(|socket| Box::new(poor(socket)) as _);
        }
        self
    }

    /// Where the host listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// What a guest must give.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// Whether this end is the host's.
    pub fn is_host(&self) -> bool {
        self.is_host
    }

    pub(super) fn socket(&mut self) -> &mut dyn Socket {
        &mut **self.socket.as_mut().expect("it is put back at once")
    }

    pub(super) fn has_peer(&self) -> bool {
        self.peer.is_some()
    }

    pub(super) fn has_peer_left(&self) -> bool {
        self.has_peer_left
    }

    pub(super) fn is_all_delivered(&self) -> bool {
        self.outgoing.is_empty()
    }

    pub(super) fn silence(&self) -> Duration {
        self.silence
    }

    pub(super) fn round_trip(&self) -> Duration {
        self.round_trip.unwrap_or_default()
    }

    pub(super) fn write(&mut self, bytes: &[u8]) {
        self.outgoing.extend_from_slice(bytes);
    }

    /// Takes in the packets that have arrived.
    pub(super) fn poll(&mut self) {
        let now = self.socket().now();
        self.silence += now.saturating_sub(self.last_polled).min(LONGEST_GAP);
        self.last_polled = now;

        let mut buffer = [0; LONGEST_PACKET];
        for _ in 0..MOST_PACKETS {
            let Some((len, from)) = self.socket().receive(&mut buffer) else {
                return;
            };
            if let Some(packet) = self.key.open(&buffer[..len]) {
                self.admit(&packet, from);
            }
        }
    }

    fn admit(&mut self, packet: &Packet<'_>, from: SocketAddr) {
        if packet.to == ANYONE && self.is_host && self.peer.is_none() {
            let answer = Packet {
                from: self.id,
                to: packet.from,
                ..Packet::default()
            };
            return self.send(from, &answer);
        }
        if packet.to != self.id {
            return;
        }
        if self.peer.is_none() {
            // A host that has several addresses may answer from another.
            self.peer = Some((packet.from, if self.is_host { from } else { self.address }));
            self.silence = Duration::ZERO;
        }
        if self.peer.is_some_and(|(id, _)| id == packet.from) {
            self.take(packet);
        }
    }

    fn take(&mut self, packet: &Packet<'_>) {
        let now = self.socket().now();
        self.has_peer_left |= packet.is_leaving;

        let newly = packet.received.saturating_sub(self.acknowledged);
        if (1..=self.outgoing.len() as u64).contains(&newly) {
            self.outgoing.drain(..newly as usize);
            self.acknowledged = packet.received;
            self.silence = Duration::ZERO;
        }
        if let Some((_, sent)) = self.probe.take_if(|(len, _)| *len <= self.acknowledged) {
            let took = now.saturating_sub(sent);
            self.round_trip = Some(self.round_trip.map_or(took, |old| (old * 7 + took) / 8));
        }

        let known = self.received.checked_sub(packet.offset);
        if let Some(known) = known.filter(|&known| known < packet.data.len() as u64) {
            let new = &packet.data[known as usize..];
            self.incoming.extend_from_slice(new);
            self.received += new.len() as u64;
            self.silence = Duration::ZERO;
        }
    }

    /// Sends what the other side lacks, if there is news or it is time to repeat it.
    pub(super) fn flush(&mut self) {
        let now = self.socket().now();
        let written = self.acknowledged + self.outgoing.len() as u64;
        let lengths = [written, self.received];
        let pause = if self.has_peer() { RESEND } else { CALL_AGAIN };
        let is_repeat = |(at, sent)| sent == lengths && now < at + pause;
        if self.last_sent.is_some_and(is_repeat) {
            return;
        }
        self.last_sent = Some((now, lengths));

        if self.has_peer() {
            if (1..=MOST_DATA).contains(&self.outgoing.len()) {
                self.probe.get_or_insert((written, now));
            }
            self.send_stream(false);
        } else if !self.is_host {
            let call = Packet {
                from: self.id,
                ..Packet::default()
            };
            self.send(self.address, &call);
        }
    }

    fn send_stream(&mut self, is_leaving: bool) {
        let Some((to, address)) = self.peer else {
            return;
        };
        let outgoing = std::mem::take(&mut self.outgoing);
        let only_header = outgoing.is_empty().then_some(&[][..]);
        let parts = outgoing.chunks(MOST_DATA).chain(only_header).take(BURST);
        for (index, data) in parts.enumerate() {
            let packet = Packet {
                from: self.id,
                to,
                is_leaving,
                received: self.received,
                offset: self.acknowledged + (index * MOST_DATA) as u64,
                data,
            };
            self.send(address, &packet);
        }
        self.outgoing = outgoing;
    }

    fn send(&mut self, to: SocketAddr, packet: &Packet<'_>) {
        let mut buffer = [0; LONGEST_PACKET];
        let bytes = self.key.seal(packet, &mut buffer);
        self.socket().send(to, bytes);
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        for _ in 0..FAREWELLS {
            self.send_stream(true);
        }
    }
}

impl fmt::Debug for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Link")
            .field("address", &self.address)
            .field("is_host", &self.is_host)
            .finish_non_exhaustive()
    }
}
