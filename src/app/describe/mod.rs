//! Heroes, creatures and odds as pieces of a view, for every screen that shows them.

mod effects;
mod member;
mod moves;
mod odds;

pub use effects::{armor_effect, class_effect, property_effect};
pub use member::{full_member_card, member_card, member_row, scenario_card};
pub use moves::{attack_dice, full_move_card, move_card, move_list, move_names};
pub use odds::{LiveOdds, chance_meter};

use crate::domain::model::scenario::Side;
use crate::domain::model::wave::Rest;
use crate::view::{Body, Page, Text, Tone};

pub fn page(title: impl ToString, status: Text, body: Body) -> Page {
    Page { title: Text::new(Tone::Accent, title), status, quote: None, body }
}

pub fn side_tone(side: Side) -> Tone {
    match side {
        Side::Party => Tone::Party,
        Side::Foes => Tone::Foes,
    }
}

pub fn side_title(side: Side) -> Text {
    Text::new(side_tone(side), if side == Side::Party { "Party" } else { "Foes" })
}

/// `Wave 2` and `short rest`. The first wave is number 1.
pub fn wave_title(number: usize, rest: Rest) -> [Text; 2] {
    let rest = match rest {
        Rest::None => "no rest".into(),
        rest => format!("{} rest", rest.key()),
    };
    [Text::new(Tone::Foes, format!("Wave {number}")), Text::new(Tone::Good, rest)]
}

/// A scenario's name, or what to call one that has none.
pub fn scenario_title(name: &str) -> &str {
    if name.is_empty() { "A battle" } else { name }
}

/// How far some background work has come.
pub fn progress(done: f64) -> Text {
    Text::muted("working ")
        .meter(Tone::Accent, done, 12)
        .then(Tone::Muted, format!(" {:>2.0}%", (done * 100.0).min(99.0)))
}
