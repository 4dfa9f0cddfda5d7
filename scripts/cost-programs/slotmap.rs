use slotmap::SlotMap;

fn main() {
    let mut map = SlotMap::with_capacity(1000);
    let keys: Vec<_> = (std::env::args().map(|argument| argument.len()))
        .map(|value| map.insert(value))
        .collect();
    map.remove(keys[0]).unwrap();
    let found = keys.iter().filter_map(|&key| map.get(key));
    println!("{} {}", found.count(), map.values().sum::<usize>());
}
