//! Actors, bullets, trails and particles.

use std::f32::consts::TAU;

use glam::Vec2;
use kumiki_services::{Canvas, Color};

use super::camera::Camera;
use super::layers::{BOLTS, ENEMIES, FRIENDS, HOSTILE_BULLETS, OBSTACLES, PARTICLES, TRAILS};
use crate::components::{Body, Invulnerable, Look, Part, Pilot, Position, Shield, Shot, Side};
use crate::game::Field;
use crate::media::{Art, Hue};
use crate::mediator::{Mediator, Particle};

pub(super) fn draw(canvas: &mut dyn Canvas, field: &Field, camera: &Camera) {
    trails(canvas, &field.mediator, camera);
    actors(canvas, field, camera);
    ship(canvas, field, camera);
    shields(canvas, field, camera);
    bullets(canvas, &field.mediator, camera);
    canvas.set_layer(PARTICLES);
    let step = field.mediator.scene.view.step;
    for (particle, age) in field.mediator.fireworks.particles.iter() {
        draw_particle(canvas, &particle, age, step, camera);
    }
}

fn actors(canvas: &mut dyn Canvas, field: &Field, camera: &Camera) {
    type Parts<'a> = (
        (&'a Look, &'a Position),
        Option<&'a Body>,
        Option<&'a Part>,
        Option<&'a Invulnerable>,
    );
    let (tick, view) = (field.actors.tick(), field.mediator.scene.view);
    field
        .actors
        .each::<Parts>(|((look, position), body, part, safe)| {
            let side = body.map(|body| body.side);
            canvas.set_layer(match side {
                Some(Side::Player | Side::Pickup) => FRIENDS,
                Some(Side::Enemy) if part.is_none() => ENEMIES,
                _ => OBSTACLES,
            });
            let centre = camera.actor(position);
            let mut sprite = look.image.sprite(centre, camera.scale);
            sprite.rotation = (look.spin * camera.time).to_radians();
            if look.faces_motion {
                sprite.rotation += (position.step() - view.step).to_angle();
            }
            // One picture serves for the parts on both sides of a boss.
            if part.is_some_and(|part| part.offset.x < 0.0) {
                sprite.size[0] = -sprite.size[0];
            }
            if safe.is_some() && tick % 8 < 4 {
                sprite.tint = Color::WHITE.faded(0.35);
            }
            if side == Some(Side::Pickup) {
                let pulse = 1.9 + 0.25 * libm::sinf(camera.time * TAU);
                let halo = Art::Glow.sprite(centre, pulse * camera.scale);
                canvas.sprite(halo.tint(Hue::Leaf.color().faded(0.5)).additive());
            }
            canvas.sprite(sprite);
            if tick < look.lit_until {
                canvas.sprite(sprite.tint(Color::WHITE.faded(0.7)).additive());
            }
        });
}

/// The flame and the hit point.
fn ship(canvas: &mut dyn Canvas, field: &Field, camera: &Camera) {
    field
        .actors
        .each::<(&Pilot, &Position)>(|(pilot, position)| {
            let centre = camera.actor(position);
            let flicker = 1.0 + 0.15 * libm::sinf(camera.time * 9.0 * TAU);
            canvas.set_layer(BOLTS);
            let flame = Art::Flame.sprite(centre + Vec2::new(0.0, 14.0 + 14.0 * flicker), flicker);
            canvas.sprite(flame.additive());
            if pilot.focusing {
                canvas.set_layer(HOSTILE_BULLETS);
                canvas.sprite(Art::HitPoint.sprite(centre, 1.0));
            }
        });
}

fn shields(canvas: &mut dyn Canvas, field: &Field, camera: &Camera) {
    canvas.set_layer(FRIENDS);
    field
        .actors
        .each::<(&Shield, &Body, &Position)>(|(shield, body, position)| {
            let scale = (body.radius / 22.0).max(1.0) * camera.scale;
            let strength = 0.4 + 0.2 * shield.points.min(3) as f32;
            let ring = Art::Shield.sprite(camera.actor(position), scale);
            canvas.sprite(
                ring.rotation(camera.time)
                    .tint(Color::WHITE.faded(strength)),
            );
        });
}

fn bullets(canvas: &mut dyn Canvas, mediator: &Mediator, camera: &Camera) {
    let view = &mediator.scene.view;
    for bullet in mediator.bullets.as_slice() {
        let centre = camera.moving(bullet.position, bullet.velocity + view.step);
        let sprite = bullet.shot.art().sprite(centre, camera.scale);
        let (layer, rotation) = match bullet.shot {
            Shot::Bolt => (BOLTS, bullet.velocity.to_angle()),
            Shot::Needle => (HOSTILE_BULLETS, bullet.velocity.to_angle()),
            Shot::Star => (HOSTILE_BULLETS, camera.time * TAU),
            Shot::Orb => (HOSTILE_BULLETS, 0.0),
        };
        canvas.set_layer(layer);
        let fading = Color::WHITE.faded(bullet.reach(view) / 48.0);
        canvas.sprite(sprite.rotation(rotation).tint(fading));
    }
}

fn trails(canvas: &mut dyn Canvas, mediator: &Mediator, camera: &Camera) {
    canvas.set_layer(TRAILS);
    for ribbon in mediator.fireworks.ribbons.as_slice() {
        let points = &ribbon.points;
        for (index, (&(from, hue), &(to, _))) in
            points.iter().zip(points.iter().skip(1)).enumerate()
        {
            let left = 1.0 - index as f32 / points.len() as f32;
            let [from, to] = [from, to].map(|point| camera.point(point).into());
            let color = hue.color().faded(0.7 * left);
            canvas.line(from, to, (1.0 + 4.0 * left) * camera.scale, color);
        }
    }
}

fn draw_particle(
    canvas: &mut dyn Canvas,
    particle: &Particle,
    age: u8,
    step: Vec2,
    camera: &Camera,
) {
    let spent = (f32::from(age) - camera.lag).max(0.0) / f32::from(particle.life);
    let eased = 1.0 - (1.0 - spent) * (1.0 - spent);
    let [born, dead] = particle.scale;
    let centre = camera.moving(particle.position, particle.velocity + step);
    let sprite = particle
        .art
        .sprite(centre, (born + (dead - born) * eased) * camera.scale);
    let color = particle.hue.color().faded(1.0 - spent * spent);
    let heading = particle.velocity.to_angle();
    canvas.sprite(match particle.art {
        Art::Smoke => sprite.rotation(heading).tint(color.faded(0.35)),
        Art::Shard => sprite.rotation(heading + spent * TAU).tint(color),
        _ => sprite.rotation(heading).tint(color).additive(),
    });
}
