//! Actions that are no attack roll: a save, healing, a boon, or another action over again.

use super::attack::on_hit;
use super::outcome::{self, Drain, Terms};
use super::prose::Prose;
use super::{Reader, conditions, phrases};
use crate::domain::model::moves::{
    Act, Aim, Check, Clause, DamagePart, Save, Targets, Whom, Withers,
};
use crate::import::assumptions::{Assumptions, Shape};
use crate::import::pattern::{count, pattern};
use crate::import::sheet::{Action, HELD, lasting};
use crate::import::worth::Middle;

pub fn is_held() -> Clause {
    Clause::Has(Whom::Target, HELD.into())
}

/// What the words that name a target ask of it.
pub fn needs_of(target: &str) -> Vec<Clause> {
    let state = pattern!(
        r"(grappl)|one (prone|frightened|incapacitated|restrained)|that (?:is|has the) (prone|frightened)"
    );
    match state.find(target) {
        Some(found) if found.has(1) => vec![is_held()],
        Some(found) => vec![Clause::Has(Whom::Target, found.first().into())],
        None => Vec::new(),
    }
}

impl Terms {
    pub fn apply(&self, act: &mut Act) {
        let mean = |part: &DamagePart| part.dice.middle();
        let total: f64 = act.damage.iter().map(mean).sum();
        let is_necrotic = |part: &&DamagePart| part.element.as_deref() == Some("necrotic");
        let necrotic: f64 = act.damage.iter().filter(is_necrotic).map(mean).sum();
        act.withers = self.withers.then(Withers::default);
        act.drain = match self.drain {
            Some(Drain::Necrotic) if necrotic > 0.0 => (100.0 * necrotic / total).round() as u32,
            Some(Drain::Necrotic) => 100,
            Some(Drain::Percent(percent)) => percent,
            None => 0,
        };
    }
}

/// How many enemies the words catch.
pub fn targets_of(words: &str, assumed: &Assumptions) -> Targets {
    let area = pattern!(
        r"(\d+)[- ]f(?:oo|ee)t[- a-z,]*?(?:\d+[- ]foot[- a-z,]*?)?\b(cone|line|cube|square|radius|sphere|"
        r"cylinder|emanation)|(line) of \w+ that is (\d+) feet"
    );
    let several = pattern!(
        r"(?:up to|creates) (two|three|four|five|six) (?:creatures|targets|bolts|\w+s of)"
    );
    let near = pattern!(r"\b(?:each|every|any|all|a creature that)\b{...}within (\d+) feet");
    if let Some(found) = area.find(words) {
        let (feet, shape) = if found.has(1) { (1, 2) } else { (4, 3) };
        assumed.catches(Shape::named(&found[shape]), found.get(feet).unwrap_or(u32::MAX))
    } else if let Some(count) = several.find(words).and_then(|found| count(&found[1])) {
        Targets::UpTo(count)
    } else if let Some(found) = near.find(words) {
        assumed.catches(Shape::Sphere, found.get(1).unwrap_or(u32::MAX))
    } else if pattern!(r"\b(?:each (?:of those )?creature|enters a creature's space)").is_in(words)
    {
        // Those in its own space.
        assumed.catches(Shape::Sphere, 10)
    } else {
        Targets::UpTo(1)
    }
}

