//! A poisoned knight who walks, and a person at the inspector.

use std::sync::Arc;

use kumiki_actor::{Actor, Actors, Context, Limits, Value, Wiring};
use kumiki_inspect::{ACCEPT, CLICK, Inspect, Inspector, OPEN, Parts};
use kumiki_replay::{GameError, History, Origin, Pass, Saveable, Simulation};
use kumiki_services::{Action, Canvas, Drawn, MemoryInput, RecordingCanvas, Space};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
struct Position([f32; 2]);

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Health {
    pub(crate) points: u32,
    armoured: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Mood {
    Calm,
    Cross,
    Chasing { speed: f32 },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mind {
    pub(crate) motto: Arc<str>,
    pub(crate) goal: Option<[f32; 2]>,
    pub(crate) mood: Mood,
}

struct Walk;

#[derive(Clone, Serialize, Deserialize)]
struct Poison;

#[derive(Clone, Serialize, Deserialize)]
struct Damage(u32);

pub(crate) struct Game {
    pub(crate) actors: Actors<()>,
    pub(crate) knight: Actor,
    pub(crate) lamp: Actor,
    pub(crate) gold: u32,
}

fn walk(_: &mut Walk, position: &mut Position, _: &mut Context, _: &mut ()) {
    position.0[0] += 1.0;
}

fn sicken(_: &mut Poison, _: &Health, cx: &mut Context, _: &mut ()) {
    cx.send(cx.me(), Damage(3));
}

fn wound(damage: &mut Damage, health: &mut Health, _: &mut Context, _: &mut ()) {
    health.points = health.points.saturating_sub(damage.0);
}

impl Game {
    fn new() -> Self {
        let mut wiring = Wiring::new();
        wiring.register::<Position>("position");
        wiring.register::<Health>("health");
        wiring.register::<Poison>("poison");
        wiring.register::<Damage>("damage");
        wiring.register::<Mind>("mind");
        wiring.on(walk);
        wiring.on(sicken);
        wiring.on(wound);
        let mut actors = wiring.build(Limits::new(8)).unwrap();
        let health = Health {
            points: 100,
            armoured: false,
        };
        let mind = Mind {
            motto: "Onward".into(),
            goal: None,
            mood: Mood::Calm,
        };
        let knight = actors
            .spawn((Position([0.0, 50.0]), health), &mut ())
            .unwrap();
        let lamp = actors
            .spawn((Position([0.0, 200.0]), mind), &mut ())
            .unwrap();
        actors.attach(lamp, knight).unwrap();
        actors.send_every(knight, 50, Poison);
        Self {
            actors,
            knight,
            lamp,
            gold: 77,
        }
    }
}

impl Simulation for Game {
    type Input = ();
    type Snapshot = (kumiki_actor::Snapshot, u32);

    fn step(&mut self, _: &(), _: Pass) {
        self.actors.advance();
        self.actors.sweep(Walk, &mut ());
        self.actors.deliver(&mut ()).unwrap();
    }

    fn ticks(&self) -> u64 {
        self.actors.tick()
    }

    fn snapshot(&self, to: &mut Self::Snapshot) -> Result<(), GameError> {
        to.1 = self.gold;
        Ok(self.actors.snapshot(&mut to.0)?)
    }

    fn restore(&mut self, from: &Self::Snapshot) -> Result<(), GameError> {
        self.gold = from.1;
        Ok(self.actors.restore(&from.0)?)
    }

    fn snapshot_bytes(snapshot: &Self::Snapshot) -> usize {
        snapshot.0.bytes()
    }

    fn hash(&self) -> Result<u64, GameError> {
        Ok(self.actors.state_hash(&self.gold)?)
    }
}

impl Saveable for Game {
    type Save = (kumiki_actor::Save, u32);

    fn origin(&self) -> Origin {
        Origin::new("knight", 1)
    }

    fn save(&self) -> Result<Self::Save, GameError> {
        Ok((self.actors.save()?, self.gold))
    }

    fn load(&mut self, save: Self::Save) -> Result<(), GameError> {
        self.gold = save.1;
        Ok(self.actors.load(&save.0)?)
    }
}

impl Inspect for Game {
    type Mediator = ();

    fn actors(&self) -> &Actors<()> {
        &self.actors
    }

    fn actors_mut(&mut self) -> &mut Actors<()> {
        &mut self.actors
    }

    fn place(&self, actor: Actor) -> Option<[f32; 2]> {
        Some(self.actors.get::<Position>(actor)?.0)
    }

    fn parts(&self, parts: &mut Parts<'_>) {
        parts.add("gold", &self.gold);
    }

    fn set_part(&mut self, _: &str, value: &Value) -> Result<(), GameError> {
        self.gold = value.to()?;
        Ok(())
    }
}

pub(crate) struct Desk {
    pub(crate) game: Game,
    pub(crate) history: History<Game>,
    pub(crate) inspector: Inspector,
    pub(crate) input: MemoryInput,
    pub(crate) canvas: RecordingCanvas,
}

impl Desk {
    /// Plays so many ticks, and opens the inspector in the next.
    pub(crate) fn after(ticks: u64) -> Self {
        let game = Game::new();
        let mut desk = Self {
            history: History::new(&game, 1 << 20).unwrap(),
            game,
            inspector: Inspector::new(),
            input: MemoryInput::new(),
            canvas: RecordingCanvas::new([1400.0, 600.0]),
        };
        (0..ticks).for_each(|_| _ = desk.tick());
        desk.press(OPEN);
        desk
    }

    pub(crate) fn tick(&mut self) -> &mut Self {
        let Self {
            game,
            history,
            inspector,
            input,
            canvas,
        } = self;
        if inspector.tick(input, game, history).unwrap() {
            history.step(game, ()).unwrap();
        }
        input.next_tick();
        canvas.clear();
        inspector.draw(canvas, game, history);
        self
    }

    pub(crate) fn press(&mut self, action: Action) -> &mut Self {
        self.input.set_held(action, true);
        self.input.set_held(action, false);
        self.tick()
    }

    pub(crate) fn click_at(&mut self, point: [f32; 2]) -> &mut Self {
        let point = self.canvas.convert(point, Space::Window, Space::Canvas);
        self.input.set_pointer(Some(point));
        self.press(CLICK).tick()
    }

    pub(crate) fn click_on_field(&mut self, point: [f32; 2]) -> &mut Self {
        self.click_at(self.canvas.convert(point, Space::Canvas, Space::Window))
    }

    #[track_caller]
    pub(crate) fn click(&mut self, label: &str) -> &mut Self {
        self.click_at(self.find(label))
    }

    /// Clicks a value, types another, and presses Enter.
    #[track_caller]
    pub(crate) fn retype(&mut self, old: &str, new: &str) -> &mut Self {
        self.click(old).input.type_text(new);
        self.tick().press(ACCEPT)
    }

    /// Clicks the `<` beside a component.
    #[track_caller]
    pub(crate) fn find_change(&mut self, label: &str) -> &mut Self {
        let [x, y] = self.find(label);
        self.click_at([x - 12.0, y])
    }

    pub(crate) fn choose_knight(&mut self) -> &mut Self {
        self.inspector.choose(Some(self.game.knight));
        self.tick()
    }

    pub(crate) fn drawn(&self) -> impl Iterator<Item = &Drawn> {
        self.canvas.placed().map(|call| &call.drawn)
    }

    fn texts(&self) -> impl Iterator<Item = (&str, [f32; 2])> {
        self.drawn().filter_map(|drawn| match drawn {
            Drawn::Text { text, position, .. } => Some((text.as_str(), *position)),
            _ => None,
        })
    }

    pub(crate) fn text(&self) -> String {
        Vec::from_iter(self.texts().map(|(text, _)| text)).join(" ")
    }

    /// A point inside the first letter of a label.
    #[track_caller]
    pub(crate) fn find(&self, label: &str) -> [f32; 2] {
        let found = self.texts().find(|(text, _)| *text == label);
        found
            .unwrap_or_else(|| panic!("no {label} in: {}", self.text()))
            .1
            .map(|it| it + 3.0)
    }

    #[track_caller]
    pub(crate) fn shows(&mut self, words: &str) -> &mut Self {
        assert!(
            self.text().contains(words),
            "no {words} in: {}",
            self.text()
        );
        self
    }
}
