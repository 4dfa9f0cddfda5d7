//! Counts, the game's own notes, and the time of each recent frame.

use std::collections::VecDeque;
use std::fmt::{self, Write};
use std::time::Duration;

use kumiki_actor::Stats;
use kumiki_services::{Bounds, Color};

use super::page::{BUTTON, DIM, GOLD, GREEN, LINE, PLAIN, Page, RED, fill};

const FRAMES: usize = 150;
const COLORS: [Color; 8] = [
    GOLD,
    Color::hex(0x5cd6e0),
    Color::hex(0xff9d4d),
    RED,
    GREEN,
    Color::hex(0xb78cff),
    DIM,
    PLAIN,
];
/// The graph's height, in lines.
const LINES: usize = 5;

/// Microseconds for each name.
type Times = [f32; COLORS.len()];

#[derive(Debug)]
pub(crate) struct Figures {
    notes: String,
    names: Vec<&'static str>,
    times: Times,
    frames: VecDeque<Times>,
}

impl Figures {
    pub(super) fn new() -> Self {
        Self {
            notes: String::with_capacity(4096),
            names: Vec::with_capacity(COLORS.len()),
            times: Times::default(),
            frames: VecDeque::with_capacity(FRAMES),
        }
    }

    pub(crate) fn note(&mut self, line: fmt::Arguments<'_>) {
        // A string takes whatever is written.
        let _ = writeln!(self.notes, "{line}");
    }

    pub(crate) fn note_time(&mut self, name: &'static str, time: Duration) {
        if !self.names.contains(&name) && self.names.len() < COLORS.len() {
            self.names.push(name);
        }
        if let Some(index) = self.names.iter().position(|&known| known == name) {
            self.times[index] += time.as_secs_f32() * 1e6;
        }
    }

    pub(super) fn end_frame(&mut self) {
        self.notes.clear();
        if self.frames.len() == FRAMES {
            self.frames.pop_front();
        }
        self.frames.push_back(std::mem::take(&mut self.times));
    }

    pub(super) fn draw(&self, page: &mut Page<'_>, stats: Stats) {
        let Stats {
            live,
            peak,
            capacity,
            delivered,
            dropped,
            refused,
            ..
        } = stats;
        page.line(0).words(
            PLAIN,
            format_args!("actors: {live} live, {peak} peak, room for {capacity}"),
        );
        page.line(0).words(
            PLAIN,
            format_args!("messages: {delivered} delivered, {dropped} dropped"),
        );
        page.line(0)
            .words(PLAIN, format_args!("refused for want of room: {refused}"));
        for note in self.notes.lines() {
            page.line(0).words(PLAIN, format_args!("{note}"));
        }
        if !self.names.is_empty() {
            self.graph(page);
        }
    }

    fn graph(&self, page: &mut Page<'_>) {
        // The scale leaves out the slowest twentieth, so that one stall does not flatten the rest.
        let mut totals = [0; FRAMES];
        for (total, times) in totals.iter_mut().zip(&self.frames) {
            *total = times.iter().sum::<f32>() as u64;
        }
        totals.sort_unstable();
        let full = (totals[FRAMES * 19 / 20] * 5 / 4).next_power_of_two();

        page.heading("frames");
        page.words(DIM, format_args!("up to {full} us"));
        let (shows, [left, top]) = (page.line(0).shows(), page.at);
        let (height, bar) = (
            LINE * LINES as f32,
            ((page.area.max[0] - left) / FRAMES as f32).floor(),
        );
        let bottom = top + height;
        page.at[1] = bottom - LINE;
        if shows && page.shows() {
            fill(
                page.canvas,
                Bounds {
                    min: [left, top],
                    max: [left + bar * FRAMES as f32, bottom],
                },
                BUTTON,
            );
            for (index, times) in self.frames.iter().enumerate() {
                let (x, mut y) = (left + index as f32 * bar, bottom);
                for (time, color) in times.iter().zip(COLORS) {
                    let above = (y - time / full as f32 * height).max(top);
                    fill(
                        page.canvas,
                        Bounds {
                            min: [x, above],
                            max: [x + bar, y],
                        },
                        color,
                    );
                    y = above;
                }
            }
        }
        for (index, (name, color)) in self.names.iter().zip(COLORS).enumerate() {
            let sum: f32 = self.frames.iter().map(|times| times[index]).sum();
            let mean = sum / self.frames.len().max(1) as f32;
            page.line(0)
                .words(color, format_args!("{name} {mean:.1} us"));
        }
    }
}
