//! The trail as a stretch of country, in pixels.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::ui::painter::{Painter, cells};
use crate::ui::palette::{Background, NIGHT};
use crate::ui::spots::steps;
use crate::ui::theme::exact;
use crate::ui::typeset::text_width;
use crate::view::{
    Icon, MapLeg, MapStop, Mood, Rgb, Size, Spot, Sprite, Standing, Terrain, Text, Tone, TrailView,
};

type Point = (i32, i32);

/// The pixels of a picture on the map, each way.
const SIDE: i32 = Size::Tiny.side() as i32;
/// The columns from one leg to the next that leave room for words, and for pictures between the roads.
const WORDED: i32 = 8;
const PICTURED: i32 = 13;
/// The rows of a lane that has room for a picture and a word.
const TALL_LANE: i32 = 5;
/// One thing may grow in each square of this many pixels.
const PLOT: i32 = 5;

/// The same number from 0 to 255 for the same place.
fn scatter(x: i32, y: i32) -> i32 {
    let mixed = (x.wrapping_mul(374_761_393) ^ y.wrapping_mul(668_265_263)).cast_unsigned();
    ((mixed ^ mixed >> 13).wrapping_mul(1_274_126_177) >> 24) as i32
}

/// The whole trail, from where the party sets out to the boss.
struct Country<'a> {
    legs: &'a [MapLeg],
    looked_at: usize,
    width: i32,
    height: i32,
    pixels: Vec<Rgb>,
    /// Where a road or a stop leaves no room for anything to grow.
    is_taken: Vec<bool>,
}

impl<'a> Country<'a> {
    fn new(area: Rect, view: &'a TrailView) -> Self {
        let (width, height) = (i32::from(area.width), 2 * i32::from(area.height));
        let (pixels, is_taken) = (Vec::new(), vec![false; (width * height) as usize]);
        let mut country =
            Self { legs: &view.legs, looked_at: view.cursor.0, width, height, pixels, is_taken };
        let points = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let ground = |(x, y): Point| {
            let is_patch = scatter((x + y % 3) / 6, y / 2) < 60;
            country.terrain((x, y)).ground[usize::from(is_patch)]
        };
        country.pixels = points.map(ground).collect();
        country
    }

    /// The columns of so many legs.
    fn across(&self, legs: i32) -> i32 {
        legs * (self.width - SIDE - 1) / self.legs.len() as i32
    }

    fn lanes(&self) -> i32 {
        self.legs.iter().map(|leg| leg.stops.len()).max().unwrap_or(1).max(1) as i32
    }

    fn is_tall(&self) -> bool {
        self.height / 2 >= TALL_LANE * self.lanes()
    }

    /// The boss, who is alone on its leg, always has room for its picture.
    fn has_pictures(&self, leg: usize) -> bool {
        let has_room = self.across(1) >= PICTURED || leg == self.looked_at;
        self.is_tall() && has_room || leg + 1 == self.legs.len()
    }

