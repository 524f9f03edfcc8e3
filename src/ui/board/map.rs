//! A map. Places are percentages and sites are sized in ems, so it stretches while its text does not.

use maud::{Markup, html};

use super::{
    label,
    layout::{self, Place},
    symbol,
};
use crate::rules::picture::{Camp, Layout, Map, Site, Symbol};

/// The least that a site takes up, in ems.
const CELL: [f32; 2] = [6.2, 6.6];
/// How many cells fit across a phone in small type, and in larger.
const NARROW: f32 = 5.0;
const ROOMY: f32 = 4.2;
/// A map that is wider than this even when turned is not shrunk to fit a phone, and scrolls instead.
const MAX_SHRUNK: f32 = 8.0;
/// A map that is taller than this scrolls within its box.
const MAX_UNBOXED: f32 = 12.0;
const TINTS: usize = 4;

/// The sites' places, measured from the corner of the drawing, and its size. The unit is a cell.
struct Canvas {
    places: Vec<Place>,
    size: [f32; 2],
}

impl Canvas {
    fn new(places: Vec<Place>) -> Self {
        let bound = |pick: fn(f32, f32) -> f32| {
            [0, 1].map(|axis| places.iter().map(|place| place[axis]).reduce(pick).unwrap_or(0.0))
        };
        let (low, high) = (bound(f32::min), bound(f32::max));
        Self {
            // A site's name hangs below it.
            places: places.iter().map(|[x, y]| [x - low[0] + 0.5, y - low[1] + 0.36]).collect(),
            size: [high[0] - low[0] + 1.0, high[1] - low[1] + 1.0],
        }
    }

    fn percent(&self, site: usize) -> [String; 2] {
        let place = self.places.get(site).copied().unwrap_or_default();
        [0, 1].map(|axis| format!("{:.1}%", 100.0 * place[axis] / self.size[axis]))
    }

    fn line(&self, [a, b]: [usize; 2]) -> Markup {
        let ([x1, y1], [x2, y2]) = (self.percent(a), self.percent(b));
        html! { line x1=(x1) y1=(y1) x2=(x2) y2=(y2) {} }
    }
}

pub(super) fn draw(map: &Map) -> Markup {
    let places = match &map.layout {
        Layout::ByLanes => layout::places(map.sites.len(), &map.lanes),
        Layout::Turnable(places) | Layout::Fixed(places) => places.clone(),
    };
    let turned = Canvas::new(places.iter().map(|&[x, y]| [y, x]).collect());
    let canvas = Canvas::new(places);
    let may_turn = !matches!(map.layout, Layout::Fixed(_));
    let narrowest = if may_turn && turned.size[0] < canvas.size[0] { &turned } else { &canvas };
    let is_wide = canvas.size[0] > NARROW && narrowest.size[0] <= MAX_SHRUNK;
    html! {
        figure.card.atlas {
            div.sky.vast[!is_wide && canvas.size[1] > MAX_UNBOXED] tabindex="0" {
                (drawing(map, &canvas, if is_wide { Fit::Lying } else { Fit::Only }))
                // For a narrow board. The style sheet shows one of the two.
                @if is_wide { (drawing(map, narrowest, Fit::Upright)) }
            }
            figcaption.key {
                @for (legend_symbol, meaning) in &map.legend { span { (symbol::icon(*legend_symbol)) (meaning) } }
                @for (index, region) in map.regions.iter().enumerate() { span { i.swatch.(tint(index)) {} (region) } }
                @if !map.key.is_empty() { span { (map.key) } }
            }
        }
    }
}

fn tint(region: usize) -> String {
    format!("tint-{}", region % TINTS)
}

/// The boards that a drawing is for.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    /// It is drawn at one size on any board, because it is small or else too large to shrink.
    Only,
    Lying,
    /// It is scaled as a whole, text included, to the width of a narrow board.
    Upright,
}

fn drawing(map: &Map, canvas: &Canvas, fit: Fit) -> Markup {
    let ems = [0, 1].map(|axis| canvas.size[axis] * CELL[axis]);
    let [width, height] = ems.map(|ems| format!("{ems:.1}em"));
    let view_box = format!("0 0 {:.0} {:.0}", ems[0] * 10.0, ems[1] * 10.0);
    html! {
        svg.starmap.roomy[canvas.size[0] <= ROOMY].only[fit == Fit::Only].lying[fit == Fit::Lying].upright[fit == Fit::Upright]
            width=(width) height=(height) viewBox=[(fit == Fit::Upright).then_some(view_box)]
            role="group" aria-label=(map.title) {
            @for index in 0..map.regions.len() { (region(map, canvas, index)) }
            g.routes { @for &lane in &map.lanes { (canvas.line(lane)) } }
            @for (index, site) in map.sites.iter().enumerate() { (draw_site(site, canvas.percent(index))) }
        }
    }
}

/// A broad stroke between each two of its sites that are neighbours, and a dot for each alone.
fn region(map: &Map, canvas: &Canvas, region: usize) -> Markup {
    let placed = map.sites.iter().zip(&canvas.places).enumerate();
    let members: Vec<_> = placed.filter(|(_, (site, _))| site.region == Some(region)).collect();
    html! {
        g.region.(tint(region)) {
            @for &(a, (_, &here)) in &members { @for &(b, (_, &there)) in &members {
                @if a <= b && layout::gap(here, there) < 1.1 { (canvas.line([a, b])) }
            } }
        }
    }
}

/// Draws a site with its symbols and name. Inside the drawing, an em is 10 units.
fn draw_site(site: &Site, [x, y]: [String; 2]) -> Markup {
    let lines = label::lines(&site.name);
    let baseline = |line: usize| 26 + 11 * line;
    html! {
        g.site data-name=(site.name) {
            title { (site.name) @if !site.description.is_empty() { ": " (site.description) } }
            svg x=(x) y=(y) width="1em" height="1em" viewBox="0 0 10 10" {
                rect.reach x="-30" y="-21" width="60" height=(52 + 9 * lines.len()) rx="8" {}
                circle.world r="9" {}
                @for &site_symbol in &site.symbols {
                    @match offset(site_symbol) {
                        Some(offset) => g transform=(offset) { (symbol::shape(site_symbol)) },
                        None => (symbol::shape(site_symbol)),
                    }
                }
                @for (index, line) in lines.iter().enumerate() {
                    @let squeezed = (label::width(line) > label::MAX_WIDTH).then_some(label::MAX_WIDTH * 10.0);
                    text.name y=(baseline(index) - 2) textLength=[squeezed]
                        lengthAdjust=[squeezed.map(|_| "spacingAndGlyphs")] { (line) }
                }
                @if !site.caption.is_empty() { text.worth y=(baseline(lines.len()) - 3) { (label::caption(&site.caption)) } }
            }
        }
    }
}

/// Where a symbol is drawn, if it goes beside its site and not on it.
fn offset(symbol: Symbol) -> Option<&'static str> {
    match symbol {
        Symbol::Fleet(Camp(0)) => Some("translate(-20 -11)"),
        Symbol::Fleet(_) => Some("translate(20 -11)"),
        Symbol::Asset(_) => Some("translate(19 6)"),
        _ => None,
    }
}
