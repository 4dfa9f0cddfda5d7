use kumiki_services::{Drawn, RecordingCanvas, Space};

use super::*;

const CLIMB: Axis = Axis(2);
const BOMB: Action = Action(3);
const PAUSE: Action = Action(4);
const CLICK: Action = Action(5);
const PHONES: [[f32; 2]; 2] = [[390.0, 844.0], [844.0, 390.0]];

struct Phone {
    controls: Controls,
    canvas: RecordingCanvas,
}

impl Phone {
    fn new(field: [f32; 2], window: [f32; 2], steering: TouchControls) -> Self {
        let (mut controls, mut canvas) = (Controls::new(), RecordingCanvas::new(field));
        canvas.set_window_size(window);
        controls.bind(CLICK, &[Key::MouseLeft]);
        let buttons = steering.button(FIRE, "Fire").button(BOMB, "Bomb");
        controls.set_touch_controls(&buttons.corner(PAUSE, "II"));
        controls.state.borrow_mut().overlay.arrange(&canvas);
        controls.draw_touch_controls(&mut canvas);
        assert_eq!(canvas.placed().count(), 0, "nothing shows before a touch");

        let mut phone = Self { controls, canvas };
        phone.finger(9, Some(window.map(|side| side / 2.0)));
        phone.finger(9, None);
        phone.controls.draw_touch_controls(&mut phone.canvas);
        phone
    }

    fn finger(&mut self, id: u64, place: Option<[f32; 2]>) {
        let place = place.map(|place| self.canvas.convert(place, Space::Window, Space::Canvas));
        self.controls.feel(Event::Finger(id, place));
        self.controls.next_tick();
    }

    /// The middle and the reach of each shape: the stick or strip first, and then the buttons.
    fn shapes(&self) -> Vec<([f32; 2], [f32; 2])> {
        let shapes = self
            .canvas
            .placed()
            .filter_map(|placed| match placed.drawn {
                Drawn::Circle { center, radius, .. } => Some((center, [radius; 2])),
                Drawn::Rect { center, size, .. } if size[0].min(size[1]) > 2.0 => {
                    Some((center, size.map(|side| side / 2.0)))
                }
                _ => None,
            });
        shapes.collect()
    }

    fn middles(&self) -> [[f32; 2]; 5] {
        std::array::from_fn(|index| self.shapes()[index].0)
    }

    fn held(&self) -> [bool; 4] {
        [FIRE, BOMB, PAUSE, CLICK].map(|action| self.controls.held(action))
    }
}

fn stick() -> TouchControls {
    TouchControls::new().stick([STEER, CLIMB])
}

#[test]
fn on_a_phone_held_either_way_the_controls_lie_in_the_bars_and_have_labels() {
    for (field, window) in [[320.0, 180.0], [480.0, 640.0]]
        .into_iter()
        .flat_map(|field| PHONES.map(|window| (field, window)))
    {
        for steering in [stick(), TouchControls::new().strip(STEER)] {
            let phone = Phone::new(field, window, steering);
            assert!(phone.canvas.texts().eq(["Fire", "Bomb", "II"]));
            let picture = phone.canvas.field_bounds();
            for (center, reach) in phone.shapes() {
                let [min, max] =
                    [-1.0, 1.0].map(|side| [0, 1].map(|axis| center[axis] + side * reach[axis]));
                assert!((0..2).all(|axis| min[axis] >= 0.0 && max[axis] <= window[axis]));
                let is_clear =
                    |axis: usize| max[axis] <= picture.min[axis] || min[axis] >= picture.max[axis];
                assert!(
                    is_clear(0) || is_clear(1),
                    "{center:?} of {field:?} in {window:?}"
                );
            }
        }
    }
}

#[test]
fn a_thumb_that_began_on_the_stick_only_steers_and_one_on_a_button_never_does() {
    for window in PHONES.into_iter().chain([[640.0, 360.0]]) {
        let mut phone = Phone::new([320.0, 180.0], window, stick());
        let [stick, _, fire, bomb, pause] = phone.middles();
        phone.finger(1, Some(stick));
        phone.finger(1, Some(bomb));
        assert!(phone.controls.axis(STEER) > 0.9);
        assert_eq!(phone.held(), [false; 4]);
        phone.finger(1, None);

        for (place, held) in [
            (fire, [true, false]),
            (bomb, [false, true]),
            (pause, [true, false]),
            (stick, [true, false]),
        ] {
            phone.finger(2, Some(place));
            assert_eq!(phone.held(), [held[0], held[1], false, false]);
            assert_eq!(phone.controls.axis(STEER), 0.0);
        }
        phone.finger(3, Some(pause));
        assert_eq!(phone.held(), [true, false, true, false]);
        phone.controls.release_all();
        phone.controls.next_tick();
        assert_eq!(phone.held(), [false; 4]);
    }
}

#[test]
fn a_strip_steers_from_the_first_touch_and_allocates_nothing() {
    let mut phone = Phone::new([320.0, 180.0], PHONES[1], TouchControls::new().strip(STEER));
    let [left, right, ..] = phone.middles();
    let steering = kumiki_heap::assert_none(|| {
        phone
            .controls
            .state
            .borrow_mut()
            .overlay
            .arrange(&phone.canvas);
        [Some(left), Some(right), None].map(|place| {
            phone.finger(1, place);
            phone.controls.axis(STEER)
        })
    });
    assert_eq!(steering, [-1.0, 1.0, 0.0]);
}

#[test]
fn a_tap_on_the_picture_is_the_pointer_and_so_is_any_while_the_controls_are_hidden() {
    let mut phone = Phone::new([320.0, 180.0], PHONES[0], stick());
    let [stick, _, fire, ..] = phone.middles();
    phone.finger(1, Some(stick));
    phone.finger(2, Some([195.0, 422.0]));
    assert_eq!(
        (phone.controls.pointer(), phone.held()),
        (Some([160.0, 90.0]), [false, false, false, true])
    );
    phone.finger(2, None);

    phone.finger(3, Some(fire));
    phone.controls.show_touch_controls(false);
    phone.finger(3, Some(fire));
    assert_eq!(
        phone.held(),
        [false; 4],
        "a thumb that was playing does not click on the menu"
    );
    phone.finger(4, Some(fire));
    assert_eq!(phone.held(), [false, false, false, true]);
}
