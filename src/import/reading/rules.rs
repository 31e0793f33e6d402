//! A draft that is not chosen, as rules and keys of the combatant.

use super::draft::{Draft, Guard};
use super::features::add_to_list;
use super::marks::once_on_each;
use super::moves::{CLOSE, joined, negation};
use super::{Fault, Reader};
use crate::domain::model::battlefield::Range;
use crate::domain::model::moves::{
    Act, Aim, Clause, Condition, Fact, Infliction, MoveKind, MoveSpec, Posture, Step, Targets,
    Until, Whom,
};
use crate::domain::model::rules::{Cost, Moment, On, Once, Rule, RuleSave, Verb, Whose};

use crate::import::block::Section;
use crate::import::lexer::has_word;
use crate::import::sheet::{Own, fitted, suffixed};
use crate::import::wording::{Gate, Meaning, Pace, Subject};

/// An aura this small touches only the enemy's front.
const SMALL_AURA: u32 = 15;

impl Reader<'_> {
    /// The names of all its conditions that include this one.
    pub fn holders(&self, name: &str) -> Vec<String> {
        let own = self.states.iter().filter(|(names, _)| names.iter().any(|own| own == name));
        let mut all = Vec::from_iter(own.map(|(_, whole)| whole.clone()));
        all.sort_unstable();
        all.dedup();
        all
    }

    /// A test for a condition also holds for those of its own that include it.
    pub fn resolved(&self, tests: &[Clause]) -> Vec<Clause> {
        let any = |whom: Whom, name: &str| {
            let mut names = self.holders(name);
            names.extend(
                (names.is_empty() || name != "grappled" && !names.iter().any(|it| it == name))
                    .then(|| name.to_owned()),
            );
            let worse = ["paralyzed", "stunned", "unconscious"].map(String::from);
            names.extend(
                worse
                    .into_iter()
                    .filter(|it| name == "incapacitated" && !names.contains(it))
                    .collect::<Vec<_>>(),
            );
            Vec::from_iter(names.into_iter().map(move |name| Clause::Has(whom, name)))
        };
        let choices = |test: &Clause| match test {
            Clause::Has(whom, name) => any(*whom, name),
            other => vec![other.clone()],
        };
        let one = |test: &Clause| match test {
            Clause::Lacks(whom, name) => negation(&Clause::any_of(any(*whom, name))),
            Clause::Any(all) => {
                let mut all = Vec::from_iter(all.iter().flat_map(choices));
                all.dedup();
                vec![Clause::any_of(all)]
            }
            other => vec![Clause::any_of(choices(other))],
        };
        let mut all = Vec::from_iter(tests.iter().flat_map(one));
        all.dedup();
        all
    }

    pub fn needs(&self, guard: &Guard) -> Result<Vec<Clause>, Fault> {
        if guard.tests.contains(&Clause::Never)
            || guard.tests.iter().any(Clause::needs_a_moment)
            || !guard.with.is_empty()
        {
            return Err("no rule for what it depends on".into());
        }
        Ok(self.resolved(&guard.tests))
    }

    /// Puts the guard on the rule. Says whether the assumptions let it ever hold.
    pub fn guard(&self, rule: &mut Rule, guard: &Guard) -> bool {
        rule.tests.extend(self.resolved(&guard.tests));
        let with = guard.with.iter().map(|part| Clause::With(fitted(self.parts[*part].title)));
        rule.tests.extend((!guard.with.is_empty()).then(|| Clause::any_of(with)));
        // What it is immune to never hurts it.
        let is_harmless = |it: &Clause| matches!(it, Clause::Deals(element) if has_word(&self.block.immunities, &[element]));
        if rule.on == (On { whose: Whose::Own, moment: Moment::IsHurt })
            && guard.tests.iter().any(is_harmless)
        {
            rule.on.moment = Moment::FacesDamage;
        }
        match (guard.gate, self.assumed.charges) {
            (Some(Gate::Charge), 0) => return false,
            (Some(Gate::Charge), 1) => rule.once = Some(Once::Battle),
            (Some(Gate::Charge), times) => (rule.once, rule.uses) = (Some(Once::Turn), Some(times)),
            _ => {}
        }
        true
    }

    /// With the limits of its entry.
    fn rule(&mut self, part: usize, draft: &Draft, on: On) -> Rule {
        let own = &self.parts[part];
        let mut rule = Rule { name: fitted(own.title), on, ..Rule::default() };
        if !on.moment.is_a_question() {
            rule.spends.extend(
                // The fallen have no reaction left.
                ((own.section == Section::Reaction || draft.pace == Some(Pace::Reaction))
                    && on != On { whose: Whose::Own, moment: Moment::Falls })
                .then_some(Cost::Reaction),
            );
            rule.spends.extend(
                ((own.is_quick || draft.pace == Some(Pace::Quick))
                    && matches!(on.moment, Moment::Kills | Moment::Hurts | Moment::Misses)
                    || own.is_quick && on.moment == Moment::Hits)
                    .then_some(Cost::Quick),
            );
            rule.once = draft.once.or(own.limit.is_once_a_turn.then_some(Once::Turn));
            match own.limit.uses {
                Some(1) if own.limit.returns_after_short_rest => rule.once = Some(Once::Rest),
                uses => rule.uses = uses,
            }
            if own.limit.recharge.is_some() {
                rule.once = Some(Once::Battle);
                self.prose[part]
                    .notes
                    .push("it is used once a battle, in place of its recharge".into());
            }
            let level = own.limit.spell_level.filter(|level| *level > 0 && rule.uses.is_none());
            rule.spends
                .extend(level.filter(|_| !self.sheet.traits.slots.is_empty()).map(Cost::Slot));
        }
        rule.tests.extend(own.limit.tests.iter().cloned().chain(self.shape_tests(part)));
        if on.whose != Whose::Own
            && matches!(
                on.moment,
                Moment::StartsTurn
                    | Moment::EndsTurn
                    | Moment::Attacks
                    | Moment::Saves
                    | Moment::Chooses
                    | Moment::Casts
            )
        {
            let whom = if on.whose == Whose::Enemy { Whom::Target } else { Whom::Ally };
            let feet = draft.victims.near.or(draft.victims.area.map(|it| it.feet));
            // It shares its space with one enemy at a time.
            let is_in_space = feet.is_none_or(|feet| feet <= 5)
                && self.parts[part].text.contains(" space")
                && whom == Whom::Target;
            let is_small = is_in_space || feet.is_some_and(|feet| feet <= SMALL_AURA);
            if is_in_space && matches!(on.moment, Moment::StartsTurn | Moment::EndsTurn) {
                rule.once = Some(Once::Round);
            }
            rule.tests.extend(
                (is_small && whom == Whom::Target).then_some(Clause::Is(whom, Posture::Front)),
            );
        }
        rule
    }

    /// Says whether any came of it.
    pub fn add_standing(&mut self, part: usize, draft: &Draft) -> Result<bool, Fault> {
        let (mut made, mut is_listed): (Vec<Rule>, _) = Default::default();
        for standing in &draft.standing {
            // Only a condition has a source.
            let is_void = |it: &&Clause| matches!(it, Clause::Never | Clause::Fact(Fact::BySource));
            if standing.guard.tests.iter().flat_map(Clause::leaves).any(|it| is_void(&it)) {
                return Err("no rule for what it depends on".into());
            }
            let mut rule = match self.parts[part].section.is_active() {
                true => Rule {
                    on: standing.on,
                    ..Rule::on(fitted(self.parts[part].title), standing.on.moment)
                },
                false => self.rule(part, draft, standing.on),
            };
            rule.unless = standing.unless.clone().map(|save| RuleSave { save, plus_damage: false });
            // One that goes with a move of the same entry leaves the price to that.
            if draft.on.is_some()
                && draft.has_effects()
                && standing.on.moment != Moment::FacesDamage
                && rule.has_a_price()
            {
                return Err("no rule does two things for one price".into());
            } else if draft.on.is_some() && draft.has_effects() {
                rule.spends.clear();
            }
            if self.guard(&mut rule, &standing.guard) {
                if add_to_list(&rule, &standing.deed, &mut self.sheet.traits) {
                    is_listed = true;
                    continue;
                }
                match made
                    .last_mut()
                    .filter(|last| Rule { deeds: last.deeds.clone(), ..rule.clone() } == **last)
                {
                    Some(last) => last.deeds.push(standing.deed.clone()),
                    None => made.push(rule.doing(standing.deed.clone())),
                }
            }
        }
        let is_made = is_listed || !made.is_empty();
        self.sheet.traits.rules.extend(made);
        Ok(is_made)
    }

    /// Has `on` set off the draft's blows, or the actions that it names.
    pub fn add_triggered(&mut self, part: usize, draft: &Draft, on: On) -> Result<bool, Fault> {
        if draft.guard.tests.contains(&Clause::Never) {
            return Err("no rule for what sets it off".into());
        }
        let mut rule = self.rule(part, draft, on);
        if !self.guard(&mut rule, &draft.guard) {
            return Ok(false);
        }
        if on.moment == Moment::IsAttacked && self.parts[part].text.contains(" is hit") {
            self.prose[part]
                .notes
                .push("it acts before the roll, and so against a miss too".into());
        }
        let name = self.sheet.unused(self.parts[part].title);
        if !draft.calls.is_empty() {
            // Such a blow waits for its attack to hit, which a step cannot.
            if on.moment != Moment::Hits
                && draft.blows.iter().any(|it| it.does_something() && it.subject == Subject::Target)
            {
                return Err("no rule for what follows its attacks".into());
            }
            let (way, rules) = (self.best_way(&draft.calls)?, self.meanwhile(draft));
            rule.makes = match rules.is_empty() {
                true => joined(&name, way.steps),
                false => Some(Step::Row(
                    MoveSpec { rules, ..MoveSpec::of(&*name, MoveKind::Steps(way.steps)) }.into(),
                )),
            };
            rule.uses = rule.uses.or(way.limits.uses);
        }
        if on.moment == Moment::Hits
            || draft.blows.iter().skip(1).any(|blow| !blow.calls.is_empty())
            || !draft.calls.is_empty()
        {
            for (place, blow) in draft.blows.iter().enumerate().filter(|it| it.1.does_something()) {
                let blows = self.apart(part, blow)?;
                blows.iter().try_for_each(|blow| {
                    self.fill(part, &name, blow, place > 0 && !blow.guard.is_empty(), &mut rule)
                })?;
            }
            draft.safety.iter().for_each(|it| once_on_each(&mut rule, &name, *it));
        } else {
            let mut spec = match &draft.attack {
                Some(attack) => self.attacks(part, draft, attack)?.remove(0).spec,
                None => self.effect(part, &name, draft)?,
            };
            if let (MoveKind::Act(act), true) = (&mut spec.kind, on.whose == Whose::Enemy) {
                (act.targets, act.area) = (Targets::default(), false);
            }
            keep_close(draft, self.block.flies, &mut spec, &mut rule);
            let is_for_one = spec.act().is_none_or(|act| act.targets == Targets::default());
            let steps = [Step::Row(spec.into())].into_iter().chain(self.afterwards.drain(..));
            rule.makes = joined(&suffixed(&name, "all"), steps.collect());
            match draft.safety {
                Some(safety) if is_for_one => once_on_each(&mut rule, &name, safety),
                Some(_) => {
                    rule.once = Some(Once::Battle);
                    self.prose[part].notes.push(
                        "it acts once in a battle, since those it has caught are then immune"
                            .into(),
                    );
                }
                None => {}
            }
        }
        let is_made = rule.makes.is_some() || !rule.deeds.is_empty();
        self.sheet.traits.rules.extend(is_made.then_some(rule));
        Ok(is_made)
    }

    /// An action that has `on` set off its blows for a while: a move that raises a condition, and a
    /// rule that asks for it.
    pub fn add_aura(&mut self, part: usize, draft: &Draft, on: On) -> Result<bool, Fault> {
        let title = self.parts[part].title;
        let name = suffixed(&title.to_lowercase(), "raised");
        let mut raised = Infliction::from(Condition::new(&*name));
        match draft.span {
            Some(Meaning::Turns(turns)) => raised.turns = Some(turns),
            Some(Meaning::Until(until, _)) => raised.until = Some(until),
            Some(Meaning::Lasting) => {}
            _ => return Err("it does not say how long its effect lasts".into()),
        }
        let act = Act { aim: Aim::Itself, inflicts: Some(raised), ..Act::default() };
        let when = Some(vec![Clause::Lacks(Whom::Itself, name.clone())]);
        self.keep(
            Own::new(part, MoveSpec { when, ..MoveSpec::of(fitted(title), act.into()) }),
            &Draft::default(),
        );
        // The move has paid.
        let limit = std::mem::take(&mut self.parts[part].limit);
        let mut draft = draft.clone();
        draft.guard.tests.push(Clause::Has(Whom::Itself, name));
        let added = self.add_triggered(part, &draft, on);
        self.parts[part].limit = limit;
        added
    }

    /// Lair actions are one a round, and none twice running.
    pub fn add_lair_action(&mut self, mut own: Own) {
        (own.spec.limits.cooldown, own.spec.when) = (1, Some(vec![Clause::Never]));
        let makes = Some(Step::Own(self.sheet.add(own)));
        self.sheet.traits.rules.push(Rule {
            once: Some(Once::Round),
            makes,
            ..Rule::on("Lair action", Moment::StartsRound)
        });
    }
}

