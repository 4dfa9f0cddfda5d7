//! The desktop's output: a mixer of our own, between miniaudio's decoders and its device.

mod device;
mod mixer;
mod reader;
mod stream;
mod track;

pub(super) use self::device::Device;
pub(super) use self::mixer::Mixer;
#[cfg(test)]
pub(super) use self::track::RATE;
