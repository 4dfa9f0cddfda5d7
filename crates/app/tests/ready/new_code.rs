//! A run that goes from one build of its game to the next. Each build is another definition.

use kumiki_app::prelude::*;
use kumiki_app::{Dev, Loader, Screen};
use kumiki_collide::Grid;
use kumiki_frame::Frame;
use kumiki_replay::{Ending, Recording, Simulation};
use kumiki_services::{Drawn, MemoryStorage, NullAudio, RecordingCanvas};

use crate::inspecting::click;
use crate::project::{Played, Project, Tally, object, object_with, of};

type Code = fn(&mut App<Tally>);

struct Build {
    played: Played,
    dev: Dev<World<Tally>>,
    canvas: RecordingCanvas,
}

impl Build {
    fn new(project: &Project, code: Code) -> Self {
        Self::of(project.define(code))
    }

    fn of(define: impl Fn() -> App<Tally> + Clone + 'static) -> Self {
        let mut loader = Loader::new(define, None, || Box::new(Grid::new())).unwrap();
        loader.develop();
        let mut played = Driver::open(loader, MemoryStorage::new());
        Self {
            dev: Dev::new(played.runner()).unwrap(),
            played,
            canvas: RecordingCanvas::new([1600.0, 900.0]),
        }
    }

    /// The next build, once it has caught up.
    fn change(&mut self, project: &Project, code: Code) -> Self {
        let run = self.dev.hand_over(self.played.runner()).unwrap();
        let mut new = Self::new(project, code);
        new.dev.take_over(new.played.runner(), &run).unwrap();
        while new.dev.is_catching_up() {
            new.text();
        }
        new
    }

    fn run(&mut self, ticks: u64) -> &mut Self {
        for _ in 0..ticks {
            self.dev.tick(self.played.runner(), &mut NullAudio::new());
            self.played.controller().next_tick();
        }
        self
    }

    fn hold(&mut self, key: Key, ticks: u64) -> &mut Self {
        self.played.controller().set_key(key, true);
        self.run(ticks).played.controller().set_key(key, false);
        self
    }

    fn tap(&mut self, key: Key) -> &mut Self {
        self.hold(key, 1).run(1)
    }

    fn open_paused(&mut self) -> &mut Self {
        self.played.runner().inspector().open_paused();
        self
    }

    fn text(&mut self) -> String {
        self.canvas.clear();
        (self.dev).draw(self.played.runner(), &mut self.canvas, &Frame::new(), 1.0);
        let texts = self
            .canvas
            .placed()
            .filter_map(|placed| match &placed.drawn {
                Drawn::Text { text, .. } => Some(text.as_str()),
                _ => None,
            });
        Vec::from_iter(texts).join(" ")
    }

    fn tick(&mut self) -> u64 {
        self.played.runner().session().ticks()
    }

    fn score(&self) -> u32 {
        self.played.game().game.state.score
    }
}

fn yard() -> Project {
    Project::new(&[object(1, "hero", [20, 100])])
}

fn one_a_tick(app: &mut App<Tally>) {
    app.each_tick(|_, game| game.state.score += 1);
}

fn two_a_tick(app: &mut App<Tally>) {
    app.each_tick(|_, game| game.state.score += 2);
}

fn panics_in_tick_31(app: &mut App<Tally>) {
    app.each_tick(|actors, game| {
        game.state.score += 1;
        assert!(actors.tick() != 31, "the bridge is out");
    });
}

#[test]
fn with_the_inspector_closed_play_goes_on_from_the_present() {
    let project = yard();
    let mut old = Build::new(&project, one_a_tick);
    let mut new = old.hold(Key::Right, 50).change(&project, two_a_tick);
    assert_eq!(
        new.played.game().hash().unwrap(),
        old.played.game().hash().unwrap()
    );
    assert_eq!((new.run(10).tick(), new.score()), (60, 70));
}

#[test]
fn with_it_open_the_input_runs_again_from_where_the_room_was_entered() {
    let door = object_with(2, "door", [40, 100], &[]);
    let project = Project::new(&[object(1, "hero", [20, 100]), door]);
    project.room("hall", &[object(1, "hero", [20, 100])]);
    let mut old = Build::new(&project, one_a_tick);
    while *old.hold(Key::Right, 1).played.game().game.room() != "hall" {}
    let entered = old.tick() as u32;
    let hero = old.hold(Key::Right, 50).played.game().named("hero1");
    old.open_paused().played.runner().inspector().choose(hero);

    // A build with the inspector closed comes between, so the room's start is not in its history.
    let mut between = old.tap(Key::F1).change(&project, one_a_tick);
    let mut new = between.open_paused().change(&project, two_a_tick);
    assert_eq!((new.tick(), new.score()), (old.tick(), entered + 100));
    assert_eq!(
        of::<Place>(&new.played, "hero1"),
        of::<Place>(&old.played, "hero1")
    );
    assert_eq!(new.played.runner().inspector().chosen(), hero);
    assert!(new.played.runner().inspector().is_paused());
}

#[test]
fn a_mark_sets_where_the_input_runs_again_for_each_later_build() {
    let project = yard();
    let mut old = Build::new(&project, one_a_tick);
    click(&mut old.run(20).open_paused().played, "mark");
    old.played.runner().inspector().set_paused(false);
    let mut new = old.run(30).change(&project, two_a_tick);
    assert_eq!((new.tick(), new.score()), (50, 80));
    let next = new.change(&project, one_a_tick);
    assert_eq!(next.score(), 50);
}

