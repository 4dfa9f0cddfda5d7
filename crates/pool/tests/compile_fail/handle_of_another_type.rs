use kumiki_pool::{Handle, Pool};

struct Bullet;
struct Spark;

fn look_up(sparks: &Pool<Spark>, bullet: Handle<Bullet>) {
    let _ = sparks[bullet];
}

fn main() {}
