//! The stage of a battle. All that it draws follows from the view, and nothing from a clock.

mod canvas;
mod captions;
mod lettering;
mod pixels;
mod plates;
mod ranks;
mod scene;
mod sketch;
mod sparks;
mod tableau;

use ratatui::layout::{Constraint, Layout, Rect};

use self::captions::Captions;
use self::ranks::{Rank, arrange};
use self::scene::Scene;
use super::painter::{Painter, after, narrowed};
use crate::view::{Size, Spot, StageView, Tone};

/// The pixels above the figures that two lines of intent take.
const INTENT_ROOM: u16 = 4;

fn side_tone(side: usize) -> Tone {
    if side == 0 { Tone::Party } else { Tone::Foes }
}

impl Painter<'_> {
    pub fn stage(&mut self, area: Rect, view: &StageView) {
        let plate_rows = if area.height >= 24 { 4 } else { 3 };
        let rows = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(plate_rows)];
        let [order, picture, plates] = Layout::vertical(rows).areas(area);
        let (width, height) = (picture.width, picture.height * 2);
        let ground = (height / 14).max(1);
        let headroom = if view.has_intents { INTENT_ROOM } else { 0 };
        let mut tallest = height.saturating_sub(ground + headroom);
        if !self.theme.shows_pixels() {
            // Line art has no large size, and cannot overlap.
            tallest = tallest.min(Size::Medium.side());
        }
        let ranks = arrange(view, width, tallest, self.theme.shows_pixels());
        let scene =
            Scene { view, ranks, width, height, floor: i32::from(height) - i32::from(ground) };

        match &view.hint {
            Some(hint) => self.hint(order, hint),
            None => self.turn_order(order, &view.order),
        }
        let captions = if self.theme.shows_pixels() {
            let mut canvas = pixels::paint(&scene, self.theme);
            let captions = Captions::of(&scene, Some(&mut canvas));
            self.canvas(picture, &canvas);
            captions
        } else {
            self.sketch(picture, &scene);
            Captions::of(&scene, None)
        };
        captions.iter().for_each(|caption| self.scene_caption(picture, caption));
        for rank in &scene.ranks {
            let column = |area| narrowed(after(area, rank.left), rank.width);
            self.plate(column(plates), rank);
            self.spots.add(column(picture.union(plates)), Spot::Combatant(rank.front.id));
        }
    }
}
