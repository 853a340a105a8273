//! Arithmetic that gives the same bits on every machine.

use std::hint::select_unpredictable;

use wide::f32x4;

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

/// Writes the positions of the greatest values, in order, until `positions` is full. Of equal
/// values, the earlier are taken. There must be enough values, and none may be negative.
///
/// The least value to take is found by bisection. Counting runs in vector registers and has no
/// branch, which is several times as fast as a selection for the few hundred terms of an article.
pub(crate) fn greatest(values: &[i32], positions: &mut [u32]) {
    let wanted = positions.len();
    let count_above = |bound: i32| values.iter().map(|&it| u32::from(it > bound)).sum::<u32>();
    let extremes = |(low, high): (i32, i32), &it: &i32| (low.min(it - 1), high.max(it));
    // More than `wanted` are above `low`, unless all are wanted, and `taken` are above `high`.
    let ((mut low, mut high), mut taken) = (values.iter().fold((i32::MAX, 0), extremes), 0);
    while taken < wanted && low + 1 < high {
        let middle = low.midpoint(high).max(low + 1);
        let count = count_above(middle) as usize;
        (low, high, taken) =
            select_unpredictable(count > wanted, (middle, high, taken), (low, middle, count));
    }
    let (mut ties, mut count) = (wanted - taken, 0);
    for (position, &value) in (0..).zip(values) {
        let Some(place) = positions.get_mut(count) else { break };
        *place = position;
        count += usize::from(value > high);
        if value == high && ties > 0 {
            (ties, count) = (ties - 1, count + 1);
        }
    }
}

/// The middle value, or the lesser of the middle two. There must be a value.
#[inline]
pub(crate) fn lower_median(values: &mut [f32]) -> f32 {
    const FEW: usize = 8;
    match *values {
        [only] => only,
        [a, b] => a.min(b),
        [a, b, c] => a.min(b).max(a.max(b).min(c)),
        // For so few, counting the lesser values in vector registers is faster than a selection.
        _ if values.len() <= FEW => {
            let few: [f32; FEW] = std::array::from_fn(|at| values[at.min(values.len() - 1)]);
            let mut lesser = [0_u32; FEW];
            for &other in &*values {
                (0..FEW).for_each(|at| lesser[at] += u32::from(other < few[at]));
            }
            let middle = (values.len() as u32 - 1) / 2;
            let lower_half = few
                .into_iter()
                .zip(lesser)
                .map(|(it, lesser)| select_unpredictable(lesser <= middle, it, f32::MIN));
            lower_half.fold(f32::MIN, |a, b| if a > b { a } else { b })
        }
        _ => *values.select_nth_unstable_by((values.len() - 1) / 2, f32::total_cmp).1,
    }
}

/// The sum of the products, in a fixed order, four at a time. The rest of the longer list is left out.
#[inline]
pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let length = a.len().min(b.len());
    let ((a_fours, a_rest), (b_fours, b_rest)) =
        (a[..length].as_chunks::<4>(), b[..length].as_chunks::<4>());
    let products = a_fours.iter().zip(b_fours).map(|(&a, &b)| f32x4::from(a) * f32x4::from(b));
    let [w, x, y, z] = products.fold(f32x4::ZERO, |sum, product| sum + product).to_array();
    (w + x) + (y + z) + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

pub(crate) fn mean(values: impl Iterator<Item = f32>) -> Option<f32> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_greatest_are_those_that_a_stable_sort_puts_first(
            values in prop::collection::vec(prop_oneof![0..4, 0..=i32::MAX, Just(i32::MAX)], 0..80),
            wanted in 0..80_usize,
        ) {
            let mut expected = Vec::from_iter(0..values.len() as u32);
            expected.sort_by_key(|&at| std::cmp::Reverse(values[at as usize]));
            expected.truncate(wanted);
            expected.sort_unstable();
            let mut found = vec![0; expected.len()];
            super::greatest(&values, &mut found);
            prop_assert_eq!(found, expected);
        }

        #[test]
        fn the_lower_median_is_the_one_that_a_sort_gives(
            mut values in prop::collection::vec((-4..8_i8).prop_map(f32::from), 1..12),
        ) {
            let found = super::lower_median(&mut values.clone());
            values.sort_by(f32::total_cmp);
            prop_assert_eq!(found, values[(values.len() - 1) / 2]);
        }

        #[test]
        fn a_dot_product_has_every_pair(pairs in prop::collection::vec(any::<(i8, i8)>(), 0..20)) {
            let floats = pairs.iter().map(|&(a, b)| (f32::from(a), f32::from(b)));
            let (a, b): (Vec<_>, Vec<_>) = floats.clone().unzip();
            prop_assert_eq!(super::dot(&a, &b), floats.map(|(a, b)| a * b).sum::<f32>());
        }
    }
}
