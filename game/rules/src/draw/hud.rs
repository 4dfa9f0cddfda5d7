//! Score, lives, gifts, the boss's health, and the banners between stages.

use glam::Vec2;
use kumiki_actor::{Actor, With};
use kumiki_frame::Frame;
use kumiki_services::{Align, Canvas, Color, TextStyle};

use super::layers::HUD;
use crate::components::{Boss, Collector, Health};
use crate::game::{Campaign, Field, Game, Outcome};
use crate::media::{Art, Hue};
use crate::units::FIELD;

const MARGIN: f32 = 12.0;
/// In the order of a collector's terms.
const GIFTS: [Art; 3] = [Art::PickupShield, Art::PickupSpread, Art::PickupSpeed];
/// The ticks for which a stage shows its title.
const TITLE_TICKS: f32 = 180.0;
/// The ticks that anything takes to fade in or out.
const FADE_TICKS: f32 = 30.0;

pub(super) fn draw(canvas: &mut dyn Canvas, frame: &Frame, game: &Game, campaign: &Campaign) {
    canvas.set_layer(HUD);
    let tally = game.field.mediator.tally;
    let text = TextStyle::new(16.0).color(Hue::Paper.color());
    shadowed(
        canvas,
        frame.format(format_args!("{:07}", tally.score)),
        [MARGIN, 10.0],
        text,
    );
    let stage = frame.format(format_args!("STAGE {}", campaign.stage + 1));
    shadowed(
        canvas,
        stage,
        [FIELD.x - MARGIN, 10.0],
        text.align(Align::Right),
    );
    for (icon, count, y) in [
        (Art::IconLife, tally.lives, 40.0),
        (Art::IconBomb, tally.bombs, 20.0),
    ] {
        for index in 0..count {
            let x = MARGIN + 8.0 + 19.0 * f32::from(index);
            canvas.sprite(icon.sprite([x, FIELD.y - y], 1.0));
        }
    }
    gifts(canvas, &game.field);
    boss_health(canvas, &game.field);

    let age = campaign.age as f32;
    let title = game.stage().map_or("", |stage| &stage.title);
    let until_next = campaign.interval.map(|ticks| ticks as f32);
    if until_next.is_some() {
        banner(canvas, stage, "CLEAR", 1.0);
    } else if campaign.outcome == Outcome::Playing && !title.is_empty() {
        banner(canvas, stage, title, (TITLE_TICKS - age) / FADE_TICKS);
    }
    // A curtain falls between two stages. The first needs none.
    let since_last = (campaign.stage > 0).then_some(age);
    if let Some(ticks) = until_next
        .or(since_last)
        .filter(|&ticks| ticks < FADE_TICKS)
    {
        let color = Hue::Night.color().faded(1.0 - ticks / FADE_TICKS);
        canvas.rect((FIELD / 2.0).into(), FIELD.into(), color);
    }
}

fn shadowed(canvas: &mut dyn Canvas, text: &str, [x, y]: [f32; 2], style: TextStyle) {
    let shadow = Hue::Night.color().with_alpha(style.color.a);
    canvas.text(text, [x + 1.0, y + 1.0], style.color(shadow));
    canvas.text(text, [x, y], style);
}

fn banner(canvas: &mut dyn Canvas, above: &str, headline: &str, opacity: f32) {
    if opacity <= 0.0 {
        return;
    }
    let middle = FIELD.x / 2.0;
    let style = |size, hue: Hue| {
        TextStyle::new(size)
            .color(hue.color().faded(opacity))
            .align(Align::Center)
    };
    let fitting = 32.0
        * ((FIELD.x - 4.0 * MARGIN) / canvas.line_width(headline, TextStyle::new(32.0))).min(1.0);
    shadowed(canvas, above, [middle, 206.0], style(16.0, Hue::Gold));
    canvas.rect(
        [middle, 232.0],
        [260.0, 1.0],
        Hue::Gold.color().faded(opacity),
    );
    shadowed(
        canvas,
        headline,
        [middle, 246.0],
        style(fitting, Hue::Paper),
    );
}

/// A bar whose left end is at `left`, filled to `share`.
fn bar(canvas: &mut dyn Canvas, left: Vec2, size: Vec2, share: f32, color: Color) {
    let centre = |width: f32| (left + Vec2::new(width / 2.0, 0.0)).into();
    canvas.rect(
        centre(size.x),
        (size + 2.0).into(),
        Hue::Night.color().faded(0.7),
    );
    canvas.rect(centre(size.x * share), [size.x * share, size.y], color);
}

fn gifts(canvas: &mut dyn Canvas, field: &Field) {
    field.actors.each::<&Collector>(|collector| {
        let running = GIFTS
            .iter()
            .zip(collector.terms)
            .filter_map(|(art, term)| Some((art, term?)));
        for (row, (art, term)) in running.enumerate() {
            let left = Vec2::new(FIELD.x - MARGIN - 56.0, FIELD.y - 20.0 - 22.0 * row as f32);
            let share = term.ends.saturating_sub(field.actors.tick()) as f32 / term.length as f32;
            canvas.sprite(art.sprite(left - Vec2::new(15.0, 0.0), 0.7));
            bar(canvas, left, Vec2::new(56.0, 4.0), share, Hue::Leaf.color());
        }
    });
}

/// A bar is grey while the boss's parts shelter it.
fn boss_health(canvas: &mut dyn Canvas, field: &Field) {
    let mut left = Vec2::new(MARGIN, 38.0);
    field
        .actors
        .each::<(Actor, &Health, With<Boss>)>(|(boss, health, _)| {
            let hue = if field.is_sheltered(boss) {
                Hue::Dust
            } else {
                Hue::Rose
            };
            let size = Vec2::new(FIELD.x - 2.0 * MARGIN, 5.0);
            bar(canvas, left, size, health.share_left(), hue.color());
            left.y += 9.0;
        });
}
