//! The trail as a stretch of country, in pixels.

use ratatui::layout::Rect;

use crate::ui::painter::{Painter, cells};
use crate::ui::palette::Background;
use crate::ui::spots::steps;
use crate::ui::typeset::text_width;
use crate::view::{
    Icon, MapLeg, Mood, Rgb, Size, Spot, Sprite, Standing, Terrain, Text, Tone, TrailView,
};

type Point = (i32, i32);

/// The pixels of a picture on the map, each way.
const SIDE: i32 = Size::Tiny.side() as i32;
/// The columns from one leg to the next, at the least and at the most.
const STRIDES: [i32; 2] = [16, 20];
/// One thing may grow in each square of this many pixels.
const PLOT: i32 = 5;

/// The same number from 0 to 255 for the same place.
fn scatter(x: i32, y: i32) -> i32 {
    let mixed = (x.wrapping_mul(374_761_393) ^ y.wrapping_mul(668_265_263)).cast_unsigned();
    ((mixed ^ mixed >> 13).wrapping_mul(1_274_126_177) >> 24) as i32
}

/// The part of the country that is in sight. Its points count from the start of the trail.
struct Country<'a> {
    legs: &'a [MapLeg],
    left: i32,
    width: i32,
    height: i32,
    stride: i32,
    pixels: Vec<Rgb>,
    /// Where a road or a stop leaves no room for anything to grow.
    is_taken: Vec<bool>,
}

impl<'a> Country<'a> {
    fn new(area: Rect, view: &'a TrailView) -> Self {
        let (width, height) = (i32::from(area.width), 2 * i32::from(area.height));
        // The party sets out from a column of its own.
        let columns = view.legs.len() as i32 + 1;
        let stride = (width / columns).clamp(STRIDES[0], STRIDES[1]);
        let spare = columns * stride - width;
        let left = (view.cursor.0 as i32 * stride).clamp(spare.min(0) / 2, spare.max(spare / 2));
        let (pixels, is_taken) = (Vec::new(), vec![false; (width * height) as usize]);
        let mut country = Self { legs: &view.legs, left, width, height, stride, pixels, is_taken };
        let points = (0..height).flat_map(|y| (left..left + width).map(move |x| (x, y)));
        let ground = |(x, y): Point| {
            let is_patch = scatter((x + y % 3) / 6, y / 2) < 60;
            country.terrain((x, y)).ground[usize::from(is_patch)]
        };
        country.pixels = points.map(ground).collect();
        country
    }

    /// Regions meet along a ragged line.
    fn terrain(&self, (x, y): Point) -> &'a Terrain {
        let leg = (x + scatter(0, y / 2) % 5 - 2) / self.stride - 1;
        self.legs[leg.clamp(0, self.legs.len() as i32 - 1) as usize].terrain
    }

    /// The middle of a stop's picture. Before the first leg it is where the party sets out.
    fn middle(&self, leg: Option<usize>, lane: usize) -> Point {
        let stops = leg.map_or(1, |leg| self.legs[leg].stops.len()) as i32;
        let lanes = self.legs.iter().map(|leg| leg.stops.len()).max().unwrap_or(1) as i32;
        let down = self.height / lanes.max(1);
        let top = down * lane as i32 + down * (lanes - stops) / 2 + (down - SIDE - 2).max(0) / 2;
        (
            self.stride * leg.map_or(0, |leg| leg as i32 + 1) + self.stride / 2 - 1,
            (top & !1) + SIDE / 2,
        )
    }

    fn place(&self, (x, y): Point) -> Option<usize> {
        let is_inside = (0..self.width).contains(&(x - self.left)) && (0..self.height).contains(&y);
        is_inside.then(|| (y * self.width + x - self.left) as usize)
    }

    fn blend(&mut self, point: Point, colour: Rgb, share: f32) {
        if let Some(place) = self.place(point) {
            (self.pixels[place], self.is_taken[place]) =
                (self.pixels[place].towards(colour, share), true);
        }
    }

    /// It runs from the feet of one stop to those of the next, and eases from lane to lane.
    fn road(&mut self, from: Point, to: Point, colour: Option<Rgb>, share: f32) {
        let (length, fall) = ((to.0 - from.0) as f32, (to.1 - from.1) as f32);
        let height = |x: i32| {
            let along = (((x - from.0) as f32 / length - 0.2) / 0.6).clamp(0.0, 1.0);
            from.1 + SIDE / 2 - 2 + (fall * along * along * (3.0 - 2.0 * along)).round() as i32
        };
        for x in from.0..to.0 {
            let (here, next) = (height(x), height(x + 1));
            for y in here.min(next)..=here.max(next) {
                self.blend((x, y), colour.unwrap_or(self.terrain((x, y)).road), share);
            }
        }
    }

    fn clearing(&mut self, (x, y): Point, colour: Rgb, share: f32) {
        let reach = SIDE / 2 + 2;
        for (dx, dy) in (-reach..reach).flat_map(|dx| (-reach..reach).map(move |dy| (dx, dy))) {
            let out = (dx as f32 + 0.5).hypot(1.3 * (dy as f32 + 0.5)) / reach as f32;
            if out < 1.0 {
                self.blend((x + dx, y + dy), colour, share * (1.0 - out * out * out));
            }
        }
    }

    fn points(sprite: &Sprite, (left, top): Point) -> impl Iterator<Item = (Point, Rgb)> {
        let all = (0..sprite.height()).flat_map(|y| (0..sprite.width()).map(move |x| (x, y)));
        all.filter_map(move |(x, y)| {
            Some(((left + i32::from(x), top + i32::from(y)), sprite.get(x, y)?))
        })
    }

    fn stand(&mut self, sprite: &Sprite, (x, y): Point, share: f32) {
        let points = Self::points(sprite, (x - SIDE / 2, y - SIDE / 2));
        points.for_each(|(point, colour)| self.blend(point, colour, share));
    }

    fn overgrow(&mut self) {
        let across = self.left.div_euclid(PLOT) - 1..=(self.left + self.width) / PLOT;
        for (x, y) in
            across.flat_map(|x| (-1..=self.height / PLOT).map(move |y| (x, y))).collect::<Vec<_>>()
        {
            let corner = (x * PLOT + scatter(y, x) % 3, y * PLOT + scatter(x + 9, y) % PLOT);
            let growth = &self.terrain(corner).growth;
            let Some(sprite) = growth.get(scatter(x, y) as usize % (growth.len() + 1)) else {
                continue;
            };
            let is_taken = |(point, _)| self.place(point).is_some_and(|place| self.is_taken[place]);
            if !Self::points(sprite, corner).any(is_taken) {
                Self::points(sprite, corner)
                    .for_each(|(point, colour)| self.blend(point, colour, 1.0));
            }
        }
    }
}