/// What it does to those beside it does not reach one who set it off from afar. One who is knocked
/// down as its turn starts gets up in that turn.
fn keep_close(draft: &Draft, flies: bool, spec: &mut MoveSpec, rule: &mut Rule) {
    let MoveKind::Act(act) = &mut spec.kind else { return };
    let feet = draft.victims.near.or(draft.victims.area.map(|it| it.feet));
    let is_close = act.aim == Aim::Enemy && feet.is_some_and(|feet| feet <= CLOSE);
    match rule.on.moment {
        Moment::Falls | Moment::IsHurt
            if is_close && draft.victims.is_each && rule.on.whose == Whose::Own =>
        {
            act.range = Some(Range::Melee)
        }
        Moment::IsHit | Moment::IsHurt | Moment::IsMissed
            if is_close && !rule.tests.contains(&Clause::Fact(Fact::Melee)) =>
        {
            rule.tests.push(Clause::Is(Whom::Target, Posture::Front))
        }
        // In melee it would land, or leave the back.
        Moment::StartsTurn | Moment::EndsTurn
            if is_close && rule.on.whose == Whose::Own && !flies =>
        {
            act.range = Some(Range::Melee);
            rule.tests.push(Clause::Is(Whom::Itself, Posture::Front));
        }
        Moment::StartsTurn if rule.on.whose == Whose::Enemy => {
            let riders = act.rider.iter_mut().flat_map(|it| &mut it.inflicts);
            for it in act.inflicts.iter_mut().chain(riders) {
                if it.condition.name() == "prone" {
                    (it.turns, it.until) = (None, Some(Until::EndOfTurn));
                }
            }
        }
        _ => {}
    }
}

/// After a spell as its quick move, a caster has only cantrips for its main one.
pub fn one_spell_a_turn() -> Rule {
    let tests = [Clause::Fact(Fact::AfterQuickSpell), Clause::Spell(1)];
    Rule::on("One spell a turn", Moment::Chooses).testing(tests).doing(Verb::Forbid)
}
