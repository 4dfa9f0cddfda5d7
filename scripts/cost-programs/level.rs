use kumiki_level::{Catalog, Level, Prefabs, Source, Watcher};

#[derive(Clone, serde::Deserialize)]
struct Health {
    max: u32,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut catalog = Catalog::new();
    catalog.component::<Health>("health");
    let prefabs = Prefabs::load(&Source::disk(), "prefabs", &catalog).into_result()?;
    let level = Level::load(&Source::disk(), "level.tmx", &prefabs);
    let mut watcher = Watcher::new(level.files())?;
    for spawn in &level.into_result()?.spawns {
        let builder = spawn.builder();
        println!("{:?}", builder.get::<&Health>().map(|health| health.max));
    }
    println!("{}", watcher.changes().len());
    Ok(())
}