impl Painter<'_> {
    pub(super) fn map(&mut self, area: Rect, view: &TrailView) {
        if area.is_empty() || view.legs.is_empty() {
            return;
        }
        let (mut country, light) = (Country::new(area, view), Background::Dark.ink(Tone::Accent));
        let stops = || {
            let legs = view.legs.iter().enumerate();
            legs.flat_map(|(leg, it)| {
                it.stops.iter().enumerate().map(move |(lane, it)| (leg, lane, it))
            })
        };
        let first = (None, 0, Standing::Walked, Vec::from_iter(0..view.legs[0].stops.len()));
        let starts = stops().map(|(leg, lane, it)| (Some(leg), lane, it.standing, it.next.clone()));
        for (leg, lane, standing, lanes) in [first].into_iter().chain(starts) {
            let onward = leg.map_or(0, |leg| leg + 1);
            for next in lanes {
                let Some(to) = view.legs.get(onward).and_then(|it| it.stops.get(next)) else {
                    continue;
                };
                let (colour, share) = match (standing, to.standing) {
                    (Standing::Walked, Standing::Walked | Standing::Next) => (Some(light), 0.8),
                    (Standing::Closed, _) | (_, Standing::Closed) => (None, 0.2),
                    _ => (None, 0.75),
                };
                country.road(
                    country.middle(leg, lane),
                    country.middle(Some(onward), next),
                    colour,
                    share,
                );
            }
        }
        let walked = stops().rfind(|(.., stop)| stop.standing == Standing::Walked);
        let here = walked.map_or((None, 0), |(leg, lane, _)| (Some(leg), lane));
        for (leg, lane, stop) in stops().filter(|(leg, lane, _)| (Some(*leg), *lane) != here) {
            let middle = country.middle(Some(leg), lane);
            let is_ahead = matches!(stop.standing, Standing::Next | Standing::Open);
            match view.cursor == (leg, lane) {
                true => country.clearing(middle, light, 0.6),
                false => country.clearing(
                    middle,
                    country.terrain(middle).road,
                    if is_ahead { 0.35 } else { 0.0 },
                ),
            }
            country.stand(
                stop.picture.sprite(Size::Tiny),
                middle,
                if is_ahead { 1.0 } else { 0.25 },
            );
        }
        country.clearing(country.middle(here.0, here.1), light, 0.15);
        country.stand(view.walker.sprite(Size::Tiny), country.middle(here.0, here.1), 1.0);
        country.overgrow();
        let pixel = |x: u16, y: u16| {
            Some(country.pixels[usize::from(y) * usize::from(area.width) + usize::from(x)])
        };
        self.pixels(area, &Sprite::from_fn(area.width, 2 * area.height, pixel), Mood::Calm);
        self.signs(area, &country, view);
    }

    /// A word under each stop where there is room, and else a short mark beside it.
    fn signs(&mut self, area: Rect, country: &Country<'_>, view: &TrailView) {
        let has_room = area.height >= 15;
        for (leg, MapLeg { stops, .. }) in view.legs.iter().enumerate() {
            let open = |lane: usize| {
                stops[..lane].iter().filter(|it| it.standing != Standing::Closed).count()
            };
            for (lane, stop) in stops.iter().enumerate() {
                let (x, y) = country.middle(Some(leg), lane);
                let (x, y) = (x - country.left, y / 2);
                if matches!(stop.standing, Standing::Closed | Standing::Walked) || x < SIDE / 2 {
                    continue;
                }
                let at = |x: i32, y: i32, width, height| {
                    Rect::new(area.x + x as u16, area.y + y as u16, width, height)
                        .intersection(area)
                };
                let mut mark = stop.marks[usize::from(has_room)].clone();
                if view.cursor == (leg, lane) {
                    mark = Text::default().icon(Tone::Accent, Icon::Pointer).append(mark);
                }
                let width = cells(text_width(&mark));
                let sign = match has_room {
                    true => at((x - i32::from(width) / 2).max(0), y + SIDE / 4, width, 1),
                    false => at(x + SIDE / 2, y - 1, width, 1),
                };
                if sign.width == width && !sign.is_empty() {
                    self.restyle(sign, Default::default());
                    self.line(sign, &mark);
                }
                if view.cursor.0 == leg {
                    let whole = at(x - SIDE / 2, y - SIDE / 4, SIDE as u16, SIDE as u16 / 2);
                    self.spots.add(whole, Spot::Row(steps(open(view.cursor.1), open(lane))));
                }
            }
        }
    }
}
