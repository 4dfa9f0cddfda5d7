//! One Tiled map, ready to be entered.

use glam::Vec2;
use kumiki_actor::Actor;
use kumiki_actor::hecs::{BuiltEntityClone, EntityBuilder};
use kumiki_level::{Level, Source, Spawn};
use kumiki_services::Color;
use kumiki_tiles::data::LayerKind;
use kumiki_tiles::{LayerId, TileMap};

use crate::ready::name::Name;
use crate::ready::stock::{Anchor, Body, Look, Place, Respawns, Spawned, Traveller};

/// The changed tiles that each room has memory for. Every snapshot has that much for every room.
const EDITS: usize = 256;

pub(crate) struct RoomData {
    pub(crate) name: Name,
    pub(crate) level: Level,
    pub(crate) tiles: TileMap,
    /// Where its art is read from.
    pub(crate) source: Source,
    /// In order of id.
    pub(crate) objects: Vec<Object>,
    pub(crate) music: Option<Name>,
    /// All the light that a dark room has, but for its glows.
    pub(crate) light: Option<Color>,
    /// The layer among whose scenery the actors are drawn.
    pub(crate) actors_layer: Option<LayerId>,
}

/// An object that has a class.
pub(crate) struct Object {
    pub(crate) spawn: Spawn,
    pub(crate) spawned: Spawned,
    pub(crate) place: Place,
    /// The one that its look begins with.
    pub(crate) animation: Name,
    pub(crate) travels: bool,
    pub(crate) respawns: bool,
}

/// A file's name, without its folder or its extension.
pub(crate) fn stem(path: &str) -> &str {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

/// From Tiled's `#aarrggbb` or `#rrggbb`.
fn color(text: &str) -> Option<Color> {
    let digits = text
        .strip_prefix('#')
        .filter(|it| matches!(it.len(), 6 | 8))?;
    Some(Color::hex(
        u32::from_str_radix(digits, 16).ok()? & 0xff_ff_ff,
    ))
}

impl RoomData {
    pub(super) fn new(name: &str, source: &Source, (level, mut tiles): (Level, TileMap)) -> Self {
        let name = Name::new(name);
        let objects = level.spawns.iter().map(|spawn| Object::new(&name, spawn));
        let music = level.properties.get("music").and_then(|file| file.as_str());
        let holds_objects = |kind: &LayerKind| matches!(kind, LayerKind::Objects { .. });
        let mut layers = tiles.data().layers.iter();
        let last_object_layer = layers.rposition(|layer| holds_objects(&layer.kind));
        tiles.reserve_edits(EDITS);
        Self {
            objects: objects.collect(),
            music: music.map(stem).filter(|it| !it.is_empty()).map(Name::new),
            light: level
                .properties
                .get("light")
                .and_then(|it| color(it.as_str()?)),
            actors_layer: tiles.layer("actors").or(last_object_layer.map(LayerId)),
            source: source.clone(),
            name,
            level,
            tiles,
        }
    }

    /// Where the object with this id is in `objects`.
    pub(crate) fn index_of(&self, id: u32) -> Option<usize> {
        self.objects.binary_search_by_key(&id, Object::id).ok()
    }

    /// The name, centre and size of each object that has a name, with a class or without.
    pub(crate) fn named_places(&self) -> impl Iterator<Item = (&str, Vec2, Vec2)> {
        let plain = self.level.places.iter();
        let plain = plain.map(|place| (&*place.name, place.center.into(), place.size.into()));
        let classed = self.level.spawns.iter();
        let classed = classed.map(|spawn| (&*spawn.name, spawn.center.into(), spawn.size.into()));
        plain.chain(classed).filter(|(name, ..)| !name.is_empty())
    }
}

impl Object {
    fn new(room: &Name, spawn: &Spawn) -> Self {
        let parts = spawn.builder();
        let anchor = parts.get::<&Body>().map(|body| body.anchor);
        let offset = anchor.unwrap_or(Anchor::Center).offset(spawn.size.into());
        Self {
            spawned: Spawned {
                prefab: Name::new(&spawn.prefab),
                name: Name::new(&spawn.name),
                object: Some((room.clone(), spawn.id)),
            },
            place: Place::new(Vec2::from(spawn.center) + offset),
            animation: parts
                .get::<&Look>()
                .map(|look| look.animation.clone())
                .unwrap_or_default(),
            travels: parts.has::<Traveller>(),
            respawns: parts.has::<Respawns>(),
            spawn: spawn.clone(),
        }
    }

    pub(crate) fn id(&self) -> u32 {
        self.spawn.id
    }

    /// What stands for it when memory is reserved. It lacks only a `Place` and a `Spawned`.
    pub(crate) fn bundle(&self) -> &BuiltEntityClone {
        &self.spawn.bundle
    }

    /// Adds all its components. `actor_of` gives the actor that an object of this room has become.
    pub(crate) fn add_to(
        &self,
        builder: &mut EntityBuilder,
        actor_of: impl Fn(u32) -> Option<Actor>,
    ) {
        self.spawn.add_to(builder, actor_of);
        builder.add(self.place).add(self.spawned.clone());
        if let Some(body) = builder.get_mut::<&mut Body>()
            && body.size == Vec2::ZERO
        {
            body.size = self.spawn.size.into();
        }
        if let Some(look) = builder.get_mut::<&mut Look>() {
            look.flipped ^= self.spawn.flipped[0];
            look.rotation += self.spawn.rotation.to_radians();
        }
    }
}