    /// Regions meet along a ragged line.
    fn terrain(&self, (x, y): Point) -> &'a Terrain {
        let leg = (x + scatter(0, y / 2) % 5 - 2) * (self.legs.len() as i32 + 1) / self.width - 1;
        self.legs[leg.clamp(0, self.legs.len() as i32 - 1) as usize].terrain
    }

    /// Where the roads of a stop meet. Before the first leg it is where the party sets out.
    fn middle(&self, leg: Option<usize>, lane: usize) -> Point {
        let stops = leg.map_or(1, |leg| self.legs[leg].stops.len()) as i32;
        let (rows, lanes) = (self.height / 2, self.lanes());
        let down = rows / lanes;
        let foot =
            if self.is_tall() { down - 1 + rows % lanes } else { (down + rows % lanes + 1) / 2 };
        let row = foot + down * lane as i32 + down * (lanes - stops) / 2;
        (SIDE / 2 + self.across(leg.map_or(0, |leg| leg as i32 + 1)), 2 * row)
    }

    fn place(&self, (x, y): Point) -> Option<usize> {
        let is_inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        is_inside.then(|| (y * self.width + x) as usize)
    }

    fn blend(&mut self, point: Point, colour: Rgb, share: f32) {
        if let Some(place) = self.place(point) {
            (self.pixels[place], self.is_taken[place]) =
                (self.pixels[place].towards(colour, share), true);
        }
    }

    fn road(&mut self, from: Point, to: Point, colour: Option<Rgb>, share: f32) {
        let (length, fall) = (to.0 - from.0, to.1 - from.1);
        let steps = length.max(fall.abs()).max(1);
        for step in 0..=steps {
            let along = |start: i32, way: i32| {
                (start as f32 + 0.5 + (way * step) as f32 / steps as f32) as i32
            };
            let point = (along(from.0, length), along(from.1, fall));
            self.blend(point, colour.unwrap_or(self.terrain(point).road), share);
        }
    }

    fn clearing(&mut self, (x, y): Point, reach: i32, colour: Rgb, share: f32) {
        for (dx, dy) in (-reach..=reach).flat_map(|dx| (-reach..=reach).map(move |dy| (dx, dy))) {
            let out = (dx as f32).hypot(1.2 * (dy as f32 - 0.5)) / reach as f32;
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

    /// With its feet at this point.
    fn stand(&mut self, sprite: &Sprite, (x, y): Point, share: f32) {
        let points = Self::points(sprite, (x - SIDE / 2, y - SIDE));
        points.for_each(|(point, colour)| self.blend(point, colour, share));
    }

    fn overgrow(&mut self) {
        let across = -1..=self.width / PLOT;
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
                    // The wild takes back the roads that can no longer be walked.
                    (Standing::Closed, _) | (_, Standing::Closed) => continue,
                    _ => (None, 0.6),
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
        let is_seen = |(leg, lane, stop): &(usize, usize, &MapStop)| {
            (Some(*leg), *lane) != here && stop.standing != Standing::Closed
        };
        for (leg, lane, stop) in stops().filter(is_seen) {
            let middle = country.middle(Some(leg), lane);
            let is_ahead = matches!(stop.standing, Standing::Next | Standing::Open);
            let (is_pictured, road) = (country.has_pictures(leg), country.terrain(middle).road);
            let (centre, reach) = if is_pictured {
                ((middle.0, middle.1 - SIDE / 2), SIDE / 2 + 2)
            } else {
                (middle, 4)
            };
            match view.cursor == (leg, lane) {
                true => country.clearing(centre, reach, light, 0.6),
                false => country.clearing(centre, reach - 1, road, 0.0),
            }
            if is_pictured {
                let share = if is_ahead { 1.0 } else { 0.25 };
                country.stand(stop.picture.sprite(Size::Tiny), middle, share);
            }
        }
        // Where no sign lies under it, the party stands astride the road.
        let (x, y) = country.middle(here.0, here.1);
        let feet = (y + 2).clamp(SIDE, country.height.max(SIDE));
        country.stand(view.walker.sprite(Size::Tiny), (x, feet), 1.0);
        country.overgrow();
        let pixel = |x: u16, y: u16| {
            Some(country.pixels[usize::from(y) * usize::from(area.width) + usize::from(x)])
        };
        self.pixels(area, &Sprite::from_fn(area.width, 2 * area.height, pixel), Mood::Calm);
        self.signs(area, &country, view);
    }

    /// The ground is dark in either theme, so words on it are always light.
    fn on_ground(&mut self, area: Rect, text: &Text, terrain: &Terrain) {
        let theme = self.theme;
        self.theme.background = Background::Dark;
        self.clear(area);
        self.line_centred(area, text);
        self.buffer.set_style(area, Style::new().bg(exact(terrain.ground[0].towards(NIGHT, 0.2))));
        self.theme = theme;
    }

    /// A word at each stop that can still be reached where there is room, and else a short mark.
    fn signs(&mut self, area: Rect, country: &Country<'_>, view: &TrailView) {
        let at = |x: i32, y: i32, width: u16, height| {
            let left = (x - i32::from(width - 1) / 2).clamp(0, i32::from(area.width - width));
            Rect::new(area.x + left as u16, area.y + y.max(0) as u16, width, height)
                .intersection(area)
        };
        for (leg, MapLeg { stops, night, terrain }) in view.legs.iter().enumerate() {
            let is_ahead = stops.iter().all(|stop| stop.standing != Standing::Walked);
            if let Some(night) =
                night.filter(|_| is_ahead && !(country.is_tall() && country.has_pictures(leg)))
            {
                let label = Text::plain(format!("night {night}"));
                self.on_ground(at(country.middle(Some(leg), 0).0, 0, 7, 1), &label, terrain);
            }
            let open = |lane: usize| {
                stops[..lane].iter().filter(|it| it.standing != Standing::Closed).count()
            };
            for (lane, stop) in stops.iter().enumerate() {
                if matches!(stop.standing, Standing::Closed | Standing::Walked) {
                    continue;
                }
                let (x, y) = country.middle(Some(leg), lane);
                let has_room = country.across(1) >= WORDED || leg + 1 == view.legs.len();
                let mut mark = stop.marks[usize::from(has_room)].clone();
                if view.cursor == (leg, lane) {
                    mark = Text::default().icon(Tone::Accent, Icon::Pointer).append(mark);
                }
                let sign = at(x, y / 2, cells(text_width(&mark)).max(3), 1);
                match view.cursor == (leg, lane) {
                    true => {
                        self.clear(sign);
                        self.line_centred(sign, &mark);
                        self.restyle(sign, self.theme.selection());
                    }
                    false => self.on_ground(sign, &mark, country.terrain((x, y))),
                }
                if view.cursor.0 == leg {
                    let above = if country.has_pictures(leg) { SIDE / 2 } else { 1 };
                    let whole = at(x, y / 2 - above, sign.width.max(5), above as u16 + 1);
                    self.spots.add(whole, Spot::Row(steps(open(view.cursor.1), open(lane))));
                }
            }
        }
    }
}
