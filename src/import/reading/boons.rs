//! Whom an effect is good for, and so whom it is meant for.

use super::draft::{Draft, Standing, State};
use crate::domain::model::rules::{Deed, Defence, Moment, Verb, Whose};
use crate::import::lexer::has_word;
use crate::import::wording::Subject;

impl State {
    /// Whether all that it does helps its bearer. Of one that does nothing, that cannot be said.
    pub fn is_boon(&self) -> Option<bool> {
        let is_good = |name: &String| ["invisible", "enlarged"].contains(&name.as_str());
        let known = self
            .names
            .iter()
            .filter(|it| is_good(it) || super::conditions::built_in(it).is_some())
            .map(is_good);
        let harms = (!self.harm.is_empty() || !self.toll.is_empty() || !self.bearings.is_empty())
            .then_some(false);
        let all = Vec::from_iter(
            self.rules
                .iter()
                .filter(|it| it.deed != Deed::End(None))
                .map(Standing::helps)
                .chain(known)
                .chain(harms),
        );
        all.first().copied().filter(|first| all.iter().all(|it| it == first))
    }
}

/// Has a boon that nobody resists go to allies. Gives what cannot be so, if anything.
pub fn aim_boons(draft: &mut Draft, text: &str) -> Option<&'static str> {
    let has_many = draft.is_for_allies
        || draft.victims.is_each
        || draft.victims.count.is_some()
        || draft.victims.near.is_some();
    let is_chosen = draft.on.is_none() && draft.attack.is_none() && draft.calls.is_empty();
    let is_free = draft.guard.is_empty() && !draft.victims.is_each;
    let is_hostile = has_word(text, &["marks", "curses", "hexes", "enemy", "quarry"]);
    let is_lone = draft.blows.len() == 1;
    // One who chooses the creatures can choose itself.
    let may_be_itself = has_word(text, &["choice", "chooses"]) && !has_word(text, &["other"]);
    let friends = if may_be_itself { Whose::OwnOrAlly } else { Whose::Ally };
    for rule in draft
        .standing
        .iter_mut()
        .filter(|it| it.on.whose == Whose::Enemy && it.on.moment != Moment::Casts)
    {
        rule.on.whose = if rule.helps() { friends } else { Whose::Enemy };
    }
    for blow in &mut draft.blows {
        let is = |kind| {
            !blow.states.is_empty() && blow.states.iter().all(|it| it.is_boon() == Some(kind))
        };
        let is_bare = blow.damage.is_empty() && blow.heal.is_none() && blow.ward.is_none();
        match blow.subject {
            Subject::Target
                if is(true)
                    && blow.damage.is_empty()
                    && blow.save.is_none()
                    && has_many
                    && !is_hostile
                    && is_chosen =>
            {
                blow.subject = Subject::Ally
            }
            Subject::Target
                if is_chosen
                    && is_lone
                    && blow.save.is_none()
                    && is(false)
                    && is_bare
                    && is_free =>
            {
                return Some("it would harm an enemy with no roll");
            }
            Subject::Target if is(true) => return Some("it would help its enemy"),
            Subject::Ally if is(false) => return Some("it would harm its own side"),
            Subject::Itself if is(false) && is_bare && is_chosen && is_lone => {
                return Some("it would only harm its own side");
            }
            _ => {}
        }
    }
    None
}

impl Standing {
    /// Whether it is good for the one whom its moment is about.
    fn helps(&self) -> bool {
        let Self { on, deed, .. } = self;
        let is_against =
            matches!(on.moment, Moment::IsAttacked | Moment::WouldBeHit | Moment::TakesDamage);
        match deed {
            Deed::Verb(Verb::Forbid) if on.whose == Whose::Enemy => false,
            Deed::Verb(Verb::Advantage) => !is_against,
            Deed::Verb(Verb::Disadvantage | Verb::NoAdvantage | Verb::Forbid) => is_against,
            Deed::Bonus(dice) => (dice.highest() > 0) != is_against,
            Deed::Deal(percent) => (*percent > 100) != is_against,
            Deed::Ac(shift) => *shift > 0,
            Deed::Defend(defence, _) => *defence != Defence::Vulnerable,
            _ => true,
        }
    }
}
