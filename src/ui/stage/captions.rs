//! What is written over the scene: numbers, the names of moves, intents and banners.

use std::ops::Range;

use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::groups::{Group, ease};
use super::intents::{Notice, notice};
use super::lettering::Lettering;
use super::pixels::light;
use super::plates::tag_lines;
use super::scene::{LANDING, Point, Scene, between};
use crate::ui::painter::{Painter, cells};
use crate::ui::typeset::text_width;
use crate::ui::widgets::tags::others;
use crate::view::{Banner, Beat, Icon, Number, Occasion, Reaction, Size, Text, Tone};

/// The most lines of tags that are written by a figure.
const MOST_LABELS: usize = 2;

/// Words on a patch of paper, so that they read against any backdrop.
pub struct Caption {
    centre: i32,
    row: i32,
    columns: Range<i32>,
    text: Text,
    /// For a line of a foe's intent, the width of its widest.
    notice: Option<usize>,
}

impl Caption {
    /// The columns of its patch, in a scene so wide.
    fn span(&self, width: u16) -> Range<i32> {
        let (first, end) = (self.columns.start.max(0), self.columns.end.min(width.into()));
        if self.text.is_empty() || first >= end {
            return 0..0;
        }
        let width =
            i32::from(cells(self.notice.unwrap_or(text_width(&self.text)) + 2)).min(end - first);
        let left = (self.centre - width / 2).clamp(first, end - width);
        left..left + width
    }
}

/// Gathers the captions of a scene. With a canvas, large numbers and titles are lettered on it.
pub struct Captions<'a> {
    scene: &'a Scene<'a>,
    canvas: Option<&'a mut Canvas>,
    written: Vec<Caption>,
}

impl<'a> Captions<'a> {
    pub fn of(
        scene: &'a Scene<'a>,
        canvas: Option<&'a mut Canvas>,
        plate_rows: u16,
    ) -> Vec<Caption> {
        let mut captions = Self { scene, canvas, written: Vec::new() };
        if let Some(beat) = &scene.view.beat {
            captions.beat(beat);
        }
        let past = std::mem::take(&mut captions.written);
        let is_over =
            scene.view.banner.as_ref().is_some_and(|it| matches!(it.occasion, Occasion::Ending(_)));
        let still = || scene.groups.iter().filter(|_| scene.moving().is_none() && !is_over);
        let labels = Vec::from_iter(still().map(|group| {
            let (_, mut lines) = tag_lines(group, plate_rows - 1);
            if lines.len() > MOST_LABELS {
                let more = lines.split_off(MOST_LABELS).len();
                lines[MOST_LABELS - 1].0.extend(Text::plain(" ").append(others(more)).0);
            }
            lines
        }));
        for (place, group) in still().enumerate() {
            let Some(Notice { lines, top, columns }) = notice(scene, place, labels[place].len())
            else {
                continue;
            };
            let (centre, notice) = (group.centre, lines.iter().map(text_width).max());
            let line =
                |(row, text)| Caption { centre, row, columns: columns.clone(), text, notice };
            captions.written.extend((top..).zip(lines).map(line));
        }
        for (group, labels) in still().zip(labels) {
            if let Some(prospect) = group.head.prospect.clone().filter(|it| !it.is_empty()) {
                let marked = Text::default().icon(Tone::Bad, Icon::Target).append(prospect);
                captions.label(group, marked, group.size == Size::Tiny);
            }
            labels.into_iter().for_each(|it| captions.label(group, it, true));
        }
        // What has happened gives way to what is, and is about to.
        let past = Vec::from_iter(past.into_iter().filter(|it| captions.is_free(it)));
        captions.written.extend(past);
        if let Some(banner) = &scene.view.banner {
            captions.banner(banner);
        }
        captions.written
    }

    /// Whether it would cover no other words. Margins may overlap.
    fn is_free(&self, own: &Caption) -> bool {
        let span = own.span(self.scene.width);
        let others = self.written.iter().filter(|it| it.row.max(0) == own.row.max(0));
        let mut others = others.map(|it| it.span(self.scene.width));
        others.all(|it| it.is_empty() || it.end <= span.start + 1 || span.end <= it.start + 1)
    }

    /// Where it covers no other words: just over the head if it may, and else as low as can be.
    fn label(&mut self, group: &Group<'_>, text: Text, is_overhead: bool) {
        let (scene, columns) = (self.scene, 0..self.scene.width.into());
        let (crown, feet) = (scene.crown(group).y as i32 / 2, (scene.feet(group).y as i32 - 1) / 2);
        let overhead = ((crown - 3).max(0)..crown).rev().filter(|_| is_overhead);
        let mut own = Caption { centre: group.centre, row: 0, columns, text, notice: None };
        for row in overhead.chain((0..=feet).rev()) {
            own.row = row;
            if self.is_free(&own) {
                break;
            }
        }
        self.written.push(own);
    }

    fn add(&mut self, at: Point, text: Text) {
        let (centre, row, columns) = (at.x as i32, at.y as i32 / 2, 0..self.scene.width.into());
        self.written.push(Caption { centre, row, columns, text, notice: None });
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
            scene.group_of(beat.actor).filter(|it| !is_over || it.head.intent.is_none())
            && !(beat.progress >= Beat::IMPACT
                && beat.impacts.iter().any(|it| actor.has(it.target)))
        {
            self.add(scene.crown(actor).moved(0.0, -2.0), beat.title.clone());
        }
        for group in scene.groups.iter().filter(|_| beat.progress >= Beat::IMPACT) {
            let impacts = || beat.impacts.iter().filter(|impact| group.has(impact.target));
            let Some(first) = impacts().next() else { continue };
            if is_over && group.head.intent.is_some() {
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
            let zoom = match group.size {
                Size::Large if first.reaction == Reaction::Reel => 2,
                Size::Large => 1,
                _ => i32::from(!scene.is_small()),
            };
            let tall = if total.is_some() { (6 * zoom).max(2) } else { 0 }
                + 2 * i32::from(!first.word.is_empty());
            let rise = ease(between(beat.progress, Beat::IMPACT, 1.0));
            let rest = scene.crown(group).moved(0.0, -tall as f32);
            let mut at = rest.moved(0.0, (1.0 - rise) * 0.4 * f32::from(group.height));
            if let Some((tone, number)) = total {
                at = self.headline(at, &number.to_string(), tone, zoom);
            }
            self.add(at, first.word.clone());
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
        let span = caption.span(area.width);
        if span.is_empty() || area.is_empty() {
            return;
        }
        let line = caption.row.clamp(0, i32::from(area.height) - 1);
        let patch =
            Rect::new(area.x + span.start as u16, area.y + line as u16, span.len() as u16, 1);
        self.clear(patch);
        self.line_centred(patch, &caption.text);
        if caption.notice.is_some() {
            self.buffer.set_style(patch, self.theme.wash(Tone::Foes));
        }
    }
}
