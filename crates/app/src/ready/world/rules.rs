//! What an app has been told, beside its handlers.

use kumiki_actor::hecs::{Component, EntityBuilder};
use kumiki_actor::{Actor, Actors};
use kumiki_menu::Page;
use kumiki_replay::{GameError, Observation, OldSave, Value};
use kumiki_services::Camera;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Save, World};
use crate::ready::game::Game;
use crate::ready::input::Bot;
use crate::{Draw, Fields};

type EachTick<S> = dyn Fn(&mut Actors<Game<S>>, &mut Game<S>);
type Drawing<S, P> = dyn Fn(&World<S, P>, &mut Draw<'_>);
type Describe<S, P> = dyn Fn(&World<S, P>, &mut Page<'_>) -> Option<u8>;
type Filming<S, P> = dyn Fn(&World<S, P>, Camera, f32) -> Camera;
type UpdateProfile<S, P> = dyn Fn(&World<S, P>, &mut P);
type Begin<S, P> = dyn Fn(&mut World<S, P>, &P);
type Autoplay<S, P> = dyn Fn(&World<S, P>, &mut Bot<'_>);
type Hints<S, P> = dyn Fn(&World<S, P>, &mut Observation);
type Report<S, P> = dyn Fn(&World<S, P>, &mut Fields);
type Migrate<S, P> = dyn Fn(&OldSave<'_>, World<S, P>) -> Result<Save<S>, GameError>;
/// Adds a component's encoding to some bytes, if the builder holds one.
type Encode = fn(&EntityBuilder, &mut Vec<u8>) -> Option<Result<(), kumiki_value::Error>>;
/// Gives an actor a component with this value, or with none, takes it away.
type Replace<S> =
    fn(&mut Actors<Game<S>>, Actor, Option<&Value>, &mut Game<S>) -> Result<(), GameError>;

/// A type of component that data can give an actor.
pub(crate) struct Known<S> {
    pub(crate) name: &'static str,
    /// Adds its encoding to some bytes, if the builder holds one.
    pub(crate) encode: Encode,
    pub(crate) replace: Replace<S>,
}

pub(crate) struct Rules<S, P> {
    pub(crate) name: String,
    pub(crate) size: [f32; 2],
    pub(crate) version: u32,
    pub(crate) components: Vec<Known<S>>,
    pub(crate) reserved: Vec<(&'static str, usize)>,
    /// The prefabs whose paths have memory reserved.
    pub(crate) path_finders: Vec<&'static str>,
    pub(crate) uses_pointer: bool,
    pub(crate) join_by: Option<&'static str>,
    /// From the picture's edge to players who are kept together.
    pub(crate) margin: Option<f32>,
    pub(crate) menus: Vec<(&'static str, Box<Describe<S, P>>)>,
    pub(crate) each_tick: Vec<Box<EachTick<S>>>,
    pub(crate) draw_room: Vec<Box<Drawing<S, P>>>,
    pub(crate) draw_hud: Vec<Box<Drawing<S, P>>>,
    pub(crate) camera: Option<Box<Filming<S, P>>>,
    pub(crate) update_profile: Option<Box<UpdateProfile<S, P>>>,
    pub(crate) begin: Option<Box<Begin<S, P>>>,
    pub(crate) bot: Option<Box<Autoplay<S, P>>>,
    pub(crate) hints: Vec<Box<Hints<S, P>>>,
    pub(crate) report: Option<Box<Report<S, P>>>,
    pub(crate) migrate: Option<Box<Migrate<S, P>>>,
}

impl<S, P> Rules<S, P> {
    pub(crate) fn new(name: &str, size: [u16; 2]) -> Self {
        Self {
            name: name.to_owned(),
            size: size.map(f32::from),
            version: 1,
            components: Vec::new(),
            reserved: Vec::new(),
            path_finders: Vec::new(),
            uses_pointer: false,
            join_by: None,
            margin: None,
            menus: Vec::new(),
            each_tick: Vec::new(),
            draw_room: Vec::new(),
            draw_hud: Vec::new(),
            camera: None,
            update_profile: None,
            begin: None,
            bot: None,
            hints: Vec::new(),
            report: None,
            migrate: None,
        }
    }

    pub(crate) fn know<T: Component + Serialize + DeserializeOwned>(&mut self, name: &'static str)
    where
        S: 'static,
    {
        self.components.push(Known {
            name,
            encode: |builder, bytes| Some(kumiki_value::encode(builder.get::<&T>()?, bytes)),
            replace: |actors, actor, value, game| {
                match value {
                    Some(value) => _ = actors.insert(actor, value.to::<T>()?, game),
                    None => _ = actors.remove::<T>(actor, game),
                }
                Ok(())
            },
        });
    }

    /// How many actors of a prefab the game has asked for room for, or else `usual`.
    pub(super) fn reserved(&self, prefab: &str, usual: usize) -> usize {
        let asked = self.reserved.iter().rfind(|(name, _)| *name == prefab);
        asked.map_or(usual, |&(_, count)| count)
    }
}
