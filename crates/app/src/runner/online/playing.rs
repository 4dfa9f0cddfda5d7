//! Meeting the other player, a tick with them, and parting.

use kumiki_inspect::Inspector;
use kumiki_replay::GameError;
use kumiki_services::{Audio, Input};

use crate::game::{Playable, Screen};
use crate::net::{Figures, Netplay, Parting, Status, Turn};
use crate::progress::Slot;
use crate::run::Session;
use crate::runner::notices::{Lasting, Notice};
use crate::runner::state::Runner;

/// The ticks of waiting after which the player is told of a stall.
const STALL: u32 = 15;
/// The fewest ticks for which the cause of a parting is shown.
const PARTING_SHOWN: u64 = 5 * 60;

impl<G: Playable> Runner<G> {
    /// Waits for the other player, and then plays with them. A host offers the game that is loaded. Make
    /// `netplay` with this runner's loader and session.
    ///
    /// # Errors
    /// If a new game cannot be made.
    pub fn play_online(&mut self, netplay: Netplay<G>) -> Result<(), GameError> {
        self.hang_up();
        if netplay.link().is_host() && self.session.game.ticks() == 0 {
            self.session.restart(self.new_game()?)?;
        }
        self.wait_for_player(netplay);
        Ok(())
    }

    /// How the latest game over a network has gone, if there has been one.
    pub fn network_figures(&self) -> Option<Figures> {
        self.online.figures
    }

    pub(super) fn wait_for_player(&mut self, netplay: Netplay<G>) {
        self.save_progress();
        // So that the two can play again with no typing.
        self.online.address = netplay.link().address().to_string();
        netplay.link().code().clone_into(&mut self.online.code);
        self.online.netplay = Some(netplay);
        self.inspector.set_view(Inspector::new().view());
        self.notices.set(Lasting::Network, None);
        if self.screen() != Screen::Online {
            self.go_to(Screen::Online);
        }
    }

    /// Leaves the other player, who is told. The session is left at the last confirmed tick.
    pub(in crate::runner) fn hang_up(&mut self) {
        if self.online.is_linked() {
            self.save_progress();
        }
        if let Some(mut netplay) = self.online.netplay.take() {
            netplay.drop_tape(&mut self.session);
            self.notices.set(Lasting::Network, None);
            self.stale.room = true;
        }
    }

    /// Does a tick's work on the link, and says whether that takes the place of playing alone. Unless it
    /// `has_controls`, our player presses nothing.
    pub(in crate::runner) fn tick_online(
        &mut self,
        audio: &mut dyn Audio,
        script: Option<&[&dyn Input]>,
        has_controls: bool,
    ) -> bool {
        self.host_if_settled();
        let Some(netplay) = &mut self.online.netplay else {
            self.let_parting_pass();
            return false;
        };
        let (had_started, before) = (netplay.shown().is_some(), self.session.ticks());
        // Either player's keys and pad work ours.
        let controllers: [&dyn Input; 2] = [&*self.players[0], &*self.players[1]];
        let stop_at = self.launch.stop_at.unwrap_or(u64::MAX);
        let turn = Turn {
            controls: match has_controls {
                true => script.unwrap_or(&controllers),
                false => &[],
            },
            is_timed: true,
            is_done: &|session: &Session<G>| session.ticks() >= stop_at,
            hear: &mut |sounds| self.jukebox.play(sounds, audio),
        };
        let status = netplay.step(&self.loader, &mut self.session, turn);
        self.online.figures = Some(netplay.figures());
        let (has_started, is_host) = (netplay.shown().is_some(), netplay.link().is_host());
        if let Some(error) = netplay.take_recording_failure() {
            self.warn(|words| &words.recording_ended, error);
        }

        if has_started && !had_started {
            self.begin_online_run(is_host);
        } else if self.session.ticks() > before {
            self.note_ticks_played((self.session.ticks() - before) as u32);
        }
        match status {
            Ok(Status::Done) => self.hang_up(),
            Ok(status) if has_started => self.follow_shown_game(status == Status::Moved),
            Ok(_) => {}
            Err(parting) => self.part(parting),
        }
        true
    }

    /// A new game or a saved one may have needed a question first, which the player may have refused.
    fn host_if_settled(&mut self) {
        if self.question.is_none()
            && let Some(netplay) = self.online.unsettled.take()
            && self.screen() != Screen::Online
        {
            self.wait_for_player(netplay);
        }
    }

    fn begin_online_run(&mut self, is_host: bool) {
        if !is_host {
            // The host's game never takes the place of the guest's own unasked.
            self.slots.disclaim(Slot::Continue);
            self.slots.begin_run();
            self.session.is_own = !self.slots.are_designers();
        }
        self.note_new_game();
        self.online.ticks_waited = 0;
        self.go_to(Screen::Playing);
    }

    fn follow_shown_game(&mut self, has_moved: bool) {
        let online = &mut self.online;
        let room = online
            .netplay
            .as_ref()
            .and_then(Netplay::shown)
            .map(G::room);
        if let Some(room) = room.filter(|room| online.room != *room) {
            room.clone_into(&mut online.room);
            self.stale.room = true;
        }
        online.ticks_waited = if has_moved {
            0
        } else {
            online.ticks_waited + 1
        };
        self.is_moving = has_moved;
        match online.ticks_waited {
            0 => self.notices.set(Lasting::Network, None),
            STALL => {
                let notice = Notice::news(&self.words().waiting_for_player, "");
                self.notices.set(Lasting::Network, Some(notice));
            }
            _ => {}
        }
    }

    fn part(&mut self, parting: Parting) {
        self.hang_up();
        // Nobody is there to read it.
        if self.launch.stop_at.is_some() {
            self.failure = Some(parting.into());
            return;
        }
        self.show_parting(parting);
        if self.screens.is_empty() && self.question.is_none() && !self.has_ended() {
            self.hold_still();
        }
    }

    pub(super) fn show_parting(&mut self, parting: Parting) {
        let headline = match self.screen() {
            Screen::Online => &self.words().cannot_play_online,
            _ => &self.words().parted,
        };
        let notice = Notice::warning(headline, parting);
        self.notices.set(Lasting::Network, Some(notice));
        self.online.parted_at = self.clocks.since_start;
    }

    fn let_parting_pass(&mut self) {
        let is_old = self.clocks.since_start > self.online.parted_at + PARTING_SHOWN;
        if is_old && matches!(self.screen(), Screen::Playing | Screen::Title) {
            self.notices.set(Lasting::Network, None);
        }
    }
}
