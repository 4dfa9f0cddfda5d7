//! Builds a small game, plays it, and looks at it. Any tick that allocates fails the test.

use glam::Vec2;
use kumiki_collide::Grid;
use kumiki_frame::Frame;
use kumiki_level::{Level, Prefabs, Problems, Source};
use kumiki_rules::{ActorView, Art, Content, Controls, FIELD, Game, SeenKind, catalog};
use kumiki_services::RecordingCanvas;

const SHIPPED: [&str; 6] = [
    include_str!("../../../assets/prefabs/bosses.toml"),
    include_str!("../../../assets/prefabs/enemies.toml"),
    include_str!("../../../assets/prefabs/gifts.toml"),
    include_str!("../../../assets/prefabs/mixins.toml"),
    include_str!("../../../assets/prefabs/obstacles.toml"),
    include_str!("../../../assets/prefabs/player.toml"),
];

/// Where the player starts on a map that does not scroll.
pub(crate) const START: [f32; 2] = [240.0, 576.0];
pub(crate) const IDLE: Controls = Controls {
    x: 0,
    y: 0,
    fire: false,
    focus: false,
    bomb: false,
    restart: false,
};
pub(crate) const FIRE: Controls = Controls { fire: true, ..IDLE };

/// An object of this prefab, with `name = value` for each property.
pub(crate) fn object(prefab: &str, [x, y]: [f32; 2], properties: &[&str]) -> String {
    let properties = properties.iter().map(|property| {
        let (name, value) = property.split_once(" = ").unwrap();
        let kind = match value {
            "true" | "false" => "bool",
            _ if value.parse::<f32>().is_ok() => "float",
            _ => "string",
        };
        format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
    });
    let properties: String = properties.collect();
    format!(r#"type="{prefab}" x="{x}" y="{y}"><properties>{properties}</properties>"#)
}

/// The shipped prefabs and `more`, and a stage for each height in rows of 32 pixels and its objects.
pub(crate) fn content(more: &str, stages: &[(u32, &[String])]) -> Result<Content, Problems> {
    let files = SHIPPED.iter().chain([&more]).enumerate();
    let files: Vec<_> = files
        .map(|(index, text)| (format!("p/{index}.toml"), text.as_bytes().to_vec()))
        .collect();
    let prefabs = Prefabs::load(&Source::embedded(files), "p", &catalog());
    let prefabs = prefabs
        .check(|all, problems| kumiki_rules::check_prefabs(all, "p".as_ref(), problems))
        .into_result()?;
    let levels = stages.iter().map(|(rows, objects)| {
        let objects = (1..).zip(*objects).map(|(id, rest)| format!(r#"<object id="{id}" {rest}</object>"#));
        let objects: String = objects.collect();
        let map = format!(r#"<map width="15" height="{rows}" tilewidth="32" tileheight="32"><objectgroup>{objects}</objectgroup></map>"#);
        let source = Source::embedded([("a.tmx", map.into_bytes())]);
        Level::load(&source, "a.tmx", &prefabs).check(|level, problems| kumiki_rules::check_level(level, &prefabs, problems)).into_result()
    });
    Ok(Content::new(
        &prefabs,
        &levels.collect::<Result<Vec<_>, _>>()?,
    ))
}

pub(crate) struct Scene {
    pub(crate) game: Game,
    frame: Frame,
}

impl Scene {
    /// One stage that does not scroll.
    pub(crate) fn still(objects: &[String]) -> Self {
        Self::new(&content("", &[(20, objects)]).unwrap())
    }

    pub(crate) fn new(content: &Content) -> Self {
        let game = Game::new(content, 0, Box::new(Grid::new()));
        Self {
            frame: Frame::with_capacity(game.frame_bytes()),
            game,
        }
    }

    pub(crate) fn play(&mut self, ticks: u32, controls: Controls) -> &mut Self {
        for _ in 0..ticks {
            kumiki_heap::assert_none(|| self.game.tick(controls, &self.frame));
            self.frame.reset();
        }
        self
    }

    pub(crate) fn all(&self, prefab: &str) -> Vec<ActorView<'_>> {
        self.game
            .actors()
            .filter(|actor| actor.names(|_, name| name == prefab))
            .collect()
    }

    pub(crate) fn place(&self, prefab: &str) -> Vec2 {
        self.all(prefab)[0].position()
    }

    /// The component as the inspector shows it, if the first actor of this prefab has it.
    pub(crate) fn component(&self, prefab: &str, component: &str) -> Option<String> {
        let mut found = None;
        self.all(prefab)[0].components(|name, value| {
            if name == component {
                found = Some(format!("{value:?}"));
            }
        });
        found
    }

    /// The velocities of the hostile bullets.
    pub(crate) fn bullets(&self) -> Vec<Vec2> {
        let hazards = self
            .game
            .sight()
            .filter(|seen| seen.kind == SeenKind::Hazard && seen.radius <= 4.0);
        hazards.map(|seen| seen.velocity).collect()
    }

    pub(crate) fn canvas(&self) -> RecordingCanvas {
        let mut canvas = RecordingCanvas::new(FIELD);
        self.game.draw(&mut canvas, &self.frame, 1.0);
        canvas
    }

    /// How many times a picture is drawn.
    pub(crate) fn shown(&self, art: Art) -> usize {
        self.canvas()
            .sprites()
            .filter(|sprite| sprite.image == art.id())
            .count()
    }
}
