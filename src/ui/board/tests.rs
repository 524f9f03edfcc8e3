use proptest::prelude::*;

use super::{label, layout};

proptest! {
    #![proptest_config(crate::testing::seeded(64))]

    #[test]
    fn no_two_sites_overlap(sites in 1usize..40, lanes in prop::collection::vec([0usize..40, 0usize..40], 0..90)) {
        let places = layout::places(sites, &lanes);
        prop_assert_eq!(places.len(), sites);
        for (index, &place) in places.iter().enumerate() {
            prop_assert!(places[..index].iter().all(|&other| layout::gap(place, other) > 0.999));
        }
    }

    #[test]
    fn any_name_takes_one_line_or_two(name in "[a-zA-Z é星]{1,100}") {
        prop_assert!((1..=2).contains(&label::lines(&name).len()));
    }
}

#[test]
fn a_chain_of_planets_is_laid_out_in_its_order() {
    let places = layout::places(5, &[[0, 1], [1, 2], [2, 3], [3, 4]]);
    assert!(places.is_sorted_by(|a, b| a[0] < b[0]), "{places:?}");
}
