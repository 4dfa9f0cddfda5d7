//! The desktop's sound device, through miniaudio.

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::mixer::{self, Mixer};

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

/// Plays the mix until the device is dropped.
pub(super) fn open(mixer: Mixer) -> maudio::MaResult<Device<f32>> {
    let context = ContextBuilder::new().preferred_backends(BACKENDS).build()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::try_from(mixer::RATE)?)
        .with_callback(move |_, samples| mixer.mix(samples.as_chunks_mut().0))?;
    device.device_start()?;
    Ok(device)
}
