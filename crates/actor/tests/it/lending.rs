//! Frame memory in handlers.

use kumiki_actor::{Added, Context, Limits, Wiring};
use kumiki_collide::Grid;
use kumiki_frame::Frame;
use kumiki_services::{Body, Collision, HasCollision, Layers, Services, Shape};

use crate::{Damage, Health, Log, Scene};

struct Explode;

fn explode(_: &mut Explode, (): (), cx: &mut Context, game: &mut impl HasCollision) {
    let mut near = cx.lent::<Frame>().unwrap().vec();
    let blast = Shape::circle([0.0, 0.0], 10.0);
    game.collision()
        .overlap(blast, Layers::ALL, &mut near)
        .unwrap();
    for &id in near.iter() {
        cx.send(kumiki_actor::Actor::from_bits(id).unwrap(), Damage(1));
    }
}

fn hurt<G>(damage: &mut Damage, health: &mut Health, _: &mut Context, _: &mut G) {
    health.0 -= damage.0;
}

#[test]
fn a_handler_holds_a_frame_vec_while_it_asks_a_service_and_sends() {
    let mut wiring = Wiring::new();
    wiring.on(explode);
    wiring.on(hurt);
    let mut actors = wiring.build(Limits::new(8)).unwrap();
    let mut game = Services::new().with_collision(Grid::with_capacity(8));
    let all = [0.0, 5.0, 50.0].map(|x| {
        let actor = actors.spawn((Health(3),), &mut game).unwrap();
        let body = Body::new(actor.to_bits().get(), Shape::circle([x, 0.0], 1.0));
        game.collision.insert(body).unwrap();
        actor
    });
    let frame = Frame::with_budget(1024);
    kumiki_heap::assert_none(|| {
        let mut actors = actors.lending(&frame);
        actors.send(all[0], Explode);
        actors.deliver(&mut game).unwrap();
    });
    assert_eq!(
        all.map(|actor| actors.get::<Health>(actor).unwrap().0),
        [2, 2, 3]
    );
}

#[test]
fn hooks_see_what_is_lent_only_for_that_call_and_only_as_its_own_type() {
    let mut scene = Scene::new(|wiring| {
        wiring.hook(
            |_: &mut Added<Health>, (): (), cx: &mut Context, log: &mut Log| {
                log.push(format!("{:?} {:?}", cx.lent::<u8>(), cx.lent::<u16>()));
            },
        );
    });
    scene
        .actors
        .lending(&7_u8)
        .spawn((Health(1),), &mut scene.log);
    scene.spawn((Health(1),));
    assert_eq!(scene.log, ["Some(7) None", "None None"]);
}
