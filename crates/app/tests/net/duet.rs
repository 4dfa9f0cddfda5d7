//! Two singers who walk about. Each note makes a sound.

use kumiki_app::prelude::*;

const ROOM: &str = r#"<map width="20" height="10" tilewidth="16" tileheight="16"><objectgroup id="1">
    <object id="1" name="alto" type="alto" x="32" y="32" width="16" height="16"/>
    <object id="2" name="bass" type="bass" x="96" y="32" width="16" height="16"/>
</objectgroup></map>"#;
const PREFABS: &str = "prefab.alto.singer.player = 0\nprefab.bass.singer.player = 1";
pub(crate) const VOICES: [&str; 2] = ["alto", "bass"];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Song {
    pub(crate) ticks: u64,
    /// Of each player.
    pub(crate) notes: [usize; 2],
    /// Makes a save as large as a test likes.
    pub(crate) sheet: Vec<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Singer {
    player: usize,
    #[serde(default)]
    pub(crate) steps: i32,
}

pub(crate) type Duet = World<Song>;

pub(crate) fn duet() -> App<Song> {
    duet_of("duet", PREFABS)
}

pub(crate) fn duet_of(name: &str, prefabs: &'static str) -> App<Song> {
    let assets = Assets::from_files([
        ("stage.tmx", ROOM.as_bytes()),
        ("prefabs.toml", prefabs.as_bytes()),
        ("sound/alto.wav", &b""[..]),
        ("sound/bass.wav", &b""[..]),
    ]);
    // So wide that no notice is wrapped.
    let mut app = App::new(name, [4000, 1000], assets, "stage.tmx");
    app.settings.players(2).history_bytes(200_000);
    app.settings.axis("walk");
    app.settings.action("sing");
    app.component::<Singer>("singer");
    app.on(perform);
    app.each_tick(|_, game| game.state.ticks += 1);
    app
}

fn perform(_: &mut Step, singer: &mut Singer, _: &mut Context, game: &mut Game<Song>) {
    let player = game.player(singer.player);
    singer.steps += player.axis("walk") as i32;
    if player.pressed("sing") {
        game.state.notes[singer.player] += 1;
        game.play(VOICES[singer.player]);
    }
}
