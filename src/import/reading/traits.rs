//! Traits and reactions: what holds all the time, and what something else sets off.

use super::action::{is_held, targets_of};
use super::attack::HALF_OR_FEWER;
use super::prose::{Prose, damage_part};
use super::{Reader, conditions, phrases};
use crate::domain::model::moves::{Act, Aim, Check, Clause, MoveSpec, Trigger, Whom};
use crate::import::block::Entry;
use crate::import::pattern::{Pattern, pattern};
use crate::import::sheet::{Change, Twist, lasting};

const USUAL_LEGENDARY_RESISTANCE: u32 = 3;

fn elements(words: &str) -> Vec<String> {
    pattern!("{element}").find_all(words).map(|found| found[0].into()).collect()
}

impl Reader<'_> {
    /// Reads whatever it knows of a trait or a reaction, and says whether there was anything.
    pub(super) fn passive(&mut self, entry: &Entry, prose: &mut Prose) -> bool {
        let name = entry.title();
        self.defence(entry, prose).is_some()
            || self.offence(name, prose).is_some()
            || self.twist(name, prose).is_some()
            || self.aura(name, prose).is_some()
            || self.answer(name, prose).is_some()
    }

    fn defence(&mut self, entry: &Entry, prose: &mut Prose) -> Option<()> {
        let traits = &mut self.sheet.traits;
        if prose.skip(pattern!(r"if {who} fails a saving throw, \w+ can choose to succeed instead")) {
            let uses = super::limits::of(entry).uses;
            traits.legendary_resistance = uses.unwrap_or(USUAL_LEGENDARY_RESISTANCE);
        } else if let Some(found) = prose.take(pattern!(
            r"regains (\d{1,4}) hit points at the start of (?:each of )?{whose} turns?(?: if \w+ has at least 1 hit\.? point)?"
        )) {
            let shuns_sun = prose.skip(pattern!(r"and isn't in sunlight(?: or running water)?"));
            traits.regeneration = found.get(1).filter(|_| !(shuns_sun && self.assumed.sunlight)).unwrap_or(0);
            let stop = prose.take(pattern!(r"if {who} takes ([^.]*), this trait doesn't function[^.]*"));
            traits.regeneration_stopped_by = stop.map(|stop| elements(&stop[1])).unwrap_or_default();
            if prose.skip(pattern!(r"dies only if \w+ starts {whose} turn with 0 hit points[^.]*")) {
                prose.note("at 0 hit points it is finished off, and does not rise");
            }
        } else if let Some(found) = prose.take(pattern!(
            r"if damage reduces {who} to 0 hit points, {...}constitution saving throw{...}5 ?(?:\+|plus) ?the damage "
            r"taken([^.]*)\. on a success{...}drops to 1 hit point instead"
        )) {
            (traits.fortitude, traits.fortitude_stopped_by) = (true, elements(&found[1]));
        } else if let Some(found) = prose.take(pattern!(
            r"if {who} takes (\d{1,4}) damage or less that would reduce \w+ to 0 hit points, \w+ is reduced to 1 hit point instead"
        )) {
            traits.relentless = found.get(1)?;
        } else if prose.skip(pattern!(r"can't regain hit points or gain temporary hit points")) {
            self.bear(entry.title(), "teeming");
        } else if let Some(found) = prose.take(pattern!(r"can't be ({condition}) while it can see an allied creature")) {
            traits.immune.push(found[1].into());
            prose.note("an ally is taken to stand in its sight throughout");
        } else if prose.skip(pattern!(r"magical effects can't reduce its speed or cause it to be restrained\.[^.]*being grappled")) {
            traits.immune.extend(["restrained".into(), "grappled".into()]);
        } else {
            let found = prose.take(pattern!(r"(?:advantage on|and on) (?:[a-z, ]+ )?saving throws (?:made |it makes )?(?:against|to avoid|to resist)([^.]*)"))?;
            let resisted = Vec::from_iter(pattern!("{condition}").find_all(&found[1]).map(|one| one[0].to_owned()));
            let against_magic = pattern!(r"\b(?:spells|magic)\b(?:,| and|$)").is_in(&found[1]);
            let has_proviso = pattern!(r"\b(?:if|unless|when|while)\b").is_in(&found[1]);
            if has_proviso || resisted.is_empty() && !against_magic {
                *prose = Prose::new(prose.whole());
                return None;
            }
            prose.skip(pattern!(r"has advantage on {ability} \(\w+\) checks"));
            traits.save_advantage |= against_magic;
            traits.resists.extend(resisted.into_iter().filter(|_| !against_magic));
            if against_magic {
                prose.note("it has advantage on every save, whether against magic or not");
            }
        }
        Some(())
    }

    /// It has the condition from the start of its battle.
    fn bear(&mut self, name: &str, condition: &str) {
        let inflicts = Some(lasting(conditions::named(condition), None));
        self.set_off(name, Trigger::Start, Act { aim: Aim::Itself, inflicts, ..Act::default() });
    }

    pub(super) fn set_off(&mut self, name: &str, trigger: Trigger, act: Act) {
        let spec = MoveSpec::of(self.sheet.unused(name), act.into());
        self.sheet.triggered.push(MoveSpec { trigger: Some(trigger), ..spec });
    }

    fn offence(&mut self, name: &str, prose: &mut Prose) -> Option<()> {
        let is_read = prose.skip(pattern!(r"[^.]*\(included in the attacks?\)"));
        if prose.skip(pattern!(r"(?:weapon )?attacks are magical")) {
            self.sheet.traits.magic_weapons = true;
        } else if prose.skip(pattern!(
            r"has advantage on (?:an )?attack rolls? against a creature if at least one of {...}allies is within 5 feet[^.]*"
        )) {
            self.sheet.traits.pack_tactics = true;
        } else if prose.skip(pattern!(
            r"(?:can )?gains? advantage on all melee weapon attack rolls{...}attack rolls against \w+ have advantage[^.]*"
        )) {
            self.bear(name, "reckless");
            prose.note("it is reckless throughout");
        } else if prose.skip(pattern!(r"^{who} (?:is invisible|has the invisible condition)\.? *$")) {
            self.bear(name, "invisible");
        } else if self.assumed.sunlight
            && prose.skip(pattern!(r"while in (?:sunlight|bright light), {who} has disadvantage on (?:ability checks and )?attack rolls[^.]*"))
        {
            self.bear(name, "hindered");
        } else {
            return is_read.then_some(());
        }
        Some(())
    }

    /// A change to some of its attacks, some of the time.
    fn twist(&mut self, name: &str, prose: &mut Prose) -> Option<()> {
        let run = pattern!(
            r"if {who} (?:moves|is flying and dives) at least \d+ feet straight toward {...}hits \w+ with (?:an?|its|his|her) "
            r"([a-z ]+?)(?: attack)?(?: on the same turn)?,"
        );
        let twist = if let Some(found) = run.find(prose.text()) {
            let attack = self.sheet.attack_called(&found[1])?.spec.name.clone();
            let follows = pattern!(
                r"if (?:the|that) target is prone, {who} can make (?:one|an?|another) (?:attack with its )?([a-z ]+?) (?:attack )?against it as a bonus action"
            );
            let follow_up = follows.find(prose.text()).and_then(|found| self.sheet.attack_called(&found[1]));
            let follow_up = follow_up.map(|action| action.spec.name.clone());
            prose.take(run);
            follow_up.is_some().then(|| prose.take(follows));
            prose.skip(pattern!(r"the attack deals"));
            let twist = self.charge(name, &attack, prose)?;
            prose.note(format!("there is room for it {} in a battle", times(self.assumed.charges)));
            Twist { follow_up, ..twist }
        } else if prose.skip(pattern!(
            r"has advantage on (?:melee )?attack rolls against any creature that doesn't have all its hit points"
        )) {
            let needs = vec![Clause::Below(Whom::Target, 100)];
            Twist { needs, is_forced: true, ..Twist::new(name, None, Change::Advantage) }
        } else if prose.skip(pattern!(r"has advantage on attack rolls against any creature grappled by it")) {
            Twist { needs: vec![is_held()], is_forced: true, ..Twist::new(name, None, Change::Advantage) }
        } else if prose.skip(pattern!(r"while bloodied, {who} has advantage on (?:melee )?attack rolls")) {
            let needs = vec![Clause::Below(Whom::Itself, HALF_OR_FEWER)];
            Twist { needs, is_forced: true, ..Twist::new(name, None, Change::Advantage) }
        } else {
            let sneak = pattern!(
                r"deals? an extra ({dice}) damage (?:when it hits a target|to a creature it hits) with a weapon attack{...}"
                r"within 5 feet of an ally[^.]*"
            );
            let damage = vec![damage_part(&sneak.find(prose.text())?[1], "")?];
            prose.take(sneak);
            prose.note("an ally stands by the target (ally_near), and only its first attack in a turn gains it");
            let uses = (!self.assumed.ally_near).then_some(0);
            Twist { uses, ..Twist::new(name, None, Change::Extra(Act { damage, ..Act::default() }.into())) }
        };
        self.sheet.is_ruled_out = twist.uses == Some(0);
        self.sheet.twists.push(twist);
        Some(())
    }

    /// What it does when it is attacked, kills or falls.
    fn answer(&mut self, name: &str, prose: &mut Prose) -> Option<()> {
        let burns = pattern!(
            r"a creature that touches {who} or hits \w+ with a melee attack while within \d+ feet of \w+ takes ({dice}) ({element}) damage"
        );
        let rampage = pattern!(
            r"when {who} reduces a creature to 0 hit points with a melee attack{...}bonus action to {...}make (?:an?|one) ([a-z ]+) attack"
        );
        let (trigger, act) = if let Some(found) = prose.take(pattern!(
            r"(?:trigger: {...}melee attack[^.]*\. response: )?{...}adds (\d\d?) to \w+ ac against (?:one melee|that) attack[^.]*(?:\. to do so, [^.]*)?"
        )) {
            (Trigger::Parry(found.get(1)?), Act { aim: Aim::Itself, ..Act::default() })
        } else if let Some(found) = burns.find(prose.text()) {
            let damage = vec![damage_part(&found[1], &found[2])?];
            prose.take(burns);
            (Trigger::Hit, Act { check: Check::Sure, damage, ..Act::default() })
        } else if let Some(found) = rampage.find(prose.text()) {
            let act = self.sheet.attack_called(&found[1])?.spec.act()?.clone();
            prose.take(rampage);
            self.set_off(name, Trigger::Kills, act);
            return Some(());
        } else {
            let dies = pattern!(r"^when {who} dies, |^{who} explodes when it dies");
            return self.effect_after(name, prose, dies, Trigger::Falls);
        };
        prose.note("every attack on it is made from close by (melee)");
        self.sheet.is_ruled_out = !self.assumed.melee;
        self.assumed.melee.then(|| self.set_off(name, trigger, act));
        Some(())
    }

    /// What befalls those near it in each round.
    fn aura(&mut self, name: &str, prose: &mut Prose) -> Option<()> {
        let heat = pattern!(
            r"at the (?:start|end) of each of {whose} turns, (each creature {...}(?:within \d+ feet|emanation){...})takes ({dice}) ({element}) damage"
        );
        if let Some(found) = heat.find(prose.text()) {
            let damage = vec![damage_part(&found[2], &found[3])?];
            let targets = targets_of(&found[1], self.assumed);
            prose.take(heat);
            self.set_off(
                name,
                Trigger::Turn,
                Act { targets, check: Check::Sure, damage, ..Act::default() },
            );
            self.answer(name, prose);
            self.sheet.is_ruled_out = false;
            return Some(());
        }
        let near = pattern!(
            r"(?:(?:when|if) a creature{...})?starts its turn (?:within \d+ feet|in a \d+-foot emanation)"
        );
        self.effect_after(name, prose, near, Trigger::Turn)
    }

    /// A save that `cause` sets off.
    fn effect_after(
        &mut self,
        name: &str,
        prose: &mut Prose,
        cause: &Pattern,
        trigger: Trigger,
    ) -> Option<()> {
        let cause = cause.find(prose.text())?;
        let mut rest = prose.clone();
        rest.blank(cause.span.clone());
        rest.skip(pattern!(
            r"if {who} isn't incapacitated(?: and can see the creature)?|and the two of them can see each other|"
            r"unless {who} is incapacitated"
        ));
        phrases::skip(&mut rest, self.assumed);
        let action = self.saving_throw(name, &mut rest)?;
        let mut act = action.spec.act()?.clone();
        let mut trigger = trigger;
        if trigger == Trigger::Turn && !cause[0].starts_with("when a creature the") {
            act.targets = targets_of(&format!("each {}", &cause[0]), self.assumed);
        }
        // One who fails tries again in each turn, and one who succeeds is done with it.
        if let Some(inflicts) =
            act.inflicts.as_mut().filter(|_| action.works_once && trigger == Trigger::Turn)
        {
            (inflicts.turns, inflicts.until_save, trigger) =
                (inflicts.turns.filter(|turns| *turns > 1), true, Trigger::Start);
        }
        *prose = rest;
        if prose.unread_of_rule().is_none() || !act.damage.is_empty() {
            self.set_off(name, trigger, act);
        }
        Some(())
    }
}

fn times(count: u32) -> String {
    match count {
        1 => "once".into(),
        count => format!("{count} times"),
    }
}
