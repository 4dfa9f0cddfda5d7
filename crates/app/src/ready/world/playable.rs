//! What the runner and the inspector ask of a game.

use std::fmt::{self, Write};

use kumiki_actor::{Actor, Actors};
use kumiki_inspect::{Inspect, Parts};
use kumiki_level::Prefabs;
use kumiki_menu::Menu;
use kumiki_replay::{GameError, Observation, Saveable, Value};
use kumiki_services::{Canvas, Input, MemoryInput, Space};

use super::{Data, State, World};
use crate::ready::game::Game;
use crate::ready::input::{Bot, Buttons, Inputs, MOST_PLAYERS};
use crate::ready::stock::{Body, Place, Room, Spawned};
use crate::{Draw, Fields, Outcome, Playable, Sounds, Words};

impl<S: State, P: State + PartialEq> Playable for World<S, P> {
    type Data = Data<S, P>;
    type Profile = P;

    fn new(data: &Data<S, P>, seed: u64) -> Result<Self, GameError> {
        Self::start(data, seed)
    }

    fn carry_over(&mut self, old: &Self) -> Result<(), GameError> {
        self.load(old.save()?)
    }

    fn input(&mut self, players: &[&dyn Input]) -> Inputs {
        let mut inputs = self.read_players(players);
        for player in (1..MOST_PLAYERS).filter(|&player| self.game.progress.absent[player]) {
            if inputs.players[0].axes == Buttons::default().axes {
                inputs.players[0].axes = inputs.players[player].axes;
            }
        }
        inputs.players[0].choice = self.choice.take();
        inputs
    }

    fn online_input(&mut self, players: &[&dyn Input], choices: &[Option<u32>]) -> Inputs {
        let mut inputs = self.read_players(players);
        let Game {
            content, progress, ..
        } = &self.game;
        let join = self.data.rules.join_by.and_then(|it| content.action(it));
        for (player, (buttons, choice)) in inputs.players.iter_mut().zip(choices).enumerate() {
            buttons.choice = choice.map(|choice| ((choice >> 8) as u8, choice as u8));
            // Whoever has joined the link has come to play, so the button is pressed for them.
            if let Some(join) = join.filter(|_| progress.absent[player]) {
                buttons.held = 0;
                if !progress.inputs.players[player].holds(join) {
                    buttons.hold(join);
                }
            }
        }
        inputs
    }

    fn choice_in(inputs: &Inputs, player: usize) -> Option<u32> {
        let (page, choice) = inputs.players[player].choice?;
        Some(u32::from(page) << 8 | u32::from(choice))
    }

    fn work_controls(inputs: &Inputs, player: usize, controls: &mut MemoryInput) -> bool {
        inputs.players[player].work(controls);
        true
    }

    fn describe_page(&mut self, menu: &mut Menu, words: &Words) {
        let choice = self.page_in_play(menu, words);
        self.choice = choice.map(|choice| (self.game.progress.story.page, choice));
    }

    fn draw(&self, cx: &mut Draw<'_>, _: &P) {
        self.draw_all(cx);
    }

    fn sounds(&self) -> &Sounds {
        &self.game.sounds
    }

    fn room(&self) -> &str {
        self.game.room()
    }

    fn music(&self) -> Option<&str> {
        self.game.room_data().music.as_deref()
    }

    fn outcome(&self) -> Outcome {
        self.game.outcome()
    }

    fn enter_room(&mut self, canvas: &mut dyn Canvas) -> Result<(), GameError> {
        Ok(self.art.show(canvas, self.game.room_data())?)
    }

    fn prepare_next_room(&mut self, canvas: &mut dyn Canvas) -> Result<(), GameError> {
        let (content, journey) = (&self.game.content, self.game.progress.journey.as_ref());
        let next = journey.and_then(|journey| content.find_room(&journey.room));
        if let Some(next) = next.filter(|&next| next != self.game.room) {
            self.art.prepare(canvas, &content.rooms[next])?;
        }
        Ok(())
    }

