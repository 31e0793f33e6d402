//! Making moves in code.

use super::act::{Act, Aim, Check, Exploit, Infliction, OnSave, Rider, Save, Targets};
use super::check::{Checked, DefinitionError, Flaw, FlawCause, parsed};
use super::condition::Condition;
use super::phrases::PhraseError;
use super::spec::{MoveKind, MoveSpec, PoolPoints, Step, Trigger};
use crate::domain::dice::Dice;

/// A move in the making. Each method is the key of that name in a file, which `docs/moves.md`
/// explains, and takes text where a file does. The first mistake is told by [`Self::build`].
///
/// ```
/// use skirmish::{Condition, MoveSpec};
///
/// let paralyzed = Condition::named("paralyzed").unwrap();
/// let claws = MoveSpec::builder("Claws")
///     .to_hit(4)
///     .damage("2d4+2 slashing")
///     .rider(|rider| rider.save("con 10").inflicts(paralyzed).until_save())
///     .build()?;
/// assert_eq!(claws.name(), "Claws");
/// # Ok::<(), skirmish::DefinitionError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub struct MoveBuilder {
    spec: MoveSpec,
    checked: Checked,
}

impl MoveSpec {
    /// A move that does nothing yet.
    pub fn builder(name: impl Into<String>) -> MoveBuilder {
        Self::of(name, Act::default().into()).to_builder()
    }

    /// A copy to change, as `like` makes in a file.
    pub fn to_builder(&self) -> MoveBuilder {
        MoveBuilder { spec: self.clone(), checked: Ok(()) }
    }
}

fn dice(key: &'static str, text: &str) -> Result<Option<Dice>, Flaw> {
    text.parse().map(Some).map_err(|error| FlawCause::Phrase(PhraseError::Dice(error)).at(key))
}

impl MoveBuilder {
    /// Holds the move to the game's limits. Its pools and steps are checked with its owner.
    pub fn build(self) -> Result<MoveSpec, DefinitionError> {
        let checked = self.checked.and_then(|()| self.spec.check());
        checked.map_err(|flaw| DefinitionError::new("move", &self.spec.name, flaw))?;
        Ok(self.spec)
    }

    fn try_with(mut self, change: impl FnOnce(&mut MoveSpec) -> Checked) -> Self {
        self.checked = self.checked.and_then(|()| change(&mut self.spec));
        self
    }

    fn with(mut self, change: impl FnOnce(&mut MoveSpec)) -> Self {
        change(&mut self.spec);
        self
    }

    fn try_act(self, key: &'static str, change: impl FnOnce(&mut Act) -> Checked) -> Self {
        self.try_with(|spec| match &mut spec.kind {
            MoveKind::Act(act) => change(act),
            MoveKind::Basic(_) => Err(FlawCause::OfBasic.at(key)),
            MoveKind::Steps(_) => Err(FlawCause::Excludes("steps").at(key)),
        })
    }

    fn act(self, key: &'static str, change: impl FnOnce(&mut Act)) -> Self {
        self.try_act(key, |act| {
            change(act);
            Ok(())
        })
    }

    fn infliction(self, key: &'static str, change: impl FnOnce(&mut Infliction)) -> Self {
        let lacking = FlawCause::Needs("inflicts before it").at(key);
        self.try_act(key, |act| act.inflicts.as_mut().map(change).ok_or(lacking))
    }

    /// Renames it.
    pub fn name(self, name: impl Into<String>) -> Self {
        self.with(|spec| spec.name = name.into())
    }

    /// Says whom it is for. The default is an enemy.
    pub fn aim(self, aim: Aim) -> Self {
        self.act("aim", |act| act.aim = aim)
    }

    /// Makes it reach the one picked and the next in order, up to `count` in all.
    pub fn targets(self, count: u32) -> Self {
        self.act("targets", |act| act.targets = Targets::UpTo(count))
    }

    /// Makes it reach all that it could pick.
    pub fn targets_all(self) -> Self {
        self.act("targets", |act| act.targets = Targets::All)
    }

    /// Makes it a d20 attack with this bonus.
    pub fn to_hit(self, bonus: i32) -> Self {
        self.act("to_hit", |act| match &mut act.check {
            Check::ToHit { bonus: own, .. } => *own = bonus,
            check => *check = Check::ToHit { bonus, crit_on: 20 },
        })
    }

    /// Sets the lowest die that is critical, after [`Self::to_hit`].
    pub fn crit_on(self, die: u32) -> Self {
        self.try_act("crit_on", |act| {
            let Check::ToHit { crit_on, .. } = &mut act.check else {
                return Err(FlawCause::Needs("to_hit before it").at("crit_on"));
            };
            *crit_on = die;
            Ok(())
        })
    }

    /// Makes each target roll a save such as `dex 13`, and take nothing if it succeeds.
    pub fn save(self, save: &str) -> Self {
        self.try_act("save", |act| parsed("save", save).map(|save| act.check = Check::Save(save)))
    }

    /// The same, but a success still takes half the damage.
    pub fn save_for_half(self, save: &str) -> Self {
        let half = |save| Check::Save(Save { on_save: OnSave::Half, ..save });
        self.try_act("save", |act| parsed("save", save).map(|save| act.check = half(save)))
    }

    /// Makes it impossible to avoid.
    pub fn sure(self) -> Self {
        self.act("sure", |act| act.check = Check::Sure)
    }

    /// Sets its damage to one part, such as `2d6+1 fire`.
    pub fn damage(self, part: &str) -> Self {
        self.act("damage", |act| act.damage.clear()).plus_damage(part)
    }

