//! The moves that a hero learns, upgrades and forgets.

use super::rules::Rules;
use crate::domain::model::moves::{BasicMove, Clause, MoveKind, MoveSpec, Whom};
use crate::domain::model::player::Player;
use crate::domain::text::same_name;

/// A move's upgrade is the row of the same name with this after it.
const UPGRADE_MARK: char = '+';

/// The name of a move, whether or not it is upgraded.
pub fn plain_name(name: &str) -> &str {
    name.trim_end_matches(UPGRADE_MARK)
}

/// The moves that take up a slot.
pub fn known_moves(hero: &Player) -> impl Iterator<Item = &MoveSpec> {
    let listed = hero.traits().moves.iter().flatten();
    listed.filter(|spec| spec.trigger.is_none() && !matches!(spec.kind, MoveKind::Basic(_)))
}

pub(super) fn knows(hero: &Player, name: &str) -> bool {
    known_moves(hero).any(|spec| same_name(plain_name(spec.name()), plain_name(name)))
}

impl Rules {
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

    /// Takes one move from `hero` and gives it another, in its kit's order.
    pub(super) fn exchange(
        &self,
        hero: &mut Player,
        old: Option<&MoveSpec>,
        new: Option<&MoveSpec>,
    ) {
        let order = self.kit(hero.fighter().class().name()).map_or(&[][..], |kit| &kit.moves);
        let Some(moves) = &mut hero.traits_mut().moves else { return };
        let with_spring =
            |spec| Option::into_iter(spec).flat_map(|it| [Some(it), self.spring_of(it)]);
        for gone in with_spring(old).flatten() {
            moves.retain(|spec| spec.name() != gone.name());
        }
        moves.extend(with_spring(new).flatten().cloned());
        moves.sort_by_key(|spec| match spec.kind {
            MoveKind::Basic(BasicMove::Drink) => 0,
            MoveKind::Basic(_) => usize::MAX,
            _ => 1 + order.iter().take_while(|it| !same_name(it, plain_name(spec.name()))).count(),
        });
    }
}
