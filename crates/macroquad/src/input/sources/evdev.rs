//! Gamepads on Linux, read from `/dev/input`. Unlike gilrs, this needs no system package to build.

mod layout;

use std::collections::HashMap;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::sync::mpsc::SyncSender;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use evdev::Device;

use self::layout::{Layout, Range, is_gamepad};
use crate::error::Cause;
use crate::input::event::Event;
use crate::input::pad::PadChange;

/// Looks for new pads every second, and gives each a thread that waits for its events.
pub(super) fn listen(events: SyncSender<Event>) {
    thread::spawn(move || {
        let mut readers: HashMap<PathBuf, JoinHandle<_>> = HashMap::new();
        let (mut tried, mut pads) = (Vec::new(), 0);
        loop {
            readers.retain(|_, reader| !reader.is_finished());
            let found = devices();
            for (path, _) in found.iter().filter(|device| !tried.contains(*device)) {
                if !readers.contains_key(path)
                    && let Ok(device) = Device::open(path)
                    && let Some(layout) = layout(&device)
                {
                    pads += 1;
                    let (id, events) = (pads, events.clone());
                    // Before its thread starts, so that pads go to players in the order found.
                    let _ = events.send(Event::Pad(id, PadChange::Connected));
                    let reader = thread::spawn(move || {
                        let _ = pass_on(device, &layout, id, &events);
                        events.send(Event::Pad(id, PadChange::Disconnected))
                    });
                    readers.insert(path.clone(), reader);
                }
            }
            tried = found;
            thread::sleep(Duration::from_secs(1));
        }
    });
}

/// Each with the time of its last change, since leave to read it comes a moment after it appears.
fn devices() -> Vec<(PathBuf, [i64; 2])> {
    let entries = std::fs::read_dir("/dev/input")
        .into_iter()
        .flatten()
        .flatten();
    let mut devices: Vec<_> = entries
        .filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"event"))
        .filter_map(|entry| Some((entry.path(), entry.metadata().ok()?)))
        .map(|(path, file)| (path, [file.ctime(), file.ctime_nsec()]))
        .collect();
    devices.sort();
    devices
}

fn layout(device: &Device) -> Option<Layout> {
    let keys = Vec::from_iter(device.supported_keys()?.iter());
    if !is_gamepad(&keys) {
        return None;
    }
    // The kernel polls a USB pad only once it is open, and gives 0 for its axes until it answers.
    thread::sleep(Duration::from_millis(100));
    let axes = device.get_absinfo().ok()?.map(|(axis, info)| Range {
        axis,
        least: info.minimum(),
        most: info.maximum(),
        rest: info.value(),
    });
    Layout::new(device.input_id().vendor(), &keys, &Vec::from_iter(axes))
}

/// Returns when the pad or the game has gone.
fn pass_on(
    mut device: Device,
    layout: &Layout,
    id: u32,
    events: &SyncSender<Event>,
) -> Result<(), Cause> {
    loop {
        for event in device.fetch_events()? {
            for change in layout.translate(event) {
                events.send(Event::Pad(id, change))?;
            }
        }
    }
}