    /// Adds a further part to its damage.
    pub fn plus_damage(self, part: &str) -> Self {
        self.try_act("damage", |act| parsed("damage", part).map(|part| act.damage.push(part)))
    }

    /// Makes it deal `percent` of its damage to a target that has `condition`.
    pub fn exploits(self, condition: &Condition, percent: u32) -> Self {
        let condition = condition.name.clone();
        self.act("exploits", |act| act.exploits = Some(Exploit { condition, percent }))
    }

    /// Makes the actor regain this percent of the hit points that the target loses.
    pub fn drain(self, percent: u32) -> Self {
        self.act("drain", |act| act.drain = percent)
    }

    /// Makes it restore these dice of hit points.
    pub fn heal(self, amount: &str) -> Self {
        self.try_act("heal", |act| dice("heal", amount).map(|dice| act.heal = dice))
    }

    /// Makes it give these dice of points that take damage first.
    pub fn ward(self, amount: &str) -> Self {
        self.try_act("ward", |act| dice("ward", amount).map(|dice| act.ward = dice))
    }

    /// Adds a condition to those that it ends.
    pub fn cures(self, condition: &Condition) -> Self {
        self.act("cures", |act| act.cures.push(condition.name.clone()))
    }

    /// Makes it inflict a condition, with no end.
    pub fn inflicts(self, condition: Condition) -> Self {
        let infliction = Infliction::from(condition);
        self.act("inflicts", |act| act.inflicts = Some(infliction))
    }

    /// Ends what it inflicts after this many of the bearer's turns.
    pub fn turns(self, turns: u32) -> Self {
        self.infliction("turns", |infliction| infliction.turns = Some(turns))
    }

    /// Ends what it inflicts when the bearer repeats the save and succeeds.
    pub fn until_save(self) -> Self {
        self.infliction("until_save", |infliction| infliction.until_save = true)
    }

    /// Makes what it inflicts last only while the actor concentrates.
    pub fn concentration(self) -> Self {
        self.act("concentration", |act| act.concentration = true)
    }

    /// Gives it a second effect, for which `describe` may state a save, damage and a condition.
    pub fn rider(self, describe: impl FnOnce(Self) -> Self) -> Self {
        let Self { spec, checked } = describe(MoveSpec::builder("rider"));
        let Act { check, damage, inflicts, .. } = spec.act().cloned().unwrap_or_default();
        let save = if let Check::Save(save) = check { Some(save) } else { None };
        let rider = Rider { save, damage, inflicts };
        let check = rider.save.clone().map_or(Check::Avoid, Check::Save);
        let Rider { damage, inflicts, .. } = rider.clone();
        let plain = MoveSpec::of("rider", Act { check, damage, inflicts, ..Act::default() }.into());
        let is_plain = if spec == plain { Ok(()) } else { Err(FlawCause::RiderKeys.at("rider")) };
        self.try_with(|_| checked.and(is_plain)).act("rider", |act| act.rider = Some(rider))
    }

    /// Makes it give the actor back some points of a pool.
    pub fn gains(self, pool: impl Into<String>, points: u32) -> Self {
        self.act("gains", |act| act.gains = Some(PoolPoints { pool: pool.into(), points }))
    }

    /// Makes it these moves, one after another. Its owner's move of the same name comes first.
    pub fn steps<'a>(self, steps: impl IntoIterator<Item = &'a MoveSpec>) -> Self {
        let steps = steps.into_iter().map(|step| Step::Row(step.clone().into())).collect();
        self.try_with(|spec| {
            match &spec.kind {
                MoveKind::Basic(_) => return Err(FlawCause::OfBasic.at("steps")),
                MoveKind::Act(act) if **act != Act::default() => {
                    return Err(FlawCause::Excludes("effects of the move's own").at("steps"));
                }
                _ => spec.kind = MoveKind::Steps(steps),
            }
            Ok(())
        })
    }

    /// Has it made before the turn's main move, not instead.
    pub fn quick(self) -> Self {
        self.with(|spec| spec.quick = true)
    }

    /// Has it set off by something, and never chosen.
    pub fn trigger(self, trigger: Trigger) -> Self {
        self.with(|spec| spec.trigger = Some(trigger))
    }

    /// Limits how often it can be made.
    pub fn uses(self, uses: u32) -> Self {
        self.with(|spec| spec.limits.uses = Some(uses))
    }

    /// Makes it cost some points of one of its owner's pools.
    pub fn spends(self, pool: impl Into<String>, cost: u32) -> Self {
        self.with(|spec| spec.limits.spends = Some(PoolPoints { pool: pool.into(), points: cost }))
    }

    /// Keeps it from being made again for this many of its owner's turns.
    pub fn cooldown(self, turns: u32) -> Self {
        self.with(|spec| spec.limits.cooldown = turns)
    }

    /// Keeps it from being made in this many of its owner's first turns.
    pub fn ready_in(self, turns: u32) -> Self {
        self.with(|spec| spec.limits.ready_in = turns)
    }

    /// Keeps it from being made again until a d6 shows at least `die`.
    pub fn recharge(self, die: u32) -> Self {
        self.with(|spec| spec.limits.recharge = Some(die))
    }

    /// Adds a clause that automatic play waits for, such as `ally below 30%`.
    pub fn when(self, clause: &str) -> Self {
        self.try_with(|spec| {
            parsed("when", clause).map(|it| spec.when.get_or_insert_default().push(it))
        })
    }

    /// Adds a clause without which it cannot be made at all.
    pub fn needs(self, clause: &str) -> Self {
        self.try_with(|spec| parsed("needs", clause).map(|it| spec.needs.push(it)))
    }
}
