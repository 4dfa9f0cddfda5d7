//! A body as the grid keeps it.

use kumiki_services::{Body, Bounds, Contact, Layers, Shape};

use crate::outline::Outline;

/// A [`Body`] in half a cache line, whose bounds are found without asking what shape it has.
#[derive(Debug, Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Packed {
    center: [f32; 2],
    /// Its whole width and height. A negative height marks a circle; one of no size is the same as a box of none.
    size: [f32; 2],
    layers: Layers,
    mask: Layers,
    pub(crate) id: u64,
}

impl Packed {
    /// The body must be valid. Doubling a valid radius is exact.
    #[inline]
    pub(crate) fn new(body: Body) -> Self {
        let (center, size) = match body.shape {
            Shape::Circle { center, radius } => (center, [2.0 * radius, -2.0 * radius]),
            Shape::Rect { center, size } => (center, size),
            // `Shape` has no other case. One that is added there must be added here.
            other => unreachable!("kumiki-collide is too old for the shape {other:?}"),
        };
        Self {
            center,
            size,
            layers: body.layers,
            mask: body.mask,
            id: body.id,
        }
    }

    #[inline]
    pub(crate) fn shape(&self) -> Shape {
        if self.is_circle() {
            self.circle()
        } else {
            Shape::rect(self.center, self.size)
        }
    }

    #[inline]
    fn is_circle(&self) -> bool {
        self.size[1] < 0.0
    }

    #[inline]
    fn circle(&self) -> Shape {
        Shape::circle(self.center, 0.5 * self.size[0])
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Bounds {
        let ([x, y], [width, height]) = (self.center, self.size);
        let [half_x, half_y] = [0.5 * width.abs(), 0.5 * height.abs()];
        Bounds {
            min: [x - half_x, y - half_y],
            max: [x + half_x, y + half_y],
        }
    }

    #[inline]
    pub(crate) fn outline(&self) -> Outline {
        Outline {
            bounds: self.bounds(),
            layers: self.layers,
            mask: self.mask,
        }
    }

    /// Two circles get a copy of the test to themselves, which is half as long.
    #[inline]
    pub(crate) fn contact(&self, other: &Self) -> Option<Contact> {
        if self.is_circle() & other.is_circle() {
            self.circle().contact(&other.circle())
        } else {
            self.shape().contact(&other.shape())
        }
    }

    pub(crate) fn body(&self) -> Body {
        Body::new(self.id, self.shape())
            .layers(self.layers)
            .mask(self.mask)
    }
}
