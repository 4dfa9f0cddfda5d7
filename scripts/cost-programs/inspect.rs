use kumiki_actor::{Actor, Actors, Limits, Save, Snapshot, Wiring};
use kumiki_inspect::{Inspect, Inspector};
use kumiki_replay::{GameError, History, Origin, Pass, Saveable, Simulation};
use kumiki_services::{Canvas, Input, NullCanvas, NullInput};

struct Game(Actors<()>);

impl Simulation for Game {
    type Input = bool;
    type Snapshot = Snapshot;

    fn step(&mut self, _: &bool, _: Pass) {
        self.0.advance();
    }
    fn ticks(&self) -> u64 {
        self.0.tick()
    }
    fn snapshot(&self, to: &mut Self::Snapshot) -> Result<(), GameError> {
        Ok(self.0.snapshot(to)?)
    }
    fn restore(&mut self, from: &Self::Snapshot) -> Result<(), GameError> {
        Ok(self.0.restore(from)?)
    }
    fn snapshot_bytes(snapshot: &Self::Snapshot) -> usize {
        snapshot.bytes()
    }
    fn hash(&self) -> Result<u64, GameError> {
        Ok(self.0.state_hash(&())?)
    }
}

impl Saveable for Game {
    type Save = Save;

    fn origin(&self) -> Origin {
        Origin::new("game", 1)
    }
    fn save(&self) -> Result<Self::Save, GameError> {
        Ok(self.0.save()?)
    }
    fn load(&mut self, save: Self::Save) -> Result<(), GameError> {
        Ok(self.0.load(&save)?)
    }
}

impl Inspect for Game {
    type Mediator = ();

    fn actors(&self) -> &Actors<()> {
        &self.0
    }
    fn actors_mut(&mut self) -> &mut Actors<()> {
        &mut self.0
    }
    fn place(&self, actor: Actor) -> Option<[f32; 2]> {
        Some(*self.0.get::<[f32; 2]>(actor)?)
    }
}

fn main() -> Result<(), GameError> {
    let mut wiring = Wiring::new();
    wiring.register::<[f32; 2]>("position");
    let mut game = Game(wiring.build(Limits::new(1000))?);
    let (mut history, mut inspector) = (History::new(&game, 1 << 20)?, Inspector::new());
    let (mut input, mut canvas) = (NullInput, NullCanvas::new([320.0, 180.0]));
    inspector.tick(
        std::hint::black_box(&mut input as &mut dyn Input),
        &mut game,
        &mut history,
    )?;
    inspector.draw(
        std::hint::black_box(&mut canvas as &mut dyn Canvas),
        &game,
        &history,
    );
    Ok(())
}
