use kumiki_actor::{Limits, Snapshot, Wiring};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut wiring = Wiring::new();
    wiring.register::<u32>("health");
    let mut actors = wiring.build(Limits::new(1000))?;
    actors.spawn((std::env::args().count() as u32,), &mut ());
    let mut snapshot = Snapshot::default();
    actors.snapshot(&mut snapshot)?;
    actors.restore(&snapshot)?;
    actors.load(&actors.save()?)?;
    println!("{}", actors.state_hash(&())?);
    Ok(())
}
