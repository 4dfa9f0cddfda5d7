//! One tick.

use glam::Vec2;

use super::{State, World};
use crate::Outcome;
use crate::ready::game::FADE_TICKS;
use crate::ready::input::{Inputs, MOST_PLAYERS};
use crate::ready::stock::{
    AfterMove, CameraTarget, Joined, Look, Place, Spawned, Step, keep_together, move_bodies,
    send_touches,
};

/// Hits may lead to strikes, as one keg sets off the next. More rounds of that in a tick are a loop.
const MOST_ROUNDS: usize = 256;

impl<S: State, P> World<S, P> {
    pub(super) fn tick(&mut self, inputs: Inputs) {
        self.begin_tick();
        let progress = &mut self.game.progress;
        if progress.stop.ticks_left > 0 {
            return self.stand_still(inputs);
        }
        let menu = progress.story.menu.clone();
        progress.stop.ticks_in_all += u64::from(menu.is_some());
        self.take_input(inputs);
        match menu {
            Some(menu) => self.work_menu(menu),
            None => self.act(),
        }
    }

    fn act(&mut self) {
        self.age();
        self.admit_players();
        self.open_menus();

        self.actors.lending(&self.frame).sweep(Step, &mut self.game);
        for run in &self.data.rules.each_tick {
            run(&mut self.actors, &mut self.game);
        }
        self.deliver();
        if let Some(margin) = self.data.rules.margin {
            keep_together(
                &mut self.actors,
                Vec2::from(self.data.rules.size) - 2.0 * margin,
            );
        }
        self.play_sequence();

        let Self { actors, game, .. } = self;
        move_bodies(actors, &game.tiles, &mut self.solids, &self.frame);
        self.touch();
        self.deliver();

        self.actors
            .lending(&self.frame)
            .sweep(AfterMove, &mut self.game);
        self.deliver();

        self.check_new_looks();
        self.travel();
    }

    fn begin_tick(&mut self) {
        let Self { actors, game, .. } = self;
        self.frame.reset();
        game.sounds.next_tick();
        game.bursts.tick();
        // These are in no snapshot, so no tick may read what an earlier one left there.
        game.collision.clear();
        game.strikes.clear();
        game.ways.get_mut().note_solids(actors);

        let pan = &mut game.progress.story.pan;
        pan.ticks_left = pan.ticks_left.saturating_sub(1);
        actors.each_mut::<&mut Place>(|place| place.was = place.at);
        actors.each_mut::<&mut CameraTarget>(|target| target.offset_was = target.offset);
    }

    /// A tick of a hit-stop.
    fn stand_still(&mut self, inputs: Inputs) {
        let progress = &mut self.game.progress;
        progress.stop.ticks_left -= 1;
        progress.stop.ticks_in_all += 1;
        for (player, pressed) in progress.stop.pressed.iter_mut().enumerate() {
            *pressed |= inputs.players[player].held & !progress.inputs.players[player].held;
        }
    }

    fn take_input(&mut self, mut inputs: Inputs) {
        let progress = &mut self.game.progress;
        for (buttons, pressed) in inputs.players.iter_mut().zip(&mut progress.stop.pressed) {
            buttons.held |= std::mem::take(pressed);
        }
        let in_play = progress.journey.is_none() && progress.outcome == Outcome::Playing;
        self.game.before = progress.inputs;
        progress.inputs = if in_play { inputs } else { Inputs::default() };
        let story = &mut progress.story;
        story.has_controls = story.sequence.is_some() || story.menu.is_some();
    }

    fn age(&mut self) {
        self.actors.each_mut::<&mut Look>(|look| {
            look.age = look.age.wrapping_add(1);
            look.flash = look.flash.saturating_sub(1);
        });
        self.actors.advance();
    }

    fn admit_players(&mut self) {
        let Self { actors, game, .. } = self;
        let action = self.data.rules.join_by;
        let Some(action) = action.filter(|_| !game.progress.story.has_controls) else {
            return;
        };
        for player in 0..MOST_PLAYERS {
            if game.progress.absent[player] && game.hands(Some(player)).pressed(action) {
                game.progress.absent[player] = false;
                actors.broadcast(Joined { player });
            }
        }
    }

    /// Delivers what is queued, and then the hits of whatever has struck.
    pub(super) fn deliver(&mut self) {
        let Self {
            actors,
            game,
            frame,
            ..
        } = self;
        for _ in 0..MOST_ROUNDS {
            if let Err(runaway) = actors.lending(frame).deliver(game) {
                game.assets().complain(runaway);
            }
            if game.strikes.is_empty() {
                return;
            }
            for strike in game.strikes.drain(..) {
                strike.send_hits(actors, &game.tiles, frame);
            }
        }
        game.assets()
            .complain("each hit leads to another strike, for ever");
    }

    fn touch(&mut self) {
        let mut invalid = None;
        let collision = &mut *self.game.collision;
        send_touches(&mut self.actors, collision, &self.frame, |actor, error| {
            invalid = Some((actor, error));
        });
        if let Some((actor, error)) = invalid {
            let spawned = self.actors.get::<Spawned>(actor);
            let prefab = spawned.as_ref().map_or("an actor", |it| &it.prefab);
            let text = format_args!("the body of {prefab} can touch nothing: {error}");
            self.game.assets().complain(text);
        }
    }

    /// So that a wrong name is found with no window too.
    fn check_new_looks(&self) {
        self.actors.each::<&Look>(|look| {
            if look.age == 0 {
                self.game.content.animation(look);
            }
        });
    }

    fn travel(&mut self) {
        let progress = &mut self.game.progress;
        progress.fade = match progress.journey {
            Some(_) => progress.fade.saturating_add(1),
            None => progress.fade.saturating_sub(1),
        };
        if let Some(journey) = progress.journey.take_if(|_| progress.fade >= FADE_TICKS)
            && let Err(error) = self.enter(&journey.room, &journey.place)
        {
            self.game.assets().complain(error);
        }
    }
}
