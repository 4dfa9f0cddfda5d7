use kumiki_actor::{Context, Limits, Wiring};

struct Health(usize);
struct Damage(usize);

fn take_damage(hit: &mut Damage, health: &mut Health, cx: &mut Context, _: &mut ()) {
    health.0 = health.0.saturating_sub(hit.0);
    if health.0 == 0 {
        cx.despawn(cx.me());
    }
}

pub fn main() {
    let mut wiring = Wiring::new();
    wiring.on(take_damage);
    let mut actors = wiring.build(Limits::new(1000)).unwrap();
    for points in 0..100 {
        let actor = actors.spawn((Health(points),), &mut ()).unwrap();
        actors.send(actor, Damage(std::env::args().count()));
    }
    actors.deliver(&mut ()).unwrap();
    let mut left = 0;
    actors.each::<&Health>(|health| left += health.0);
    println!("{left}");
}
