//! Pictures: grids of pixels, two to a cell, and line art for terminals that cannot show them.

use std::sync::Arc;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Rgb(pub u8, pub u8, pub u8);

impl Rgb {
    /// The colour that lies `share` of the way from this one to `other`.
    pub fn towards(self, other: Self, share: f32) -> Self {
        let mix = |from: u8, to: u8| {
            (f32::from(from) + (f32::from(to) - f32::from(from)) * share + 0.5) as u8
        };
        Self(mix(self.0, other.0), mix(self.1, other.1), mix(self.2, other.2))
    }
}

/// A grid of pixels, of which some are clear.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Sprite {
    width: u16,
    height: u16,
    pixels: Vec<Option<Rgb>>,
}

impl Sprite {
    pub fn from_fn(
        width: u16,
        height: u16,
        mut pixel: impl FnMut(u16, u16) -> Option<Rgb>,
    ) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Self { width, height, pixels: places.map(|(x, y)| pixel(x, y)).collect() }
    }

    pub fn width(&self) -> u16 {
        self.width
    }

    pub fn height(&self) -> u16 {
        self.height
    }

    /// Whatever lies outside the grid is clear.
    pub fn get(&self, x: u16, y: u16) -> Option<Rgb> {
        if x >= self.width {
            return None;
        }
        *self.pixels.get(usize::from(y) * usize::from(self.width) + usize::from(x))?
    }

    pub fn mirrored(&self) -> Self {
        Self::from_fn(self.width, self.height, |x, y| self.get(self.width - 1 - x, y))
    }

    pub fn zoomed(&self, zoom: u16) -> Self {
        Self::from_fn(self.width * zoom, self.height * zoom, |x, y| self.get(x / zoom, y / zoom))
    }
}

/// The square canvases that every figure is drawn on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Size {
    /// For a panel of four rows.
    Tiny,
    Small,
    Medium,
    Large,
}

impl Size {
    pub const LARGEST_FIRST: [Self; 4] = [Self::Large, Self::Medium, Self::Small, Self::Tiny];

    /// Its pixels each way, and so its columns.
    pub const fn side(self) -> u16 {
        match self {
            Self::Tiny => 8,
            Self::Small => 12,
            Self::Medium => 20,
            Self::Large => 32,
        }
    }

    pub const fn rows(self) -> u16 {
        self.side() / 2
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Facing {
    Right,
    Left,
}

/// A hero, a creature or an item at every size. It faces right and stands on its bottom row.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Portrait(Arc<Pictures>);

#[derive(Debug, Default, PartialEq, Eq)]
struct Pictures {
    sprites: [Sprite; 4],
    line_art: [Vec<String>; 3],
}

impl Portrait {
    /// Both lists go from tiny up. Line art has no large size.
    pub fn new(sprites: [Sprite; 4], line_art: [Vec<String>; 3]) -> Self {
        Self(Arc::new(Pictures { sprites, line_art }))
    }

    pub fn sprite(&self, size: Size) -> &Sprite {
        &self.0.sprites[size as usize]
    }

    /// Lines of ASCII, all of one length, that fill the canvas. The large are the medium.
    pub fn line_art(&self, size: Size, facing: Facing) -> Vec<String> {
        let lines = &self.0.line_art[size.min(Size::Medium) as usize];
        match facing {
            Facing::Right => lines.clone(),
            Facing::Left => {
                lines.iter().map(|line| line.chars().rev().map(mirrored).collect()).collect()
            }
        }
    }
}

fn mirrored(stroke: char) -> char {
    const PAIRS: &[u8] = b"/\\()<>[]{}`'";
    let place = PAIRS.iter().position(|own| char::from(*own) == stroke);
    place.map_or(stroke, |place| char::from(PAIRS[place ^ 1]))
}

/// The terminal's background, which a backdrop matches with night or with day.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lighting {
    Dark,
    Light,
}

/// A place at one time of day.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Scenery {
    /// At the top and at the horizon.
    pub sky: [Rgb; 2],
    /// At the horizon and at the bottom.
    pub ground: [Rgb; 2],
    /// What stands on the horizon, repeated sideways. From the lowest to the tallest.
    pub skylines: Vec<Sprite>,
    /// What hangs in the sky, once. One for each skyline, and empty indoors.
    pub heavens: Vec<Sprite>,
    /// What lies about on the ground, repeated both ways.
    pub litter: Sprite,
}

/// The place where a battle is fought, at any size.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Backdrop(Arc<([Scenery; 2], Vec<String>)>);

impl Backdrop {
    pub fn new(night: Scenery, day: Scenery, line_art: Vec<String>) -> Self {
        Self(Arc::new(([night, day], line_art)))
    }

    /// An opaque picture whose ground begins `horizon` pixels from the top.
    pub fn paint(&self, width: u16, height: u16, horizon: u16, lighting: Lighting) -> Sprite {
        let Scenery { sky, ground, skylines, heavens, litter } = &self.0.0[lighting as usize];
        // A skyline may lose a little of its top.
        let fits = |skyline: &Sprite| skyline.height() - skyline.height() / 5 <= horizon;
        let place = skylines.iter().rposition(fits).unwrap_or(0);
        let none = Sprite::default();
        let skyline = skylines.get(place).unwrap_or(&none);
        let heaven = heavens.get(place).unwrap_or(&none);
        // By rows of cells, so that most cells are of one colour.
        let blend = |[from, to]: [Rgb; 2], y: u16, span: u16| {
            from.towards(to, f32::from(y & !1) / f32::from(span.max(1)))
        };
        let centred = |x: u16, sprite: &Sprite| {
            i32::from(x) + (i32::from(sprite.width()) - i32::from(width)) / 2
        };
        let repeated = |sprite: &Sprite, x: u16, y: u16| {
            sprite.get(centred(x, sprite).checked_rem_euclid(sprite.width().into())? as u16, y)
        };
        let heaven_top = horizon.saturating_sub(skyline.height()) / 3;
        Sprite::from_fn(width, height, |x, y| {
            Some(match y.checked_sub(horizon) {
                Some(depth) => repeated(litter, x, depth % litter.height().max(1))
                    .unwrap_or_else(|| blend(*ground, depth, height - horizon)),
                None => (skyline.height().checked_sub(horizon - y))
                    // Indoors, the walls go on up.
                    .or((heaven.height() == 0).then_some(0))
                    .and_then(|y| repeated(skyline, x, y))
                    .or_else(|| {
                        heaven.get(centred(x, heaven).try_into().ok()?, y.checked_sub(heaven_top)?)
                    })
                    .unwrap_or_else(|| blend(*sky, y, horizon)),
            })
        })
    }

    /// The skyline as a few rows of ASCII, of which the last is the horizon.
    pub fn line_art(&self, width: u16) -> Vec<String> {
        self.0.1.iter().map(|line| line.chars().cycle().take(width.into()).collect()).collect()
    }
}
