//! An attack as moves: one for each of its ranges, and one for its other damage.

use super::draft::{Attack, Blow, Draft, OtherDamage};
use super::guards::difference;
use super::marks::{is_open_to, once_on_each};
use super::moves::{negation, replaced};
use super::routine::{Pick, Routine};
use super::{Fault, Reader};
use crate::domain::model::battlefield::Range;
use crate::domain::model::moves::{Check, Clause, DamagePart, MoveKind, Whom};
use crate::domain::model::rules::{Deed, Moment, Rule, Verb};
use crate::import::lexer::has_word;
use crate::import::sheet::{Own, suffixed};
use crate::import::wording::{Subject, Variant};
use crate::import::worth::Middle;

/// The game's words for what is held in one hand.
const SIDE_ARMS: [&str; 20] = [
    "longsword",
    "battleaxe",
    "warhammer",
    "flail",
    "morningstar",
    "pick",
    "shortsword",
    "sword",
    "dagger",
    "knife",
    "scimitar",
    "rapier",
    "handaxe",
    "axe",
    "hammer",
    "mace",
    "club",
    "sickle",
    "whip",
    "shield",
];

impl Reader<'_> {
    /// The moves that an attack gives: one for each range that it has.
    pub fn attacks(
        &mut self,
        part: usize,
        draft: &Draft,
        attack: &Attack,
    ) -> Result<Vec<Own>, Fault> {
        let bonus = attack.bonus.ok_or("its bonus to hit is missing")?;
        // A bow may be labelled melee by a slip.
        let is_far = attack.shown == [Range::Ranged] && attack.labelled == [Range::Melee];
        let stated =
            if attack.labelled.is_empty() || is_far { &attack.shown } else { &attack.labelled };
        let mut ranges = Vec::from_iter(
            [Range::Melee, Range::Ranged].into_iter().filter(|it| stated.contains(it)),
        );
        ranges.extend(ranges.is_empty().then_some(Range::Melee));
        let first = draft.blows.first().filter(|it| it.subject == Subject::Target);
        let first = first
            .filter(|_| draft.has_effects())
            .ok_or("its hit does nothing that could be read")?;
        let has_both_hands = !self.block.has_shield && !self.has_second_weapon(part);
        let mut made = Vec::new();
        for &range in &ranges {
            let title = self.parts[part].title;
            let name = self.sheet.unused(&if range == ranges[0] {
                title.into()
            } else {
                suffixed(title, "ranged")
            });
            let mut blows = draft.blows.clone();
            let is_used = |other: &&OtherDamage| match other.variant {
                Some(Variant::TwoHands) => range == Range::Melee && has_both_hands,
                Some(Variant::InMelee) => range == Range::Melee,
                Some(Variant::AtRange) => range == Range::Ranged,
                None => false,
            };
            first
                .others
                .iter()
                .find(is_used)
                .inspect(|other| blows[0].damage = replaced(first, other));
            // The hit comes before any save.
            if first.save.is_some() {
                blows.insert(0, Blow::default());
            }
            // A rider cannot ask whether its target has become immune, and a rule can.
            let resisted = blows.iter_mut().rfind(|it| it.save.is_some() && draft.safety.is_some());
            resisted.into_iter().for_each(|it| it.guard.tests.push(is_open_to(title)));
            let mut spec = self.blows(part, &name, &blows, Check::ToHit { bonus, crit_on: 20 })?;
            let asking = spec.rules.iter_mut().rfind(|it| it.tests.contains(&is_open_to(title)));
            asking.into_iter().zip(draft.safety).for_each(|(it, by)| once_on_each(it, title, by));
            spec.tags.extend((!attack.is_spell).then(|| "weapon".into()));
            spec.tags.extend((name != title).then(|| title.into()));
            spec.needs = self.needs(&draft.guard)?;
            spec.rules.extend(self.meanwhile(draft));
            if let MoveKind::Act(act) = &mut spec.kind {
                (act.range, act.targets) = (Some(range), self.targets(draft));
                if attack.is_spell && act.damage.iter().any(is_physical) {
                    spec.rules.push(Rule::on("", Moment::Strikes).doing(Verb::Magical));
                }
            }
            let mut own = Own { is_attack: true, ..Own::new(part, spec) };
            for other in first.others.iter().filter(|other| other.variant.is_none()) {
                let added = self.add_other_damage(&mut own, first, other);
                self.prose[part].faults.extend(added.err());
            }
            made.push(own);
        }
        Ok(made)
    }

    /// Whether a multiattack has it strike with this and, in the same turn, a weapon in its other hand.
    fn has_second_weapon(&self, part: usize) -> bool {
        let is_held = |pick: &Pick| matches!(pick, Pick::Part(other) if *other != part && has_word(self.parts[*other].title, &SIDE_ARMS));
        let turns = self.parts.iter().zip(&self.prose).filter(|it| it.0.is_multiattack);
        let routines =
            turns.flat_map(|it| &it.1.drafts).filter_map(|it| Routine::read(&it.calls).ok());
        routines.flat_map(|it| it.ways).any(|way| {
            way.iter().any(|picks| picks.contains(&Pick::Part(part)))
                && way.iter().any(|picks| picks.iter().all(is_held))
        })
    }

    /// Damage that depends on how the battle stands needs a second move.
    fn add_other_damage(
        &mut self,
        own: &mut Own,
        blow: &Blow,
        other: &OtherDamage,
    ) -> Result<(), Fault> {
        let tests = self.resolved(&other.tests);
        let damage = replaced(blow, other);
        // Of two moves as steps, the first could open the way for the second.
        let mut changes = damage.iter().zip(&blow.damage).filter(|(new, old)| new != old);
        let added = changes
            .next()
            .filter(|(new, old)| new.element == old.element && damage.len() == blow.damage.len())
            .filter(|_| changes.next().is_none())
            .and_then(|(new, old)| difference(new, old));
        let is_own = |it: &Clause| {
            matches!(it, Clause::Has(Whom::Itself, _) | Clause::Below(Whom::Itself, _))
        };
        match &tests[..] {
            [test, ..] if let Some(added) = added.filter(|_| !is_own(test)) => {
                if added.dice.fixed().is_some() {
                    self.prose[own.part].notes.push("its larger dice are taken as a bonus".into());
                }
                own.spec
                    .rules
                    .push(Rule::on("", Moment::Hits).testing(tests).doing(Deed::Add(added)));
            }
            [] if (damage.iter().map(|it| it.dice.middle()).sum::<f64>()
                - blow.damage.iter().map(|it| it.dice.middle()).sum::<f64>())
            .abs()
                < 0.6 => {}
            [_, ..] if other.parts.is_empty() => {
                own.spec
                    .rules
                    .push(Rule::on("", Moment::Strikes).testing(tests).doing(Deed::Deal(50)));
            }
            [test] if !test.needs_a_moment() && own.twin.is_none() => {
                let mut twin = own.spec.clone();
                let label = match test {
                    Clause::Below(..) => "bloodied".into(),
                    _ => test.leaves()[0].condition().map_or(test.to_string(), Into::into),
                };
                twin.name = self.sheet.unused(&suffixed(&twin.name, &label));
                twin.tags.push(own.spec.name.clone());
                twin.needs.push(test.clone());
                if let MoveKind::Act(act) = &mut twin.kind {
                    act.damage = damage;
                }
                own.twin = Some((twin.into(), negation(test)));
            }
            _ => return Err("no rule says when it deals its other damage".into()),
        }
        Ok(())
    }
}

fn is_physical(part: &DamagePart) -> bool {
    matches!(part.element.as_deref(), Some("bludgeoning" | "piercing" | "slashing"))
}
