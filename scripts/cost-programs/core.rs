mod actor;
mod frame;
mod pool;
mod services;

fn main() {
    actor::main();
    frame::main();
    pool::main();
    services::main();
}
