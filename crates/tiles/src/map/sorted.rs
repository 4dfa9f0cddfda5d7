//! Changed cells in order, kept in short blocks so that a change moves only its neighbours.

use crate::data::Tile;

/// Layer, row and column: the order in which cells are kept.
pub(super) type Key = (u32, i32, i32);

type Entry = (Key, Tile);

/// The entries that fit in a block. Every block but the last is at least half full.
const BLOCK: usize = 64;
const BLANK: Entry = ((0, 0, 0), Tile::EMPTY);

#[derive(Clone, Copy, Debug)]
struct Block {
    /// No key in this block is lower, and all in the blocks before are. The first block's is not read.
    least: Key,
    /// Where its entries start in `slots`.
    start: usize,
    len: usize,
}

#[derive(Debug, Default)]
pub(super) struct Sorted {
    /// In order of key.
    blocks: Vec<Block>,
    slots: Vec<Entry>,
    len: usize,
}

impl Sorted {
    pub(super) const fn len(&self) -> usize {
        self.len
    }

    pub(super) fn bytes(&self) -> usize {
        self.blocks.capacity() * size_of::<Block>() + self.slots.capacity() * size_of::<Entry>()
    }

    /// Makes room for this many entries in all, in whatever order they come and go.
    pub(super) fn reserve(&mut self, entries: usize) {
        self.reserve_blocks(entries.div_ceil(BLOCK / 2));
    }

    fn reserve_blocks(&mut self, count: usize) {
        let more = count.saturating_sub(self.blocks.len());
        self.blocks.reserve_exact(more);
        self.slots.reserve_exact(more * BLOCK);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Entry> {
        self.blocks
            .iter()
            .flat_map(|block| self.entries(block))
            .copied()
    }

    pub(super) fn clear(&mut self) {
        self.blocks.clear();
        self.slots.clear();
        self.len = 0;
    }

    /// The copy has its blocks full, so that a snapshot is as small as it can be.
    pub(super) fn copy_from(&mut self, source: &Self) {
        self.clear();
        let count = source.len.div_ceil(BLOCK);
        if count > self.blocks.capacity().min(self.slots.capacity() / BLOCK) {
            self.reserve_blocks(count + count / 4);
        }
        for block in &source.blocks {
            self.slots.extend_from_slice(source.entries(block));
        }
        let chunks = self.slots.chunks(BLOCK).enumerate();
        self.blocks.extend(chunks.map(|(index, entries)| Block {
            least: entries[0].0,
            start: index * BLOCK,
            len: entries.len(),
        }));
        self.slots.resize(count * BLOCK, BLANK);
        self.len = source.len;
    }

    pub(super) fn get(&self, key: Key) -> Option<Tile> {
        let (index, found) = self.find(key)?;
        Some(self.slots[self.blocks[index].start + found.ok()?].1)
    }

    pub(super) fn insert(&mut self, key: Key, tile: Tile) {
        let Some((index, found)) = self.find(key) else {
            self.add_block(0);
            return self.insert(key, tile);
        };
        let Block { start, len, .. } = self.blocks[index];
        match found {
            Ok(at) => self.slots[start + at].1 = tile,
            Err(_) if len == BLOCK => {
                self.add_block(index + 1);
                self.share(index, BLOCK / 2);
                self.insert(key, tile);
            }
            Err(at) => {
                self.slots
                    .copy_within(start + at..start + len, start + at + 1);
                self.slots[start + at] = (key, tile);
                self.blocks[index].len += 1;
                self.len += 1;
            }
        }
    }

    pub(super) fn remove(&mut self, key: Key) {
        let Some((index, Ok(at))) = self.find(key) else {
            return;
        };
        let Block { start, len, .. } = self.blocks[index];
        self.slots
            .copy_within(start + at + 1..start + len, start + at);
        self.blocks[index].len -= 1;
        self.len -= 1;
        if let Some(next) = self.blocks.get(index + 1)
            && len <= BLOCK / 2
        {
            let both = len - 1 + next.len;
            self.share(index, if both <= BLOCK { both } else { both / 2 });
            self.remove_block_if_empty(index + 1);
        }
        self.remove_block_if_empty(index);
    }

    fn entries(&self, block: &Block) -> &[Entry] {
        &self.slots[block.start..][..block.len]
    }

    /// The block that a key belongs in, if there is any, and its place there.
    fn find(&self, key: Key) -> Option<(usize, Result<usize, usize>)> {
        let later = self.blocks.get(1..)?;
        let index = later.partition_point(|block| block.least <= key);
        let entries = self.entries(&self.blocks[index]);
        Some((index, entries.binary_search_by_key(&key, |entry| entry.0)))
    }

    fn add_block(&mut self, index: usize) {
        let block = Block {
            least: BLANK.0,
            start: self.slots.len(),
            len: 0,
        };
        self.blocks.insert(index, block);
        self.slots.resize(block.start + BLOCK, BLANK);
    }

    /// The block that lies last in `slots` takes its place there.
    fn remove_block_if_empty(&mut self, index: usize) {
        if self.blocks[index].len > 0 {
            return;
        }
        let (hole, last) = (self.blocks.remove(index).start, self.slots.len() - BLOCK);
        if let Some(block) = self.blocks.iter_mut().find(|block| block.start == last) {
            block.start = hole;
            self.slots.copy_within(last.., hole);
        }
        self.slots.truncate(last);
    }

    /// Deals out the entries of a block and the next, so that the first has `kept` of them.
    fn share(&mut self, index: usize, kept: usize) {
        let (mut both, mut count) = ([BLANK; 2 * BLOCK], 0);
        for block in &self.blocks[index..][..2] {
            both[count..][..block.len].copy_from_slice(self.entries(block));
            count += block.len;
        }
        let shares = [&both[..kept], &both[kept..count]];
        for (block, share) in self.blocks[index..].iter_mut().zip(shares) {
            self.slots[block.start..][..share.len()].copy_from_slice(share);
            block.len = share.len();
            block.least = share.first().map_or(block.least, |entry| entry.0);
        }
    }
}
