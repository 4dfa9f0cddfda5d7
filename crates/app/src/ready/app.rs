//! Defining a ready-made game.

use std::cell::LazyCell;
use std::fmt;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use kumiki_actor::hecs::Component;
use kumiki_actor::{Actors, Wiring};
use kumiki_level::{Catalog, ComponentType};
use kumiki_menu::Page;
use kumiki_replay::{GameError, Observation, OldSave, Recording, Simulation};
use kumiki_services::Camera;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::content::{CheckRoom, Content};
use super::game::Game;
use super::hits::Hit;
use super::input::{Bot, Inputs};
use super::stock::{
    AfterMove, Body, Bump, CameraTarget, Controlled, Glow, Joined, Look, Place, Respawns, Room,
    Spawned, Step, Touch, Traveller,
};
use super::story::{Chosen, Cue};
use super::world::{Data, Rules, Save, State, World};
use crate::{Assets, Definition, Draw, Fields, Settings};

/// A game of actors in Tiled's rooms, with a struct `S` of its own and a profile `P`.
///
/// It dereferences to its [`Wiring`], so `app.on(handler)` and `app.hook(handler)` register handlers.
/// Those of one message run in the order in which they were registered, unless stages say otherwise.
/// The repository's README has a whole game on it.
pub struct App<S: State = (), P: State + PartialEq = ()> {
    /// The title, players, actions, axes and screens.
    pub settings: Settings<World<S, P>>,
    /// The components, as prefabs and Tiled know them.
    pub catalog: Catalog,
    wiring: Wiring<Game<S>>,
    rules: Rules<S, P>,
    first_room: String,
    room_checks: Vec<CheckRoom>,
}

impl<S: State, P: State + PartialEq> App<S, P> {
    /// A game on a canvas of this `size`, which starts in `first_room`.
    ///
    /// Saves are kept under `name`, so it must never change. Each `.tmx` file among the assets is a
    /// room, and the prefabs are in `prefabs.toml` or the folder `prefabs`.
    pub fn new(name: &str, size: [u16; 2], assets: Assets, first_room: &str) -> Self {
        let mut wiring = Wiring::new();
        wiring.order_as_registered();
        let not_yet = |_: &crate::Loading<'_>| unreachable!("`Definition::settings` replaces it");
        let mut settings = Settings::new(name, size, assets, not_yet);
        settings.assets_are_marked_by(&["prefabs.toml", "prefabs"]);
        let mut catalog = Catalog::new();
        catalog
            .advise_adding("a new one needs `app.component::<Type>(\"name\")` in the game's code");
        Self {
            settings,
            catalog,
            wiring,
            rules: Rules::new(name, size),
            first_room: first_room.to_owned(),
            room_checks: Vec::new(),
        }
    }

