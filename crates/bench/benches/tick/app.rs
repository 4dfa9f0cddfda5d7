//! The same rules as a game on kumiki-app runs them: in a session, with its history.

use std::cell::RefCell;

use kumiki_app::{App, Assets, Loader, Playable, PlayedBy, Session, Step, World};
use kumiki_collide::Grid;
use kumiki_frame::Frame;

use crate::rules::{self, HasState, State};
use crate::scene::{ACTORS, Armor, Checksum, Disc, Game, Health, Seat, Velocity};

const EMPTY_ROOM: &[u8] = br#"<map version="1.8" orientation="orthogonal" width="250" height="250" tilewidth="16" tileheight="16"/>"#;

impl HasState for kumiki_app::Game<State> {
    fn state(&mut self) -> &mut State {
        &mut self.state
    }
}

fn define() -> App<State> {
    let assets = Assets::from_files([("field.tmx", EMPTY_ROOM), ("prefabs.toml", b"")]);
    let mut app = App::new("tick", [640, 360], assets, "field.tmx");
    app.component::<Seat>("seat");
    app.component::<Disc>("disc");
    app.component::<Velocity>("velocity");
    app.component::<Health>("health");
    app.component::<Armor>("armor");
    rules::register::<Step, _>(&mut app);
    app.begin(|world, ()| rules::begin(&mut world.actors, &mut world.game));
    let frame = RefCell::new(Frame::new());
    app.each_tick(move |actors, game| rules::play(actors, game, &mut frame.borrow_mut()));
    app
}

pub(crate) struct OnApp(Session<World<State>>);

impl Game for OnApp {
    const NAME: &str = "kumiki";

    fn new() -> Self {
        let grid = || Box::new(Grid::with_capacity(ACTORS as usize)) as _;
        let loader = Loader::new(define, None, grid).expect("the game loads");
        let mut game = loader.new_game(0).expect("the game starts");
        game.begin(&());
        Self(Session::new(&loader, game, PlayedBy::People).expect("the game can be copied"))
    }

    fn tick(&mut self) {
        self.0.step(&[]).expect("the history has room");
    }

    fn checksum(&mut self) -> Checksum {
        let world = &self.0.game;
        rules::checksum(&world.actors, &world.game.state)
    }
}
