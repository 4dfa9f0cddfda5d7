//! One tick of any `Input`, as a value.

use std::any::type_name;

use kumiki_services::{Action, Axis, Input};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const ACTIONS: u8 = 32;
const AXES: usize = 8;
const FULL_TILT: f32 = 127.0;

/// One tick of actions and axes, which can be recorded or sent. It is an [`Input`] itself, so the rules
/// read it as they would the device.
///
/// ```
/// use kumiki_replay::Actions;
/// use kumiki_services::{Action, Axis, Input, NullInput};
///
/// const JUMP: Action = Action(0);
/// const RUN: Axis = Axis(0);
///
/// let actions = Actions::read(&NullInput, &[JUMP], &[RUN]);
/// assert!(!actions.pressed(JUMP) && actions.axis(RUN) == 0.0);
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Actions {
    held: u32,
    pressed: u32,
    released: u32,
    axes: [i8; AXES],
    #[serde(serialize_with = "write_pointer", deserialize_with = "read_pointer")]
    pointer: Option<[f32; 2]>,
}

/// ggrs needs inputs of one length, so in its encoding, bincode, no pointer is a pointer at NaN.
fn write_pointer<S: Serializer>(pointer: &Option<[f32; 2]>, to: S) -> Result<S::Ok, S::Error> {
    match pointer {
        None if type_name::<S>().contains("bincode::") => Some([f32::NAN; 2]).serialize(to),
        _ => pointer.serialize(to),
    }
}

fn read_pointer<'de, D: Deserializer<'de>>(from: D) -> Result<Option<[f32; 2]>, D::Error> {
    let pointer = Option::<[f32; 2]>::deserialize(from)?;
    let is_none = |[x, _]: &[f32; 2]| x.is_nan() && type_name::<D>().contains("bincode::");
    Ok(pointer.filter(|pointer| !is_none(pointer)))
}

impl Actions {
    /// Reads these actions and axes, and leaves the others at rest. An axis is rounded to 1/127.
    ///
    /// # Panics
    /// If an action's number is over 31, or an axis's over 7.
    pub fn read(input: &dyn Input, actions: &[Action], axes: &[Axis]) -> Self {
        let mut read = Self::default();
        for &action in actions {
            assert!(action.0 < ACTIONS, "only actions 0 to 31 can be recorded");
            read.held |= u32::from(input.held(action)) << action.0;
            read.pressed |= u32::from(input.pressed(action)) << action.0;
            read.released |= u32::from(input.released(action)) << action.0;
        }
        for &axis in axes {
            let tilt = read.axes.get_mut(usize::from(axis.0));
            *tilt.expect("only axes 0 to 7 can be recorded") =
                (input.axis(axis) * FULL_TILT).round() as i8;
        }
        read
    }

    /// Adds the pointer, for a game that is played with one.
    #[must_use]
    pub fn with_pointer(self, pointer: Option<[f32; 2]>) -> Self {
        Self { pointer, ..self }
    }

    /// What two devices do together. Their axes add up, and the first one's pointer comes first.
    #[must_use]
    pub fn merged(self, other: Self) -> Self {
        let sum = |axis: usize| self.axes[axis].saturating_add(other.axes[axis]);
        Self {
            held: self.held | other.held,
            axes: std::array::from_fn(sum),
            pointer: self.pointer.or(other.pointer),
            ..self.with_presses_of(other)
        }
    }

    /// Adds the presses and releases of an earlier tick, which nothing has acted on.
    #[must_use]
    pub fn with_presses_of(self, earlier: Self) -> Self {
        Self {
            pressed: self.pressed | earlier.pressed,
            released: self.released | earlier.released,
            ..self
        }
    }

    /// The next tick's, if the player does nothing new.
    #[must_use]
    pub fn continued(self) -> Self {
        Self {
            pressed: 0,
            released: 0,
            ..self
        }
    }
}

fn has(set: u32, action: Action) -> bool {
    action.0 < ACTIONS && set >> action.0 & 1 == 1
}

impl Input for Actions {
    fn held(&self, action: Action) -> bool {
        has(self.held, action)
    }

    fn pressed(&self, action: Action) -> bool {
        has(self.pressed, action)
    }

    fn released(&self, action: Action) -> bool {
        has(self.released, action)
    }

    fn axis(&self, axis: Axis) -> f32 {
        let tilt = self.axes.get(usize::from(axis.0));
        tilt.map_or(0.0, |&tilt| (f32::from(tilt) / FULL_TILT).max(-1.0))
    }

    fn pointer(&self) -> Option<[f32; 2]> {
        self.pointer
    }

    fn touch(&self, _: usize) -> Option<[f32; 2]> {
        None
    }

    fn wheel(&self) -> [f32; 2] {
        [0.0; 2]
    }

    fn set_typing(&mut self, _: bool) {}

    fn type_into(&self, _: &mut String) {}

    fn has_focus(&self) -> bool {
        true
    }

    fn lost_focus(&self) -> bool {
        false
    }
}
