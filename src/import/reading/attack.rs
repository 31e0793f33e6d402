//! An attack roll, with its damage, its other damages for other cases, and what else a hit does.

use super::action::{self, needs_of};
use super::outcome::{self, Terms};
use super::prose::{Prose, damage_part};
use super::{Reader, conditions, phrases};
use crate::domain::model::moves::{Act, Check, Clause, DamagePart, Rider, Save, Whom};
use crate::import::pattern::pattern;
use crate::import::sheet::{Action, Change, Reach, Twist};

/// Hit points of half the maximum or fewer are below this percent.
pub const HALF_OR_FEWER: u32 = 51;

/// When an attack deals other damage than its usual.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Case {
    Usual,
    TwoHands,
    Shillelagh,
    Bloodied,
    Enlarged,
    AtRange,
}

impl Reader<'_> {
    /// Reads "Melee Weapon Attack: +4 to hit, ... Hit: ...", or the same in the 2024 layout.
    pub(super) fn attack(&mut self, name: &str, prose: &mut Prose) -> Option<Action> {
        let long = pattern!(
            r"^ *(melee or ranged|melee|ranged) (spell )?(?:weapon )?attack(?: roll)?:? ?([+-] ?\d\d?)\b"
            r"(.*?)\bhit:"
        );
        // "+4 to hit, 1d6+2 cold damage", with the same groups.
        let short = pattern!(
            r"^ *(?:(melee or ranged|melee|ranged) (spell )?(?:weapon )?attack(?: roll)?:? ?)?"
            r"([+-] ?\d\d?) to hit\b"
            r"(.*?\bhit:|(?:, (?:reach|range) [\d/]+ feet)?(?:, one (?:target|creature))?[.:;]?)"
        );
        let head = prose.take(long).or_else(|| prose.take(short))?;
        let mut bonus = head[3].replace(' ', "").parse().ok()?;
        let cases = take_damages(prose, head.span.end);
        let pick =
            |case| cases.iter().find(|(own, _)| *own == case).map(|(_, parts)| parts.clone());
        let mut damage = pick(Case::Usual).unwrap_or_default();
        if let Some(enchanted) = pick(Case::Shillelagh) {
            let stated = pattern!(r"([+-]\d\d?) to hit with").find(&head[4]);
            (bonus, damage) = (stated.and_then(|found| found.get(1)).unwrap_or(bonus), enchanted);
            prose.note("shillelagh is cast before the battle");
        } else if let Some(heavier) = pick(Case::TwoHands).filter(|_| self.has_both_hands()) {
            damage = heavier;
            prose.note("it uses two hands, having no shield");
        }
        if pattern!(r"\(with advantage|\bif\b").is_in(&head[4]) {
            prose.note("it has no advantage of its own");
        }
        let mut act = Act { check: Check::ToHit { bonus, crit_on: 20 }, damage, ..Act::default() };
        let mut twists = Vec::new();
        if !prose.is_used_up() {
            twists.extend(self.charge_within(name, prose));
            twists.extend(self.swallow_within(name, prose));
            phrases::skip(prose, self.assumed);
            let plain = act.clone();
            on_hit(prose, &mut act);
            let says_more =
                pattern!(r"\b(?:and|but) (?:the target|it) +\w").spans(prose.text()).next();
            let is_explained = act != plain || prose.no_effect.is_some() || !prose.notes.is_empty();
            says_more.filter(|_| !is_explained).into_iter().for_each(|span| prose.give_up(span));
        }
        for (case, label, needs) in [
            (Case::Bloodied, "weakened", Clause::Below(Whom::Itself, HALF_OR_FEWER)),
            (Case::Enlarged, "enlarged", Clause::Has(Whom::Itself, "enlarged".into())),
        ] {
            twists.extend(pick(case).map(|damage| Twist {
                needs: vec![needs],
                is_forced: true,
                ..Twist::new(label, Some(name), Change::Damage(damage))
            }));
        }
        self.sheet.twists.append(&mut twists);
        let mut action = Action::new(name, act);
        action.spec.needs = needs_of(&head[4]);
        action.reach = Some(match &head[1] {
            "melee" => Reach::Melee,
            "ranged" => Reach::Ranged,
            _ => Reach::Either,
        });
        action.is_weapon = !head.has(2);
        Some(action)
    }

    fn has_both_hands(&self) -> bool {
        let draws_another = |text: &str| pattern!(r"has an? \w+ drawn").is_in(text);
        !self.block.has_shield && !self.block.entries.iter().any(|entry| draws_another(&entry.text))
    }

    /// The 2024 layout states a charge in the attack itself.
    fn charge_within(&self, name: &str, prose: &mut Prose) -> Option<Twist> {
        let run = pattern!(r"moved \d+\+ feet straight toward {who} immediately before the hit");
        let sentence = prose.sentences_at(run.spans(prose.text()).next()?);
        let mut charge = Prose::new(&prose.text()[sentence.clone()]);
        charge.take(pattern!(r"^.*?immediately before the hit"));
        let twist = self.charge("Charge", name, &mut charge);
        charge.unread_of_rule().is_none().then(|| prose.blank(sentence))?;
        twist
    }

    /// A bite that swallows one whom the biter holds.
    fn swallow_within(&self, name: &str, prose: &mut Prose) -> Option<Twist> {
        let held =
            prose.take(pattern!(r"if the target is an? {...}grappled by {...}is swallowed"))?;
        phrases::skip(prose, self.assumed);
        let terms = Terms::take(prose);
        let mut swallowed = Prose::new(&format!("swallowed {}", &prose.text()[held.span.end..]));
        swallowed.skip(pattern!("the grapple ends"));
        let all = swallowed.all();
        let inflicts = terms.outcome(&mut swallowed, all, false).inflicts?;
        swallowed
            .unread_of_rule()
            .is_none()
            .then(|| prose.blank(held.span.end..prose.all().end))?;
        let needs = vec![action::is_held()];
        Some(Twist {
            needs,
            ..Twist::new("swallowing", Some(name), Change::Inflicts(Box::new(inflicts)))
        })
    }

    /// What a charge adds to the attack called `attack`.
    pub(super) fn charge(&self, name: &str, attack: &str, prose: &mut Prose) -> Option<Twist> {
        prose.skip(pattern!(r"\ban extra\b"));
        phrases::skip(prose, self.assumed);
        let mut extra = Act::default();
        let all = prose.all();
        extra.damage = prose.take_damage(all);
        on_hit(prose, &mut extra);
        let uses = Some(self.assumed.charges);
        (extra != Act::default())
            .then(|| Twist { uses, ..Twist::new(name, Some(attack), Change::Extra(extra.into())) })
    }
}

