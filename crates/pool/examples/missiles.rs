//! Homing missiles outlive their targets, and pass their trails' buffers on.

use std::error::Error;

use kumiki_pool::{Handle, Pool, Reset};

struct Enemy {
    height: u32,
}

#[derive(Default)]
struct Missile {
    target: Option<Handle<Enemy>>,
    height: u32,
    trail: Vec<u32>,
}

impl Reset for Missile {
    fn reset(&mut self) {
        let Self {
            target,
            height,
            trail,
        } = self;
        *target = None;
        *height = 0;
        trail.clear();
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut enemies = Pool::fixed(8);
    let mut missiles = Pool::fixed(2);
    missiles.warm(2, || Missile {
        trail: Vec::with_capacity(64),
        ..Missile::default()
    });

    for height in [30, 50] {
        let enemy = enemies.insert(Enemy { height })?;
        for _ in 0..3 {
            if let Err(full) = missiles.acquire_with(|missile| missile.target = Some(enemy)) {
                println!("held fire: {full}");
            }
        }
        while !missiles.is_empty() {
            missiles.retain(|handle, missile| fly(handle, missile, &mut enemies));
        }
    }
    println!("{:?}", missiles.stats());
    Ok(())
}

/// Moves a missile, and says whether it flies on.
fn fly(handle: Handle<Missile>, missile: &mut Missile, enemies: &mut Pool<Enemy>) -> bool {
    missile.trail.push(missile.height);
    missile.height += 10;
    let Some(target) = missile.target else {
        return false;
    };
    match enemies.get(target) {
        Ok(enemy) if missile.height < enemy.height => return true,
        Ok(_) => {
            println!("{handle:?} hit after {:?}", missile.trail);
            enemies.release(target).expect("the target was just found");
        }
        Err(error) => println!("{handle:?} lost its target: {error}"),
    }
    false
}
