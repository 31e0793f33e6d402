//! The blows that are about to fall. A player sees them coming from foes who go down their lists.

use std::slice;

use super::weights;
use super::worth::Worths;
use crate::domain::chance::Roller;
use crate::domain::engine::{CompiledMove, Conditions, Id, Lineup, State, Test};
use crate::domain::model::battlefield::Range;
use crate::domain::model::moves::{Aim, EndsOn, Whom};
use crate::domain::model::rules::Moment;
use crate::domain::model::traits::Targeting;

/// Nobody keeps track of more than so many on a side.
const FOLLOWED: usize = 6;

/// The next main move of one enemy.
#[derive(Debug, Clone, Copy, Default)]
pub struct NextBlow {
    /// Its mean damage to each of the side, by its place among those who stand.
    damage: [f32; FOLLOWED],
    /// A taunt would draw it.
    is_aimed: bool,
    is_melee: bool,
    pub readied: Readied,
    /// That damage in all, and its price with the falls that it threatens.
    pub total: f32,
    pub price: f32,
}

/// What would put a stop to a blow that the enemy has spent a turn on, short of its fall.
#[derive(Debug, Clone, Copy, Default)]
pub struct Readied {
    /// The conditions that it needs, which a move may cure.
    pub needs: Conditions,
    /// Those that end such a condition as they are inflicted.
    pub upset_by: Conditions,
    /// The least damage that ends one.
    pub breaks_at: Option<f32>,
}

impl Readied {
    fn of(lineup: &Lineup, enemy: Id, own: &CompiledMove) -> Self {
        let needs = own.needs.iter().fold(0, |all, test| match test {
            Test::Has(Whom::Itself, set) => all | set,
            _ => all,
        });
        let is_fragile = needs & lineup.sets().ends_on[EndsOn::Damaged as usize] != 0;
        let mut readied = Self { needs, upset_by: 0, breaks_at: is_fragile.then_some(0.0) };
        let rules = lineup[enemy].kit.rules.iter().take_while(|_| needs != 0);
        for rule in rules.filter(|it| it.condition.is_some_and(|it| needs >> it & 1 == 1)) {
            for test in rule.tests.iter().filter(|_| rule.row.ends_its_holder()) {
                let choices = if let Test::Any(all) = test { all } else { slice::from_ref(test) };
                choices.iter().for_each(|test| match (rule.on.moment, test) {
                    (Moment::WouldGet, Test::Against(set)) => readied.upset_by |= set,
                    (Moment::IsHurt, Test::Damage(least)) => {
                        readied.breaks_at = Some(*least as f32)
                    }
                    _ => {}
                });
            }
        }
        readied
    }
}

/// What is coming at one of the side.
#[derive(Debug, Clone, Copy, Default)]
pub struct Peril {
    pub damage: f32,
    /// The damage that fells it, and the price of that.
    has: f32,
    fall: f32,
}

#[derive(Debug, Clone, Default)]
pub struct Coming {
    /// Each by its place among those of its side who stand.
    pub blows: [NextBlow; FOLLOWED],
    pub perils: [Peril; FOLLOWED],
}

impl Peril {
    /// The price of how near it comes to falling, with so much more damage and more to bear it with.
    #[inline]
    pub fn risk(&self, more_damage: f32, more_stock: f32) -> f32 {
        let share = (self.damage + more_damage).max(0.0) / (self.has + more_stock);
        let cube = share * share * share;
        self.fall * cube / (weights::NEAR_FALL + cube)
    }

    /// What it is worth that so much of the damage does not come.
    #[inline]
    pub fn relief(&self, damage: f32) -> f32 {
        damage + self.risk(0.0, 0.0) - self.risk(-damage, 0.0)
    }
}

