//! Swiss pairing as a maximum-weight matching.

use std::convert::Infallible;

use rustworkx_core::{max_weight_matching::max_weight_matching, petgraph::graph::UnGraph};

/// How far down the order opponents are looked for at first, which keeps a large field quick.
const NEIGHBOURS: usize = 24;
/// The cost of a rematch, which outweighs all else.
const REMATCH: i128 = 1 << 100;

/// Pairs indexes into `points`, with the fewest rematches and then the smallest gaps in points.
/// `points` is in descending order, already shuffled within equal points, and of even length.
pub(super) fn pair(points: &[i64], have_met: &dyn Fn(usize, usize) -> bool) -> Vec<(usize, usize)> {
    let in_order: Vec<_> = (0..points.len() / 2).map(|table| (2 * table, 2 * table + 1)).collect();
    if in_order.iter().all(|&(a, b)| !have_met(a, b)) {
        return in_order;
    }
    let near = matched(points, NEIGHBOURS, have_met);
    if near.iter().all(|&(a, b)| !have_met(a, b)) {
        near
    } else {
        matched(points, points.len(), have_met)
    }
}

/// The best matching in which opponents are at most `reach` apart in the order.
fn matched(
    points: &[i64],
    reach: usize,
    have_met: &dyn Fn(usize, usize) -> bool,
) -> Vec<(usize, usize)> {
    let cost = |a: usize, b: usize| {
        let gap = i128::from(points[a].abs_diff(points[b]).min(1 << 12));
        // Noise in the last bits leaves one best matching, so every version of the algorithm finds the same.
        let hash = blake3::hash(&[a as u64, b as u64].map(u64::to_le_bytes).concat());
        let noise = hash.as_bytes()[..3].iter().fold(0, |sum, &byte| sum << 8 | i128::from(byte));
        (if have_met(a, b) { REMATCH } else { 0 })
            + ((gap * gap) << 60)
            + (((b - a) as i128) << 36)
            + noise
    };
    let pairs = (0..points.len())
        .flat_map(|a| (a + 1..points.len().min(a + 1 + reach)).map(move |b| (a, b)));
    let graph = UnGraph::<(), i128>::from_edges(
        pairs.map(|(a, b)| (a as u32, b as u32, 2 * REMATCH - cost(a, b))),
    );
    let Ok(matching) =
        max_weight_matching(&graph, true, |edge| Ok::<_, Infallible>(*edge.weight()), false);
    let mut pairs: Vec<_> = matching.into_iter().map(|(a, b)| (a.min(b), a.max(b))).collect();
    pairs.sort_unstable();
    pairs
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn fewest_rematches(left: &[usize], have_met: &dyn Fn(usize, usize) -> bool) -> usize {
        let Some((&first, rest)) = left.split_first() else { return 0 };
        let with = |index: usize| {
            usize::from(have_met(first, rest[index]))
                + fewest_rematches(&[&rest[..index], &rest[index + 1..]].concat(), have_met)
        };
        (0..rest.len()).map(with).min().unwrap_or(0)
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn there_is_no_rematch_that_brute_force_could_avoid(
            mut points in (1..=5usize).prop_flat_map(|tables| prop::collection::vec(0..40i64, 2 * tables)),
            met in prop::collection::vec(prop::bool::weighted(0.55), 100),
        ) {
            points.sort_by_key(|points| -points);
            let have_met = |a: usize, b: usize| met[10 * a.min(b) + a.max(b)];
            let pairs = pair(&points, &have_met);
            let everyone: Vec<_> = (0..points.len()).collect();
            let mut seated: Vec<usize> = pairs.iter().flat_map(|&(a, b)| [a, b]).collect();
            seated.sort_unstable();
            prop_assert_eq!(&seated, &everyone);
            prop_assert_eq!(pairs.iter().filter(|&&(a, b)| have_met(a, b)).count(), fewest_rematches(&everyone, &have_met));
        }
    }

    #[test]
    fn an_opponent_beyond_the_neighbours_is_found() {
        let have_met = |a: usize, b: usize| a.min(b) == 0 && a.max(b) < 59;
        assert!(pair(&[0; 60], &have_met).contains(&(0, 59)));
    }

    #[test]
    fn a_rematch_is_avoided_within_equal_points_before_anyone_is_paired_down() {
        let have_met = |a: usize, b: usize| (a.min(b), a.max(b)) == (2, 3);
        assert!(pair(&[9, 9, 9, 9, 2, 2], &have_met).contains(&(4, 5)));
    }
}
