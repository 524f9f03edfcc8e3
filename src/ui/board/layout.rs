//! Places sites by their lanes, so that distances on the page follow distances in moves.
//!
//! A site takes up a cell of 1 by 1, and no two cells overlap.

use std::{cell::RefCell, collections::VecDeque, f32::consts::TAU};

pub(super) type Place = [f32; 2];

const SWEEPS: i32 = 40;
/// The most that a lane is lengthened to make room, before sites are moved aside instead.
const MAX_STRETCH: f32 = 1.6;

#[derive(Default)]
struct Remembered {
    lanes: Vec<[usize; 2]>,
    places: Vec<Place>,
}

thread_local! {
    /// A replay draws the same map at every step.
    static LAST: RefCell<Remembered> = RefCell::default();
}

/// The longer way lies across, with the first site to the left.
pub(super) fn places(sites: usize, lanes: &[[usize; 2]]) -> Vec<Place> {
    LAST.with_borrow_mut(|last| {
        if last.places.len() != sites || last.lanes != lanes {
            let places = spread(&level(&relax(&moves(sites, lanes))));
            *last = Remembered { lanes: lanes.into(), places };
        }
        last.places.clone()
    })
}

/// Between every two sites. Those that no lanes join count as just beyond the furthest that do.
fn moves(sites: usize, lanes: &[[usize; 2]]) -> Vec<Vec<f32>> {
    let mut neighbours = vec![Vec::new(); sites];
    for &[a, b] in lanes.iter().filter(|&&[a, b]| a.max(b) < sites) {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let from = |start: usize| {
        let (mut found, mut queue) = (vec![None; sites], VecDeque::from([(start, 0u16)]));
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
    all.iter().map(|row| row.iter().map(|own| own.unwrap_or(apart).into()).collect()).collect()
}

fn pairs(sites: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..sites).flat_map(|a| (0..a).map(move |b| (a, b)))
}

/// Lowers the stress one pair at a time, in ever smaller steps.
fn relax(moves: &[Vec<f32>]) -> Vec<Place> {
    // The seed is fixed, so one galaxy always looks the same.
    let mut order = fastrand::Rng::with_seed(1);
    let mut places: Vec<Place> = moves.iter().map(|_| [order.f32(), order.f32()]).collect();
    let mut pairs: Vec<_> = pairs(moves.len()).collect();
    let boldest = moves.iter().flatten().fold(1.0, |most: f32, &own| most.max(own * own));
    let cooling = (0.01 / boldest).powf(1.0 / SWEEPS as f32);
    for sweep in 0..SWEEPS {
        let step = boldest * cooling.powi(sweep);
        order.shuffle(&mut pairs);
        for &(a, b) in &pairs {
            let (wanted, [x, y]) = (moves[a][b], minus(places[a], places[b]));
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

/// Turns the two sites that are furthest apart onto one level.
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
    let (across, down) = (lean(0, 0), lean(1, 1));
    turned.iter().map(|[x, y]| [x * across, y * down]).collect()
}

/// Cells are clear of each other from 1 up.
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
            (0..=6 * ring).map(move |at| {
                let (sin, cos) = (TAU * f32::from(at) / f32::from(6 * ring + 1)).sin_cos();
                let radius = f32::from(ring) / 4.0;
                [x * stretch + radius * cos, y * stretch + radius * sin]
            })
        };
        let is_free = |place: &Place| settled.iter().all(|&other| gap(*place, other) >= 1.0);
        settled.push((0..1000).flat_map(ring).find(is_free).unwrap_or_default());
    }
    settled
}
