//! The moves that a hero learns, upgrades and forgets.

use super::changes::end_of_own;
use super::rulebook::Rulebook;
use crate::domain::model::moves::{Clause, MoveKind, MoveSpec, Whom};
use crate::domain::model::player::Player;
use crate::domain::text::same_name;

/// A move's upgrade is the row of the same name with this after it.
const UPGRADE_MARK: char = '+';

/// The name of a move, whether or not it is upgraded.
pub fn plain_name(name: &str) -> &str {
    name.trim_end_matches(UPGRADE_MARK)
}

fn takes_a_slot(spec: &MoveSpec) -> bool {
    spec.trigger.is_none() && !matches!(spec.kind, MoveKind::Basic(_))
}

/// The moves that take up a slot.
pub fn known_moves(hero: &Player) -> impl Iterator<Item = &MoveSpec> + Clone {
    hero.traits().moves.iter().flatten().filter(|spec| takes_a_slot(spec))
}

pub(super) fn knows(hero: &Player, name: &str) -> bool {
    known_moves(hero).any(|spec| same_name(plain_name(spec.name()), plain_name(name)))
}

impl Rulebook {
    pub fn move_named(&self, name: &str) -> Option<&MoveSpec> {
        self.content.find_move(name)
    }

    pub fn upgrade_of(&self, name: &str) -> Option<&MoveSpec> {
        self.move_named(&format!("{name}{UPGRADE_MARK}"))
    }

    /// The move that goes off once `spec` has set it, as a snare does. The two come and go together.
    pub fn spring_of(&self, spec: &MoveSpec) -> Option<&MoveSpec> {
        let set = spec.act()?.inflicts.as_ref()?.condition.name();
        let is_set = Clause::Has(Whom::Itself, set.to_owned());
        let is_upgraded = |spec: &MoveSpec| spec.name().ends_with(UPGRADE_MARK);
        let mut rows =
            self.content.moves.iter().filter(|row| is_upgraded(row) == is_upgraded(spec));
        rows.find(|row| row.trigger.is_some() && row.needs.contains(&is_set))
    }

    /// `spec`, and what it sets off.
    fn with_spring<'a>(&'a self, spec: &'a MoveSpec) -> impl Iterator<Item = &'a MoveSpec> {
        [spec].into_iter().chain(self.spring_of(spec))
    }

    /// A new move comes after the rest, so that each keeps its key.
    pub(super) fn teach(&self, hero: &mut Player, name: &str) {
        if let (Some(moves), Some(spec)) = (&mut hero.traits_mut().moves, self.move_named(name)) {
            let end = end_of_own(moves);
            moves.splice(end..end, self.with_spring(spec).cloned());
        }
    }

    /// The last move takes its place, so that all others keep their keys.
    pub(super) fn unteach(&self, hero: &mut Player, name: &str) {
        let Some(moves) = &mut hero.traits_mut().moves else { return };
        let is_it = |spec: &MoveSpec| same_name(plain_name(spec.name()), plain_name(name));
        let (place, last) = (moves.iter().position(is_it), moves.iter().rposition(takes_a_slot));
        let Some((place, last)) = place.zip(last) else { return };
        moves.swap(place, last);
        let gone = moves.remove(last);
        let spring = self.spring_of(&gone).map(MoveSpec::name);
        moves.retain(|spec| Some(spec.name()) != spring);
    }

    pub(super) fn upgrade(&self, member: &mut Player, name: &str) {
        let Some((old, new)) = self.move_named(name).zip(self.upgrade_of(name)) else { return };
        for (old, new) in self.with_spring(old).zip(self.with_spring(new)) {
            let own = member.traits_mut().moves.iter_mut().flatten();
            own.filter(|spec| spec.name() == old.name()).for_each(|spec| *spec = new.clone());
        }
    }
}
