//! Rules that are legal, but cannot do what they seem to say.

use super::keys::MOVE;
use super::warnings::idle_key;
use crate::domain::model::moves::{Clause, Fact, Step};
use crate::domain::model::rules::{Deed, Moment, Rule};

/// No armor class is set as low as this on purpose.
const LOW_AC: u32 = 7;

impl Rule {
    /// The key at fault, and why.
    pub(super) fn likely_slip(&self) -> Option<(&'static str, String)> {
        let moment = self.on.moment;
        let mut tests = [("if", &self.tests), ("when", &self.when)].into_iter();
        let of_tests = tests.find_map(|(key, tests)| {
            let test = tests.iter().find(|test| !is_known_at(test, moment))?;
            Some((key, format!("{key} has \"{test}\", which never holds at \"{}\"", moment.key())))
        });
        let of_deed = |deed: &Deed| match deed {
            Deed::AcAtLeast(ac @ ..=LOW_AC) => Some(format!(
                "do has \"{deed}\", which sets the least armor class; did you mean \"ac +{ac}\"?"
            )),
            Deed::Bonus(dice) if moment == Moment::WouldBeHit && dice.lifted().1 >= 0 => {
                Some(format!("do has \"{deed}\", which adds to an attack that hits already"))
            }
            _ => None,
        };
        let of_deeds = || Some(("do", self.deeds.iter().find_map(of_deed)?));
        of_tests.or_else(of_deeds).or_else(|| Some(("makes", self.slip_in_its_move()?)))
    }

    fn slip_in_its_move(&self) -> Option<String> {
        let Some(Step::Row(made)) = &self.makes else { return None };
        let wanting = MOVE.stated(made).find_map(|(key, _)| {
            Some(format!(
                "has {}, which does nothing without {} of its own",
                key.path,
                key.idle_for_want_of(made)?
            ))
        });
        let reason =
            wanting.or_else(|| idle_key(made).filter(|it| it.0 != "name").map(|it| it.1))?;
        Some(format!("the move in makes {reason}"))
    }
}

/// Whether what a test asks about can have happened by `moment`.
fn is_known_at(test: &Clause, moment: Moment) -> bool {
    use Moment::*;
    let has_nothing_in_hand = matches!(
        moment,
        RollsInitiative | StartsBattle | StartsRound | StartsTurn | EndsTurn | HasActed | Rests
    );
    let is_before_the_roll =
        matches!(moment, Chooses | StartsMove | Casts | Attacks | IsAttacked | Saves);
    match test {
        Clause::Not(_) | Clause::Fact(Fact::BySource | Fact::SourceAble | Fact::SourceStands) => {
            true
        }
        Clause::Any(choices) => choices.iter().any(|it| is_known_at(it, moment)),
        _ if has_nothing_in_hand => !test.needs_a_moment(),
        Clause::Damage(1..) => {
            matches!(moment, TakesDamage | WouldFall | Hurts | IsHurt | IsHit | Kills | Falls)
        }
        Clause::Fact(Fact::Critical | Fact::RolledOne) | Clause::By(_) => !is_before_the_roll,
        _ => true,
    }
}
