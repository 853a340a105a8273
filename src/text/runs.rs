//! Scanning bytes with vector instructions.

use std::ops::Range;

use wide::u8x16;

const BLOCK: usize = 64;
const LANE: usize = 16;

/// Where the first character is that passes the test. ASCII, and the commonest Latin, Cyrillic and
/// Chinese letters, are passed over untested: no normalisation changes them.
pub(super) fn find_uncommon(text: &str, test: impl Fn(char) -> bool) -> Option<usize> {
    let uncommon = |lane| {
        let common = within(lane, 0xC3, 0xC3) | within(lane, 0xD0, 0xD1) | within(lane, 0xE4, 0xE9);
        within(lane, 0xC2, 0xFF) ^ common
    };
    let mut starts = positions(text, |text, start| {
        Block::read(
            text,
            start,
            #[inline(always)]
            |block| if block.mask(|lane| lane) == 0 { 0 } else { block.mask(uncommon) },
        )
    });
    starts.find(|&at| text[at..].starts_with(&test))
}

/// Where any of a few bytes are. None may be zero.
#[inline(always)]
pub(crate) fn find_any<const N: usize>(text: &str, bytes: [u8; N]) -> impl Iterator<Item = usize> {
    #[inline(never)]
    fn mask_of<const N: usize>(text: &[u8], start: usize, bytes: &[u8; N]) -> u64 {
        let wanted = bytes.map(u8x16::splat);
        Block::at(text, start).mask(
            #[inline(always)]
            |lane| wanted.iter().fold(u8x16::splat(0), |found, &it| found | lane.simd_eq(it)),
        )
    }
    positions(text, move |text, start| mask_of(text, start, &bytes))
}

