//! A ready-made mediator.

use crate::{
    Audio, Canvas, Collision, HasAudio, HasCanvas, HasCollision, HasInput, HasStorage, Input,
    NullAudio, NullCanvas, NullCollision, NullInput, NullStorage, Storage,
};

/// All five services in one mediator, for a game that needs no others.
///
/// It starts with null services; replace those that matter. The fields keep their own types, so a test can read its
/// doubles afterwards. To choose a service at run time, pass a `Box<dyn Audio>` or the like.
///
/// ```
/// use kumiki_services::{Action, HasAudio, HasInput, MemoryInput, RecordingAudio, Services, SoundId};
///
/// const JUMP: Action = Action(0);
/// const BOING: SoundId = SoundId(0);
///
/// fn jump(game: &mut (impl HasInput + HasAudio)) {
///     if game.input().pressed(JUMP) {
///         game.audio().play(BOING);
///     }
/// }
///
/// let mut game = Services::new().with_input(MemoryInput::new()).with_audio(RecordingAudio::new());
/// game.input.set_held(JUMP, true);
/// jump(&mut game);
/// assert_eq!(game.audio.count(BOING), 1);
/// ```
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Services<
    A = NullAudio,
    C = NullCollision,
    I = NullInput,
    V = NullCanvas,
    S = NullStorage,
> {
    /// Sound.
    pub audio: A,
    /// Collision detection.
    pub collision: C,
    /// The player's input.
    pub input: I,
    /// Drawing.
    pub canvas: V,
    /// Saved values.
    pub storage: S,
}

impl Services {
    /// Five null services.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<A, C, I, V, S> Services<A, C, I, V, S> {
    /// Replaces the [`Audio`].
    pub fn with_audio<T: Audio>(self, audio: T) -> Services<T, C, I, V, S> {
        Services {
            audio,
            collision: self.collision,
            input: self.input,
            canvas: self.canvas,
            storage: self.storage,
        }
    }

    /// Replaces the [`Collision`].
    pub fn with_collision<T: Collision>(self, collision: T) -> Services<A, T, I, V, S> {
        Services {
            audio: self.audio,
            collision,
            input: self.input,
            canvas: self.canvas,
            storage: self.storage,
        }
    }

    /// Replaces the [`Input`].
    pub fn with_input<T: Input>(self, input: T) -> Services<A, C, T, V, S> {
        Services {
            audio: self.audio,
            collision: self.collision,
            input,
            canvas: self.canvas,
            storage: self.storage,
        }
    }

    /// Replaces the [`Canvas`].
    pub fn with_canvas<T: Canvas>(self, canvas: T) -> Services<A, C, I, T, S> {
        Services {
            audio: self.audio,
            collision: self.collision,
            input: self.input,
            canvas,
            storage: self.storage,
        }
    }

    /// Replaces the [`Storage`].
    pub fn with_storage<T: Storage>(self, storage: T) -> Services<A, C, I, V, T> {
        Services {
            audio: self.audio,
            collision: self.collision,
            input: self.input,
            canvas: self.canvas,
            storage,
        }
    }
}

impl<A: Audio, C, I, V, S> HasAudio for Services<A, C, I, V, S> {
    fn audio(&mut self) -> &mut dyn Audio {
        &mut self.audio
    }
}

impl<A, C: Collision, I, V, S> HasCollision for Services<A, C, I, V, S> {
    fn collision(&mut self) -> &mut dyn Collision {
        &mut self.collision
    }
}

impl<A, C, I: Input, V, S> HasInput for Services<A, C, I, V, S> {
    fn input(&mut self) -> &mut dyn Input {
        &mut self.input
    }
}

impl<A, C, I, V: Canvas, S> HasCanvas for Services<A, C, I, V, S> {
    fn canvas(&mut self) -> &mut dyn Canvas {
        &mut self.canvas
    }
}

impl<A, C, I, V, S: Storage> HasStorage for Services<A, C, I, V, S> {
    fn storage(&mut self) -> &mut dyn Storage {
        &mut self.storage
    }
}