#[test]
fn the_history_reaches_back_to_the_start_once_the_inspector_is_open() {
    let project = yard();
    let mut new = (Build::new(&project, one_a_tick).run(50)).change(&project, two_a_tick);
    new.run(10).open_paused();
    while *new.played.runner().session().history.ticks().start() > 0 {
        new.text();
    }
    for _ in 0..20 {
        new.tap(Key::Comma);
    }
    assert_eq!((new.tick(), new.score()), (40, 80));
    new.tap(Key::F1);
    assert_eq!((new.tick(), new.score()), (60, 70));
}

#[test]
fn playing_on_from_the_past_replaces_the_input_that_is_carried_over() {
    let project = yard();
    let mut old = Build::new(&project, one_a_tick);
    old.hold(Key::Right, 40).open_paused();
    for _ in 0..20 {
        old.tap(Key::Comma);
    }
    old.tap(Key::F3).hold(Key::Left, 30).open_paused();
    let new = old.change(&project, one_a_tick);
    assert_eq!(
        new.played.game().hash().unwrap(),
        old.played.game().hash().unwrap()
    );
}

#[test]
fn the_input_outlasts_a_reload_of_the_data() {
    let project = yard();
    let mut old = Build::new(&project, one_a_tick);
    old.run(30);
    project.room(
        "yard",
        &[object(1, "hero", [20, 100]), object(2, "coin", [300, 20])],
    );
    old.played.reload().unwrap();
    old.text();
    let mut new = old.run(20).open_paused().change(&project, two_a_tick);
    assert_eq!((new.tick(), new.score()), (50, 100));
}

#[test]
fn a_game_of_another_name_starts_afresh() {
    let project = yard();
    let mut old = Build::new(&project, one_a_tick);
    old.hold(Key::Right, 50);
    let run = old.dev.hand_over(old.played.runner()).unwrap();

    let other = Project::new(&[]);
    other.write("prefabs.toml", "");
    let assets = Assets::folder(other.folder());
    let mut new = Build::of(move || App::new("other", [160, 90], assets.clone(), "yard.tmx"));
    new.dev.take_over(new.played.runner(), &run).unwrap();
    assert_eq!(new.text(), "");
    assert_eq!((new.tick(), new.score()), (0, 0));
}

#[test]
fn a_state_that_no_longer_loads_is_played_from_the_start_and_the_game_says_so() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Old(bool);
    #[derive(Clone, Serialize, Deserialize)]
    struct New(String);
    let project = yard();
    let mut old = Build::new(&project, |app| {
        app.component::<Old>("extra");
        app.hook(
            |_: &mut Added<Room>, (): (), cx: &mut Context, _: &mut Game<Tally>| {
                cx.spawn((Old(true),));
            },
        );
    });
    let mut new = old.hold(Key::Right, 50).change(&project, |app| {
        app.component::<New>("extra");
        two_a_tick(app);
    });
    assert_eq!((new.tick(), new.score()), (50, 100));
    assert_eq!(
        of::<Place>(&new.played, "hero1"),
        of::<Place>(&old.played, "hero1")
    );
    assert!(new.text().contains("played from the start"));
}

#[test]
fn a_panic_stops_on_the_tick_before_and_its_cure_goes_on() {
    let project = yard();
    let mut old = Build::new(&project, panics_in_tick_31);
    assert_eq!((old.run(50).tick(), old.score()), (30, 30));
    let text = old.text();
    assert!(
        text.contains("the bridge is out") && text.contains("new_code.rs"),
        "{text}"
    );
    assert!(old.played.runner().inspector().is_open());
    assert_eq!(old.tap(Key::F2).tick(), 30);

    let mut new = old.change(&project, one_a_tick);
    assert_eq!((new.run(9).tick(), new.score()), (40, 40));
    assert!(!new.text().contains("Stopped"));
}

#[test]
fn a_panic_while_catching_up_loses_no_input() {
    let project = yard();
    let mut old = Build::new(&project, one_a_tick);
    let mut broken = (old.hold(Key::Right, 80).open_paused()).change(&project, panics_in_tick_31);
    assert_eq!(broken.run(5).tap(Key::F2).tick(), 30);
    let mended = broken.change(&project, one_a_tick);
    assert_eq!(
        mended.played.game().hash().unwrap(),
        old.played.game().hash().unwrap()
    );
}

#[test]
fn a_pause_is_carried_over() {
    let project = yard();
    let mut old = Build::new(&project, one_a_tick);
    let new = old.run(5).tap(Key::Escape).change(&project, two_a_tick);
    assert_eq!(new.played.screen(), Screen::Paused);
}

#[test]
fn the_crash_log_is_a_recording_that_panics_in_the_same_tick() {
    use std::panic::{AssertUnwindSafe, catch_unwind};
    let project = yard();
    let mut played = project.play_with(panics_in_tick_31);
    let log = played.runner().keep_crash_log();
    let save = played.tilt("run", 1.0).run(10).save();
    played.run(5).load(&save).run(7).tilt("run", -1.0);
    assert!(catch_unwind(AssertUnwindSafe(|| _ = played.run(50))).is_err());
    let file = tempfile::NamedTempFile::new().unwrap();
    log.borrow().write(file.reopen().unwrap()).unwrap();

    let recording = Recording::parse(&std::fs::read(file).unwrap()).unwrap();
    assert_eq!(
        (recording.ending, recording.ticks()),
        (Ending::Panicked, 10..=31)
    );
    let mut again = kumiki_app::Session::replay(played.runner().loader(), &recording).unwrap();
    again.history.seek(&mut again.game, 30).unwrap();
    let hero = again.game.named("hero1").unwrap();
    assert_eq!(
        again.game.actors.get::<Place>(hero).unwrap().at,
        of::<Place>(&played, "hero1").at
    );
    assert!(catch_unwind(AssertUnwindSafe(|| again.step(&[]))).is_err());
}
