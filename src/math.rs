//! Arithmetic that gives the same bits on every machine.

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
pub(crate) fn lower_median(values: &mut [f32]) -> f32 {
    match *values {
        [only] => only,
        [a, b] => a.min(b),
        _ => *values.select_nth_unstable_by((values.len() - 1) / 2, f32::total_cmp).1,
    }
}
