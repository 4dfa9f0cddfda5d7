//! Where the field lies in the window.

/// The largest rectangle of whole device pixels, in the middle of the window, with the field's shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Letterbox {
    /// The top left corner, in device pixels.
    pub(crate) origin: [f32; 2],
    /// Width and height, in device pixels.
    pub(crate) size: [f32; 2],
    /// Device pixels to a logical pixel. The axes differ only by the rounding of `size`.
    pub(crate) scale: [f32; 2],
}

impl Letterbox {
    pub(crate) fn new(field: [f32; 2], window: [f32; 2]) -> Self {
        let fit = (window[0] / field[0]).min(window[1] / field[1]);
        Self::scaled(field, window, fit)
    }

    /// At the largest whole scale that fits. A window smaller than the field has none, and is filled.
    pub(crate) fn whole(field: [f32; 2], window: [f32; 2]) -> Self {
        let fit = (window[0] / field[0]).min(window[1] / field[1]);
        Self::scaled(field, window, if fit < 1.0 { fit } else { fit.floor() })
    }

    fn scaled(field: [f32; 2], window: [f32; 2], fit: f32) -> Self {
        // A minimised window can have no size at all.
        let size = field.map(|length| (length * fit).round().max(1.0));
        Self {
            origin: [0, 1].map(|axis| ((window[axis] - size[axis]) / 2.0).floor()),
            size,
            scale: [0, 1].map(|axis| size[axis] / field[axis]),
        }
    }

    /// From the window's device pixels to the field's logical pixels.
    pub(crate) fn to_field(self, point: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| (point[axis] - self.origin[axis]) / self.scale[axis])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIELD: [f32; 2] = [480.0, 640.0];

    #[test]
    fn a_wide_window_gets_bars_at_the_sides_and_a_tall_one_above_and_below() {
        let wide = Letterbox::new(FIELD, [1920.0, 1080.0]);
        assert_eq!((wide.origin, wide.size), ([555.0, 0.0], [810.0, 1080.0]));
        let tall = Letterbox::new(FIELD, [240.0, 1001.0]);
        assert_eq!((tall.origin, tall.size), ([0.0, 340.0], [240.0, 320.0]));
    }

    #[test]
    fn the_corners_of_the_box_are_the_corners_of_the_field() {
        let letterbox = Letterbox::new(FIELD, [1920.0, 1080.0]);
        assert_eq!(letterbox.to_field([555.0, 0.0]), [0.0, 0.0]);
        assert_eq!(letterbox.to_field([1365.0, 1080.0]), FIELD);
    }

    #[test]
    fn a_whole_scale_leaves_bars_all_round_and_gives_way_in_a_small_window() {
        let large = Letterbox::whole([320.0, 180.0], [1001.0, 700.0]);
        assert_eq!((large.origin, large.scale), ([20.0, 80.0], [3.0; 2]));
        assert_eq!(Letterbox::whole(FIELD, [240.0, 900.0]).scale, [0.5; 2]);
    }

    #[test]
    fn a_window_of_no_size_still_maps_points() {
        let point = Letterbox::new(FIELD, [0.0, 0.0]).to_field([3.0, 4.0]);
        assert!(point.iter().all(|value| value.is_finite()));
    }
}
