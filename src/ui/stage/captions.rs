//! What is written over the scene: numbers, the names of moves, intents and banners.

use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::lettering::Lettering;
use super::pixels::light;
use super::ranks::Rank;
use super::scene::{LANDING, Point, Scene, between, ease};
use crate::ui::painter::{Painter, after, cells, narrowed};
use crate::ui::typeset::text_width;
use crate::view::{Banner, Beat, Intent, Number, Occasion, Reaction, Size, Text, Tone};

/// What an intent keeps of its name, before it says how the selected move alters it.
const LEAST_NAME: usize = 5;

/// Words on a patch of paper, so that they read against any backdrop.
pub struct Caption {
    centre: i32,
    row: i32,
    widest: u16,
    text: Text,
    /// Follows the text, and is kept whole if the text must be cut.
    figure: Text,
}

/// Gathers the captions of a scene. With a canvas, large numbers and titles are lettered on it.
pub struct Captions<'a> {
    scene: &'a Scene<'a>,
    canvas: Option<&'a mut Canvas>,
    written: Vec<Caption>,
}

impl<'a> Captions<'a> {
    pub fn of(scene: &'a Scene<'a>, canvas: Option<&'a mut Canvas>) -> Vec<Caption> {
        let mut captions = Self { scene, canvas, written: Vec::new() };
        if let Some(beat) = &scene.view.beat {
            captions.beat(beat);
        }
        for rank in scene.ranks.iter().filter(|_| scene.moving().is_none()) {
            if let Some(intent) = &rank.front.intent {
                captions.intent(rank, intent);
            }
            if let Some(prospect) = &rank.front.prospect {
                captions.add(scene.feet(rank).moved(0.0, -1.0), prospect.clone());
            }
        }
        if let Some(banner) = &scene.view.banner {
            captions.banner(banner);
        }
        captions.written
    }

    fn add(&mut self, at: Point, text: Text) {
        let (centre, row) = (at.x as i32, at.y as i32 / 2);
        let caption = Caption { centre, row, widest: u16::MAX, text, figure: Text::default() };
        self.written.push(caption);
    }

    /// Writes under `top` as large as `zoom` allows, and gives the point under what it wrote.
    fn headline(&mut self, top: Point, words: &str, tone: Tone, zoom: i32) -> Point {
        let (width, mut zooms) = (i32::from(self.scene.width), (1..=zoom).rev());
        let fitting =
            zooms.find_map(|zoom| Lettering::new(words, zoom).filter(|it| it.width() + 2 < width));
        let top = Point { y: top.y.max(0.0), ..top };
        match (&mut self.canvas, fitting) {
            (Some(canvas), Some(letters)) => {
                let half = letters.width() / 2 + 1;
                let top =
                    Point { x: top.x.clamp(half as f32, (width - half) as f32), y: top.y.max(1.0) };
                canvas.write(&letters, top, light(tone));
                top.moved(0.0, letters.height() as f32 + 2.0)
            }
            _ => {
                self.add(top, Text::new(tone, words));
                top.moved(0.0, 2.0)
            }
        }
    }

    fn beat(&mut self, beat: &Beat) {
        let scene = self.scene;
        let is_over = beat.progress >= 1.0;
        if let Some(actor) =
            scene.rank_of(beat.actor).filter(|it| !is_over || it.front.intent.is_none())
            && !(beat.progress >= Beat::IMPACT
                && beat.impacts.iter().any(|it| actor.has(it.target)))
        {
            self.add(scene.crown(actor).moved(0.0, -2.0), beat.title.clone());
        }
        for rank in scene.ranks.iter().filter(|_| beat.progress >= Beat::IMPACT) {
            let impacts = || beat.impacts.iter().filter(|impact| rank.has(impact.target));
            let Some(first) = impacts().next() else { continue };
            if is_over && rank.front.intent.is_some() {
                continue;
            }
            let total =
                impacts().filter_map(|it| it.number).reduce(|sum, next| match (sum, next) {
                    ((tone, Number::Lost(sum)), (_, Number::Lost(more))) => {
                        (tone, Number::Lost(sum + more))
                    }
                    ((tone, Number::Gained(sum)), (_, Number::Gained(more))) => {
                        (tone, Number::Gained(sum + more))
                    }
                    _ => sum,
                });
            let zoom = match rank.size {
                Size::Large if first.reaction == Reaction::Reel => 2,
                Size::Large => 1,
                _ => i32::from(scene.height >= 26),
            };
            let tall = if total.is_some() { (6 * zoom).max(2) } else { 0 }
                + 2 * i32::from(!first.word.is_empty());
            let rise = ease(between(beat.progress, Beat::IMPACT, 1.0));
            let rest = scene.crown(rank).moved(0.0, -tall as f32);
            let mut at = rest.moved(0.0, (1.0 - rise) * 0.4 * f32::from(rank.size.side()));
            if let Some((tone, number)) = total {
                at = self.headline(at, &number.to_string(), tone, zoom);
            }
            self.add(at, first.word.clone());
        }
    }

    fn intent(&mut self, rank: &Rank<'_>, intent: &Intent) {
        let (centre, widest) = (rank.centre, rank.width - 1);
        let (bottom, none) = (self.scene.crown(rank).y as i32 / 2, Text::default());
        let change = intent.change();
        let fits = cells(text_width(&change) + text_width(&intent.name).min(LEAST_NAME)) < widest;
        let amount = if fits { &change } else { &intent.amount };
        let mut lines = vec![(&intent.name, amount), (&intent.target, &intent.chance)];
        lines.extend(
            (bottom > 2 && !intent.inflicts.is_empty()).then_some((&intent.inflicts, &none)),
        );
        let top = (bottom - lines.len() as i32).max(0);
        for (row, (text, figure)) in (top..).zip(lines) {
            self.written.push(Caption {
                centre,
                row,
                widest,
                text: text.clone(),
                figure: figure.clone(),
            });
        }
    }

    fn banner(&mut self, banner: &Banner) {
        let shown = match banner.occasion {
            Occasion::Arrival => 0.1..1.0,
            Occasion::Entrance(_) => LANDING..1.0,
            Occasion::Ending(_) => 0.0..2.0,
        };
        if shown.contains(&banner.progress) && !banner.title.is_empty() {
            let height = i32::from(self.scene.height);
            let drop = ease(between(banner.progress, shown.start, shown.start + 0.2));
            let top = Point { x: f32::from(self.scene.width / 2), y: (height / 14) as f32 * drop };
            let under =
                self.headline(top, &banner.title, banner.tone, if height >= 34 { 2 } else { 1 });
            self.add(under, banner.caption.clone());
        }
    }
}

impl Painter<'_> {
    pub(super) fn scene_caption(&mut self, area: Rect, caption: &Caption) {
        let figure = cells(text_width(&caption.figure));
        let needed = cells(text_width(&caption.text)) + figure + u16::from(figure > 0);
        if needed == 0 || area.is_empty() {
            return;
        }
        let width = (needed + 2).min(caption.widest).min(area.width);
        let left = (caption.centre - i32::from(width / 2)).clamp(0, (area.width - width).into());
        let line = caption.row.clamp(0, i32::from(area.height) - 1);
        let patch = Rect::new(area.x + left as u16, area.y + line as u16, width, 1);
        self.clear(patch);
        let inside = after(patch, u16::from(width > needed + 1));
        let room = inside.width.saturating_sub(figure + u16::from(figure > 0));
        let rest = self.line(narrowed(inside, room), &caption.text);
        self.line(after(inside, rest.x.saturating_sub(inside.x) + 1), &caption.figure);
    }
}
