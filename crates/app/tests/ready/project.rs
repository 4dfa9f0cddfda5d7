//! A small game in a folder of its own, whose files a test can change.

use std::fs;
use std::path::Path;

use kumiki_app::prelude::*;
use kumiki_collide::Grid;
use tempfile::TempDir;

pub(crate) const PREFABS: &str = r#"
[prefab.hero]
hero.speed = 60
body.size = [8, 8]
traveller = true
camera_target = true

[prefab.coin]
coin.worth = 1
body.size = [8, 8]

[prefab.door]
door = { to = "hall", place = "" }
body = true
"#;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub(crate) score: u32,
    pub(crate) deaths: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Hero {
    pub(crate) speed: f32,
    #[serde(default)]
    pub(crate) health: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Coin {
    pub(crate) worth: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Door {
    to: Name,
    place: Name,
}

pub(crate) type Played = Driver<World<Tally>>;

pub(crate) struct Project(TempDir);

impl Project {
    /// It starts in the room `yard`, which has these objects.
    pub(crate) fn new(objects: &[String]) -> Self {
        let project = Self(TempDir::new().unwrap());
        fs::write(project.0.path().join("set.png"), include_bytes!("set.png")).unwrap();
        project.write("prefabs.toml", PREFABS);
        project.room("yard", objects);
        project
    }

    pub(crate) fn folder(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn write(&self, file: &str, text: &str) {
        fs::write(self.0.path().join(file), text).unwrap();
    }

    pub(crate) fn add_prefabs(&self, more: &str) {
        self.write("prefabs.toml", &format!("{PREFABS}\n{more}"));
    }

    /// A room of 320 by 160 pixels, with a floor from y = 144 down.
    pub(crate) fn room(&self, name: &str, objects: &[String]) {
        let cells = [["0"; 180].join(","), ["1"; 20].join(",")].join(",");
        let text = format!(
            r#"<map width="20" height="10" tilewidth="16" tileheight="16">
            <tileset firstgid="1" name="set" tilewidth="16" tileheight="16"><image source="set.png" width="32" height="16"/></tileset>
            <layer id="1" name="ground" width="20" height="10">
              <properties><property name="solid" type="bool" value="true"/></properties>
              <data encoding="csv">{cells}</data>
            </layer>
            <objectgroup id="2">{}</objectgroup></map>"#,
            objects.concat()
        );
        self.write(&format!("{name}.tmx"), &text);
    }

    pub(crate) fn play(&self) -> Played {
        self.play_with(|_| {})
    }

    pub(crate) fn play_with(&self, more: fn(&mut App<Tally>)) -> Played {
        Driver::new(self.define(more), || Box::new(Grid::new()))
    }

    pub(crate) fn define(
        &self,
        more: fn(&mut App<Tally>),
    ) -> impl Fn() -> App<Tally> + Clone + use<> {
        let folder = self.0.path().to_owned();
        move || {
            let mut app = App::new("test", [160, 90], Assets::folder(&folder), "yard.tmx");
            app.settings.axis("run");
            app.settings.action("fire");
            app.component::<Hero>("hero");
            app.component::<Coin>("coin");
            app.component::<Door>("door");
            app.on(run);
            app.on(meet);
            app.hook(mourn);
            more(&mut app);
            app
        }
    }
}

fn run(_: &mut Step, (hero, body): (&Hero, &mut Body), _: &mut Context, game: &mut Game<Tally>) {
    body.velocity.x = hero.speed * game.player(0).axis("run");
}

fn meet(
    touch: &mut Touch,
    (_, coins, doors): (&Hero, Others<Coin>, Others<Door>),
    cx: &mut Context,
    game: &mut Game<Tally>,
) {
    if let Some(coin) = coins.get(touch.other) {
        game.state.score += coin.worth;
        cx.despawn(touch.other);
    }
    if let Some(door) = doors.get(touch.other) {
        game.go_to(&door.to, &door.place);
    }
}

fn mourn(_: &mut Died, (): (), _: &mut Context, game: &mut Game<Tally>) {
    game.state.deaths += 1;
}

/// An object of 16 by 16 pixels round a point. Its name is its class followed by its id.
pub(crate) fn object(id: u32, class: &str, at: [i32; 2]) -> String {
    object_with(id, class, at, &[])
}

/// Each property is a name, a type and a value.
pub(crate) fn object_with(id: u32, class: &str, [x, y]: [i32; 2], set: &[[&str; 3]]) -> String {
    let properties = set.iter().map(|[name, kind, value]| {
        format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
    });
    format!(
        r#"<object id="{id}" name="{class}{id}" type="{class}" x="{}" y="{}" width="16" height="16"><properties>{}</properties></object>"#,
        x - 8,
        y - 8,
        String::from_iter(properties)
    )
}

/// A copy of a component of the actor whose object has this name.
pub(crate) fn of<T: Clone + Send + Sync + 'static>(played: &Played, name: &str) -> T {
    let world = played.game();
    let actor = world.named(name).unwrap_or_else(|| panic!("no {name}"));
    T::clone(&world.actors.get::<T>(actor).unwrap())
}
