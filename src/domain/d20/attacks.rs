//! The moves that a hero's weapons give it.

use super::belongings::Carried;
use super::plan::{Checked, Held, Plan};
use crate::domain::model::d20::{Ability, AttackLine, WeaponChange};
use crate::domain::model::template::Template;

/// In a feature, a table with this key stands for the hero's first attack that has those tags.
const ATTACK_WITH: &str = "attack_with";
/// A step with this key is made so many times.
const TIMES: &str = "times";

pub struct WeaponDice {
    pub sides: u32,
    /// Such as `2d6min3`.
    pub text: String,
}

pub fn table<const N: usize>(entries: [(&str, Template); N]) -> Template {
    Template::Table(entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
}

pub fn texts<'t>(words: impl IntoIterator<Item = &'t String>) -> Template {
    Template::List(words.into_iter().map(|word| word.as_str().into()).collect())
}

pub fn number(value: i32) -> Template {
    Template::Number(value.into())
}

impl<'a> Plan<'a> {
    pub fn changes<'s>(
        &'s self,
        weapon: &'s Carried<'a>,
    ) -> impl Iterator<Item = (&'a WeaponChange, &'s Held<'a>)> {
        let all =
            self.held.iter().flat_map(|held| held.feature.weapon.iter().map(move |it| (it, held)));
        all.filter(|(change, held)| {
            change.with.iter().all(|tag| weapon.has(tag)) && self.works(held)
        })
    }

    /// Gives the weapons the tags that features add.
    pub fn tag_weapons(&mut self) {
        for place in 0..self.weapons.len() {
            let weapon = &self.weapons[place];
            let mut tags =
                Vec::from_iter(self.changes(weapon).filter_map(|(it, _)| it.tag.clone()));
            tags.extend((self.weapon_ability(weapon) == Ability::Str).then(|| "strength".into()));
            tags.retain(|tag| !weapon.has(tag));
            tags.dedup();
            self.weapons[place].tags.extend(tags);
        }
    }

    pub fn weapon_ability(&self, weapon: &Carried<'a>) -> Ability {
        let own = match () {
            () if weapon.has("finesse") => &[Ability::Dex, Ability::Str][..],
            () if weapon.has("missile") => &[Ability::Dex],
            () => &[Ability::Str],
        };
        let open = self.changes(weapon).filter_map(|(change, _)| change.ability);
        open.chain(own.iter().copied()).max_by_key(|it| self.modifier(*it)).unwrap_or(Ability::Str)
    }

    pub fn weapon_dice(&self, weapon: &Carried<'a>) -> Checked<WeaponDice> {
        let (mut count, mut sides) = weapon.weapon.dice;
        if weapon.has("two-handed") {
            sides = weapon.weapon.versatile.unwrap_or(sides);
        }
        let mut each_die = "";
        for (change, held) in self.changes(weapon) {
            if let Some(die) = &change.die {
                let die = self.whole(die, held)?.max(1) as u32;
                if die + 1 > count * (sides + 1) {
                    (count, sides) = (1, die);
                }
            }
            each_die = change.each_die.as_deref().unwrap_or(each_die);
        }
        let text =
            if sides == 1 { count.to_string() } else { format!("{count}d{sides}{each_die}") };
        Ok(WeaponDice { sides, text })
    }

    /// One attack with it, as the table of a move.
    fn attack(&self, weapon: &Carried<'a>) -> Checked<Template> {
        let any = |of: fn(&WeaponChange) -> bool| self.changes(weapon).any(|(it, _)| of(it));
        let ability = self.modifier(self.weapon_ability(weapon));
        let is_trained = self.is_trained_with(weapon) || any(|it| it.trained);
        let mut to_hit = ability + weapon.bonus + if is_trained { self.proficiency() } else { 0 };
        let is_weaker = weapon.has("off-hand") && !any(|it| it.full_damage);
        let mut added = weapon.bonus + if is_weaker { ability.min(0) } else { ability };
        let (mut crit_on, mut parts) = (20, Vec::new());
        for (change, held) in self.changes(weapon) {
            let whole =
                |it: &Option<Template>| it.as_ref().map(|it| self.whole(it, held)).transpose();
            to_hit += whole(&change.to_hit)?.unwrap_or(0);
            crit_on = crit_on.min(whole(&change.crit_on)?.unwrap_or(20));
            match change.damage.as_ref().map(|it| self.fill(it, held)).transpose()? {
                Some(Template::Number(more)) => added += more.clamp(-1000, 1000) as i32,
                part => parts.extend(part),
            }
        }
        let changed = self.changes(weapon).find_map(|(change, _)| change.element.as_ref());
        let (dice, element) =
            (self.weapon_dice(weapon)?.text, changed.unwrap_or(&weapon.weapon.element));
        let damage = match (dice.parse::<i32>(), added) {
            (Ok(fixed), _) => format!("{} {element}", (fixed + added).max(0)),
            (_, 0) => format!("{dice} {element}"),
            _ => format!("{dice}{added:+} {element}"),
        };
        parts.insert(0, Template::Text(damage));
        let mut tags = weapon.tags.clone();
        tags.insert(0, "weapon".into());
        tags.retain(|tag| !["melee", "ranged", "simple", "martial"].contains(&tag.as_str()));
        let mut attack = table([
            ("name", Template::Text(weapon.name())),
            ("to_hit", number(to_hit)),
            ("range", if weapon.has("melee") { "melee" } else { "ranged" }.into()),
            ("damage", Template::List(parts)),
            ("tags", texts(&tags)),
        ]);
        if weapon.bonus > 0 {
            let rule = [
                ("name", "Magic Weapon".into()),
                ("on", "strikes".into()),
                ("do", "magical".into()),
            ];
            attack.push("rules", table(rule));
        }
        if crit_on < 20 {
            attack.set("crit_on", number(crit_on));
        }
        Ok(attack)
    }

    /// The Attack action with each weapon, and the off hand's blow.
    pub fn weapon_moves(&self) -> Checked<(Vec<Template>, Vec<AttackLine>)> {
        let (mut moves, mut lines) = (Vec::<Template>::new(), Vec::<AttackLine>::new());
        for weapon in self.weapons.iter().filter(|it| it.is_listed) {
            let is_off_hand = weapon.has("off-hand");
            let mut attack = self.attack(weapon)?;
            let name = match is_off_hand {
                true => format!("Off-hand {}", weapon.name()),
                false if weapon.has("thrown") && weapon.has("ranged") && !weapon.has("missile") => {
                    format!("Thrown {}", weapon.name())
                }
                false => weapon.name(),
            };
            if lines.iter().any(|line| line.name == name) {
                continue;
            }
            attack.set("name", name.as_str());
            let times = if is_off_hand || weapon.has("loading") { 1 } else { self.attacks() };
            let parts = attack.get("damage").into_iter().flat_map(Template::items);
            let damage = Vec::from_iter(parts.filter_map(Template::text)).join(" + ");
            let to_hit =
                if let Some(Template::Number(it)) = attack.get("to_hit") { *it } else { 0 };
            lines.push(AttackLine { name: name.clone(), times, to_hit: to_hit as i32, damage });
            if !is_off_hand {
                moves.push(several(&format!("{name} x{times}"), vec![attack; times as usize]));
            } else if self.changes(weapon).any(|(change, _)| change.in_attack) {
                let Some(main) = moves.pop() else { continue };
                let name = main.get("name").and_then(Template::text).unwrap_or_default();
                let name = format!("{name} and {}", weapon.row.name());
                let mut steps = main.get("steps").unwrap_or(&main).items().to_vec();
                steps.push(attack);
                moves.push(several(&name, steps));
            } else {
                attack.set("quick", Template::Flag(true));
                moves.push(attack);
            }
        }
        Ok((moves, lines))
    }

    /// Puts the hero's attacks in place of each `attack_with`. False if it has no such attack.
    pub fn arm(&self, template: &mut Template) -> Checked<bool> {
        if let Some(tags) = template.remove(ATTACK_WITH) {
            let has_all = |it: &&Carried<'_>| {
                tags.items().iter().filter_map(Template::text).all(|tag| it.has(tag))
            };
            let Some(weapon) = self.weapons.iter().find(has_all) else { return Ok(false) };
            let mut attack = self.attack(weapon)?;
            let Template::Table(own) = template else { return Ok(false) };
            for (key, value) in own.drain(..) {
                match key.as_str() {
                    "tags" => value.items().iter().for_each(|tag| attack.push("tags", tag.clone())),
                    _ => attack.set(&key, value),
                }
            }
            *template = attack;
        }
        let inner: Vec<&mut Template> = match template {
            Template::List(items) => {
                *items = items.drain(..).flat_map(repeated).collect();
                items.iter_mut().collect()
            }
            Template::Table(entries) => entries.iter_mut().map(|(_, value)| value).collect(),
            _ => Vec::new(),
        };
        inner.into_iter().try_fold(true, |all, it| Ok(self.arm(it)? && all))
    }
}

fn repeated(mut step: Template) -> Vec<Template> {
    match step.remove(TIMES) {
        Some(Template::Number(times)) => vec![step; times.clamp(0, 17) as usize],
        _ => vec![step],
    }
}

fn several(name: &str, mut steps: Vec<Template>) -> Template {
    match steps.len() {
        1 => steps.remove(0),
        _ => table([
            ("name", name.into()),
            ("tags", "multiattack".into()),
            ("steps", Template::List(steps)),
        ]),
    }
}
