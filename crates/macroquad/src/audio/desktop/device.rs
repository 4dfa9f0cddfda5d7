//! The sound device, through miniaudio. A thread of its own opens it, watches it, and looks for
//! another when it goes, since any of those can block.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, SystemTime};

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::mixer::Mixer;
use super::track::RATE;

/// miniaudio's own order, less the null backend, which would hide that there is no device.
const BACKENDS: [Backend; 10] = [
    Backend::Wasapi,
    Backend::DSound,
    Backend::WinMm,
    Backend::CoreAudio,
    Backend::Sndio,
    Backend::Audio4,
    Backend::Oss,
    Backend::PulseAudio,
    Backend::Alsa,
    Backend::Jack,
];
/// The last two print to standard error whenever they fail.
const QUIET_BACKENDS: usize = 8;

/// How often the thread wakes, and so the unit of the three counts below.
const BEAT: Duration = Duration::from_millis(100);
/// A sleeping device, such as a wireless one, takes a while to ask for its first samples.
const BEATS_TO_WAKE: u32 = 50;
/// A device that has asked for no samples for so long has gone. Not every backend says so itself.
const BEATS_TO_LOSE: u32 = 10;
const BEATS_BETWEEN_TRIES: u32 = 10;

/// Plays the mix until it is dropped.
pub(crate) struct Device {
    close: Sender<()>,
    /// Gets a message when the first try at opening is over, and hangs up when the thread ends.
    progress: Receiver<()>,
}

impl Device {
    pub(crate) fn open(mixer: Mixer) -> Self {
        let ((close, closing), (tried, progress)) = (mpsc::channel(), mpsc::channel());
        mixer.set_connected(false);
        std::thread::spawn(move || Keeper { mixer, closing }.run(&tried));
        // A sound server that hangs must not keep the game from starting.
        let _ = progress.recv_timeout(Duration::from_secs(3));
        Self { close, progress }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        let _ = self.close.send(());
        // Nor from quitting.
        while self
            .progress
            .recv_timeout(Duration::from_millis(500))
            .is_ok()
        {}
    }
}

struct Keeper {
    mixer: Mixer,
    closing: Receiver<()>,
}

/// Changes when a sound card is plugged into Linux.
fn cards_changed_at() -> Option<SystemTime> {
    std::fs::metadata("/dev/snd").ok()?.modified().ok()
}

impl Keeper {
    /// Gives `None` when it is told to close, as do the methods that it calls.
    fn run(&self, tried: &Sender<()>) -> Option<()> {
        let (mut first, mut backends) = (true, &BACKENDS[..]);
        loop {
            let cards = cards_changed_at();
            let opened = self.open(backends);
            if std::mem::take(&mut first) {
                if let Err(error) = &opened {
                    tracing::warn!("no sound device, so playing in silence: {error}");
                }
                let _ = tried.send(());
            }
            let worked = opened.is_ok();
            if let Ok((mut device, asked)) = opened {
                let lost = self.watch(&asked);
                self.mixer.set_connected(false);
                // With its server gone, a device that is dropped without this waits for ever.
                let _ = device.device_stop();
                lost?;
                tracing::warn!("the sound device has gone, so playing in silence until one comes");
            }
            self.keep_time()?;
            let worth_the_noise = worked || cards != cards_changed_at();
            backends = if worth_the_noise {
                &BACKENDS
            } else {
                &BACKENDS[..QUIET_BACKENDS]
            };
        }
    }

    /// A playing device, and a flag that it raises whenever it asks for samples.
    fn open(
        &self,
        backends: &[Backend],
    ) -> maudio::MaResult<(maudio::device::Device<f32>, Arc<AtomicBool>)> {
        let asked = Arc::new(AtomicBool::new(false));
        let (mixer, flag) = (self.mixer.clone(), Arc::clone(&asked));
        let context = ContextBuilder::new()
            .preferred_backends(backends.iter().copied())
            .build()?;
        let mut device = DeviceBuilder::playback()
            .f32()
            .context(&context)
            .playback_channels(2)
            .sample_rate(SampleRate::try_from(RATE)?)
            .with_callback(move |_, samples| {
                flag.store(true, Ordering::Relaxed);
                mixer.mix(samples.as_chunks_mut().0);
            })?;
        device.device_start()?;
        self.mixer.set_connected(true);
        Ok((device, asked))
    }

    fn beat(&self) -> Option<()> {
        (self.closing.recv_timeout(BEAT) == Err(RecvTimeoutError::Timeout)).then_some(())
    }

    /// Returns when the device has gone.
    fn watch(&self, asked: &AtomicBool) -> Option<()> {
        let mut patience = BEATS_TO_WAKE;
        while patience > 0 {
            self.beat()?;
            patience = if asked.swap(false, Ordering::Relaxed) {
                BEATS_TO_LOSE
            } else {
                patience - 1
            };
        }
        Some(())
    }

    /// Plays to nobody until the next try, so that sounds and fades still end.
    fn keep_time(&self) -> Option<()> {
        let mut unheard = [[0.0; 2]; RATE as usize * BEAT.as_millis() as usize / 1000];
        for _ in 0..BEATS_BETWEEN_TRIES {
            self.beat()?;
            self.mixer.mix(&mut unheard);
        }
        Some(())
    }
}
