//! Places sites by their lanes, so that distances on the page follow distances in moves.
//!
//! A site takes up a cell of 1 by 1, and no two cells overlap.

use std::{cell::RefCell, collections::VecDeque, f32::consts::TAU};

pub(super) type Place = [f32; 2];

const SWEEPS: i32 = 40;
/// The most that a lane is lengthened to make room, before sites are moved aside instead.
const MAX_STRETCH: f32 = 1.6;

#[derive(Default)]
struct CachedLayout {
    lanes: Vec<[usize; 2]>,
    places: Vec<Place>,
}

thread_local! {
    /// The last layout. It is kept because a replay draws the same map at every step.
    static LAST: RefCell<CachedLayout> = RefCell::default();
}

/// The place of each site. The map is wider than it is tall, with the first site on the left.
pub(super) fn places(sites: usize, lanes: &[[usize; 2]]) -> Vec<Place> {
    LAST.with_borrow_mut(|last| {
        if last.places.len() != sites || last.lanes != lanes {
            let places = spread(&level(&relax(&moves(sites, lanes))));
            *last = CachedLayout { lanes: lanes.into(), places };
        }
        last.places.clone()
    })
}

/// The number of moves between every two sites. Sites that no path joins count as one move further
/// apart than any others.
fn moves(sites: usize, lanes: &[[usize; 2]]) -> Vec<Vec<f32>> {
    let mut neighbours = vec![Vec::new(); sites];
    for &[a, b] in lanes.iter().filter(|&&[a, b]| a.max(b) < sites) {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let from = |start: usize| {
        let mut found = vec![None; sites];
        let mut queue = VecDeque::from([(start, 0u16)]);
        while let Some((site, moves)) = queue.pop_front() {
            if found[site].is_none() {
                found[site] = Some(moves);
                queue.extend(neighbours[site].iter().map(|&next| (next, moves + 1)));
            }
        }
        found
    };
    let all: Vec<Vec<Option<u16>>> = (0..sites).map(from).collect();
    let apart = all.iter().flatten().flatten().max().map_or(1, |furthest| furthest + 1);
    all.iter()
        .map(|row| row.iter().map(|distance| distance.unwrap_or(apart).into()).collect())
        .collect()
}

fn pairs(sites: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..sites).flat_map(|a| (0..a).map(move |b| (a, b)))
}

/// Moves each pair of sites towards its wanted distance, in ever smaller steps.
fn relax(moves: &[Vec<f32>]) -> Vec<Place> {
    // The seed is fixed, so one galaxy always looks the same.
    let mut order = fastrand::Rng::with_seed(1);
    let mut places: Vec<Place> = moves.iter().map(|_| [order.f32(), order.f32()]).collect();
    let mut pairs: Vec<_> = pairs(moves.len()).collect();
    let first_step =
        moves.iter().flatten().fold(1.0, |most: f32, &distance| most.max(distance * distance));
    let cooling = (0.01 / first_step).powf(1.0 / SWEEPS as f32);
    for sweep in 0..SWEEPS {
        let step = first_step * cooling.powi(sweep);
        order.shuffle(&mut pairs);
        for &(a, b) in &pairs {
            let wanted = moves[a][b];
            let [x, y] = minus(places[a], places[b]);
            let length = (x * x + y * y).sqrt().max(0.001);
            let share = (step / (wanted * wanted)).min(1.0) * (length - wanted) / length / 2.0;
            places[a] = minus(places[a], [x * share, y * share]);
            places[b] = minus(places[b], [-x * share, -y * share]);
        }
    }
    places
}

fn minus(a: Place, b: Place) -> Place {
    [a[0] - b[0], a[1] - b[1]]
}

/// Rotates the map so that the two sites which are furthest apart are level.
fn level(places: &[Place]) -> Vec<Place> {
    let spans = pairs(places.len()).map(|(a, b)| minus(places[a], places[b]));
    let longest = spans.max_by(|a, b| a[0].hypot(a[1]).total_cmp(&b[0].hypot(b[1])));
    let (sin, cos) = longest.map_or(0.0, |[x, y]| y.atan2(x)).sin_cos();
    let turned: Vec<Place> =
        places.iter().map(|[x, y]| [x * cos + y * sin, y * cos - x * sin]).collect();
    let lean = |axis: usize, site: usize| {
        let middle = turned.iter().map(|place| place[axis]).sum::<f32>() / turned.len() as f32;
        if turned.get(site).is_some_and(|place| place[axis] > middle) { -1.0 } else { 1.0 }
    };
    let across = lean(0, 0);
    let down = lean(1, 1);
    turned.iter().map(|[x, y]| [x * across, y * down]).collect()
}

/// The distance between two cells. They overlap if it is below 1.
pub(super) fn gap(a: Place, b: Place) -> f32 {
    let [x, y] = minus(a, b);
    x.abs().max(y.abs())
}

/// Enlarges the whole, then moves each site that is still in the way to the nearest free place.
fn spread(places: &[Place]) -> Vec<Place> {
    let least = pairs(places.len()).map(|(a, b)| gap(places[a], places[b])).fold(1.0, f32::min);
    let stretch = (1.01 / least).min(MAX_STRETCH);
    let mut settled: Vec<Place> = Vec::new();
    for [x, y] in places {
        let ring = |ring: u16| {
            (0..=6 * ring).map(move |index| {
                let (sin, cos) = (TAU * f32::from(index) / f32::from(6 * ring + 1)).sin_cos();
                let radius = f32::from(ring) / 4.0;
                [x * stretch + radius * cos, y * stretch + radius * sin]
            })
        };
        let is_free = |place: &Place| settled.iter().all(|&other| gap(*place, other) >= 1.0);
        settled.push((0..1000).flat_map(ring).find(is_free).unwrap_or_default());
    }
    settled
}
