//! What keeps a member out of a battle.

use crate::domain::classic::armor::PROPERTY_LIMIT;
use crate::domain::model::creature::CreatureSpec;
use crate::domain::model::member::{Member, Who};
use crate::domain::model::moves::check::{
    Checked, at_most, distinct, named, points, within, words,
};
use crate::domain::model::moves::{BasicMove, Flaw, FlawCause, MoveKind, MoveSpec, limits};
use crate::domain::model::player::Player;
use crate::domain::model::traits::Traits;
use crate::domain::schema::field::Field;
use crate::domain::text::{
    NameError, check_label, check_name, is_control, nearest, printable, same_name,
};

/// Why a member cannot enter a battle.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum MemberFault {
    #[error("its {0} {1}")]
    Text(&'static str, NameError),
    #[error("its {} {}", .0.label(), .0.range_rule())]
    OutOfRange(Field),
    #[error("it is dead")]
    Dead,
    #[error("its armor may have at most {PROPERTY_LIMIT} properties")]
    TooManyProperties,
    #[error("a boss always has an attack strength of 3")]
    WeakBoss,
    #[error("a creature of the family Other must state its health and damage, or health and moves")]
    IncompleteOther,
    #[error("a hero whose class is not known must state its moves")]
    NoMoves,
    #[error(transparent)]
    Trait(Flaw),
    /// `place` is in its list of moves.
    #[error("in the move \"{name}\", {flaw}")]
    Move { place: usize, name: String, flaw: Box<Flaw> },
}

impl Member {
    pub(crate) fn check(&self) -> Result<(), MemberFault> {
        check_name(self.name()).map_err(|error| MemberFault::Text("name", error))?;
        // A hero with no hit points left is dead, which is said below.
        for field in Field::ALL.into_iter().filter(|field| *field != Field::HitPointsLeft) {
            if field.get(self).is_some_and(|value| !field.range().contains(&value)) {
                return Err(MemberFault::OutOfRange(field));
            }
        }
        match &self.who {
            Who::Hero(hero) => check_hero(hero)?,
            Who::Creature(creature) => check_creature(creature)?,
        }
        check_traits(self.traits()).map_err(MemberFault::Trait)?;
        let own = self.traits().moves.as_deref().unwrap_or_default();
        for (place, spec) in own.iter().enumerate() {
            self.check_move(spec, own).map_err(|flaw| MemberFault::Move {
                place,
                name: printable(spec.name()),
                flaw: flaw.into(),
            })?;
        }
        Ok(())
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

    fn check_move(&self, spec: &MoveSpec, own: &[MoveSpec]) -> Checked {
        spec.check()?;
        let pools = || self.traits().pools.iter().map(|pool| pool.pool.as_str());
        if let Some(spends) = &spec.limits.spends {
            one_of("spends", &spends.pool, "one of its pools", pools())?;
        }
        let mut key = "moves";
        if let MoveKind::Steps(steps) = &spec.kind {
            key = "steps";
            for step in steps {
                let names = own.iter().map(MoveSpec::name).chain([BasicMove::Attack.name()]);
                let unknown = || unknown(key, step.name(), "a known move", names);
                step.among(own).ok_or_else(unknown)?.check_as_step()?;
            }
        }
        spec.steps_among(own).into_iter().try_for_each(|made| match &made.kind {
            MoveKind::Basic(basic) => self
                .lacks(*basic)
                .map_or(Ok(()), |reason| Err(FlawCause::Lacked { basic: *basic, reason }.at(key))),
            // Its own moves are checked in their places.
            _ if key == "steps" && own.contains(made) => Ok(()),
            _ => (made.act().iter().flat_map(|act| &act.gains))
                .try_for_each(|gains| one_of("gains", &gains.pool, "one of its pools", pools())),
        })
    }
}

fn one_of<'a>(
    key: &'static str,
    name: &str,
    what: &'static str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Checked {
    let is_known = known.clone().any(|word| same_name(word, name));
    if is_known { Ok(()) } else { Err(unknown(key, name, what, known)) }
}

fn unknown<'a>(
    key: &'static str,
    name: &str,
    what: &'static str,
    known: impl Iterator<Item = &'a str>,
) -> Flaw {
    let known = Vec::from_iter(known);
    let help = match nearest(name, known.iter().copied()) {
        Some(word) => format!("did you mean \"{word}\"?"),
        None if known.is_empty() => format!("add pools = {{ {name} = 3 }}"),
        None => format!("choose from {}", known.join(", ")),
    };
    FlawCause::Unknown { name: printable(name), what, help: printable(&help) }.at(key)
}

fn check_traits(traits: &Traits) -> Checked {
    let own = traits.moves.as_deref().unwrap_or_default();
    at_most("moves", own, limits::MOVES)?;
    at_most("saves", &traits.saves, limits::WORDS)?;
    for (name, bonus) in &traits.saves {
        named("saves", name)?;
        within("saves", *bonus, limits::BONUS)?;
    }
    distinct("saves", traits.saves.iter().map(|(name, _)| name.as_str()))?;
    at_most("pools", &traits.pools, limits::POOLS)?;
    traits.pools.iter().try_for_each(|pool| points("pools", pool))?;
    distinct("pools", traits.pools.iter().map(|pool| pool.pool.as_str()))?;
    traits.lists().into_iter().try_for_each(|(key, list)| words(key, list))?;
    let pools = traits.pools.iter().map(|pool| pool.pool.as_str());
    for name in &traits.regains {
        let known = pools.clone().chain(own.iter().map(MoveSpec::name));
        one_of("regains", name, "one of its pools or moves", known)?;
    }
    for name in &traits.refreshes {
        one_of("refreshes", name, "one of its pools", pools.clone())?;
    }
    within("initiative", traits.initiative, limits::BONUS)?;
    within("regeneration", traits.regeneration, limits::HIT_POINTS)?;
    within("legendary_resistance", traits.legendary_resistance, limits::COUNTER)?;
    within("relentless", traits.relentless, limits::HIT_POINTS)?;
    traits.portrait.iter().try_for_each(|picture| named("portrait", picture.name()))?;
    traits.palette.iter().try_for_each(|name| named("palette", name))?;
    traits.kind.iter().try_for_each(|name| named("kind", name))?;
    at_most("left_out", &traits.left_out, limits::WORDS)?;
    let is_note =
        |note: &String| note.chars().count() <= limits::NOTE_LENGTH && !note.contains(is_control);
    if traits.left_out.iter().all(is_note) { Ok(()) } else { Err(FlawCause::Note.at("left_out")) }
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
    if hero.is_alive() { Ok(()) } else { Err(MemberFault::Dead) }
}

fn check_creature(creature: &CreatureSpec) -> Result<(), MemberFault> {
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
