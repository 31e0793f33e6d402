//! Coming, going and moving about, as sentences.

use super::line::{Kind, Line};
use crate::domain::battle::{Cast, Change};
use crate::domain::engine::{Effect, Leaving, MovedBy, OutOfReach};
use crate::domain::model::battlefield::Rank;
use crate::domain::model::scenario::Side;
use crate::domain::text::counted;

pub fn sentence(cast: &Cast, Change { effect, before, after, .. }: &Change) -> Option<Line> {
    let line = Line::new(Kind::Shift, None).name(cast, effect.subject()?);
    Some(match *effect {
        Effect::Moved { why, rank, .. } => line.say(match why {
            MovedBy::ClosingIn if before.aloft && !after.aloft => " dives.",
            MovedBy::ClosingIn | MovedBy::BreakingThrough => " steps up to the front.",
            MovedBy::Rising => " rises into the air.",
            MovedBy::FallingBack => " falls back.",
            MovedBy::Push => " is pushed to the back.",
            MovedBy::Pull if before.aloft => " is dragged to the ground.",
            MovedBy::Pull => " is pulled to the front.",
            MovedBy::Swap if rank == Rank::Front => " changes places, and is now in front.",
            MovedBy::Swap => " changes places, and is now at the back.",
        }),
        Effect::Arrived { by: None, .. } => line.say(" arrives."),
        Effect::Arrived { by: Some(caller), splits, .. } => {
            let line = line.say(if splits { " splits off from " } else { " is summoned by " });
            line.name(cast, caller)
                .say(format!(", with {}.", counted(after.hit_points, "hit point")))
        }
        Effect::Left { why, .. } => line.say(match why {
            Leaving::Flight => " flees.",
            Leaving::Rout if before.stands() => " loses heart, and runs.",
            Leaving::Rout => " turns back before it arrives.",
            Leaving::Dismissal => " vanishes.",
        }),
        _ => return None,
    })
}

/// How `wave` is joined, unless that is as usual.
pub fn circumstances(cast: &Cast, wave: u8) -> Option<Line> {
    let (own, scenario) = (cast.lineup().wave(wave), cast.scenario());
    let stated = match usize::from(wave).checked_sub(1) {
        Some(later) => scenario.waves()[later].circumstances,
        None => scenario.to_builder().circumstances,
    };
    let notes = [
        stated.surprised.map(|side| match side {
            Side::Party => "The party is surprised.".to_owned(),
            Side::Foes => "The foes are surprised.".into(),
        }),
        (own.distance > 0)
            .then(|| format!("The sides are {} apart.", counted(own.distance, "round"))),
        own.indoors.then(|| "There is no room to fly.".into()),
    ];
    let notes = Vec::from_iter(notes.into_iter().flatten()).join(" ");
    (!notes.is_empty()).then(|| Line::new(Kind::Opening, None).say(notes))
}

/// Follows a name: why a melee move cannot pick its bearer.
pub fn out_of_reach(why: OutOfReach) -> &'static str {
    match why {
        OutOfReach::Distance => "is still too far away",
        OutOfReach::Aloft => "is in the air",
        OutOfReach::BehindTheLine => "is behind the line",
    }
}
