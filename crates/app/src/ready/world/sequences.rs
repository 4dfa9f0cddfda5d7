//! Plays the sequence that is going on.

use glam::Vec2;
use kumiki_actor::Actor;

use super::{State, World};
use crate::ready::feel::HasEffects;
use crate::ready::name::Name;
use crate::ready::stock::{Body, Place, Spawned, TICK};
use crate::ready::story::{Beat, Bookmark, Cue, Speech};

/// More beats than this in one tick are a loop.
const MOST_BEATS: usize = 1000;
/// One who has walked for so many ticks is stuck, and is put at the goal.
const LONGEST_WALK: u32 = 30 * 60;
/// The choice that skips, in a speech that has no answers.
pub(super) const SKIP: u8 = 1;

/// Where a beat leads.
enum Next {
    Stay,
    On,
    Sequence(Name),
}

impl Next {
    fn on_if(is_over: bool) -> Self {
        if is_over { Self::On } else { Self::Stay }
    }
}

impl<S: State, P> World<S, P> {
    /// Runs beats until one has to wait. Skipping runs them all, up to a question.
    pub(super) fn play_sequence(&mut self) {
        let content = self.game.content.clone();
        let mut choice = self.game.choice();
        let mut skips = self.game.is_pressed_by_anyone("skip");
        for _ in 0..MOST_BEATS {
            let Some(bookmark) = self.game.progress.story.sequence.clone() else {
                return;
            };
            let Some(beat) = content.beat(&bookmark) else {
                self.game.progress.story.pan.head_for(None);
                self.game.progress.story.sequence = None;
                return;
            };
            let choice = choice.take();
            skips |= choice == Some(SKIP) && beat.speech().is_some_and(|it| it.answers.is_empty());
            let next = self.play_beat(beat, bookmark.ticks, (choice, skips));

            let story = &mut self.game.progress.story;
            story.sequence = Some(match next {
                Next::Stay => {
                    let ticks = bookmark.ticks.saturating_add(1);
                    story.sequence = Some(Bookmark { ticks, ..bookmark });
                    return;
                }
                Next::On => Bookmark {
                    beat: bookmark.beat + 1,
                    ticks: 0,
                    ..bookmark
                },
                Next::Sequence(name) => Bookmark::start(name),
            });
            story.turn_page();
            // The next beat may need what a cue has made.
            self.deliver();
        }
        if let Some(Bookmark { name, .. }) = self.game.progress.story.sequence.take_if(|_| !skips) {
            let text = format_args!("the sequence `{name}` goes round for ever, and never waits");
            self.game.assets().complain(text);
        }
    }

    fn play_beat(&mut self, beat: &Beat, ticks: u32, (choice, skips): (Option<u8>, bool)) -> Next {
        match beat {
            Beat::Say(speech) => return answer(speech, choice, skips),
            Beat::Wait(length) => return Next::on_if(skips || ticks >= *length),
            Beat::Then(name) => return Next::Sequence(name.clone()),
            Beat::Walk { who, to, speed } => {
                let at_once = skips || ticks >= LONGEST_WALK;
                let walk = self.actor(who).zip(self.point(to));
                let is_over = walk.and_then(|(who, to)| self.walk(who, to, *speed, at_once));
                return Next::on_if(is_over.unwrap_or(true));
            }
            Beat::LookAt(name) => {
                if ticks == 0 {
                    let point = (!name.is_empty()).then(|| self.point(name));
                    self.game.progress.story.pan.head_for(point.flatten());
                }
                return Next::on_if(skips || self.game.progress.story.pan.ticks_left == 0);
            }
            Beat::Effect { name, at } => {
                if let Some(at) = self.point(at).filter(|_| !skips) {
                    self.game.effect(name, at);
                }
            }
            Beat::Cue { name, to } => {
                let mut cast = self.frame.vec();
                self.cast(to, |actor| cast.push(actor));
                for actor in cast {
                    self.actors.send(actor, Cue { name: name.clone() });
                }
            }
        }
        Next::On
    }

    /// Takes one step, and gives whether the walk is over. With no way there, it ends at the goal at once.
    fn walk(&mut self, actor: Actor, mut goal: Vec2, speed: f32, at_once: bool) -> Option<bool> {
        let (place, middle) = (*self.actors.get::<Place>(actor)?, self.middle(actor)?);
        let body = self.actors.get_mut::<Body>(actor);
        let falls = body.as_ref().is_some_and(|body| body.gravity != 0.0);
        if falls {
            goal.y = middle.y;
        }
        let route = match &body {
            Some(body) if !falls && !body.ghost => self.game.route(body, &place, goal),
            _ => Some([goal; 2]),
        };
        let [next, end] = route.unwrap_or([goal; 2]);
        let is_over = at_once || route.is_none() || middle.distance(end) <= speed * TICK;

        let (velocity, mut shift) = match is_over {
            true => (Vec2::ZERO, end - middle),
            false => ((next - middle).normalize_or_zero() * speed, Vec2::ZERO),
        };
        match body {
            Some(body) if falls => body.velocity.x = velocity.x,
            Some(body) => body.velocity = velocity,
            None => shift += velocity * TICK,
        }
        self.actors.get_mut::<Place>(actor)?.at += shift;
        Some(is_over)
    }

    /// Visits each actor that has this name in Tiled, or this prefab.
    fn cast(&self, name: &str, mut visit: impl FnMut(Actor)) {
        self.actors.each::<(Actor, &Spawned)>(|(actor, spawned)| {
            if spawned.name == name || spawned.prefab == name {
                visit(actor);
            }
        });
    }

    fn actor(&self, name: &str) -> Option<Actor> {
        let mut first = self.named(name);
        self.cast(name, |actor| first = first.or(Some(actor)));
        first
    }

    pub(super) fn middle(&self, actor: Actor) -> Option<Vec2> {
        let place = self.actors.get::<Place>(actor)?;
        let body = self.actors.get::<Body>(actor);
        Some(body.map_or(place.at, |body| body.center(&place)))
    }

    fn point(&self, name: &str) -> Option<Vec2> {
        match self.actor(name) {
            Some(actor) => self.middle(actor),
            // A prefab of which none is left.
            None if self.game.content.find_template(name).is_some() => None,
            None => self.game.place(name),
        }
    }
}

fn answer(speech: &Speech, choice: Option<u8>, skips: bool) -> Next {
    if speech.answers.is_empty() {
        return Next::on_if(skips || choice.is_some());
    }
    match choice.and_then(|choice| speech.answers.get(usize::from(choice))) {
        Some(answer) => answer.then.clone().map_or(Next::On, Next::Sequence),
        None => Next::Stay,
    }
}
