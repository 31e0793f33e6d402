//! The stage of a battle. All that it draws follows from the view, and nothing from a clock.

mod canvas;
mod captions;
mod groups;
mod intents;
mod lettering;
mod pixels;
mod plates;
mod scene;
mod sketch;
mod sparks;
mod tableau;

use ratatui::layout::{Constraint, Layout, Rect};

use self::captions::Captions;
use self::groups::{Group, Room, arrange};
use self::scene::Scene;
use super::painter::{Painter, after, centred, narrowed, row};
use crate::view::{Spot, StageView, Tone};

/// The pixels above the figures that two lines of intent take.
const INTENT_ROOM: u16 = 4;

fn side_tone(side: usize) -> Tone {
    if side == 0 { Tone::Party } else { Tone::Foes }
}

impl Painter<'_> {
    pub fn stage(&mut self, area: Rect, view: &StageView) {
        let is_line_art = !self.theme.shows_pixels();
        let plate_rows = if area.height >= 23 { 3 } else { 2 };
        let [picture, plates] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(plate_rows)]).areas(area);
        // Among pixels the gauges lie on the ground of the picture.
        let gauges = row(picture, picture.height.saturating_sub(1));
        let picture =
            Rect { height: picture.height - gauges.height * u16::from(is_line_art), ..picture };
        let (width, height) = (picture.width, picture.height * 2);
        let ground = if is_line_art { 0 } else { (height / 10).clamp(2, 4) };
        let headroom = if view.has_intents { INTENT_ROOM } else { 0 };
        let room = Room { width, height: height.saturating_sub(ground), headroom, is_line_art };
        let scene =
            Scene { view, groups: arrange(view, room), width, height, floor: room.height.into() };

        let captions = if is_line_art {
            self.sketch(picture, &scene);
            Captions::of(&scene, None, plate_rows)
        } else {
            let mut canvas = pixels::paint(&scene, self.theme);
            let captions = Captions::of(&scene, Some(&mut canvas), plate_rows);
            self.canvas(picture, &canvas);
            captions
        };
        captions.iter().for_each(|caption| self.scene_caption(picture, caption));
        for group in &scene.groups {
            let column = |area| narrowed(after(area, group.left), group.width);
            if !group.is_gone() {
                self.written_gauge(centred(column(gauges), group.gauge_width(), 1), &group.gauge());
            }
            self.plate(column(plates), group);
            self.spots.add(column(area), Spot::Combatant(group.head.id));
        }
        self.lanes(if is_line_art { gauges.union(plates) } else { plates }, &scene);
    }
}