impl Coming {
    pub fn of(lineup: &Lineup, state: &State, worths: &Worths, actor: Id) -> Option<Box<Self>> {
        let side = lineup[actor].side;
        let (allies, enemies) = (state.standing(side), state.standing(side.enemy()));
        if !worths.is_foreseen[side.enemy() as usize] || allies.len().max(enemies.len()) > FOLLOWED
        {
            return None;
        }
        let mut coming = Box::<Self>::default();
        for (blow, enemy) in coming.blows.iter_mut().zip(enemies) {
            *blow = next_blow(lineup, state, worths, *enemy).unwrap_or_default();
        }
        let Self { blows, perils } = &mut *coming;
        let blows = &mut blows[..enemies.len()];
        for (place, (peril, ally)) in perils.iter_mut().zip(allies).enumerate() {
            *peril = Peril {
                damage: blows.iter().map(|it| it.damage[place]).sum(),
                has: (state[*ally].toughness() + state[*ally].ward).max(1) as f32,
                fall: weights::FALL * worths.group(*ally).threat(true),
            };
            let per_point = 1.0 + peril.risk(0.0, 0.0) / peril.damage.max(1.0);
            for blow in &mut *blows {
                blow.total += blow.damage[place];
                blow.price += blow.damage[place] * per_point;
            }
        }
        Some(coming)
    }

    /// What the side gains if the aimed blows, or only those in melee, go from one place to another.
    pub fn turned(&self, from: usize, to: usize, only_melee: bool) -> f32 {
        let turned = self.blows.iter().filter(|it| it.is_aimed && (it.is_melee || !only_melee));
        let damage: f32 = turned.map(|it| it.damage[from]).sum();
        let (from, to) = (&self.perils[from], &self.perils[to]);
        from.risk(0.0, 0.0) - from.risk(-damage, 0.0) + to.risk(0.0, 0.0) - to.risk(damage, 0.0)
    }
}

fn next_blow(lineup: &Lineup, state: &State, worths: &Worths, enemy: Id) -> Option<NextBlow> {
    let (profile, sets, mut picked) = (&lineup[enemy], lineup.sets(), None);
    if state[enemy].has(sets.loses_turn) {
        return None;
    }
    let mut mains = worths.group(enemy).options.iter().filter(|it| !it.is_quick);
    let (known, own, target) = mains.find_map(|known| {
        let (own, dice) = (profile.own_move(known.slot), &mut Roller::new(0));
        Some((known, own, state.target_if_due::<true>(lineup, enemy, own, &mut picked, dice)?))
    })?;
    (own.aim == Aim::Enemy).then_some(())?;
    let mut blow = NextBlow {
        is_aimed: own.reach == 1,
        is_melee: own.nature.range == Some(Range::Melee),
        readied: Readied::of(lineup, enemy, own),
        ..NextBlow::default()
    };
    let is_by_chance = profile.targeting == Targeting::Random;
    let is_shared = own.reach > 1 || is_by_chance;
    let is_reached = |id: &Id| is_shared && state.can_reach(lineup, enemy, &own.nature, *id);
    let allies = state.standing(profile.side.enemy());
    let (reach, count) = (f32::from(own.reach), allies.iter().filter(|id| is_reached(id)).count());
    let power = state.shift::<true>(lineup, enemy, |row| row.power) as f32;
    for (damage, ally) in blow.damage.iter_mut().zip(allies) {
        let chance = match is_reached(ally) {
            _ if *ally == target && !is_by_chance => 1.0,
            true if is_by_chance => (reach / count as f32).min(1.0),
            true => ((reach - 1.0) / (count as f32 - 1.0).max(1.0)).min(1.0),
            false => continue,
        };
        let means = &known.yields[0][worths.place(*ally)].means;
        let scale = state.scale(lineup, enemy, *ally, &[]).map_or(100, |it| it.of(100));
        *damage = chance * (means.damage + power * means.hurts) * scale as f32 / 100.0
            * worths.group(enemy).share_from(state[enemy].rank == profile.footing.rank)
            * if state[*ally].guarding { 0.5 } else { 1.0 };
    }
    Some(blow)
}
