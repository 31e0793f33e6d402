//! Holds a member to its keys, and the names in those to what it has.

use super::field::Field;
use super::key::Keys;
use super::keys::{MOVE, RULE, TRAITS};
use super::shape::Naming;
use crate::domain::classic::armor::PROPERTY_LIMIT;
use crate::domain::model::creature::CreatureSpec;
use crate::domain::model::fault::MemberFault;
use crate::domain::model::member::{Member, Who};
use crate::domain::model::moves::check::Checked;
use crate::domain::model::moves::{BasicMove, Flaw, FlawCause, MoveKind, MoveSpec, Step};
use crate::domain::model::player::Player;
use crate::domain::model::rules::{Deed, REACTION, Rule};
use crate::domain::model::traits::Traits;
use crate::domain::text::{check_label, check_name, grouped, nearest, printable, same_name};

impl Member {
    pub(crate) fn check(&self) -> Result<(), MemberFault> {
        check_name(self.name()).map_err(|error| MemberFault::Text("name", error))?;
        for field in Field::ALL.into_iter().filter(|field| *field != Field::HitPointsLeft) {
            if field.get(self).is_some_and(|value| !field.range().contains(&value)) {
                return Err(MemberFault::OutOfRange(field.label(), field.range()));
            }
        }
        match &self.who {
            Who::Hero(hero) => check_hero(hero)?,
            Who::Creature(creature) => check_creature(creature)?,
        }
        let (traits, owned) = (self.traits(), Owned(self.traits()));
        let of_traits = TRAITS.check(traits).and_then(|()| owned.check_names(&TRAITS, traits));
        of_traits.map_err(MemberFault::Trait)?;
        for (place, spec) in owned.moves().iter().enumerate() {
            self.check_move(spec, &owned).map_err(|flaw| MemberFault::Move {
                place,
                name: printable(spec.name()),
                flaw: flaw.into(),
            })?;
        }
        for (place, rule) in traits.rules.iter().enumerate() {
            self.check_rule(rule, &owned).map_err(|flaw| MemberFault::Rule {
                place,
                name: rule.title(),
                flaw: flaw.into(),
            })?;
        }
        Ok(())
    }

    /// Whether it starts a battle past all help.
    pub(crate) fn starts_dead(&self) -> bool {
        let Traits { so_far, death_saves, .. } = self.traits();
        let left = self.hero().map(Player::hit_points).or(so_far.hit_points_left);
        left == Some(0) && !death_saves
    }

    /// Why it cannot list this basic move, if it cannot.
    pub(crate) fn lacks(&self, basic: BasicMove) -> Option<&'static str> {
        match (&self.who, basic) {
            (_, BasicMove::Drink | BasicMove::Guard) => None,
            (Who::Hero(hero), _) => hero.fighter().class().is_none().then_some(
                "a hero whose class is not known has no Attack, Prepare or Expose: add fights_as",
            ),
            (Who::Creature(spec), BasicMove::Attack) => (spec.family.is_none()
                && spec.traits.damage.is_none())
            .then_some("a creature of the family Other has no Attack without damage"),
            (Who::Creature(_), _) => Some("only a hero can Prepare or Expose"),
        }
    }

    fn check_move(&self, spec: &MoveSpec, owned: &Owned<'_>) -> Checked {
        spec.check()?;
        owned.check_names(&MOVE, spec)?;
        for rule in &spec.rules {
            let within = |flaw: Flaw| FlawCause::Within(rule.title(), flaw.to_string()).at("rules");
            self.check_rule(rule, owned).map_err(within)?;
        }
        let (own, mut key) = (owned.moves(), "moves");
        if let MoveKind::Steps(steps) = &spec.kind {
            key = "steps";
            for step in steps {
                step.among(own).ok_or_else(|| owned.no_move(key, step))?.check_as_step()?;
            }
        }
        spec.steps_among(own).into_iter().try_for_each(|made| match &made.kind {
            MoveKind::Basic(basic) => self
                .lacks(*basic)
                .map_or(Ok(()), |reason| Err(FlawCause::Lacked { basic: *basic, reason }.at(key))),
            // The limits of a step do not count, and its own moves are checked in their places.
            _ => (made.act().iter().flat_map(|act| &act.gains))
                .filter(|_| !own.contains(made))
                .try_for_each(|gains| owned.check_name("gains", Naming::Pool, &gains.pool)),
        })
    }

    fn check_rule(&self, rule: &Rule, owned: &Owned<'_>) -> Checked {
        owned.check_names(&RULE, rule)?;
        if rule.deeds.contains(&Deed::End(None)) {
            let advice = "has \"end\", which ends the condition that holds the rule: name one, as \
                          in \"end poisoned\"";
            return Err(FlawCause::Said(advice.into()).at("do"));
        }
        match &rule.makes {
            Some(step @ Step::Own(_)) if step.among(owned.moves()).is_none() => {
                Err(owned.no_move("makes", step))
            }
            Some(Step::Row(row)) => {
                let within =
                    |flaw: Flaw| FlawCause::Within(printable(row.name()), flaw.to_string());
                // A move that is not its own is not paid for.
                let row = MoveSpec { limits: Default::default(), ..(**row).clone() };
                self.check_move(&row, owned).map_err(|flaw| within(flaw).at("makes"))
            }
            _ => Ok(()),
        }
    }
}