    /// Makes a component known to prefabs, Tiled, snapshots, saves, the hash and the inspector.
    ///
    /// Saves know it by `name`, so keep that when you rename the type. It may take the name of a stock
    /// component, which is then called `stock_NAME`. For a message that waits on a timer, or a component
    /// that data may not use, call [`register`](Wiring::register) instead.
    ///
    /// # Panics
    /// If the name or the type is registered already, or the name has a dot or a space in it.
    #[track_caller]
    pub fn component<T>(&mut self, name: &'static str) -> &mut ComponentType
    where
        T: Component + Clone + Serialize + DeserializeOwned,
    {
        self.wiring.register::<T>(name);
        self.rules.know::<T>(name);
        self.catalog.component::<T>(name).show_defaults::<T>()
    }

    /// Adds a rule that every room must keep. Its problems are listed with the loader's own.
    pub fn check_room(&mut self, check: CheckRoom) {
        self.room_checks.push(check);
    }

    /// Sets the version of the rules, which starts at 1. Raise it when the same input would give another
    /// game, so that older recordings say so, and older saves are [migrated](Self::migrate).
    pub fn rules_version(&mut self, version: u32) {
        self.rules.version = version;
    }

    /// Reserves memory for so many actors of a prefab that code spawns, in place of 16. More than that
    /// still spawn, and allocate.
    pub fn reserve(&mut self, prefab: &'static str, count: usize) {
        self.rules.reserved.push((prefab, count));
    }

    /// Reserves memory for the [paths](crate::HasPaths) of bodies as large as this prefab's.
    pub fn reserve_paths(&mut self, prefab: &'static str) {
        self.rules.path_finders.push(prefab);
    }

    /// Starts with the first player alone. Each of the others joins by pressing this action, which sends
    /// [`Joined`]. Until then their keys steer for the first. Over a network, the guest joins unasked.
    pub fn join_by(&mut self, action: &'static str) {
        self.rules.join_by = Some(action);
    }

    /// Keeps the [`Controlled`] bodies near enough to each other to share the picture, with `margin`
    /// pixels to spare at each edge.
    pub fn keep_together(&mut self, margin: f32) {
        self.rules.margin = Some(margin);
    }

    /// Adds a menu in play, such as an inventory or a shop. The actors stand still while it is open.
    ///
    /// [`Game::open_menu`] opens it, and an action of the same name opens and closes it. `describe` fills
    /// its page, and gives a number when the player chooses. That enters the next tick as input, closes
    /// the menu and is sent as [`Chosen`], so it is recorded and rewound like any press.
    pub fn menu(
        &mut self,
        name: &'static str,
        describe: impl Fn(&World<S, P>, &mut Page<'_>) -> Option<u8> + 'static,
    ) {
        self.rules.menus.push((name, Box::new(describe)));
    }

    /// Makes the pointer part of each tick's input, for [`Game::pointer`].
    pub fn use_pointer(&mut self) {
        self.rules.uses_pointer = true;
    }

    /// Adds a function that runs in every tick with all the actors, after [`Step`] and before bodies move.
    pub fn each_tick(&mut self, run: impl Fn(&mut Actors<Game<S>>, &mut Game<S>) + 'static) {
        self.rules.each_tick.push(Box::new(run));
    }

    /// Adds drawing in the room's coordinates, on the [actors' layer](crate::layers::ACTORS) and in front
    /// of them unless it sets a depth.
    pub fn draw_room(&mut self, draw: impl Fn(&World<S, P>, &mut Draw<'_>) + 'static) {
        self.rules.draw_room.push(Box::new(draw));
    }

    /// Adds drawing in the canvas's coordinates, over the room. It is left out behind the title.
    pub fn draw_hud(&mut self, draw: impl Fn(&World<S, P>, &mut Draw<'_>) + 'static) {
        self.rules.draw_hud.push(Box::new(draw));
    }

    /// Replaces the camera. `camera` is given the stock one, and the frame's `alpha`.
    pub fn camera(&mut self, camera: impl Fn(&World<S, P>, Camera, f32) -> Camera + 'static) {
        self.rules.camera = Some(Box::new(camera));
    }

    /// Says what a game adds to the profile, which outlives it. Doing that twice must change nothing
    /// more, as with `profile.best = profile.best.max(score)`.
    pub fn update_profile(&mut self, update: impl Fn(&World<S, P>, &mut P) + 'static) {
        self.rules.update_profile = Some(Box::new(update));
    }

    /// Says what a new game takes from the profile, such as what has been unlocked.
    pub fn begin(&mut self, begin: impl Fn(&mut World<S, P>, &P) + 'static) {
        self.rules.begin = Some(Box::new(begin));
    }

    /// Gives the game a bot, for `--autoplay`. It is called for each player before each tick.
    pub fn autoplay(&mut self, bot: impl Fn(&World<S, P>, &mut Bot<'_>) + 'static) {
        self.rules.bot = Some(Box::new(bot));
    }

    /// Gives the game a route for `--autoplay`: the bytes of a recording, such as the explorer writes.
    ///
    /// Only its actions, axes and choices are played. So it outlives a change of hash, for as long as they win.
    pub fn route(&mut self, recording: &'static [u8]) {
        let read = move || Recording::parse(recording)?.inputs().collect();
        let route: LazyCell<Result<Vec<Inputs>, _>, _> = LazyCell::new(read);
        self.autoplay(move |world, bot| match &*route {
            Ok(route) => {
                let inputs = route.get(world.ticks() as usize).copied();
                bot.buttons = inputs.unwrap_or_default().players[bot.player];
            }
            Err(error) => {
                let text = format_args!("the route cannot be read: {error}");
                world.game.assets().complain(text);
            }
        });
    }

    /// Adds hints for the explorer: goals, rules, and how far along a state is. They come before the defaults.
    pub fn hints(&mut self, observe: impl Fn(&World<S, P>, &mut Observation) + 'static) {
        self.rules.hints.push(Box::new(observe));
    }

    /// Adds fields to what `--json` prints.
    pub fn report(&mut self, report: impl Fn(&World<S, P>, &mut Fields) + 'static) {
        self.rules.report = Some(Box::new(report));
    }

    /// Says how to read a save that an older [version of the rules](Self::rules_version) made. `migrate`
    /// is also given a new game, which it may set up and [save](kumiki_replay::Saveable::save).
    pub fn migrate(
        &mut self,
        migrate: impl Fn(&OldSave<'_>, World<S, P>) -> Result<Save<S>, GameError> + 'static,
    ) {
        self.rules.migrate = Some(Box::new(migrate));
    }

    /// Comes after the game's own components, so that those have the first choice of names.
    fn add_stock(&mut self) {
        macro_rules! name {
            ($name:literal) => {
                match self.catalog.get($name) {
                    Some(_) => concat!("stock_", $name),
                    None => $name,
                }
            };
        }
        self.component::<Body>(name!("body"))
            .range("size", 0.0..=4096.0)
            .range("friction", 0.0..=1.0)
            .range("bounce", 0.0..=1.0);
        self.component::<Look>(name!("look"))
            .range("opacity", 0.0..=1.0);
        self.component::<Glow>(name!("glow"))
            .range("radius", 0.0..=4096.0)
            .range("flicker", 0.0..=1.0);
        self.component::<Controlled>(name!("controlled"));
        self.component::<CameraTarget>(name!("camera_target"));
        self.component::<Traveller>(name!("traveller"));
        self.component::<Respawns>(name!("respawns"));
        self.catalog
            .not_for_designers::<Body>(&Body::RESULTS)
            .not_for_designers::<Look>(&["age", "flash"])
            .not_for_designers::<CameraTarget>(&["offset_was"]);

        self.wiring.register::<Place>(name!("place"));
        self.rules.know::<Place>(name!("place"));
        self.wiring.register::<Spawned>(name!("spawned"));
        self.rules.know::<Spawned>(name!("spawned"));
        self.wiring.register::<Room>(name!("room"));

        self.wiring.declare::<Step>();
        self.wiring.declare::<AfterMove>();
        self.wiring.declare::<Touch>();
        self.wiring.declare::<Bump>();
        self.wiring.declare::<Hit>();
        self.wiring.declare::<Joined>();
        self.wiring.declare::<Chosen>();
        self.wiring.declare::<Cue>();
        self.wiring.register::<Cue>(name!("cue"));
    }
}

impl<S: State, P: State + PartialEq> Definition for App<S, P> {
    type Game = World<S, P>;

    fn settings(define: impl Fn() -> Self + 'static) -> Settings<World<S, P>> {
        let define = move || {
            let mut app = define();
            app.add_stock();
            app
        };
        let Self {
            mut settings,
            catalog,
            rules,
            first_room,
            room_checks,
            ..
        } = define();
        let rules = Rc::new(rules);
        let is_pixel_art = settings.pixel_art;
        let wiring: Rc<dyn Fn() -> Wiring<Game<S>>> = Rc::new(move || define().wiring);
        settings.load = Rc::new(move |loading| {
            Content::load(loading, &catalog, &first_room, &room_checks).map(|content| Data {
                content: Rc::new(content),
                rules: rules.clone(),
                wiring: wiring.clone(),
                is_pixel_art,
            })
        });
        settings
    }
}

impl<S: State, P: State + PartialEq> Deref for App<S, P> {
    type Target = Wiring<Game<S>>;

    fn deref(&self) -> &Self::Target {
        &self.wiring
    }
}

impl<S: State, P: State + PartialEq> DerefMut for App<S, P> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.wiring
    }
}

impl<S: State, P: State + PartialEq> fmt::Debug for App<S, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("App")
            .field("settings", &self.settings)
            .field("wiring", &self.wiring)
            .finish_non_exhaustive()
    }
}
