//! The time of each recent frame, stacked by phase.

use std::collections::VecDeque;
use std::time::Duration;

use kumiki_frame::Frame;
use kumiki_rules::{Hue, Phase};
use kumiki_services::{Align, Canvas, TextStyle};

use super::TEXT;

const FRAMES: usize = 150;
const PHASES: usize = Phase::ALL.len();
/// What follows the phases of the ticks: the calls to Canvas, and handing them to OpenGL.
const AFTER: [&str; 2] = ["draw", "submit"];
const HUES: [Hue; PHASES + AFTER.len()] = [
    Hue::Gold,
    Hue::Teal,
    Hue::Ember,
    Hue::Rose,
    Hue::Leaf,
    Hue::Violet,
    Hue::Dust,
];
const LEFT: f32 = 10.0;
const BAR: f32 = 2.0;
const HEIGHT: f32 = 78.0;

/// Microseconds for each of [`HUES`].
type Times = [f32; HUES.len()];

#[derive(Debug)]
pub(super) struct Graph {
    frames: VecDeque<Times>,
    /// The phases of this frame's ticks, and of the frame before, whose drawing is timed only now.
    ticked: [Times; 2],
}

fn micros(time: Duration) -> f32 {
    time.as_secs_f32() * 1e6
}

impl Graph {
    pub(super) fn new() -> Self {
        Self {
            frames: VecDeque::with_capacity(FRAMES),
            ticked: Default::default(),
        }
    }

    pub(super) fn add_phase(&mut self, phase: Phase, time: Duration) {
        self.ticked[0][phase as usize] += micros(time);
    }

    pub(super) fn end_frame(&mut self, last: &kumiki_macroquad::Stats) {
        let [this, mut times] = self.ticked;
        self.ticked = [Times::default(), this];
        times[PHASES..].copy_from_slice(&[last.draw_time, last.submit_time].map(micros));
        if self.frames.len() == FRAMES {
            self.frames.pop_front();
        }
        self.frames.push_back(times);
    }

    pub(super) fn draw(&self, canvas: &mut dyn Canvas, frame: &Frame, top: f32) {
        let width = FRAMES as f32 * BAR;
        let backing = Hue::Dust.color().faded(0.12);
        canvas.rect(
            [LEFT + width / 2.0, top + HEIGHT / 2.0],
            [width, HEIGHT],
            backing,
        );

        // The scale leaves out the slowest twentieth, so that one stall does not flatten the rest.
        let totals = frame.collect(
            self.frames
                .iter()
                .map(|times| times.iter().sum::<f32>() as u32),
        );
        totals.sort_unstable();
        let full = totals
            .get(totals.len() * 19 / 20)
            .map_or(1, |&most| (most + most / 4).next_power_of_two());
        for (index, times) in self.frames.iter().enumerate() {
            let mut below = 0.0;
            for (time, hue) in times.iter().zip(HUES) {
                let height = (time / full as f32 * HEIGHT).min(HEIGHT - below);
                let centre = [
                    LEFT + (index as f32 + 0.5) * BAR,
                    top + HEIGHT - below - height / 2.0,
                ];
                canvas.rect(centre, [BAR, height], hue.color());
                below += height;
            }
        }
        let style = TextStyle::new(TEXT);
        let scale = frame.format(format_args!("{full} us"));
        canvas.text(
            scale,
            [LEFT + width - 2.0, top + 2.0],
            style.align(Align::Right),
        );

        let names = Phase::ALL.map(Phase::name).into_iter().chain(AFTER);
        for (row, (name, hue)) in names.zip(HUES).enumerate() {
            let sum: f32 = self.frames.iter().map(|times| times[row]).sum();
            let mean = sum / self.frames.len().max(1) as f32;
            let text = frame.format(format_args!("{name:<8}{mean:>9.1} us"));
            let y = top + HEIGHT - 11.0 * (row + 1) as f32 + 2.0;
            canvas.text(text, [LEFT + width + 16.0, y], style.color(hue.color()));
        }
    }
}