/// The set bits of each block's mask. `mask_of` is given the text and the block's start.
#[inline(always)]
fn positions(text: &str, mask_of: impl Fn(&[u8], usize) -> u64) -> impl Iterator<Item = usize> {
    let (mut next_block, mut mask) = (0, 0_u64);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            while mask == 0 {
                if next_block >= text.len() {
                    return None;
                }
                (next_block, mask) = (next_block + BLOCK, mask_of(text.as_bytes(), next_block));
            }
            let at = next_block - BLOCK + mask.trailing_zeros() as usize;
            mask &= mask - 1;
            Some(at)
        },
    )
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
    /// The most runs that [`fill`](Self::fill) lists.
    pub(super) const AT_ONCE: usize = 128;

    pub(crate) fn new(text: &'a str) -> Self {
        Self { bytes: text.as_bytes(), next_block: 0, edges: 0, carry: 0 }
    }

    /// Lists the runs of the next blocks, about as many as are `wanted`, and says how many. These
    /// runs go on over [marks inside a word](joined_word_mask), so do not mix it with `next`.
    #[inline]
    pub(super) fn fill(&mut self, places: &mut Places, wanted: usize) -> usize {
        // A run that the last call saw only the start of.
        places.starts[0] = places.starts[places.count];
        let (mut starts, mut ends) = (self.carry as usize, 0);
        while ends < wanted.min(Self::AT_ONCE - BLOCK / 2) {
            let block = self.next_block as u32;
            let Some(mask) = self.read_block(joined_word_mask) else { break };
            starts += write_positions(self.edges & mask, block, &mut places.starts[starts..]);
            ends += write_positions(self.edges & !mask, block, &mut places.ends[ends..]);
        }
        places.count = ends;
        ends
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.next_block > self.bytes.len()
    }

    /// Finds the next block's edges, and returns a bit for each of its bytes that is in a run.
    #[inline(always)]
    fn read_block(&mut self, mask_of: impl Fn(Block) -> u64) -> Option<u64> {
        if self.is_at_end() {
            return None;
        }
        let mask = Block::read(self.bytes, self.next_block, mask_of);
        self.edges = mask ^ (mask << 1 | self.carry);
        self.carry = mask >> (BLOCK - 1);
        self.next_block += BLOCK;
        Some(mask)
    }

    #[inline(always)]
    fn next_edge(&mut self) -> Option<usize> {
        while self.edges == 0 {
            self.read_block(word_mask)?;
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

/// Where some runs are.
pub(super) struct Places {
    starts: [u32; Runs::AT_ONCE + GROUP],
    ends: [u32; Runs::AT_ONCE + GROUP],
    count: usize,
}

impl Default for Places {
    fn default() -> Self {
        Self { starts: [0; _], ends: [0; _], count: 0 }
    }
}

impl Places {
    #[inline(always)]
    pub fn get(&self, at: usize) -> Range<usize> {
        self.starts[at] as usize..self.ends[at] as usize
    }
}

/// Few blocks have more words than this.
const GROUP: usize = 14;

/// Writes the positions of the set bits, and says how many there are. That number is too random to
/// branch on, so whole groups are written.
#[inline(always)]
fn write_positions(mut bits: u64, offset: u32, positions: &mut [u32]) -> usize {
    let count = bits.count_ones() as usize;
    for group in positions.as_chunks_mut::<GROUP>().0 {
        for position in group {
            *position = offset + bits.trailing_zeros();
            bits &= bits.wrapping_sub(1);
        }
        if bits == 0 {
            break;
        }
    }
    count
}

/// The top bit of each byte, the first byte's lowest.
#[inline]
pub(super) fn top_bits(bytes: &[u8; 2 * BLOCK]) -> u128 {
    let half = |start| u128::from(Block::read(bytes, start, |block| block.mask(|lane| lane)));
    half(0) | half(BLOCK) << BLOCK
}

/// The bytes from `start` on, the first in the lowest bits, filled up with zeros.
#[inline(always)]
pub(crate) fn sixteen_bytes(text: &[u8], start: usize) -> u128 {
    match text.get(start..start + 16).map(<[u8; 16]>::try_from) {
        Some(Ok(bytes)) => u128::from_le_bytes(bytes),
        _ => last_bytes(text, start),
    }
}

#[inline(never)]
fn last_bytes(text: &[u8], start: usize) -> u128 {
    match text.last_chunk() {
        // A quarter of a headline's words are this near its end, and a shift is cheaper than a copy.
        Some(&last) => {
            u128::from_le_bytes(last).unbounded_shr(8 * (start + 16 - text.len()) as u32)
        }
        None => text[start..].iter().rev().fold(0, |bytes, &byte| bytes << 8 | u128::from(byte)),
    }
}

#[inline(always)]
fn word_mask(block: Block) -> u64 {
    block.mask(|lane| {
        lane | within(lane | u8x16::splat(0x20), b'a', b'z') | within(lane, b'0', b'9')
    })
}

/// As [`word_mask`], with most of the marks inside `don't`, `7.8` and `1,000`.
#[inline(always)]
fn joined_word_mask(block: Block) -> u64 {
    let words = word_mask(block);
    let apostrophes = block.mask(|lane| lane.simd_eq(u8x16::splat(b'\'')));
    // A comma and a stop differ in one bit.
    let points = block.mask(|lane| (lane | u8x16::splat(2)).simd_eq(u8x16::splat(b'.')));
    let digits = block.mask(|lane| within(lane, b'0', b'9'));
    words | words << 1 & (apostrophes & words >> 1 | points & digits >> 1)
}

/// Up to [`BLOCK`] bytes of a text, in vector registers.
#[derive(Clone, Copy)]
struct Block {
    lanes: [u8x16; BLOCK / LANE],
    /// How far each lane is from the first. At the end of a text, they overlap.
    offsets: [usize; BLOCK / LANE],
    /// How many bytes of the first lane come before the block.
    skipped: usize,
}

impl Block {
    /// The block at `start`, which must not be past the text's end. A headline is mostly one short
    /// block, so there is no loop here whose length the processor must guess.
    #[inline(always)]
    fn at(text: &[u8], start: usize) -> Self {
        let padded;
        let text = if text.len() >= LANE {
            text
        } else {
            padded = last_bytes(text, 0).to_le_bytes();
            &padded
        };
        let first = start.min(text.len() - LANE);
        let (rest, skipped) = (&text[first..], start - first);
        let mut block = Self { lanes: [u8x16::splat(0); _], offsets: [0; _], skipped };
        for at in 0..BLOCK / LANE {
            let offset = (at * LANE).min(rest.len() - LANE);
            let bytes = rest[offset..].first_chunk().copied().unwrap_or_default();
            (block.lanes[at], block.offsets[at]) = (u8x16::from(bytes), offset);
        }
        block
    }

    /// What `read` makes of the block at `start`. For a whole block, the compiler knows the offsets.
    #[inline(always)]
    fn read(text: &[u8], start: usize, read: impl Fn(Self) -> u64) -> u64 {
        match text[start..].first_chunk::<BLOCK>() {
            Some(whole) => read(Self::at(whole, 0)),
            None => read(Self::at(text, start)),
        }
    }

    /// A bit for each byte, set if `select` sets that byte's top bit. It must not select zeros,
    /// which fill up a very short text.
    #[inline(always)]
    fn mask(self, select: impl Fn(u8x16) -> u8x16) -> u64 {
        let mut mask = 0;
        for (lane, offset) in self.lanes.into_iter().zip(self.offsets) {
            mask |= u64::from(select(lane).to_bitmask()) << offset;
        }
        mask >> self.skipped
    }
}

#[inline(always)]
fn within(lane: u8x16, first: u8, last: u8) -> u8x16 {
    let offset = lane - u8x16::splat(first);
    offset.min(u8x16::splat(last - first)).simd_eq(offset)
}
