//! Making moves in code.

use std::fmt::Display;

use super::{Draft, named_after_keys};
use crate::domain::model::member::Member;
use crate::domain::model::moves::{
    Act, Aim, Condition, DefinitionError, FlawCause, MoveKind, MoveSpec, OnSave, PoolPoints, Step,
    Targets, Trigger,
};
use crate::domain::model::rules::Rule;
use crate::domain::schema::datum::Held;
use crate::domain::schema::keys::MOVE;

/// A move in the making. [`Self::key`] sets any key, and the commonest have methods of their own,
/// which take text where a file does. The first mistake is told by [`Self::build`].
///
/// ```
/// use skirmish::{Condition, MoveSpec};
///
/// let paralyzed = Condition::named("paralyzed").unwrap();
/// let claws = MoveSpec::builder("Claws")
///     .key("range", "melee")
///     .to_hit(4)
///     .damage("2d4+2 slashing")
///     .rider(|rider| rider.save("con 10").inflicts(paralyzed).until_save())
///     .build()?;
/// assert_eq!(claws.name(), "Claws");
/// # Ok::<(), skirmish::DefinitionError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub struct MoveBuilder(Draft<MoveSpec>);

impl MoveSpec {
    /// A move that does nothing yet.
    pub fn builder(name: impl Into<String>) -> MoveBuilder {
        Self::of(name, Act::default().into()).to_builder()
    }

    /// A copy to change, as `like` makes in a file.
    pub fn to_builder(&self) -> MoveBuilder {
        MoveBuilder(Draft::new(self.clone()))
    }
}

impl MoveBuilder {
    /// Holds the move to the game's limits. Its pools and steps are checked with its owner.
    pub fn build(self) -> Result<MoveSpec, DefinitionError> {
        let name = self.0.it.name.clone();
        self.0.build("move", &name, MoveSpec::check)
    }

    /// Sets any key of a move in `docs/reference.md`, such as `spell_level` or `grows.damage`, with
    /// commas between the items of a list. A key that another needs comes before it.
    pub fn key(self, key: &str, value: impl Display) -> Self {
        Self(self.0.text(&MOVE, key, value))
    }

    fn put(self, key: &str, value: impl Held) -> Self {
        Self(self.0.put(&MOVE, key, value))
    }

    fn add(self, key: &str, set: impl FnOnce(Self) -> Self) -> Self {
        Self(self.0.add(&MOVE, key, |it| set(Self(it)).0))
    }

    named_after_keys! { MOVE;
        /// Says whom it is for. The default is an enemy.
        aim(aim: Aim);
        /// Makes it reach the one picked and the next in order, up to `count` in all.
        targets(count: u32);
        /// Makes it a d20 attack with this bonus.
        to_hit(bonus: i32);
        /// Sets the lowest die that is critical, after [`Self::to_hit`].
        crit_on(die: u32);
        /// Makes it impossible to avoid.
        sure();
        /// Sets its damage to one part, such as `2d6+1 fire`.
        damage(part: &str);
        /// Makes the actor regain this percent of the hit points that the target loses.
        drain(percent: u32);
        /// Makes it restore these dice of hit points.
        heal(amount: &str);
        /// Makes it give these dice of points that take damage first.
        ward(amount: &str);
        /// Makes it inflict a condition, with no end.
        inflicts(condition: Condition);
        /// Ends what it inflicts after this many of the bearer's turns.
        turns(turns: u32);
        /// Ends what it inflicts when the bearer repeats the save and succeeds.
        until_save();
        /// Makes what it inflicts last only while the actor concentrates.
        concentration();
        /// Has it made before the turn's main move, not instead.
        quick();
        /// Limits how often it can be made.
        uses(uses: u32);
        /// Keeps it from being made again for this many of its owner's turns.
        cooldown(turns: u32);
        /// Keeps it from being made in this many of its owner's first turns.
        ready_in(turns: u32);
        /// Keeps it from being made again until a d6 shows at least `die`.
        recharge(die: u32);
    }

