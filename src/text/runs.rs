//! Scanning bytes with vector instructions.

use std::ops::Range;

use wide::u8x16;

const BLOCK: usize = 64;

/// How many bytes at the start are ASCII.
#[inline]
pub(super) fn ascii_prefix(bytes: &[u8]) -> usize {
    let (lanes, rest) = bytes.as_chunks::<16>();
    for (index, &lane) in lanes.iter().enumerate() {
        let high_bits = u8x16::new(lane).to_bitmask();
        if high_bits != 0 {
            return index * 16 + high_bits.trailing_zeros() as usize;
        }
    }
    lanes.len() * 16 + rest.iter().take_while(|byte| byte.is_ascii()).count()
}

/// The longest runs of bytes that may be in a word: ASCII letters and digits, and all non-ASCII.
pub(super) struct Runs<'a> {
    bytes: &'a [u8],
    /// Where the block after the one in `edges` starts.
    next_block: usize,
    /// A bit for each byte of the block at which a run starts or has just ended.
    edges: u64,
    /// 1 if the block ends inside a run.
    carry: u64,
}

impl<'a> Runs<'a> {
    pub(super) fn new(text: &'a str) -> Self {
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

/// The first `N` bytes, filled up with zeros.
#[inline(always)]
pub(super) fn padded<const N: usize>(bytes: &[u8]) -> [u8; N] {
    bytes.first_chunk().copied().unwrap_or_else(|| {
        let mut block = [0; N];
        block[..bytes.len()].copy_from_slice(bytes);
        block
    })
}

fn word_mask(bytes: &[u8]) -> u64 {
    let within = |lane: u8x16, first: u8, last: u8| {
        let offset = lane - u8x16::splat(first);
        offset.min(u8x16::splat(last - first)).simd_eq(offset)
    };
    let block = padded::<BLOCK>(bytes);
    block.as_chunks::<16>().0.iter().rev().fold(0, |mask, &lane| {
        let lane = u8x16::new(lane);
        let letters = within(lane | u8x16::splat(0x20), b'a', b'z');
        mask << 16 | u64::from((lane | letters | within(lane, b'0', b'9')).to_bitmask())
    })
}