impl Reader<'_> {
    /// Any action but an attack roll, from prose that has lost its known phrases.
    pub(super) fn action(&mut self, name: &str, prose: &mut Prose) -> Option<Action> {
        let Some(act) = self.heal(prose).or_else(|| self.boon(prose)) else {
            return self.saving_throw(name, prose);
        };
        if act.heal.is_some() && prose.whole().contains("another creature") {
            prose.note("automatic play never makes it, since it would also heal itself");
            return Some(Action::new(name, act).shelved());
        }
        Some(Action::new(name, act))
    }

    /// "Each creature in that cone must make a DC 13 Dexterity saving throw, taking ...".
    pub(super) fn saving_throw(&self, name: &str, prose: &mut Prose) -> Option<Action> {
        prose.skip(pattern!(
            r"if {who} jumps at least[^.]*|(?:whenever|when) {who} enters a creature's space|"
            r"while doing so|(?:on a successful save, {who} can choose|a creature that chooses not)[^.]*|"
            r"provided that it has no creature grappled|when {who} moves, the engulfed[^.]*|that (?:isn't|is not) (?:an? )?\w+"
        ));
        // A song that holds its hearers: the charm itself does nothing.
        if pattern!(r"while charmed{...}incapacitated").is_in(prose.text()) {
            prose.skip(pattern!(
                r"be charmed until the song ends|[^.]*(?:continue singing|song ends if|if the charmed target is "
                r"more than|avoid opportunity attacks)[^.]*"
            ));
            prose.note("it need not keep singing, and damage grants no further save");
        }
        let terms = Terms::take(prose);
        // What a success still costs must not be taken for the price of a failure.
        let success = pattern!(r"(?:on a success(?:ful save)?,|\bsuccess:)[^.]*\d[^.]* damage");
        if let Some(found) = prose.take(success) {
            prose.give_up(found.span);
        }
        prose.set_aside_provisos();
        let (save, span) = outcome::take_save(prose)?;
        // In the 2024 layout the targets follow the save.
        let after = prose.whole()[span.end..].find("failure:").map(|place| span.end + place);
        let split = after.unwrap_or(span.start);
        let aimed_at = prose.whole()[..split].to_owned();
        prose.skip_in(0..split, pattern!(r"(?:charmed or )?grappled|one (?:prone|frightened)"));
        let failed = terms.outcome(prose, split..prose.all().end, true);
        if failed.damage.is_empty() && failed.inflicts.is_none() {
            return None;
        }
        let mut act = Act {
            targets: targets_of(&aimed_at, self.assumed),
            check: Check::Save(Save { on_save: terms.on_save, ..save }),
            damage: failed.damage,
            inflicts: failed.inflicts,
            ..Act::default()
        };
        terms.apply(&mut act);
        let mut action = Action::new(name, act);
        action.spec.needs = needs_of(&aimed_at);
        action.works_once = terms.works_once;
        Some(action)
    }

    /// "It makes one bite attack against a target it is grappling. If the attack hits, ...".
    pub(super) fn swallow(&mut self, name: &str, prose: &mut Prose) -> Option<Action> {
        let head = pattern!(
            r"makes one ([a-z ]+?) attack against {...}it is grappling\. if (?:the|that) attack hits"
        );
        let mut action = self.sheet.action_called(&head.find(prose.text())?[1])?.clone();
        prose.take(head);
        prose.skip(pattern!(r"takes the \w+'s damage|the grapple ends"));
        phrases::skip(prose, self.assumed);
        let only_one = pattern!("only one").is_in(prose.text());
        let mut swallowed = Act::default();
        on_hit(prose, &mut swallowed);
        action.act_mut()?.inflicts = Some(swallowed.inflicts?);
        action.spec.name = name.into();
        action.spec.needs = vec![is_held()];
        action.spec.limits.uses = only_one.then_some(1);
        action.reach = None;
        Some(action)
    }

    fn heal(&self, prose: &mut Prose) -> Option<Act> {
        let regains = pattern!(
            r"^(?:[^.]*\. )?[^.]*?(target |creature )?(?:magically )?regains ({dice}) hit points"
        );
        let found = regains.find(prose.text()).filter(|found| !found[0].contains(" if "))?;
        let heal = Some(found.get(2)?);
        prose.take(pattern!(r"regains {dice} hit points"));
        let cures = prose.take(pattern!(r"(?:is freed from|removes all|neutralizes)[^.]*"));
        let cured = [("poison", "poisoned"), ("blind", "blinded"), ("paraly", "paralyzed")];
        let is_cured = |word: &str| cures.as_ref().is_some_and(|found| found[0].contains(word));
        let cures = cured.iter().filter(|(word, _)| is_cured(word)).map(|(_, name)| (*name).into());
        let aim = if found.has(1) { Aim::Ally } else { Aim::Itself };
        Some(Act { aim, heal, cures: cures.collect(), ..Act::default() })
    }

    /// A condition that it gives itself or its side.
    fn boon(&self, prose: &mut Prose) -> Option<Act> {
        let boon = |aim, condition, turns| Act {
            aim,
            inflicts: Some(lasting(condition, turns)),
            ..Act::default()
        };
        if prose.skip(pattern!(r"(?:turns?|becomes?) invisible until [^.]*|(?:uses spellcasting to cast|casts) invisibility on itself[^.]*")) {
            prose.skip(pattern!(r"while invisible, [^.]*(?:tracked|evidence)[^.]*"));
            return Some(boon(Aim::Itself, conditions::named("unseen"), None));
        }
        if prose.skip(pattern!(r"while enlarged, {...}\(included in the attacks?\)[^.]*(?:\. if {who} lacks the room[^.]*)?")) {
            return Some(boon(Aim::Itself, conditions::named("enlarged"), Some(10)));
        }
        if prose.skip(pattern!(
            r"whenever {...}makes an attack roll or a saving throw\. {who} can add a d4 to its roll[^.]*"
            r"(?:\.[^.]*only one[^.]*)?(?:\. this effect ends if {who} is incapacitated)?"
        )) {
            prose.note("it blesses its whole side, itself included");
            return Some(Act { targets: Targets::All, ..boon(Aim::Ally, conditions::named("blessed"), Some(10)) });
        }
        let shield = prose.take(pattern!(
            r"(target )?gains a \+(\d) bonus to (?:its )?ac until the end of {whose} next turn"
        ))?;
        let aim = if shield.has(1) { Aim::Ally } else { Aim::Itself };
        Some(boon(aim, conditions::shielded(shield.get(2)?), Some(1)))
    }
}