/// The pools, moves and rules that one combatant's keys may name.
pub struct Owned<'a>(pub &'a Traits);

impl Owned<'_> {
    fn moves(&self) -> &[MoveSpec] {
        self.0.moves.as_deref().unwrap_or_default()
    }

    /// Unless such a name is not the combatant's to give.
    pub fn names(&self, naming: Naming) -> Option<Vec<String>> {
        let pools = self.0.all_pools().into_iter().map(|it| it.pool);
        match naming {
            Naming::Pool => Some(pools.collect()),
            Naming::Spendable => {
                let mut rules = self.0.all_rules();
                rules.extend(self.moves().iter().flat_map(|spec| spec.rules.iter().cloned()));
                let rules = rules.into_iter().map(|rule| rule.name).filter(|it| !it.is_empty());
                let moves = self.moves().iter().map(|spec| spec.name.clone());
                Some(pools.chain(moves).chain(rules).chain([REACTION.into()]).collect())
            }
            _ => None,
        }
    }

    pub fn check_name(&self, key: &'static str, naming: Naming, name: &str) -> Checked {
        let Some(known) = self.names(naming) else { return Ok(()) };
        if known.iter().any(|own| same_name(own, name)) {
            return Ok(());
        }
        let what = if naming == Naming::Pool {
            "one of its pools"
        } else {
            "one of its pools, moves or rules"
        };
        Err(unknown(key, name, what, known.iter().map(String::as_str)))
    }

    pub fn check_names<T: 'static>(&self, keys: &Keys<T>, it: &T) -> Checked {
        for key in keys.iter().filter(|key| key.shape.may_name_a_pool()) {
            let Some(datum) = key.stated(it) else { continue };
            for (naming, name) in key.shape.names_in(&datum) {
                self.check_name(key.path, naming, name)?;
            }
        }
        Ok(())
    }

    fn no_move(&self, key: &'static str, step: &Step) -> Flaw {
        let names = self.moves().iter().map(MoveSpec::name).chain([BasicMove::Attack.name()]);
        unknown(key, step.name(), "a known move", names)
    }
}

pub(super) fn unknown<'a>(
    key: &'static str,
    name: &str,
    what: &'static str,
    known: impl Iterator<Item = &'a str>,
) -> Flaw {
    let known = Vec::from_iter(known);
    let help = match nearest(name, known.iter().copied()) {
        Some(word) => format!("did you mean \"{word}\"?"),
        None if same_name(name, "slot") => {
            "for a spell slot, write its least level, as in \"slot 1+\"".into()
        }
        None if known.is_empty() => format!("add pools = {{ {name} = 3 }}"),
        None => format!("choose from {}", known.join(", ")),
    };
    FlawCause::Unknown { name: printable(name), what, help: printable(&help) }.at(key)
}

fn check_hero(hero: &Player) -> Result<(), MemberFault> {
    let armor = hero.armor();
    check_name(hero.class_name()).map_err(|error| MemberFault::Text("class", error))?;
    check_label(armor.kind()).map_err(|error| MemberFault::Text("armor type", error))?;
    for property in armor.properties() {
        check_name(property.name()).map_err(|error| MemberFault::Text("property", error))?;
    }
    if armor.properties().len() > PROPERTY_LIMIT {
        return Err(MemberFault::TooManyProperties);
    }
    if hero.fighter().class().is_none() && hero.traits().moves.is_none() {
        return Err(MemberFault::NoMoves);
    }
    Ok(())
}

fn check_creature(creature: &CreatureSpec) -> Result<(), MemberFault> {
    let most = *creature.health_range().end();
    if creature.traits.so_far.hit_points_left.is_some_and(|left| left > most) {
        let rule = format!("must be at most its health, {}", grouped(most));
        return Err(MemberFault::Trait(FlawCause::Said(rule).at("hit_points_left")));
    }
    let can_fight = creature.traits.damage.is_some() || creature.traits.moves.is_some();
    match &creature.family {
        Some(_) if creature.stated.is_weak_boss() => Err(MemberFault::WeakBoss),
        Some(family) => {
            check_name(family.weapon()).map_err(|error| MemberFault::Text("weapon", error))
        }
        None if creature.health.is_some() && can_fight => Ok(()),
        None => Err(MemberFault::IncompleteOther),
    }
}
