//! Where varying a knob does nothing, or not what a person would think.

use super::entries;
use super::knob::Knob;
use super::number::Number;
use crate::domain::classic::class::Blow;
use crate::domain::model::creature::{STRENGTH, Stats};
use crate::domain::model::fault::MemberFault;
use crate::domain::model::member::{Member, Who};
use crate::domain::model::scenario::{SIDE_LIMIT, Scenario};
use crate::domain::schema::field::Field;

/// The least and the most that a member's attacks deal by its class or its family.
pub fn usual_damage(member: &Member) -> Option<[u32; 2]> {
    let spec = match &member.who {
        Who::Hero(hero) => {
            let [plain, strong] = [Blow::Plain, Blow::Strong].map(|blow| hero.dice(blow));
            let most = plain.highest().max(strong.highest());
            return Some([plain.lowest().min(strong.lowest()), most]);
        }
        Who::Creature(spec) => spec,
    };
    let stated = spec.stated;
    let with = |kind, strength| Stats {
        kind: stated.kind.unwrap_or(kind),
        attack_strength: stated.boss_strength().or(stated.attack_strength).unwrap_or(strength),
        weapon_strength: stated.weapon_strength.unwrap_or(strength),
        weakness: 0,
        boss: false,
        size: 1,
    };
    let strongest = with(spec.family()?.kinds.len() - 1, *STRENGTH.end());
    Some([with(0, *STRENGTH.start()).damage(Blow::Plain), strongest.damage(Blow::Strong)])
}

impl Knob {
    /// Why it can have only one value, if that is so.
    pub fn why_fixed(self, scenario: &Scenario) -> Option<String> {
        let Self::Member { side, place, .. } = self else { return None };
        let (member, field) = self.as_field(scenario)?;
        match field {
            Field::AttackStrength => {
                member.creature()?.stated.boss_strength().map(|_| MemberFault::WeakBoss.to_string())
            }
            Field::HitPointsLeft => {
                let health = member.creature().map(|spec| *spec.health_range().end());
                let most = health.or(member.hero().map(|hero| hero.max_hit_points()));
                (most == Some(1)).then(|| "it has 1 hit point".into())
            }
            Field::Actions if field.get(member) == Some(1) => {
                let (_, company, _) = entries::locate(scenario, side, place);
                let turns: u64 = company.iter().map(Member::turns_per_round).sum();
                let is_full = turns + member.turns_per_round() > SIDE_LIMIT.into();
                is_full.then(|| format!("the side of the {} is full", side.key()))
            }
            _ => None,
        }
    }

    /// What to know before reading its results, when all of `varied` change together.
    pub fn caveat(self, scenario: &Scenario, varied: &[Self]) -> Option<String> {
        let Self::Member { side, place, number } = self else { return None };
        let member = entries::at(scenario, side, place)?;
        let sibling = |field| Self::Member { side, place, number: Number::Field(field) };
        let Number::Field(field) = number else {
            let is_idle = !self.facts(scenario)?.is_in_play;
            let reason = match number {
                Number::Trait(own) if is_idle && own.key == "initiative" => {
                    "unless first = \"initiative\""
                }
                Number::Save(_) if is_idle => "while no move asks for that save",
                _ => return None,
            };
            return Some(format!("{} does nothing {reason}", self.path(scenario)));
        };
        match field {
            Field::Health => {
                let dice = member.creature()?.health.as_ref().filter(|it| it.fixed().is_none())?;
                let bonus = Self::Member { side, place, number: Number::HealthBonus };
                Some(format!(
                    "each value of {} replaces its dice, {dice}. To keep them, vary {}",
                    self.path(scenario),
                    bonus.path(scenario)
                ))
            }
            Field::Potions if !self.facts(scenario)?.is_in_play => {
                Some(format!("{} does nothing while its moves lack Drink", self.path(scenario)))
            }
            Field::ArmorClass if !varied.contains(&sibling(Field::Durability)) => {
                (member.hero()?.armor().durability() == 0).then(|| {
                    format!(
                        "{} does nothing while the armor's durability is 0. For a chance to avoid \
                         that never wears off, vary {}",
                        self.path(scenario),
                        sibling(Field::Dodge).path(scenario)
                    )
                })
            }
            Field::Damage if member.traits().damage.is_none() => {
                let now = match usual_damage(member)? {
                    [least, most] if least == most => least.to_string(),
                    [least, most] => format!("{least} to {most}"),
                };
                let what = match member.hero() {
                    Some(hero) => {
                        format!("the attacks of the class {}", hero.fighter().class().name())
                    }
                    None => "its family's attacks, with and without the weapon".into(),
                };
                let path = self.path(scenario);
                Some(format!("{path} is not stated, so each value replaces {what} (now {now})"))
            }
            _ => None,
        }
    }
}
