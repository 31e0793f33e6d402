//! What a draft says that the combatant has a key for.

use super::Reader;
use super::draft::Draft;
use crate::domain::model::moves::{
    Act, Aim, Clause, Condition, Fact, Infliction, MoveSpec, PoolPoints, Posture, Until, Whom,
};
use crate::domain::model::rules::{Cost, Deed, Defence, Elements, Moment, Once, Rule, Verb, Whose};
use crate::domain::model::traits::Traits;
use crate::import::assumptions::Setting;
use crate::import::block::Section;
use crate::import::sheet::{Own, fitted};
use crate::import::wording::{Feature, Pace};

const USUAL_LEGENDARY_RESISTANCE: u32 = 3;

impl Reader<'_> {
    /// Has each reaction cost nothing, once a turn, for one who has so many.
    pub fn free_reactions(&mut self) {
        let is_free = self.sheet.reacts_each_turn;
        for rule in self
            .sheet
            .traits
            .rules
            .iter_mut()
            .filter(|it| is_free && it.spends.contains(&Cost::Reaction))
        {
            rule.spends.retain(|it| *it != Cost::Reaction);
            rule.once = rule.once.or(Some(Once::Turn));
            rule.tests.push(Clause::Is(Whom::Itself, Posture::Able));
        }
    }

    /// Says whether any came of it.
    pub fn add_features(&mut self, part: usize, draft: &Draft) -> bool {
        let (traits, own) = (&mut self.sheet.traits, &self.parts[part]);
        let has = |feature| draft.features.contains(&feature);
        let is_in_lair = self.assumed.holds(Setting::Lair);
        let (mut is_made, mut slip) = (false, None);
        for feature in &draft.features {
            let add = |list: &mut Vec<String>, word: &String| {
                list.extend((!list.contains(word)).then(|| word.clone()))
            };
            match feature {
                Feature::PackTactics => traits.pack_tactics = true,
                Feature::MagicWeapons => traits.magic_weapons = true,
                Feature::Tag(tag) => add(&mut traits.tags, tag),
                Feature::LegendaryResistance => {
                    let in_lair = own.limit.uses_in_lair.filter(|_| is_in_lair);
                    let uses = in_lair.or(own.limit.uses).unwrap_or(USUAL_LEGENDARY_RESISTANCE);
                    // Only of a pool can another rule ask whether it is spent.
                    let tests = draft
                        .standing
                        .iter()
                        .flat_map(|it| &it.guard.tests)
                        .flat_map(Clause::leaves);
                    let Some(Clause::Left(one)) =
                        tests.into_iter().find(|it| matches!(it, Clause::Left(_)))
                    else {
                        (traits.legendary_resistance, is_made) = (uses, true);
                        continue;
                    };
                    traits.pools.push(PoolPoints { points: uses, ..one.clone() });
                    let rule = Rule {
                        spends: vec![Cost::Points(one.clone())],
                        ..Rule::on("Legendary resistance", Moment::WouldFailSave)
                    };
                    traits.rules.push(
                        rule.testing([Clause::Fact(Fact::Concentration).negated()])
                            .doing(Verb::Succeed),
                    );
                }
                Feature::Fortitude => traits.fortitude = true,
                Feature::StoppedBy(element) if has(Feature::Fortitude) => {
                    add(&mut traits.fortitude_stopped_by, element)
                }
                Feature::StoppedBy(element) if traits.regeneration > 0 => {
                    add(&mut traits.regeneration_stopped_by, element)
                }
                Feature::Relentless(most) => traits.relentless = *most,
                Feature::Regeneration(points) => traits.regeneration = *points,
                Feature::Initiative(bonus) => traits.initiative = *bonus,
                // It is they who get away.
                Feature::Slips if draft.is_for_allies => continue,
                Feature::Slips
                    if own.limit.is_spent_by_use()
                        && own.section == Section::BonusAction
                        && !draft.has_effects() =>
                {
                    let slipping = Condition { slips: true, ..Condition::new("slipping away") };
                    let inflicts =
                        Some(Infliction { until: Some(Until::EndOfTurn), ..slipping.into() });
                    let act = Act { aim: Aim::Itself, inflicts, ..Act::default() };
                    let mut spec =
                        MoveSpec { quick: true, ..MoveSpec::of(fitted(own.title), act.into()) };
                    own.limit.apply(&mut spec.limits);
                    slip = Some(Own::new(part, spec));
                }
                // A move that costs its action, or that is soon spent, gets it nowhere in a turn.
                Feature::Slips
                    if own.limit.is_spent_by_use()
                        || matches!(own.section, Section::Action | Section::Reaction)
                        || draft.pace == Some(Pace::Action)
                        || !draft.guard.is_empty()
                        || draft.on.is_some() =>
                {
                    continue;
                }
                Feature::Slips => traits.slips = true,
                Feature::ReactsEachTurn => self.sheet.reacts_each_turn = true,
                Feature::StoppedBy(_) => continue,
            }
            is_made = true;
        }
        slip.into_iter().for_each(|own| _ = self.sheet.add(own));
        is_made
    }
}

/// Puts a defence that always holds in the list that says the same. Says whether there is one.
pub fn add_to_list(rule: &Rule, deed: &Deed, traits: &mut Traits) -> bool {
    let is_free = rule.on.whose == Whose::Own && rule.once.is_none() && !rule.has_a_price();
    let against =
        |test: &Clause| if let Clause::Against(name) = test { Some(name.clone()) } else { None };
    let (list, words) = match (rule.on.moment, &rule.tests[..], deed) {
        _ if !is_free => return false,
        (Moment::WouldGet, [test], Deed::Verb(Verb::Cancel)) if !matches!(test, Clause::Not(_)) => {
            (&mut traits.immune, test.leaves().into_iter().map(against).collect())
        }
        (
            Moment::FacesDamage,
            [],
            Deed::Defend(defence, Elements { element, only_nonmagical: false }),
        ) => {
            let list = match defence {
                Defence::Resist => &mut traits.resists,
                Defence::Immune => &mut traits.immune,
                Defence::Vulnerable => &mut traits.vulnerable_to,
                Defence::Absorb | Defence::Unresisted => return false,
            };
            (list, element.clone().map(|it| vec![it]))
        }
        _ => return false,
    };
    for word in words.iter().flatten() {
        list.extend((!list.contains(word)).then(|| word.clone()));
    }
    words.is_some()
}
