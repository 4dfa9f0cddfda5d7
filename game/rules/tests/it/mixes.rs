//! Whatever a designer may write, a tick neither panics nor allocates.

use std::collections::BTreeSet;
use std::fmt::Write;

use kumiki_rules::Controls;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::page::sections;
use crate::scene::{Scene, content, object};

const PREFABS: usize = 5;

fn below(dice: &mut Pcg32, end: usize) -> usize {
    dice.next_u32() as usize % end
}

/// Any components, with some fields at the ends of their ranges.
fn prefab(dice: &mut Pcg32, name: usize) -> String {
    let mut chosen: BTreeSet<_> = sections()
        .map(|(name, ..)| name)
        .filter(|_| below(dice, 3) == 0)
        .collect();
    // What is needed may need more, but no chain is longer than this.
    for _ in 0..3 {
        let needs: Vec<_> = sections()
            .filter(|(name, ..)| chosen.contains(name))
            .flat_map(|(_, needs, _)| needs)
            .collect();
        chosen.extend(needs);
    }
    let mut text = format!("[prefab.mix{name}]\n");
    for (component, _, rows) in sections().filter(|(name, ..)| chosen.contains(name)) {
        writeln!(text, "[prefab.mix{name}.{component}]").unwrap();
        for row in rows {
            let other = format!("'mix{}'", below(dice, PREFABS));
            let choices = match (row.field, row.range.split_once(" to ")) {
                (_, Some((least, most))) => vec![least, most, row.value, row.value],
                ("prefab", _) => vec![&*other],
                ("side", _) => vec!["'player'", "'enemy'", "'obstacle'", "'pickup'"],
                ("gives", _) => vec!["'shield'", "'spread'", "'speed'", "'bomb'", "'life'"],
                ("path", _) => vec![
                    "[[0, 0], [240, 600]]",
                    "{ points = [[9, 9], [9, 9]], closed = true }",
                ],
                ("phases", _) => {
                    vec!["[{ below = 1, gun = { every = 0 } }, { below = 1, gun = {} }]"]
                }
                _ if row.value == "false" => vec!["true", "false"],
                _ => vec![row.value],
            };
            writeln!(
                text,
                "{} = {}",
                row.field,
                choices[below(dice, choices.len())]
            )
            .unwrap();
        }
    }
    text
}

#[test]
fn any_mix_of_components_plays_without_a_panic_or_an_allocation() {
    for seed in 0..24 {
        let dice = &mut Pcg32::seed_from_u64(seed);
        let prefabs: String = (0..PREFABS).map(|name| prefab(dice, name)).collect();
        let rows = [20, 24][below(dice, 2)];
        let objects = (0..12).map(|index| {
            let place = [120 + below(dice, 240), 300 + below(dice, 400)].map(|at| at as f32);
            object(&format!("mix{}", index % PREFABS), place, &[])
        });
        let objects: Vec<_> = objects.collect();
        println!("seed {seed}");
        let mut scene = Scene::new(&content(&prefabs, &[(rows, &objects)]).unwrap());
        for _ in 0..20 {
            let controls = Controls::from_bits(dice.next_u32() as u8);
            scene.play(
                1,
                Controls {
                    restart: below(dice, 20) == 0,
                    ..controls
                },
            );
            scene
                .play(
                    9,
                    Controls {
                        bomb: false,
                        restart: false,
                        ..controls
                    },
                )
                .canvas();
            scene.game.state_hash();
        }
    }
}