    /// Renames it.
    pub fn name(self, name: impl Into<String>) -> Self {
        self.put("name", name.into())
    }

    /// Makes it reach all that it could pick.
    pub fn targets_all(self) -> Self {
        self.put("targets", Targets::All)
    }

    /// Makes each target roll a save such as `dex 13`, and take nothing if it succeeds.
    pub fn save(self, save: &str) -> Self {
        self.key("save", save).put("on_save", OnSave::None)
    }

    /// The same, but a success still takes half the damage.
    pub fn save_for_half(self, save: &str) -> Self {
        self.key("save", save).put("on_save", OnSave::Half)
    }

    /// Adds a further part to its damage.
    pub fn plus_damage(self, part: &str) -> Self {
        self.add("damage", |it| it.damage(part))
    }

    /// Makes it deal `percent` of its damage to a target that has `condition`.
    pub fn exploits(self, condition: &Condition, percent: u32) -> Self {
        self.put("exploits.condition", condition.name.clone()).put("exploits.deals", percent)
    }

    /// Adds a condition to those that it ends.
    pub fn cures(self, condition: &Condition) -> Self {
        self.add("cures", |it| it.put("cures", vec![condition.name.clone()]))
    }

    /// Makes it give the actor back some points of a pool.
    pub fn gains(self, pool: impl Into<String>, points: u32) -> Self {
        self.put("gains", vec![PoolPoints { pool: pool.into(), points }])
    }

    /// Makes it cost some points of one of its owner's pools.
    pub fn spends(self, pool: impl Into<String>, cost: u32) -> Self {
        self.put("spends", pool.into()).put("cost", cost)
    }

    /// Adds a clause that automatic play waits for, such as `ally below 30%`.
    pub fn when(self, clause: &str) -> Self {
        self.add("when", |it| it.key("when", clause))
    }

    /// Adds a clause without which it cannot be made at all.
    pub fn needs(self, clause: &str) -> Self {
        self.add("needs", |it| it.key("needs", clause))
    }

    /// Adds a rule that holds while it is made.
    pub fn rule(self, rule: Rule) -> Self {
        self.add("rules", |it| it.put("rules", vec![rule]))
    }

    /// Makes `count` of this creature join its maker's side.
    pub fn summons(self, creature: impl Into<Member>, count: u32) -> Self {
        self.put("summons", Box::new(creature.into())).put("summons_count", count)
    }

    /// Has it set off by something, and never chosen.
    pub fn trigger(mut self, trigger: Trigger) -> Self {
        self.0.it.trigger = Some(trigger);
        self
    }

    /// Gives it a second effect, for which `describe` may state a save, damage and a condition.
    pub fn rider(self, describe: impl FnOnce(Self) -> Self) -> Self {
        let Draft { it: rider, checked } = describe(MoveSpec::builder("rider")).0;
        Self(self.put("rider", true).0.change(|spec| {
            checked?;
            MOVE.stated(&rider).filter(|(key, _)| key.path != "name").try_for_each(
                |(key, datum)| {
                    let own = MOVE.find(&format!("rider.{}", key.path));
                    own.map(|own| own.set(spec, Some(datum)))
                        .ok_or(FlawCause::RiderKeys.at("rider"))
                },
            )
        }))
    }

    /// Makes it these moves, one after another. Its owner's move of the same name comes first.
    pub fn steps<'a>(self, steps: impl IntoIterator<Item = &'a MoveSpec>) -> Self {
        let steps = steps.into_iter().map(|step| Step::Row(step.clone().into())).collect();
        Self(self.0.change(|spec| {
            match &spec.kind {
                MoveKind::Basic(_) => return Err(FlawCause::OfBasic.at("steps")),
                MoveKind::Act(act) if **act != Act::default() => {
                    return Err(FlawCause::Excludes("effects of the move's own").at("steps"));
                }
                _ => spec.kind = MoveKind::Steps(steps),
            }
            Ok(())
        }))
    }
}
