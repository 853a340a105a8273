//! Scanning bytes with vector instructions.

use std::ops::Range;

use wide::u8x16;

const BLOCK: usize = 64;

/// Where the first character is that passes the test. ASCII, and the commonest Latin, Cyrillic and
/// Chinese letters, are passed over untested: no normalisation changes them.
pub(super) fn find_uncommon(text: &str, test: impl Fn(char) -> bool) -> Option<usize> {
    let mut starts = positions(text, |lane| {
        let common = within(lane, 0xC3, 0xC3) | within(lane, 0xD0, 0xD1) | within(lane, 0xE4, 0xE9);
        within(lane, 0xC2, 0xFF) ^ common
    });
    starts.find(|&at| text[at..].starts_with(&test))
}

/// Where any of a few bytes are. None may be zero.
pub(crate) fn find_any<const N: usize>(text: &str, bytes: [u8; N]) -> impl Iterator<Item = usize> {
    positions(text, move |lane| {
        bytes.iter().fold(u8x16::splat(0), |found, &byte| found | lane.simd_eq(u8x16::splat(byte)))
    })
}

/// Where the bytes are whose top bit `select` sets. It must not select zeros, which pad the text.
#[inline(always)]
fn positions(text: &str, select: impl Fn(u8x16) -> u8x16) -> impl Iterator<Item = usize> {
    let (mut next_block, mut mask) = (0, 0_u64);
    std::iter::from_fn(move || {
        while mask == 0 {
            let rest = text.as_bytes().get(next_block..).filter(|rest| !rest.is_empty())?;
            (next_block, mask) = (next_block + BLOCK, block_mask(rest, &select));
        }
        let at = next_block - BLOCK + mask.trailing_zeros() as usize;
        mask &= mask - 1;
        Some(at)
    })
}

/// The longest runs of bytes that may be in a word: ASCII letters and digits, and all non-ASCII.
#[derive(Clone)]
pub(crate) struct Runs<'a> {
    bytes: &'a [u8],
    /// Where the block after the one in `edges` starts.
    next_block: usize,
    /// A bit for each byte of the block at which a run starts or has just ended.
    edges: u64,
    /// 1 if the block ends inside a run.
    carry: u64,
}

impl<'a> Runs<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { bytes: text.as_bytes(), next_block: 0, edges: 0, carry: 0 }
    }

    #[inline(always)]
    fn next_edge(&mut self) -> Option<usize> {
        while self.edges == 0 {
            let mask = word_mask(self.bytes.get(self.next_block..)?);
            self.edges = mask ^ (mask << 1 | self.carry);
            self.carry = mask >> (BLOCK - 1);
            self.next_block += BLOCK;
        }
        let edge = self.next_block - BLOCK + self.edges.trailing_zeros() as usize;
        self.edges &= self.edges - 1;
        Some(edge)
    }
}

impl Iterator for Runs<'_> {
    type Item = Range<usize>;

    #[inline(always)]
    fn next(&mut self) -> Option<Range<usize>> {
        Some(self.next_edge()?..self.next_edge()?)
    }
}

/// The bytes from `start` on, the first in the lowest bits, filled up with zeros.
#[inline(always)]
pub(crate) fn sixteen_bytes(text: &[u8], start: usize) -> u128 {
    match text.get(start..).and_then(<[u8]>::first_chunk) {
        Some(&bytes) => u128::from_le_bytes(bytes),
        None => last_bytes(text, start),
    }
}

#[inline(never)]
fn last_bytes(text: &[u8], start: usize) -> u128 {
    match text.last_chunk() {
        // A quarter of a headline's words are this near its end, and a shift is cheaper than a copy.
        Some(&last) => {
            u128::from_le_bytes(last).unbounded_shr(8 * (start + 16 - text.len()) as u32)
        }
        None => u128::from_le_bytes(padded(&text[start..])),
    }
}

/// The first `N` bytes, filled up with zeros.
#[inline(always)]
fn padded<const N: usize>(bytes: &[u8]) -> [u8; N] {
    bytes.first_chunk().copied().unwrap_or_else(|| {
        let mut block = [0; N];
        block[..bytes.len()].copy_from_slice(bytes);
        block
    })
}

fn word_mask(bytes: &[u8]) -> u64 {
    block_mask(bytes, |lane| {
        lane | within(lane | u8x16::splat(0x20), b'a', b'z') | within(lane, b'0', b'9')
    })
}

/// A bit for each byte of the first block, set if `select` sets that byte's top bit.
#[inline(always)]
fn block_mask(bytes: &[u8], select: impl Fn(u8x16) -> u8x16) -> u64 {
    let block = padded::<BLOCK>(bytes);
    let lanes = block.as_chunks::<16>().0.iter().rev();
    lanes.fold(0, |mask, &lane| mask << 16 | u64::from(select(u8x16::from(lane)).to_bitmask()))
}

#[inline(always)]
fn within(lane: u8x16, first: u8, last: u8) -> u8x16 {
    let offset = lane - u8x16::splat(first);
    offset.min(u8x16::splat(last - first)).simd_eq(offset)
}
