fn main() {
    let mut pool = kumiki_pool::Pool::new();
    let handle = pool.insert(1).unwrap();
    let object = &pool[handle];
    pool.release(handle).unwrap();
    println!("{object}");
}
