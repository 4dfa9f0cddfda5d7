use kumiki_level::{Map, Source};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (map, tiles) = Map::load_with_tiles(&Source::disk(), "level.tmx").into_result()?;
    println!("{} {:?}", map.objects.len(), tiles.bounds());
    Ok(())
}
