//! The numbers of a move.

use super::entries::normal;
use super::measure::{Facts, Measure};
use crate::domain::dice::Dice;
use crate::domain::model::member::Member;
use crate::domain::model::moves::{
    Act, Check, Clause, DamagePart, Infliction, MoveKind, MoveSpec, Save, Step, Targets, Trigger,
    limits,
};

/// A number that a move may have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum MoveNumber {
    ToHit,
    CritOn,
    Save(BlowPart),
    /// With the place of the part.
    Damage(BlowPart, usize),
    Turns(BlowPart),
    Targets,
    Exploits,
    Drain,
    Heal,
    Ward,
    Gains,
    Parry,
    Uses,
    Cost,
    Cooldown,
    ReadyIn,
    Recharge,
    /// The share in the first clause of its `when` that has one.
    Below,
}

/// A move's own blow, or its rider's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum BlowPart {
    Main,
    Rider,
}

/// Where a move keeps a number.
enum Slot<'a> {
    Plain(&'a mut u32),
    Signed(&'a mut i32),
    Unlimited(&'a mut Option<u32>),
    Dice(&'a mut Dice),
}

type Blow<'a> = (Option<&'a mut Save>, &'a mut [DamagePart], Option<&'a mut Infliction>);

impl BlowPart {
    fn of(self, act: &mut Act) -> Option<Blow<'_>> {
        match (self, &mut act.check) {
            (Self::Main, Check::Save(save)) => {
                Some((Some(save), &mut act.damage, act.inflicts.as_mut()))
            }
            (Self::Main, _) => Some((None, &mut act.damage, act.inflicts.as_mut())),
            (Self::Rider, _) => {
                let rider = act.rider.as_mut()?;
                Some((rider.save.as_mut(), &mut rider.damage, rider.inflicts.as_mut()))
            }
        }
    }

    fn path(self, key: &str) -> String {
        if self == Self::Rider { format!("rider.{key}") } else { key.to_owned() }
    }
}

/// A member's listed moves, and then each other that their steps make.
pub fn moves_of(member: &Member) -> Vec<&MoveSpec> {
    let own = member.traits().moves.as_deref().unwrap_or_default();
    let mut moves = Vec::from_iter(own);
    let of_steps = own.iter().filter(|spec| matches!(spec.kind, MoveKind::Steps(_)));
    for made in of_steps.flat_map(|spec| spec.steps_among(own)) {
        if !moves.iter().any(|known| std::ptr::eq(*known, made) || *known == made) {
            moves.push(made);
        }
    }
    moves
}

impl MoveNumber {
    /// Those that `spec` has. Of a move that is only a step, its limits are ignored.
    pub fn all_of(spec: &MoveSpec, is_listed: bool) -> Vec<Self> {
        let blow = |stage| {
            let parts = (0..limits::PARTS).map(move |part| Self::Damage(stage, part));
            [Self::Save(stage)].into_iter().chain(parts).chain([Self::Turns(stage)])
        };
        let mut all = vec![Self::ToHit, Self::CritOn];
        all.extend(blow(BlowPart::Main).chain(blow(BlowPart::Rider)));
        all.extend([
            Self::Targets,
            Self::Exploits,
            Self::Drain,
            Self::Heal,
            Self::Ward,
            Self::Gains,
        ]);
        if is_listed && !matches!(spec.kind, MoveKind::Basic(_)) {
            all.extend([Self::Parry, Self::Uses, Self::Cost, Self::Cooldown]);
            all.extend([Self::ReadyIn, Self::Recharge]);
        }
        all.extend(is_listed.then_some(Self::Below));
        let spec = &mut spec.clone();
        all.retain(|number| number.slot(spec).is_some());
        all
    }

    fn slot(self, spec: &mut MoveSpec) -> Option<Slot<'_>> {
        Some(match (self, &mut spec.kind, &mut spec.trigger) {
            (Self::Uses, ..) => Slot::Unlimited(&mut spec.limits.uses),
            (Self::Cost, ..) => Slot::Plain(&mut spec.limits.spends.as_mut()?.points),
            (Self::Cooldown, ..) => Slot::Plain(&mut spec.limits.cooldown),
            (Self::ReadyIn, ..) => Slot::Plain(&mut spec.limits.ready_in),
            (Self::Recharge, ..) => Slot::Unlimited(&mut spec.limits.recharge),
            (Self::Parry, _, Some(Trigger::Parry(bonus))) => Slot::Plain(bonus),
            (Self::Below, ..) => {
                spec.when.iter_mut().flatten().find_map(|clause| match clause {
                    Clause::Below(_, percent) => Some(Slot::Plain(percent)),
                    _ => None,
                })?
            }
            (_, MoveKind::Act(act), _) => self.slot_in(act)?,
            _ => return None,
        })
    }

    fn slot_in(self, act: &mut Act) -> Option<Slot<'_>> {
        Some(match (self, act) {
            (Self::ToHit, Act { check: Check::ToHit { bonus, .. }, .. }) => Slot::Signed(bonus),
            (Self::CritOn, Act { check: Check::ToHit { crit_on, .. }, .. }) => Slot::Plain(crit_on),
            (Self::Targets, Act { targets: Targets::UpTo(count), .. }) => Slot::Plain(count),
            (Self::Save(stage), act) => Slot::Plain(&mut stage.of(act)?.0?.difficulty),
            (Self::Damage(stage, part), act) => {
                Slot::Dice(&mut stage.of(act)?.1.get_mut(part)?.dice)
            }
            (Self::Turns(stage), act) => Slot::Unlimited(&mut stage.of(act)?.2?.turns),
            (Self::Exploits, act) => Slot::Plain(&mut act.exploits.as_mut()?.percent),
            (Self::Drain, act) if !act.damage.is_empty() => Slot::Plain(&mut act.drain),
            (Self::Heal, act) => Slot::Dice(act.heal.as_mut()?),
            (Self::Ward, act) => Slot::Dice(act.ward.as_mut()?),
            (Self::Gains, act) => Slot::Plain(&mut act.gains.as_mut()?.points),
            _ => return None,
        })
    }

    /// Its paths start within the move.
    fn facts_in(self, spec: &MoveSpec) -> Option<Facts> {
        use Measure::{Counter, D20, Percent};
        let mut spec = spec.clone();
        let (value, dice) = match self.slot(&mut spec)? {
            Slot::Plain(value) => (Some((*value).into()), None),
            Slot::Signed(value) => (Some((*value).into()), None),
            Slot::Unlimited(value) => (value.map(i64::from), None),
            Slot::Dice(dice) => (None, Some(&*dice)),
        };
        // One that has the value of a key that is left out plays no part.
        let row = |path: &str, range, measure, unstated| {
            Facts::new(path, value, range, measure).in_play_if(value != unstated)
        };
        Some(match self {
            Self::ToHit => row("to_hit", limits::BONUS, D20, None),
            Self::CritOn => row("crit_on", limits::CRIT_ON, D20, Some(20)),
            Self::Save(stage) => row(&stage.path("save"), limits::DIFFICULTY, D20, None),
            Self::Damage(stage, part) => {
                let numbered = Facts::of_dice(&stage.path(&format!("damage.{}", part + 1)), dice?);
                if part > 0 {
                    return Some(numbered);
                }
                let mut first = Facts::of_dice(&stage.path("damage"), dice?);
                first.paths.extend(numbered.paths);
                first
            }
            Self::Turns(stage) => row(&stage.path("turns"), limits::TURNS, Counter, None),
            Self::Targets => row("targets", limits::TARGETS, Counter, Some(1)),
            Self::Exploits => row("exploits.deals", limits::PERCENT, Percent, None),
            Self::Drain => row("drain", limits::PERCENT, Percent, Some(0)),
            Self::Heal => Facts::of_dice("heal", dice?),
            Self::Ward => Facts::of_dice("ward", dice?),
            Self::Gains => row("gains", limits::COUNTER, Counter, None),
            Self::Parry => row("parry", limits::PARRY, D20, None),
            Self::Uses => row("uses", limits::COUNTER, Counter, None),
            Self::Cost => row("cost", limits::COUNTER, Counter, Some(1)),
            Self::Cooldown => row("cooldown", limits::COUNTER, Counter, Some(0)),
            Self::ReadyIn => row("ready_in", limits::COUNTER, Counter, Some(0)),
            Self::Recharge => row("recharge", limits::RECHARGE, Counter, None),
            Self::Below => row("when.below", limits::PERCENT, Percent, None),
        })
    }

    /// Of the move at `place` among [`moves_of`] the member: `Claws.to_hit`, or where the name
    /// would not find it, `moves.2.to_hit`.
    pub fn facts(self, member: &Member, place: usize) -> Option<Facts> {
        let moves = moves_of(member);
        let name = moves.get(place)?.name();
        let mut facts = self.facts_in(moves[place])?;
        let key = normal(name);
        let is_shared = moves.iter().filter(|spec| normal(spec.name()) == key).count() > 1;
        let mut owners = [name.to_owned(), format!("moves.{}", place + 1)];
        if is_shared || name.contains('.') || ["class", "pools", "saves"].contains(&key.as_str()) {
            owners.reverse();
        }
        let within = |owner| facts.paths.iter().map(move |path| format!("{owner}.{path}"));
        facts.paths = owners.iter().flat_map(within).collect();
        let number = if is_shared { format!(" (move {})", place + 1) } else { String::new() };
        facts.label = format!("{name}{number} {}", facts.label);
        Some(facts)
    }

    /// A move that is only a step changes in every step that makes it.
    pub fn set(self, member: &mut Member, place: usize, value: i32) -> Option<()> {
        let old = (*moves_of(member).get(place)?).clone();
        let mut new = old.clone();
        match self.slot(&mut new)? {
            Slot::Plain(slot) => *slot = value.unsigned_abs(),
            Slot::Signed(slot) => *slot = value,
            Slot::Unlimited(slot) => *slot = Some(value.unsigned_abs()),
            Slot::Dice(dice) => *dice = dice.with_constant(value),
        }
        let own = member.traits_mut().moves.as_mut()?;
        if let Some(listed) = own.get_mut(place) {
            *listed = new;
            return Some(());
        }
        for spec in own {
            let MoveKind::Steps(steps) = &mut spec.kind else { continue };
            for step in steps.iter_mut().filter(|it| matches!(it, Step::Row(row) if **row == old)) {
                *step = Step::Row(new.clone().into());
            }
        }
        Some(())
    }
}
