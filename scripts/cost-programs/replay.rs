use kumiki_replay::{GameError, History, Origin, Pass, Saveable, Simulation};

struct Game(u64);

impl Simulation for Game {
    type Input = bool;
    type Snapshot = u64;

    fn step(&mut self, _: &bool, _: Pass) {
        self.0 += 1;
    }
    fn ticks(&self) -> u64 {
        self.0
    }
    fn snapshot(&self, to: &mut Self::Snapshot) -> Result<(), GameError> {
        *to = self.0;
        Ok(())
    }
    fn restore(&mut self, from: &Self::Snapshot) -> Result<(), GameError> {
        self.load(*from)
    }
    fn hash(&self) -> Result<u64, GameError> {
        Ok(self.0)
    }
}

impl Saveable for Game {
    type Save = u64;

    fn origin(&self) -> Origin {
        Origin::new("game", 1)
    }
    fn save(&self) -> Result<Self::Save, GameError> {
        Ok(self.0)
    }
    fn load(&mut self, save: Self::Save) -> Result<(), GameError> {
        self.0 = save;
        Ok(())
    }
}

fn main() -> Result<(), GameError> {
    let mut game = Game(0);
    let mut history = History::new(&game, 1 << 20)?;
    history.record(&game, std::fs::File::create("run.kumiki")?)?;
    history.step(&mut game, true)?;
    let save = kumiki_replay::save(&game)?;
    history.seek(&mut game, 0)?;
    history.load(&mut game, &save)?;
    Ok(kumiki_replay::verify(
        &mut Game(0),
        &std::fs::read("run.kumiki")?,
    )?)
}
