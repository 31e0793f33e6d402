//! Gives a move that has been read its limits and its place in the turn, and keeps it.

use super::Reader;
use super::draft::Draft;
use crate::domain::model::moves::{Aim, Clause, MoveKind, Step, Targets, Trigger, Whom};
use crate::domain::model::rules::{Cost, Moment, Rule};
use crate::import::block::Section;
use crate::import::sheet::{Own, suffixed};
use crate::import::wording::{Gate, Pace};
use crate::import::worth::Weights;

const LEGENDARY_POOL: &str = "legendary actions";
const USUAL_LEGENDARY_USES: u32 = 3;

impl Reader<'_> {
    pub(super) fn keep(&mut self, mut own: Own, draft: &Draft) {
        let part = self.parts[own.part].clone();
        let (spec, notes) = (&mut own.spec, &mut self.prose[own.part].notes);
        part.limit.apply(&mut spec.limits);
        spec.limits.cooldown = draft.has_cooldown.into();
        spec.quick = part.section == Section::BonusAction
            || draft.pace == Some(Pace::Quick) && part.section != Section::Legendary;
        spec.needs.extend(part.limit.tests.iter().cloned());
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
        if draft.is_safe_after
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
        // A quick move comes before the main one, and whoever that fells is up by the next.
        let is_trample =
            own.spec.quick && own.spec.needs.contains(&Clause::Has(Whom::Target, "prone".into()));
        if is_trample && part.section != Section::Lair {
            let mut rule = Rule::on(&*own.spec.name, Moment::HasActed);
            (rule.spends, rule.makes) = (vec![Cost::Quick], Some(Step::Own(own.spec.name.clone())));
            self.sheet.traits.rules.push(rule);
        }
        if part.section == Section::Lair {
            self.add_lair_action(own)
        } else {
            drop(self.sheet.add(own))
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
