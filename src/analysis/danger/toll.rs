//! What a fight takes out of a party that its three chances do not show.

use super::figures::shares;
use super::trace::{Blame, Supply, Trace};
use crate::domain::model::member::Member;
use crate::domain::model::moves::{Aim, MoveSpec};
use crate::domain::model::rules::slot_pool;
use crate::domain::model::scenario::Scenario;
use crate::domain::text::same_name;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Toll {
    /// The mean share of its hit points that the party has lost after its dearest wave.
    pub hit_points: f64,
    /// The same for the best spells of those who have any.
    pub best_spells: Option<f64>,
    /// The share of battles that leave one of the party on its feet, and never to act again.
    pub helpless: f64,
    /// What causes the most drops, and its share of them.
    pub bane: Option<(Blame, f64)>,
}

/// Its highest slots. Else the pool or the uses that pay for its strongest move, of those that
/// only a long rest gives back.
fn best_spells(member: &Member) -> Option<String> {
    let (traits, own) = (member.traits(), member.moves());
    if let Some(highest) = traits.slots.iter().rposition(|count| *count > 0) {
        return Some(slot_pool(highest as u32 + 1));
    }
    let gained = own.iter().filter_map(|spec| Some(&spec.act()?.gains.as_ref()?.pool));
    let cheap = Vec::from_iter(traits.regains.iter().chain(&traits.refreshes).chain(gained));
    let supply = |spec: &MoveSpec| {
        let pool = spec.limits.spends.as_ref().map(|cost| cost.pool.clone());
        let name = pool.or(spec.limits.uses.map(|_| spec.name.clone()))?;
        (!cheap.iter().any(|it| same_name(it, &name))).then_some(name)
    };
    let worth = |spec: &MoveSpec| {
        // Catching one's own breath is no spell.
        let for_others = spec.act().filter(|act| act.aim != Aim::Itself);
        let heal = for_others.and_then(|act| act.heal.as_ref()).map_or(0.0, |dice| dice.mean());
        member.damage_of(spec, &own) + heal
    };
    let paid = own.iter().filter_map(|spec| Some((supply(spec)?, worth(spec))));
    paid.filter(|(_, worth)| *worth > 0.0).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(name, _)| name)
}

fn mean(all: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = all.fold((0.0, 0.0), |(sum, count), one| (sum + one, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

impl Toll {
    pub(super) fn of(scenario: &Scenario, supplies: &[Supply], traces: &[Trace]) -> Self {
        let members = Vec::from_iter(scenario.combatants().map(|(_, member)| member));
        let places = |is_meant: &dyn Fn(&Supply, &Member) -> bool| {
            let counts = |it: &Supply| {
                let owner = members[it.owner.index()];
                it.amount > 0 && !owner.traits().summoned && is_meant(it, owner)
            };
            Vec::from_iter((0..supplies.len()).filter(|place| counts(&supplies[*place])))
        };
        let health = places(&|it, _| it.name == "hit points");
        let best =
            places(&|it, owner| best_spells(owner).is_some_and(|own| same_name(&own, &it.name)));
        let spent = |left: &[u32], places: &[usize]| {
            let sum =
                |of: &dyn Fn(usize) -> u32| places.iter().map(|at| f64::from(of(*at))).sum::<f64>();
            (1.0 - sum(&|at| left[at]) / sum(&|at| supplies[at].amount).max(1.0)).max(0.0)
        };
        let dearest = |share: &dyn Fn(&[u32]) -> f64| {
            let after =
                |wave: usize| mean(traces.iter().filter_map(|it| Some(share(it.left.get(wave)?))));
            (0..).map_while(after).fold(0.0, f64::max)
        };
        let of_each = |left: &[u32]| mean(best.iter().map(|at| spent(left, &[*at]))).unwrap_or(0.0);
        let drops = traces.iter().flat_map(|it| &it.fortunes).flat_map(|fortune| &fortune.drops);
        Self {
            hit_points: dearest(&|left| spent(left, &health)),
            best_spells: (!best.is_empty()).then(|| dearest(&of_each)),
            helpless: mean(traces.iter().map(|it| f64::from(it.helpless_by.is_some())))
                .unwrap_or(0.0),
            bane: shares(drops).into_iter().next(),
        }
    }

    pub fn cost(&self) -> f64 {
        self.hit_points.max(self.best_spells.unwrap_or(0.0))
    }

    /// `takes 60% of the party's best spells`.
    pub(super) fn dearest(&self) -> String {
        let what = if self.cost() > self.hit_points { "best spells" } else { "hit points" };
        format!("takes {:.0}% of the party's {what}", self.cost() * 100.0)
    }

    pub fn sentence(&self) -> String {
        let spells =
            self.best_spells.map(|it| format!(" and {:.0}% of its best spells", it * 100.0));
        let lost = self.hit_points * 100.0;
        format!("A win costs the party {lost:.0}% of its hit points{}.", spells.unwrap_or_default())
    }
}
