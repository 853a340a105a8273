//! Arithmetic that gives the same bits on every machine.

use wide::f32x4;

/// The most values whose median is found by counting.
const LANES: usize = 16;

/// The natural logarithm of a positive, finite number, to within 3e-5.
///
/// It is taken of every term of every article, where libm's costs more than all the rest of the
/// weighting. This has no branch or table, so loops over it become vector instructions.
#[inline]
pub(crate) fn fast_ln(x: f32) -> f32 {
    let bits = x.to_bits();
    let exponent = ((bits >> 23) as i32 - 127) as f32;
    let mantissa = f32::from_bits(bits & 0x007F_FFFF | 0x3F80_0000);
    // ln m = 2 artanh z, as a series in z = (m - 1) / (m + 1), which is at most 1/3.
    let z = (mantissa - 1.0) / (mantissa + 1.0);
    let square = z * z;
    let series = 2.0 + square * (2.0 / 3.0 + square * (2.0 / 5.0 + square * (2.0 / 7.0)));
    exponent * std::f32::consts::LN_2 + z * series
}

/// The middle value, or the lesser of the middle two. There must be a value.
#[inline]
pub(crate) fn lower_median(values: &[f32]) -> f32 {
    match *values {
        [only] => only,
        [a, b] => a.min(b),
        [a, b, c] => a.min(b).max(a.max(b).min(c)),
        [a, b, c, d] => a.min(b).max(c.min(d)).min(a.max(b).min(c.max(d))),
        _ if values.len() <= LANES => median_by_counting(values),
        _ => *values.to_vec().select_nth_unstable_by((values.len() - 1) / 2, f32::total_cmp).1,
    }
}

/// The least value that half the values do not exceed. For a few, comparing every pair in vector
/// registers costs less than the branches of a search.
fn median_by_counting(values: &[f32]) -> f32 {
    let lanes: [f32; LANES] = std::array::from_fn(|lane| values[lane.min(values.len() - 1)]);
    let lanes: [f32x4; LANES / 4] = std::array::from_fn(|at| lanes.as_chunks().0[at].into());
    let mut within = [f32x4::ZERO; LANES / 4];
    for &value in values {
        for (within, &lanes) in within.iter_mut().zip(&lanes) {
            *within += f32x4::splat(value).simd_le(lanes) & f32x4::ONE;
        }
    }
    let half = f32x4::splat(values.len().div_ceil(2) as f32);
    let least = within.into_iter().zip(lanes).fold(f32x4::MAX, |least, (within, lanes)| {
        least.fast_min(within.simd_ge(half).select(lanes, least))
    });
    least.to_array().into_iter().fold(f32::MAX, f32::min)
}
