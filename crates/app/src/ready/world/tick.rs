//! One tick.

use super::{State, World};
use crate::Outcome;
use crate::ready::game::FADE_TICKS;
use crate::ready::input::Inputs;
use crate::ready::stock::{
    AfterMove, CameraTarget, Look, Place, Spawned, Step, move_bodies, send_touches,
};

impl<S: State, P> World<S, P> {
    pub(super) fn tick(&mut self, inputs: Inputs) {
        self.begin_tick(inputs);

        self.actors.lending(&self.frame).sweep(Step, &mut self.game);
        for run in &self.data.rules.each_tick {
            run(&mut self.actors, &mut self.game);
        }
        self.deliver();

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

    fn begin_tick(&mut self, inputs: Inputs) {
        let Self { actors, game, .. } = self;
        self.frame.reset();
        game.sounds.next_tick();
        // It is in no snapshot, so no tick may read what an earlier one left there.
        game.collision.clear();

        let progress = &mut game.progress;
        let in_play = progress.journey.is_none() && progress.outcome == Outcome::Playing;
        game.before = progress.inputs;
        progress.inputs = if in_play { inputs } else { Inputs::default() };

        actors.each_mut::<&mut Place>(|place| place.was = place.at);
        actors.each_mut::<&mut CameraTarget>(|target| target.offset_was = target.offset);
        actors.each_mut::<&mut Look>(|look| {
            look.age = look.age.wrapping_add(1);
            look.flash = look.flash.saturating_sub(1);
        });
        actors.advance();
    }

    pub(super) fn deliver(&mut self) {
        if let Err(runaway) = self.actors.lending(&self.frame).deliver(&mut self.game) {
            self.game.assets().complain(runaway);
        }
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