    fn update_profile(&self, profile: &mut P) {
        if let Some(update) = &self.data.rules.update_profile {
            update(self, profile);
        }
    }

    fn begin(&mut self, profile: &P) {
        if let Some(begin) = &self.data.rules.clone().begin {
            begin(self, profile);
        }
    }

    fn mark_assisted(&mut self) {
        self.game.is_assisted = true;
    }

    fn autoplay(&self) -> Option<Inputs> {
        let play = self.data.rules.bot.as_ref()?;
        Some(self.inputs(|bot| play(self, bot)))
    }

    fn observe(&self, seen: &mut Observation) {
        self.observe_with_defaults(seen);
    }

    fn other_controls(&self) -> Vec<u8> {
        self.page_and_pointer()
    }

    fn work_other_controls(&self, positions: &[u8], inputs: &mut Inputs) {
        self.work_page_and_pointer(positions, inputs);
    }

    fn prefabs(data: &Data<S, P>) -> Option<&Prefabs> {
        Some(&data.content.prefabs)
    }

    fn report(&self, fields: &mut Fields) {
        fields.add("room", self.game.room());
        fields.add("state", &self.game.state);
        if let Some(report) = &self.data.rules.report {
            report(self, fields);
        }
    }
}

impl<S: State, P> World<S, P> {
    fn read_players(&self, players: &[&dyn Input]) -> Inputs {
        let mut inputs = Inputs::default();
        for (buttons, input) in inputs.players.iter_mut().zip(players) {
            *buttons = Buttons::read(*input, &self.game.content);
        }
        if self.data.rules.uses_pointer {
            let on_canvas = players.first().and_then(|input| input.pointer());
            let to_room = |point| self.camera(1.0).to_world(point, self.data.rules.size);
            inputs.pointer = on_canvas.map(|point| to_room(point).into());
        }
        inputs
    }

    /// A tick's input, made by calling `play` for each player.
    pub fn inputs(&self, mut play: impl FnMut(&mut Bot<'_>)) -> Inputs {
        self.game.ways.borrow_mut().note_solids(&self.actors);
        let content = &self.game.content;
        let mut inputs = Inputs::default();
        for (player, buttons) in (0..content.controls.players()).zip(&mut inputs.players) {
            let mut bot = Bot {
                player,
                buttons: Buttons::default(),
                page: self.game.progress.story.page,
                content,
            };
            play(&mut bot);
            *buttons = bot.buttons;
        }
        inputs
    }
}

impl<S: State, P> Inspect for World<S, P> {
    type Mediator = Game<S>;

    fn actors(&self) -> &Actors<Game<S>> {
        &self.actors
    }

    fn actors_mut(&mut self) -> &mut Actors<Game<S>> {
        &mut self.actors
    }

    fn place(&self, actor: Actor) -> Option<[f32; 2]> {
        let place = self.actors.get::<Place>(actor)?;
        let body = self.actors.get::<Body>(actor);
        Some(body.map_or(place.at, |body| body.center(&place)).into())
    }

    fn space(&self) -> Space {
        Space::World(self.camera(1.0))
    }

    fn parts(&self, parts: &mut Parts<'_>) {
        parts.add("state", &self.game.state);
        parts.add("random", &self.game.random);
        parts.add("progress", &self.game.progress);
    }

    fn set_part(&mut self, name: &str, value: &Value) -> Result<(), GameError> {
        match name {
            "state" => self.game.state = value.to()?,
            "random" => self.game.random = value.to()?,
            _ => return Err("the room and the outcome change only in play".into()),
        }
        Ok(())
    }

    fn label(&self, actor: Actor, out: &mut dyn Write) -> fmt::Result {
        if let Some(spawned) = self.actors.get::<Spawned>(actor) {
            write!(out, "{} {}", spawned.prefab, spawned.name)
        } else if self.actors.get::<Room>(actor).is_some() {
            write!(out, "the room {}", self.game.room())
        } else {
            out.write_str("spawned by code")
        }
    }
}
