//! How those stand at the start who join a battle in the middle.

use super::action::Id;
use super::compiled::Tables;
use super::counters::{Counter, Timer};
use super::profile::Profile;
use super::sources::until_code;
use super::status::{Life, Status};
use crate::domain::model::rules::REACTION;
use crate::domain::model::under_way::SoFar;
use crate::domain::text::same_name;

/// So many passed death saves make one stable, and so many failed ones kill.
pub const DEATH_SAVES: u8 = 3;

/// Brings `status`, and the block of `counters` that goes with it, to where `so_far` has them.
pub(super) fn catch_up(
    so_far: &SoFar,
    (profile, tables): (&Profile, &Tables),
    (status, counters): (&mut Status, &mut [u16]),
    id_of: impl Fn(&str) -> Option<Id>,
) {
    let mut set = |counter: Option<Counter>, value: &dyn Fn(u16) -> u16| {
        if let Some(Counter(place)) = counter {
            counters[usize::from(place)] = value(counters[usize::from(place)]);
        }
    };
    let kit = &profile.kit;
    for spent in &so_far.spent {
        let (name, points) = (&spent.pool, spent.points as u16);
        let less = |left: u16| left.saturating_sub(points);
        let pool = kit.pools.iter().find(|it| same_name(&it.name, name));
        set(pool.map(|it| it.counter), &less);
        status.reacted |= pool.is_none() && points > 0 && same_name(name, REACTION);
        if let Some(own) = kit.moves.iter().find(|it| same_name(&it.name, name) && pool.is_none()) {
            set(own.uses, &less);
            set(own.recharge.map(|it| it.0), &|_| points.min(1));
            let cooldown = own.cooldown.filter(|_| own.uses.is_none());
            set(cooldown.map(|it| it.0), &|at_first| {
                let longest = cooldown.map_or(0, |it| it.1).max(Timer(at_first).turns());
                Timer::of(spent.points.min(longest), false).0
            });
        }
        if let Some(rule) = kit.rules.iter().find(|it| same_name(&it.name, name) && pool.is_none())
        {
            set(rule.uses, &less);
            let flag = rule.once.map(|it| it.0).or(rule.skip);
            set(flag.filter(|_| rule.uses.is_none()), &|_| points.min(1));
        }
    }
    set(tables.maximum_lost, &|_| so_far.maximum_lost.min(u16::MAX.into()) as u16);
    (status.ward, status.aloft) = (so_far.ward, status.aloft && !so_far.grounded);

    let is_felled = profile.footing.starts_with == Some(0);
    (status.exposed, status.guarding, status.opening) =
        (so_far.exposed, so_far.guarding && !is_felled, so_far.opening && !is_felled);
    for borne in so_far.conditions.iter().filter(|_| !is_felled && !so_far.fled) {
        let Some(place) = tables.place_of(&borne.condition) else { continue };
        let (condition, source) =
            (&tables.conditions[usize::from(place)], borne.source.as_deref().and_then(&id_of));
        let source = source.map_or(0, |id| id.0 + 1);
        status.conditions |= 1 << place;
        set(condition.timer, &|_| Timer::of(borne.turns.unwrap_or(0), false).0);
        set(condition.until_save, &|_| tables.repeated_save_of(borne));
        set(condition.extra_stacks, &|_| borne.stacks.clamp(1, condition.row.stacks) as u16 - 1);
        set(condition.source, &|_| source);
        set(condition.held_by, &|_| source * u16::from(borne.concentration));
        set(condition.gripped_by, &|_| source * u16::from(borne.grip));
        set(condition.until, &|_| until_code(borne.until));
    }
    status.aloft &= !status.has(tables.sets.grounds);
    let (failed, passed) = (so_far.failed_saves as u8, so_far.passed_saves as u8);
    status.life = match () {
        () if is_felled && (!kit.death_saves || failed >= DEATH_SAVES) => Life::Dead,
        () if is_felled && passed >= DEATH_SAVES => Life::Stable,
        () if is_felled => Life::Down,
        () if so_far.fled => Life::Gone,
        () if status.has(tables.sets.takes_out) => Life::Out,
        () => status.life,
    };
    status.aloft &= matches!(status.life, Life::Standing | Life::Coming);
    if status.life == Life::Down {
        (status.death_saves_failed, status.death_saves_passed) = (failed, passed);
    }
}
