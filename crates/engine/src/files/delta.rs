//! A file as its difference from an earlier version, so that a small edit adds little to a replay.
//!
//! A delta is a list of pairs: some bytes to insert, then a range of the old version to copy. As in
//! rsync, the old version is indexed in blocks, and the new one is searched for them at every byte.

use crate::base::map::FastMap;
use crate::replay::{Bytes, put_bytes, put_number};

/// The shortest range that is copied. A pair costs up to about ten bytes.
const BLOCK: usize = 32;

pub(super) fn encode(old: &[u8], new: &[u8]) -> Vec<u8> {
    let mut blocks = FastMap::default();
    for (index, block) in old.as_chunks::<BLOCK>().0.iter().enumerate() {
        blocks.entry(block).or_insert(index * BLOCK);
    }
    let mut delta = Vec::new();
    // `new[..done]` is encoded, and its last copy ended at `old[old_done]`.
    let mut done = 0;
    let mut old_done = 0;
    let mut at = 0;
    while let Some(block) = new[at..].first_chunk::<BLOCK>() {
        // A map repeats itself, so a block stands in many places, and most of them soon differ.
        // The place that follows on from the last copy is the likeliest to go on matching.
        let in_line = old_done + (at - done);
        let from = if old.get(in_line..in_line + BLOCK) == Some(block) {
            Some(in_line)
        } else {
            blocks.get(block).copied()
        };
        let Some(from) = from else {
            at += 1;
            continue;
        };
        let length = old[from..].iter().zip(&new[at..]).take_while(|(a, b)| a == b).count();
        put_pair(&mut delta, &new[done..at], from, length);
        at += length;
        done = at;
        old_done = from + length;
    }
    put_pair(&mut delta, &new[done..], 0, 0);
    delta
}

fn put_pair(delta: &mut Vec<u8>, inserted: &[u8], from: usize, length: usize) {
    put_bytes(delta, inserted);
    put_number(delta, from as u64);
    put_number(delta, length as u64);
}

/// The new version, or `None` if the delta does not fit `old` or gives more than `limit` bytes.
pub(super) fn apply(old: &[u8], delta: &[u8], limit: usize) -> Option<Vec<u8>> {
    let mut new = Vec::new();
    let mut delta = Bytes(delta);
    while !delta.0.is_empty() {
        new.extend(delta.bytes()?);
        let from = usize::try_from(delta.number()?).ok()?;
        let length = usize::try_from(delta.number()?).ok()?;
        new.extend(old.get(from..)?.get(..length)?);
        if new.len() > limit {
            return None;
        }
    }
    Some(new)
}

#[test]
fn edits_anywhere_in_a_map_give_a_small_delta_that_applies() {
    let mut rng = crate::Rng::new(1);
    for variety in [1, 2, 50] {
        let tiles = (0..100_000).map(|_| format!("{},", rng.range(0..variety)));
        let old = tiles.collect::<String>().into_bytes();
        let mut new = old.clone();
        for _ in 0..10 {
            let at = rng.range(0..new.len() - 9);
            new.splice(at..at + rng.range(0..9), vec![b'7'; rng.range(0..9)]);
        }
        let delta = encode(&old, &new);
        assert!(delta.len() < 2000, "{} bytes at a variety of {variety}", delta.len());
        assert!(apply(&old, &delta, new.len()).as_ref() == Some(&new));
        assert!(apply(&old, &delta, new.len() - 1).is_none());
        assert!(apply(&old[..1000], &delta, usize::MAX).is_none());
    }
    assert_eq!(apply(b"", &encode(b"", b"short"), 9).unwrap(), b"short");
}
