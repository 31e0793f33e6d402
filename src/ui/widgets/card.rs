use ratatui::layout::{Margin, Rect};

use crate::ui::painter::{Painter, after, below, cells, narrowed, row};
use crate::ui::typeset::text_width;
use crate::view::{Card, Facing, Mood, Size, Text, Tone, Wordings};

/// The narrowest column of text worth keeping a portrait for.
const LEAST_TEXT: u16 = 16;

impl Painter<'_> {
    pub fn card(&mut self, area: Rect, card: &Card) {
        self.card_with_picture_up_to(area, card, Size::Large);
    }

    /// Cards that are weighed against each other, so that none has a far larger picture.
    pub fn matching_cards(&mut self, areas: &[Rect], cards: &[Card]) {
        let sizes = areas.iter().zip(cards).filter_map(|(area, card)| {
            Some(self.placement(area.inner(Margin::new(2, 1)), card, Size::Large)?.0)
        });
        let largest = sizes.min().unwrap_or(Size::Large).max(Size::Small);
        areas
            .iter()
            .zip(cards)
            .for_each(|(area, card)| self.card_with_picture_up_to(*area, card, largest));
    }

    /// The rows of a panel so wide that holds all of a card's words.
    pub fn card_height(&self, card: &Card, width: u16) -> u16 {
        self.height_of(&card.lines, width.saturating_sub(4)) + u16::from(card.gauge.is_some()) + 2
    }

    fn card_with_picture_up_to(&mut self, area: Rect, card: &Card, largest: Size) {
        let mut inside = self.panel(area, &card.title, card.focused);
        if !(LEAST_TEXT + 9..=32).contains(&inside.width)
            || card.portrait.is_none()
            || inside.height > 6
        {
            inside = inside.inner(Margin::new(1, 0));
        }
        let mut text = inside;
        if let Some((portrait, (size, picture, rest))) =
            card.portrait.as_ref().zip(self.placement(inside, card, largest))
        {
            self.portrait(picture, portrait, (size, Facing::Right), card.mood);
            text = rest;
        }
        self.card_text(text, card);
        if card.mood == Mood::Dead {
            self.buffer.set_style(text, self.theme.tone(Tone::Muted));
        }
    }

    /// The largest portrait that leaves room for the text, its place, and that room.
    fn placement(&self, area: Rect, card: &Card, largest: Size) -> Option<(Size, Rect, Rect)> {
        card.portrait.as_ref()?;
        let gauge_rows = u16::from(card.gauge.is_some());
        let longest = cells(card.lines.iter().map(text_width).max().unwrap_or(0));
        let fits = |text: Rect| self.height_of(&card.lines, text.width) + gauge_rows <= text.height;
        Size::LARGEST_FIRST.into_iter().filter(|size| *size <= largest).find_map(|size| {
            let gap = if size == Size::Tiny { 1 } else { 2 };
            let beside = after(area, size.side() + gap);
            let under = below(area, size.rows() + u16::from(area.height > 14));
            let reads_beside = match size {
                // In a card of prose, a picture gives way rather than cut a sentence.
                Size::Tiny => {
                    beside.width >= LEAST_TEXT
                        && (fits(beside) || card.gauge.is_some() || !fits(area))
                }
                _ => beside.width >= longest.min(30) || (beside.width >= 18 && fits(beside)),
            };
            if area.height < size.rows() || area.width < size.side() {
                None
            } else if reads_beside && (fits(beside) || !fits(under)) {
                Some((size, Rect { height: size.rows(), ..narrowed(area, size.side()) }, beside))
            } else {
                fits(under).then_some((size, Rect { height: size.rows(), ..area }, under))
            }
        })
    }

    fn card_text(&mut self, mut area: Rect, card: &Card) {
        if let Some(gauge) =
            card.gauge.filter(|_| area.height > 4 || card.lines.len() < area.height.into())
        {
            self.gauge_with_figures(narrowed(row(area, 0), 40), &gauge);
            area = below(area, 1);
        }
        if area.height <= 2 && card.lines.len() > area.height.into() {
            let all = card.lines.iter().cloned().fold(Text::default(), Text::and);
            return self.phrases_within(area, &all);
        }
        // Lines wrap while that pushes no later line out of the panel, and else lose whole phrases.
        for (place, line) in card.lines.iter().enumerate() {
            let room = area.height.saturating_sub(cells(card.lines.len() - place - 1)).max(1);
            let rows = self.height_of(std::slice::from_ref(line), area.width).min(room);
            self.phrases_within(Rect { height: rows, ..area }.intersection(area), line);
            area = below(area, rows);
        }
    }

    /// Its first phrase, and each later one that there is still room for.
    fn phrases_within(&mut self, area: Rect, line: &Text) {
        let fits = |it: &Text| self.height_of(std::slice::from_ref(it), area.width) <= area.height;
        let add = |all: Text, next| Some(all.clone().and(next)).filter(fits).unwrap_or(all);
        let kept = if fits(line) { Some(line.clone()) } else { line.phrases().reduce(add) };
        self.fullest(area, &Wordings::from(kept.unwrap_or_default()));
    }
}