/// Takes "1d8 slashing damage, or 1d10 slashing damage if used with two hands, plus 1d6 fire
/// damage", and gives the whole damage of each case.
fn take_damages(prose: &mut Prose, from: usize) -> Vec<(Case, Vec<DamagePart>)> {
    let next = pattern!(
        r"^[ ,(]*(?:(plus|and) |(or) )?({dice}) (?:({element}) )?damage\)?(?:"
        r" (if (?:used|wielded) (?:with|in) two hands(?: to make a melee attack| in melee)?)|"
        r" (with shillelagh(?: or if wielded with two hands)?)|"
        r" (if {who} (?:has half (?:of )?its hit points or fewer|is bloodied))|"
        r" (while enlarged)| (at range|in small or medium form)| in melee|( if| while| when| at| to))?"
    );
    let mut cases: Vec<(Case, Vec<DamagePart>)> = Vec::new();
    while let Some(found) = next.find(&prose.text()[from..]).filter(|found| !found.has(10)) {
        let Some(part) = damage_part(&found[3], &found[4]) else { break };
        let stated =
            [Case::TwoHands, Case::Shillelagh, Case::Bloodied, Case::Enlarged, Case::AtRange];
        let case = (5..).zip(stated).find(|(group, _)| found.has(*group)).map(|(_, case)| case);
        match (case, cases.first()) {
            (None, None) => cases.push((Case::Usual, vec![part])),
            (None, _) if found.has(1) => {
                cases.iter_mut().for_each(|(_, all)| all.push(part.clone()))
            }
            (Some(case), Some((_, usual))) if !found.has(1) => {
                cases.push((case, [part].into_iter().chain(usual[1..].iter().cloned()).collect()));
            }
            _ => break,
        }
        prose.blank(from..from + found.span.end);
    }
    cases
}

/// Reads what a hit does besides its damage: at once, and then on a failed save.
pub(super) fn on_hit(prose: &mut Prose, act: &mut Act) {
    if prose.is_used_up() {
        return;
    }
    let terms = Terms::take(prose);
    if terms.withers && act.damage.len() > 1 {
        prose.note("all of the damage stays unhealed, and not only a part");
    }
    prose.set_aside_provisos();
    let save = outcome::take_save(prose);
    let end = prose.all().end;
    let split = save.as_ref().map_or(end, |(_, span)| span.start);
    let at_once = terms.outcome(prose, 0..split, false);
    act.damage.extend(at_once.damage);
    act.inflicts = at_once.inflicts;
    terms.apply(act);
    if let Some((save, span)) = save {
        let failed = terms.outcome(prose, split..end, true);
        if failed.inflicts.is_some() || !failed.damage.is_empty() {
            let save = Some(Save { on_save: terms.on_save, ..save });
            act.rider = Some(Rider { save, damage: failed.damage, inflicts: failed.inflicts });
        } else if let Some(withers) = &mut act.withers {
            withers.save = Some(save);
        } else if prose.no_effect.is_none() {
            prose.give_up(span);
        }
    }
}

/// The condition that marks one whom an attack has just hit, for a step that follows only a hit.
pub(super) fn just_hit() -> crate::domain::model::moves::Infliction {
    crate::import::sheet::lasting(conditions::named("reeling"), Some(1))
}
