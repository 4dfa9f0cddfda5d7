use kumiki_pool::Pool;

pub fn main() {
    let mut pool = Pool::<usize>::fixed(1000);
    let handles: Vec<_> = (std::env::args().map(|argument| argument.len()))
        .map(|value| pool.insert(value).unwrap())
        .collect();
    pool.release(handles[0]).unwrap();
    let found = handles.iter().filter_map(|&handle| pool.get(handle).ok());
    println!(
        "{} {}",
        found.count(),
        pool.as_slice().iter().sum::<usize>()
    );
}
