//! Gives a move that has been read its limits and its place in the turn, and keeps it.

use super::Reader;
use super::draft::Draft;
use crate::domain::model::moves::{
    Aim, Clause, EndsOn, MoveKind, Posture, Step, Targets, Trigger, Whom,
};
use crate::domain::model::rules::{Cost, Moment, Rule};
use crate::import::block::Section;
use crate::import::sheet::{LEGENDARY_POOL, Own, Sheet, USUAL_LEGENDARY_USES, suffixed};
use crate::import::wording::{Gate, Pace};
use crate::import::worth::Weights;

impl Reader<'_> {
    pub(super) fn keep(&mut self, mut own: Own, draft: &Draft) {
        let part = self.parts[own.part].clone();
        let (spec, notes) = (&mut own.spec, &mut self.prose[own.part].notes);
        part.limit.apply(&mut spec.limits);
        spec.limits.cooldown = draft.has_cooldown.into();
        spec.quick = part.section == Section::BonusAction
            || draft.pace == Some(Pace::Quick) && part.section != Section::Legendary;
        spec.needs.extend(part.limit.tests.iter().cloned());
        let is_for_allies = spec.act().is_some_and(|act| act.aim == Aim::Ally);
        // The prose calls the one whom it helps its target.
        for need in spec.needs.iter_mut().filter(|_| is_for_allies) {
            if let Clause::IsA(whom @ Whom::Target, _) = need {
                *whom = Whom::Ally;
            }
        }
        let says = |any: &[&str]| any.iter().any(|it| part.text.contains(it));
        if is_for_allies
            && spec.act().is_some_and(|act| act.targets == Targets::default())
            && says(&[
                "another creature",
                "another willing",
                "other than itself",
                "ne ally",
                "an ally",
            ])
            && !says(&["self or", "or itself", "or one ally", "or an ally"])
        {
            spec.needs.push(Clause::Is(Whom::Ally, Posture::Itself).negated());
        }
        if draft.guard.gate == Some(Gate::Charge) {
            spec.limits.uses = Some(self.assumed.charges);
            notes.push("it needs a run, and so is made only as often as a charge".into());
            self.sheet.traits.regains.push(spec.name.clone());
        }
        if let Some(level) = part.limit.spell_level {
            (spec.spell_level, spec.at_will) =
                (Some(level), self.at_will.contains(&own.part) && level > 0);
            if spec.slot_level().is_some_and(|level| level as usize > self.sheet.traits.slots.len())
            {
                spec.limits.uses = Some(1);
                notes.push("it is cast once a day, since the block gives no slots for it".into());
            }
        }
        if draft.safety.is_some()
            && !own.is_attack
            && spec.limits.uses.is_none()
            && spec.limits.recharge.is_none()
        {
            let is_for_one = spec.act().is_some_and(|act| act.targets == Targets::default());
            let (uses, times) = if is_for_one { (3, "three times") } else { (1, "once") };
            notes.push(format!("it is used {times} in a battle, since a save gives immunity"));
            spec.limits.uses = Some(uses);
            self.sheet.traits.regains.push(spec.name.clone());
        }
        if draft.safety.is_some()
            && !own.is_attack
            && part.limit.is_spent_by_use()
            && part.limit.uses != Some(1)
        {
            notes.push("one who has saved is not spared the next time".into());
        }
        let hides = spec.act().is_some_and(|act| {
            act.aim == Aim::Itself
                && act
                    .inflicts
                    .as_ref()
                    .is_some_and(|it| it.condition.name().starts_with("invisible"))
        });
        if part.section == Section::Legendary {
            if self.sheet.has(&spec.name)
                || spec.name != part.title
                    && self.sheet.has(part.title)
                    && !matches!(spec.kind, MoveKind::Steps(_))
            {
                spec.name = suffixed(part.title, "legendary");
            }
            let uses = self.block.legendary_uses.unwrap_or(USUAL_LEGENDARY_USES).min(99);
            spec.limits.spends =
                Some(self.sheet.pool_of_round(LEGENDARY_POOL, uses, part.limit.cost.unwrap_or(1)));
            spec.trigger = Some(Trigger::EnemyTurn);
        } else if hides && part.section == Section::Action && !part.limit.is_spent_by_use() {
            spec.trigger = Some(Trigger::Start);
            notes.push("it is invisible as the battle starts, and does not hide again".into());
        }
        if part.limit.returns_after_short_rest {
            self.sheet.traits.regains.push(spec.name.clone());
        }
        own.shape_needs = self.shape_tests(own.part);
        own.is_pickable &= self.is_in_shape(own.part);
        if own.shape_needs == [Clause::Never] {
            self.prose[own.part].faults.push("no rule takes it into that form".into());
        }
        if part.section == Section::Lair {
            self.add_lair_action(own)
        } else {
            drop(self.sheet.add(own))
        }
    }

    /// A quick move comes before the main one. One that waits for what that does to its target may
    /// follow it too, and one that an attack would undo only follows.
    pub fn add_quick_sequels(&mut self) {
        let waits = |it: &Clause| {
            matches!(it, Clause::Has(Whom::Target, _) | Clause::Below(Whom::Target, _))
        };
        let Sheet { moves, traits, .. } = &mut self.sheet;
        let is_listed =
            |it: &&mut Own| it.spec.quick && it.spec.trigger.is_none() && it.twin.is_none();
        for Own { spec, .. } in moves.iter_mut().filter(is_listed) {
            let own = spec.act().filter(|act| act.aim == Aim::Itself);
            let hiding =
                own.and_then(|act| act.inflicts.as_ref()).map(|it| &it.condition).filter(|it| {
                    it.name().starts_with("invisible") && it.ends_on == Some(EndsOn::Attacking)
                });
            let mut rule = Rule::on(&*spec.name, Moment::HasActed);
            (rule.spends, rule.makes) = (vec![Cost::Quick], Some(Step::Own(spec.name.clone())));
            if let Some(hiding) = hiding {
                rule.tests.push(Clause::Lacks(Whom::Itself, hiding.name.clone()));
                spec.when = Some(vec![Clause::Never]);
            } else if !spec.needs.iter().flat_map(Clause::leaves).any(waits) {
                continue;
            }
            traits.rules.push(rule);
        }
    }

    /// Options share one limit, so automatic play is given only the one that does the most.
    pub fn keep_best_options(&mut self) {
        for part in (0..self.parts.len()).filter(|it| {
            self.parts[*it].announces_options && self.parts[*it].limit.is_spent_by_use()
        }) {
            let moves = &self.sheet.moves;
            let options = Vec::from_iter(
                (0..moves.len()).filter(|it| self.parts[moves[*it].part].option_of == Some(part)),
            );
            let worth = |place: &usize| {
                Weights { stake: 0.01, enemies: 2 }.of_move(&self.sheet, &moves[*place].spec)
            };
            let Some(best) = options.iter().copied().max_by(|a, b| worth(a).total_cmp(&worth(b)))
            else {
                continue;
            };
            self.prose[part].notes.push(format!(
                "of its options, automatic play always takes {}",
                moves[best].spec.name
            ));
            for place in options.into_iter().filter(|place| *place != best) {
                self.sheet.moves[place].spec.when = Some(vec![Clause::Never]);
            }
        }
    }
}
