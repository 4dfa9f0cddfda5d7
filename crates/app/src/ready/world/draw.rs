//! Draws the room and its actors.

use glam::{Vec2, vec2};
use kumiki_services::{Camera, Color, Space};

use super::{State, World};
use crate::ready::game::FADE_TICKS;
use crate::ready::stock::{Body, CameraTarget, Glow, Look, Place};
use crate::{Draw, Screen};

/// The canvas's layers that a ready-made game draws on. A game may use those between.
pub mod layers {
    use kumiki_services::Layer;

    /// The map's layers under the actors' one.
    pub const BEHIND: Layer = Layer(10);
    /// The actors, sorted by depth with the scenery of the map's layer `actors`. A map with none of
    /// that name uses its topmost object layer.
    pub const ACTORS: Layer = Layer(20);
    /// The map's layers over the actors' one.
    pub const IN_FRONT: Layer = Layer(30);
    /// The room's [light](kumiki_services::Canvas::light), and each [`Glow`](crate::Glow).
    pub const LIGHT: Layer = Layer(40);
    /// Particles, which shine in the dark.
    pub const EFFECTS: Layer = Layer(45);
    /// The fade between rooms.
    pub const FADE: Layer = Layer(50);
    /// What [`App::draw_hud`](crate::App::draw_hud) draws.
    pub const HUD: Layer = Layer(60);
}

/// How strong a glow is in a room that is not dark.
const HALO: f32 = 0.25;
const OUTLINE: Color = Color::hex(0x40_ff_a0);

impl<S: State, P> World<S, P> {
    /// The view of the room, `alpha` of the way from the tick before last to the last.
    pub fn camera(&self, alpha: f32) -> Camera {
        let rules = &self.data.rules;
        let bounds = self.game.tiles.bounds();
        let (mut sum, mut count) = (Vec2::ZERO, 0.0);
        self.actors
            .each::<(&Place, &CameraTarget)>(|(place, target)| {
                let at = place.drawn(alpha);
                let offset = target.offset_was.lerp(target.offset, alpha);
                // Each is rounded as the target's sprite is, or that would shiver as it runs.
                sum += match self.data.is_pixel_art {
                    true => vec2(at.x.round() + offset.x.round(), at.y + offset.y),
                    false => at + offset,
                };
                count += 1.0;
            });
        let center = match count > 0.0 {
            true => sum / count,
            false => Vec2::from(bounds.min).midpoint(bounds.max.into()),
        };
        let confine = |at: Vec2| Camera::new(at).within(bounds, rules.size).position.into();
        let mut stock = Camera::new(self.game.progress.story.pan.center(center, alpha, confine));
        stock.snap = self.data.is_pixel_art;
        match &rules.camera {
            Some(own) => own(self, stock, alpha),
            None => stock,
        }
    }

    pub(super) fn draw_all(&self, cx: &mut Draw<'_>) {
        let rules = &self.data.rules;
        let middle = rules.size.map(|side| side / 2.0);
        if let Some(background) = self.game.tiles.data().background {
            cx.canvas.rect(middle, rules.size, background);
        }

        let mut camera = self.camera(cx.alpha);
        if cx.screen != Screen::Paused {
            camera.position =
                (Vec2::from(camera.position) + self.game.bursts.shake.offset()).into();
        }
        let in_room = Space::World(camera);
        cx.canvas.set_space(in_room);
        self.draw_tiles(cx);
        cx.canvas.set_layer(layers::ACTORS);
        self.actors
            .each::<(&Place, &Look, Option<&Body>)>(|(place, look, body)| {
                self.draw_look(cx, place, look, body);
            });
        cx.canvas.set_depth(None);
        self.draw_light(cx);
        cx.canvas.set_layer(layers::EFFECTS);
        (self.game.bursts).draw(cx.canvas, &self.game.content.effects, cx.alpha);
        for draw in &rules.draw_room {
            cx.canvas.set_space(in_room);
            cx.canvas.set_layer(layers::ACTORS);
            cx.canvas.set_depth(Some(f32::MAX));
            draw(self, cx);
        }

        cx.canvas.set_depth(None);
        cx.canvas.set_layer(layers::FADE);
        if cx.inspecting {
            cx.canvas.set_space(in_room);
            self.outline_bodies(cx);
        }
        cx.canvas.set_space(Space::Canvas);
        if self.game.progress.fade > 0 {
            let darkness = f32::from(self.game.progress.fade) / f32::from(FADE_TICKS);
            cx.canvas
                .rect(middle, rules.size, Color::BLACK.faded(darkness));
        }
        if cx.screen == Screen::Title {
            return;
        }
        for draw in &rules.draw_hud {
            cx.canvas.set_layer(layers::HUD);
            draw(self, cx);
        }
    }

