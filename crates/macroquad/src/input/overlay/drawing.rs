//! How the touch controls look: dark with a light rim, to show on a black bar and on any picture.

use kumiki_services::{Align, Canvas, Color, Layer, Space, TextStyle};

use super::Overlay;
use super::places::Disc;

const RIM: Color = Color::WHITE.with_alpha(130);
const LABEL: Color = Color::WHITE.with_alpha(220);

fn fill(pressed: bool) -> Color {
    Color::hex(if pressed { 0x8892b0 } else { 0x2a3044 }).with_alpha(170)
}

fn disc(canvas: &mut dyn Canvas, Disc { center, radius }: Disc, pressed: bool) {
    canvas.circle(center, radius, fill(pressed));
    canvas.circle_outline(center, radius, 2.0, RIM);
}

impl Overlay {
    pub(in crate::input) fn draw(&self, canvas: &mut dyn Canvas) {
        if !self.shown {
            return;
        }
        canvas.set_layer(Layer(u8::MAX));
        canvas.set_depth(None);
        canvas.set_space(Space::Window);
        canvas.set_clip(None);
        match self.controls.steering {
            Some((_, Some(_))) => self.draw_stick(canvas),
            Some((_, None)) => self.draw_strip(canvas),
            None => {}
        }
        for (spot, (_, label)) in self.buttons() {
            let place = self.places.disc(spot);
            disc(canvas, place, self.is_pressed(spot));
            let mut style = TextStyle::new(16.0).color(LABEL).align(Align::Center);
            style.font = self.controls.font;
            let fit = 1.7 * place.radius / canvas.line_width(label, style);
            style.size = (style.size * fit.min(1.0)).floor();
            canvas.text(
                label,
                [place.center[0], place.center[1] - style.size / 2.0],
                style,
            );
        }
    }

    fn draw_stick(&self, canvas: &mut dyn Canvas) {
        let (Disc { center, radius }, thumb) = (self.places.steering, self.steering_thumb());
        let [middle, knob] = thumb.map_or([center; 2], |thumb| [thumb.middle, thumb.place]);
        disc(
            canvas,
            Disc {
                center: middle,
                radius,
            },
            false,
        );
        disc(
            canvas,
            Disc {
                center: knob,
                radius: radius * 0.45,
            },
            thumb.is_some(),
        );
    }

    fn draw_strip(&self, canvas: &mut dyn Canvas) {
        let ([x, y], [width, height]) = (self.places.steering.center, self.places.strip);
        let size = [width / 2.0 - 4.0, height];
        for side in [-1.0, 1.0] {
            let middle = x + side * (width / 2.0 - size[0] / 2.0);
            canvas.rect([middle, y], size, fill(self.steering(0.0)[0] == side));
            for edge in [-1.0, 1.0] {
                canvas.rect(
                    [middle + edge * (size[0] / 2.0 - 1.0), y],
                    [2.0, height - 4.0],
                    RIM,
                );
                canvas.rect(
                    [middle, y + edge * (height / 2.0 - 1.0)],
                    [size[0], 2.0],
                    RIM,
                );
                let tail = [middle - side * 5.0, y + edge * 10.0];
                canvas.line(tail, [middle + side * 5.0, y], 3.0, LABEL);
            }
        }
    }
}
