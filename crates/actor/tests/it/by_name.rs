//! Components as values, for a tool that knows no type.

use kumiki_actor::{Added, Context, Value};

use crate::{Health, Log, Scene, Shield};

fn scene() -> Scene {
    Scene::new(|wiring| {
        wiring.register::<Health>("health");
        wiring.register::<Shield>("shield");
        wiring.hook(
            |_: &mut Added<Shield>, (): (), _: &mut Context, log: &mut Log| {
                log.push("added".into())
            },
        );
    })
}

#[test]
fn a_component_is_read_by_name() {
    let mut scene = scene();
    let knight = scene.spawn((Health(3),));
    let Scene { actors, log } = &mut scene;
    assert_eq!(actors.component(knight, "shield"), Ok(None));
    actors.insert(knight, Shield(2), log);
    assert_eq!(*log, ["added"]);
    assert_eq!(actors.component(knight, "shield"), Ok(Some(Value::Int(2))));
}