    fn draw_tiles(&self, cx: &mut Draw<'_>) {
        use std::ops::Bound::{Excluded, Unbounded};

        let (tiles, art) = (&self.game.tiles, &self.art.shown);
        let seconds = self.actors.tick() as f32 * crate::TICK;
        cx.canvas.set_layer(layers::BEHIND);
        let Some(among) = self.game.room_data().actors_layer else {
            return art.draw(cx.canvas, tiles, .., seconds);
        };
        art.draw(cx.canvas, tiles, ..among, seconds);
        cx.canvas.set_layer(layers::ACTORS);
        art.draw_by_depth(cx.canvas, tiles, among..=among, seconds);
        cx.canvas.set_layer(layers::IN_FRONT);
        art.draw(cx.canvas, tiles, (Excluded(among), Unbounded), seconds);
    }

    fn draw_look(&self, cx: &mut Draw<'_>, place: &Place, look: &Look, body: Option<&Body>) {
        let at = place.drawn(cx.alpha);
        let center = body.map_or(at, |body| at - body.anchor.offset(body.size));
        let size = body.map_or(Vec2::ZERO, |body| body.size);
        let tint = Color::hex(look.tint).faded(look.opacity);
        cx.canvas
            .set_depth(Some(center.y + size.y / 2.0 + look.depth));

        if look.sheet.is_empty() {
            let color = if look.flash > 0 { Color::WHITE } else { tint };
            return cx.canvas.rect(center.into(), size.into(), color);
        }
        let Some(sprite) = self.game.content.sprite(cx, look, at, body) else {
            return;
        };
        let sprite = sprite.flipped(look.flipped, false);
        let sprite = sprite.rotation(look.rotation).tint(tint);
        cx.canvas.sprite(match look.flash {
            0 => sprite,
            _ => sprite.flash(Color::WHITE),
        });
    }

    fn draw_light(&self, cx: &mut Draw<'_>) {
        let light = self.game.room_data().light;
        cx.canvas.set_layer(layers::LIGHT);
        if let Some(ambient) = light {
            cx.canvas.light(ambient);
        }
        let strength = if light.is_some() { 1.0 } else { HALO };
        self.actors.each::<(&Place, &Glow)>(|(place, glow)| {
            // Two waves that never keep time, from a start of its own.
            let phase = (self.actors.tick() % 3600) as f32 * 0.15 + place.home.element_sum();
            let waver = Vec2::from_angle(phase).y * Vec2::from_angle(phase * 0.37).y;
            let at = place.drawn(cx.alpha) + glow.offset;
            let radius = glow.radius * (1.0 + glow.flicker * waver);
            cx.canvas
                .glow(at.into(), radius, Color::hex(glow.color).faded(strength));
        });
    }

    fn outline_bodies(&self, cx: &mut Draw<'_>) {
        self.actors.each::<(&Place, &Body)>(|(place, body)| {
            let center = place.drawn(cx.alpha) - body.anchor.offset(body.size);
            let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
                .map(|corner| (center + Vec2::from(corner) * body.size).to_array());
            for side in 0..4 {
                cx.canvas
                    .line(corners[side], corners[(side + 1) % 4], 0.5, OUTLINE);
            }
        });
    }
}
