//! Blows that reach over an arc or a turned box.

use glam::Vec2;
use kumiki_actor::{Actor, Actors};
use kumiki_frame::Frame;
use kumiki_tiles::TileMap;

use super::stock::{Body, Place};

/// All that a blow covers. The test gives the same answer on every platform.
///
/// ```
/// use kumiki_app::{Reach, glam::{Vec2, vec2}};
///
/// let swing = Reach::arc(Vec2::ZERO, Vec2::X, 20.0, 120.0);
/// assert!(swing.touches(vec2(15.0, 10.0), vec2(4.0, 4.0)));
/// assert!(!swing.touches(vec2(-15.0, 0.0), vec2(4.0, 4.0)));
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Reach {
    from: Vec2,
    /// Of length 1.
    direction: Vec2,
    length: f32,
    form: Form,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Form {
    /// With the turn from its middle to an edge.
    Arc(Vec2),
    /// With its width.
    Box(f32),
}

impl Reach {
    /// A slice of a disc, so many `degrees` wide, with `direction` down its middle: a swing. With 360 it is a blast.
    pub fn arc(from: Vec2, direction: Vec2, radius: f32, degrees: f32) -> Self {
        let half = degrees.clamp(0.0, 360.0).to_radians() / 2.0;
        Self {
            form: Form::Arc(Vec2::from_angle(half)),
            ..Self::turned_box(from, direction, radius, 0.0)
        }
    }

    /// A box that runs along `direction` from the middle of one end: a thrust, or a beam.
    pub fn turned_box(from: Vec2, direction: Vec2, length: f32, width: f32) -> Self {
        Self {
            from,
            direction: direction.normalize_or(Vec2::X),
            length,
            form: Form::Box(width),
        }
    }

    /// Whether it shares a point with an upright box.
    pub fn touches(&self, center: Vec2, size: Vec2) -> bool {
        match self.form {
            Form::Box(width) => self.box_touches(self.direction, width, (center, size)),
            // If the box is in the arc and its nearest point is not, it lies across an edge.
            Form::Arc(turn) => {
                let nearest = self.nearest(center, size) - self.from;
                let is_between = nearest
                    .normalize_or(self.direction)
                    .dot(self.direction)
                    .max(-1.0)
                    >= turn.x;
                let mut edges = [turn, turn.with_y(-turn.y)]
                    .into_iter()
                    .map(|turn| turn.rotate(self.direction));
                nearest.length() <= self.length
                    && (is_between || edges.any(|edge| self.box_touches(edge, 0.0, (center, size))))
            }
        }
    }

    fn nearest(&self, center: Vec2, size: Vec2) -> Vec2 {
        self.from.max(center - size / 2.0).min(center + size / 2.0)
    }

    /// Two boxes are apart only if they are so along a side of one.
    fn box_touches(&self, along: Vec2, width: f32, (center, size): (Vec2, Vec2)) -> bool {
        let gap = center - (self.from + along * self.length / 2.0);
        [Vec2::X, Vec2::Y, along, along.perp()]
            .into_iter()
            .all(|axis| {
                let own = self.length * along.dot(axis).abs() + width * along.perp_dot(axis).abs();
                2.0 * gap.dot(axis).abs() <= own + size.dot(axis.abs())
            })
    }
}

/// Goes to an actor that has [struck](HasStrikes::strike), once for each body that it hit.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Hit {
    /// The actor that was hit.
    pub other: Actor,
    /// From the start of the blow to the middle of that body, of length 1: the way to knock it.
    pub direction: Vec2,
}

/// Finding what a blow hits.
pub trait HasStrikes {
    /// Sends `striker` a [`Hit`] in this tick for each other [`Body`] that is within `reach`, is in a layer of `mask`, and
    /// is not behind a wall of tiles.
    fn strike(&mut self, striker: Actor, reach: Reach, mask: u32);
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Strike {
    pub(super) striker: Actor,
    pub(super) reach: Reach,
    pub(super) mask: u32,
}

impl Strike {
    pub(super) fn send_hits<G: 'static>(
        self,
        actors: &mut Actors<G>,
        tiles: &TileMap,
        frame: &Frame,
    ) {
        let Self {
            striker,
            reach,
            mask,
        } = self;
        let mut hits = frame.vec();
        actors.each::<(Actor, &Place, &Body)>(|(other, place, body)| {
            let center = body.center(place);
            if other != striker
                && !body.disabled
                && body.layers & mask != 0
                && reach.touches(center, body.size)
                && tiles.sees(reach.from, reach.nearest(center, body.size), &[])
            {
                let direction = (center - reach.from).normalize_or(reach.direction);
                hits.push(Hit { other, direction });
            }
        });
        for hit in hits {
            actors.send_from(hit.other, striker, hit);
        }
    }
}
