//! Copy-on-write containers. They make a snapshot or a frame cost only what has changed.

use std::borrow::Borrow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Entity;

pub const CHUNK: usize = 128;

pub type Chunk<T> = Arc<[T; CHUNK]>;

/// Chunks are shared a page at a time, so that one write in a large world does not copy a list of them all.
const PAGE: usize = 32;

type Page<T> = Arc<[Option<Chunk<T>>; PAGE]>;

/// A component that few entities have, in the order they were made.
pub type Sparse<T> = Arc<BTreeMap<Entity, T>>;

/// A value for every slot. Chunks that were never written take no memory.
#[derive(Clone, Default)]
pub struct Chunked<T> {
    pages: Vec<Page<T>>,
    blank: T,
}

impl<T: Clone> Chunked<T> {
    pub fn get(&self, slot: usize) -> &T {
        self.chunk(slot / CHUNK).map_or(&self.blank, |chunk| &chunk[slot % CHUNK])
    }

    pub fn get_mut(&mut self, slot: usize) -> &mut T {
        &mut self.chunk_mut(slot / CHUNK)[slot % CHUNK]
    }

    /// Writes only if the value differs, so that an unchanged chunk stays shared.
    pub fn set(&mut self, slot: usize, value: T)
    where
        T: PartialEq,
    {
        if *self.get(slot) != value {
            *self.get_mut(slot) = value;
        }
    }

    pub fn chunk(&self, number: usize) -> Option<&Chunk<T>> {
        self.pages.get(number / PAGE)?[number % PAGE].as_ref()
    }

    pub fn chunk_mut(&mut self, number: usize) -> &mut [T; CHUNK] {
        let blank = || Arc::new(std::array::from_fn(|_| self.blank.clone()));
        Arc::make_mut(Self::entry(&mut self.pages, number).get_or_insert_with(blank))
    }

    /// Replaces a whole chunk, without first copying the old one.
    pub fn put_chunk(&mut self, number: usize, values: [T; CHUNK]) {
        *Self::entry(&mut self.pages, number) = Some(Arc::new(values));
    }

    fn entry(pages: &mut Vec<Page<T>>, number: usize) -> &mut Option<Chunk<T>> {
        if pages.len() <= number / PAGE {
            pages.resize_with(number / PAGE + 1, || Arc::new([const { None }; PAGE]));
        }
        &mut Arc::make_mut(&mut pages[number / PAGE])[number % PAGE]
    }

    pub fn chunks(&self) -> impl Iterator<Item = (usize, &Chunk<T>)> {
        let chunks = self.pages.iter().flat_map(|page| page.iter());
        chunks.enumerate().filter_map(|(number, chunk)| Some((number, chunk.as_ref()?)))
    }

    pub fn chunks_not_in<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (usize, &'a Chunk<T>)> {
        self.chunks().filter(|(number, chunk)| !other.chunk(*number).is_some_and(|theirs| Arc::ptr_eq(chunk, theirs)))
    }

    pub fn is_shared_with(&self, other: &Self) -> bool {
        self.pages.iter().map(Arc::as_ptr).eq(other.pages.iter().map(Arc::as_ptr))
    }

    pub fn bytes_beyond(&self, other: &Self) -> usize {
        if self.is_shared_with(other) {
            return 0;
        }
        self.pages.len() * size_of::<[usize; PAGE]>() + self.chunks_not_in(other).count() * size_of::<[T; CHUNK]>()
    }
}

/// Entities by a key that they have, in the order they were made.
#[derive(Clone)]
pub struct Index<K>(Arc<BTreeMap<K, Arc<BTreeSet<Entity>>>>);

impl<K> Default for Index<K> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<K: Ord + Clone> Index<K> {
    pub fn get<Q: Ord + ?Sized>(&self, key: &Q) -> impl Iterator<Item = Entity> + use<'_, K, Q>
    where
        K: Borrow<Q>,
    {
        self.0.get(key).into_iter().flat_map(|members| members.iter().copied())
    }

    pub fn has(&self, key: &K) -> bool {
        self.0.contains_key(key)
    }

    /// Moves `entity` from under the keys in `old` to those in `new`.
    pub fn refile(&mut self, entity: Entity, old: &[K], new: &[K]) {
        if old == new {
            return;
        }
        let index = Arc::make_mut(&mut self.0);
        for key in old {
            let members = Arc::make_mut(index.entry(key.clone()).or_default());
            members.remove(&entity);
            if members.is_empty() {
                index.remove(key);
            }
        }
        for key in new {
            Arc::make_mut(index.entry(key.clone()).or_default()).insert(entity);
        }
    }

    pub fn bytes_beyond(&self, other: &Self) -> usize {
        if Arc::ptr_eq(&self.0, &other.0) {
            return 0;
        }
        let own = self.0.iter().filter(|(key, set)| !other.0.get(key).is_some_and(|theirs| Arc::ptr_eq(set, theirs)));
        48 * self.0.len() + own.map(|(_, set)| 128 + 16 * set.len()).sum::<usize>()
    }
}

/// A set of slots, a word for each chunk.
#[derive(Clone, Default)]
pub struct Marks(Vec<u128>);

impl Marks {
    pub fn insert(&mut self, slot: usize) {
        self.insert_in_chunk(slot / CHUNK, 1 << (slot % CHUNK));
    }

    pub fn insert_in_chunk(&mut self, number: usize, slots: u128) {
        if self.0.len() <= number {
            self.0.resize(number + 1, 0);
        }
        self.0[number] |= slots;
    }

    pub fn contains(&self, slot: usize) -> bool {
        self.0.get(slot / CHUNK).is_some_and(|word| word >> (slot % CHUNK) & 1 == 1)
    }

    pub fn remove(&mut self, slot: usize) {
        self.0.get_mut(slot / CHUNK).into_iter().for_each(|word| *word &= !(1 << (slot % CHUNK)));
    }

    pub fn in_chunk(&self, number: usize) -> u128 {
        self.0.get(number).copied().unwrap_or(0)
    }

    /// Each chunk that has marks, with a bit for each.
    pub fn words(&self) -> impl Iterator<Item = (usize, u128)> {
        self.0.iter().copied().enumerate().filter(|(_, word)| *word != 0)
    }

    /// Each chunk that has marks, with their places in it.
    pub fn by_chunk(&self) -> impl Iterator<Item = (usize, impl Iterator<Item = usize>)> {
        self.words().map(|(number, word)| (number, places(word)))
    }
}

pub fn places(word: u128) -> impl Iterator<Item = usize> {
    let some = |word: u128| Some(word).filter(|word| *word != 0);
    std::iter::successors(some(word), move |word| some(word & (word - 1))).map(|word| word.trailing_zeros() as usize)
}
