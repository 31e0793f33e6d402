//! What is legal in moves and traits, but likely a slip.

use crate::domain::model::battlefield::Range;
use crate::domain::model::member::Member;
use crate::domain::model::moves::{
    Act, Aim, BasicMove, Check, Clause, Limits, MoveKind, MoveSpec, OnSave, Step, Whom,
};
use crate::domain::model::repertoire::Repertoire;
use crate::domain::model::rules::{Moment, slot_pool};
use crate::domain::model::scenario::Scenario;
use crate::domain::model::traits::{Tactic, Traits};
use crate::domain::schema::spelling::Vocabulary;
use crate::domain::text::{counted, same_name};

/// A likely slip of one member.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LikelySlip {
    /// The place of the move in the member's list, unless it is about a trait.
    pub place: Option<usize>,
    /// The key at fault.
    pub key: &'static str,
    pub message: String,
}

/// A key, and what is doubtful about it.
type Reason = Option<(&'static str, String)>;

fn because(holds: bool, key: &'static str, reason: &str) -> Reason {
    holds.then(|| (key, reason.to_owned()))
}

impl Member {
    /// Those that need no look at who else fights. A move gets one at most.
    pub(crate) fn likely_slips(&self) -> Vec<LikelySlip> {
        let Some(own) = &self.traits().moves else { return Vec::new() };
        let may_idle = self.is_from_a_stat_block();
        let made = || own.iter().flat_map(|spec| spec.steps_among(own));
        let attacks = made().any(|spec| spec.kind == MoveKind::Basic(BasicMove::Attack));
        let only_attacks = self.traits().tactic == Tactic::Attack;
        let of_traits = [
            because(
                only_attacks && !attacks,
                "tactic",
                "this tactic makes no move but Attack, which moves does not list",
            ),
            because(
                self.traits().damage.is_some() && !attacks && !own.is_empty(),
                "damage",
                "damage is that of Attack, which moves does not list",
            ),
        ];
        let of_traits = of_traits.into_iter().flatten();
        let forbids = Repertoire::of(self).rules.iter().any(|it| it.on.moment == Moment::Chooses);
        let of_moves = of_moves(own, |place, spec| {
            let goes_by_list =
                !self.traits().tactic.weighs() && !self.makes_by_rule(spec) && !forbids;
            let passed_over = || never_reached(own, place).filter(|_| goes_by_list);
            let never = self.never_made(spec, own).or_else(passed_over);
            never.filter(|_| !may_idle).or_else(|| idle_key(spec))
        });
        of_traits
            .map(|(key, message)| LikelySlip { place: None, key, message })
            .chain(of_moves)
            .filter(|slip| self.states(slip))
            .collect()
    }

    /// False of a move that a hero's class gave it, which nobody typed.
    fn states(&self, slip: &LikelySlip) -> bool {
        let built = self.hero().and_then(|hero| hero.d20()?.traits.moves());
        let spec = slip.place.and_then(|place| self.traits().moves()?.get(place));
        !built.zip(spec).is_some_and(|(built, spec)| built.contains(spec))
    }

    /// A stat block has options that automatic play has no use for, and they are no slips.
    pub(super) fn is_from_a_stat_block(&self) -> bool {
        self.traits().challenge.is_some()
    }

    fn makes_by_rule(&self, spec: &MoveSpec) -> bool {
        let names_it =
            |made: &Step| matches!(made, Step::Own(name) if same_name(name, spec.name()));
        Repertoire::of(self).rules.iter().flat_map(|rule| &rule.makes).any(names_it)
    }

    fn never_made(&self, spec: &MoveSpec, own: &[MoveSpec]) -> Reason {
        let never = |key, reason: &str| Some((key, format!("can never be made: {reason}")));
        if let MoveKind::Basic(basic) = spec.kind {
            // The usual five, listed to add others, are no slip.
            let is_listed = |basic| own.iter().any(|spec| spec.kind == MoveKind::Basic(basic));
            let class = self.hero().map(|hero| hero.fighter().class());
            return match basic {
                _ if BasicMove::ALL.into_iter().all(is_listed) => None,
                BasicMove::Drink if self.hero().is_none_or(|hero| hero.potions() == 0) => {
                    never("like", "its owner has no potions")
                }
                BasicMove::Prepare if class?.spell().is_none() => {
                    never("like", "the hero's class has no spell")
                }
                BasicMove::Expose if !class?.exposes() => {
                    never("like", "the hero's class does not expose")
                }
                _ => None,
            };
        }
        if is_step(spec, own) {
            return None;
        }
        if let Some(spends) = &spec.limits.spends
            && let Some(pool) =
                self.traits().pools.iter().find(|it| same_name(&it.pool, &spends.pool))
            && pool.points < spends.points
        {
            let (cost, size) = (counted(spends.points, "point"), pool.points);
            return never("spends", &format!("it costs {cost}, and {} holds {size}", pool.pool));
        }
        if let Some(level) =
            spec.slot_level().filter(|level| !self.traits().has_a_slot_from(*level))
        {
            let reason =
                format!("its owner has no slot of level {level} or above: add slots, or at_will");
            return never("spell_level", &reason);
        }
        if spec.limits.uses == Some(0) {
            return never("uses", "it has no uses");
        }
        let heals = spec.act().is_some_and(|act| act.heal.is_some());
        clauses(spec).find_map(|(key, clause)| match clause {
            Clause::AllyDown if !heals => Some((
                key,
                "waits for \"ally down\", which never holds for a move with no heal of its own"
                    .into(),
            )),
            Clause::Never if key == "needs" || !self.is_played() && !self.makes_by_rule(spec) => {
                never(key, "it waits for \"never\", and is no other move's step")
            }
            _ => None,
        })
    }
}

fn of_moves(own: &[MoveSpec], doubt: impl Fn(usize, &MoveSpec) -> Reason) -> Vec<LikelySlip> {
    let of_move = |(place, spec): (usize, &MoveSpec)| {
        let (key, reason) = doubt(place, spec)?;
        Some(LikelySlip {
            place: Some(place),
            key,
            message: format!("\"{}\" {reason}", spec.name()),
        })
    };
    own.iter().enumerate().filter_map(of_move).collect()
}

fn clauses(spec: &MoveSpec) -> impl Iterator<Item = (&'static str, &Clause)> {
    let when = spec.when.iter().flatten().map(|clause| ("when", clause));
    when.chain(spec.needs.iter().map(|clause| ("needs", clause)))
}

fn is_step(spec: &MoveSpec, own: &[MoveSpec]) -> bool {
    own.iter().any(|other| match &other.kind {
        MoveKind::Steps(steps) => steps.iter().any(|step| same_name(step.name(), spec.name())),
        _ => false,
    })
}

/// Whether it has no limit and no clause.
fn is_free(spec: &MoveSpec) -> bool {
    spec.limits == Limits::default() && spec.slot_level().is_none() && clauses(spec).count() == 0
}

/// The place of the first of `moves` that automatic play would always make rather than `spec`.
pub fn first_in_the_way(moves: &[MoveSpec], spec: &MoveSpec) -> Option<usize> {
    let is_always_made = |other: &MoveSpec| {
        let is_allowed = match &other.kind {
            MoveKind::Basic(basic) => *basic == BasicMove::Attack,
            MoveKind::Act(act) => act.heal.is_none() && act.summons.is_none() && !act.splits,
            MoveKind::Steps(_) => true,
        };
        // A melee move is passed over while it reaches nobody.
        let is_melee = |it: &MoveSpec| {
            it.steps_among(moves)
                .iter()
                .all(|it| it.act().is_some_and(|act| act.range == Some(Range::Melee)))
        };
        is_allowed
            && (!is_melee(other) || is_melee(spec))
            && is_free(other)
            && other.trigger.is_none()
            && other.quick == spec.quick
    };
    moves.iter().position(is_always_made).filter(|_| spec.trigger.is_none())
}

/// A move with a limit or a clause is meant to be made, so it should not follow one without.
fn never_reached(own: &[MoveSpec], place: usize) -> Reason {
    let spec = &own[place];
    let is_by_hand = clauses(spec).any(|(_, clause)| *clause == Clause::Never);
    if is_free(spec) || is_by_hand || is_step(spec, own) {
        return None;
    }
    let earlier = own[first_in_the_way(&own[..place], spec)?].name();
    let reason = format!(
        "is never made in automatic play: list it before \"{earlier}\", which is always ready"
    );
    Some(("name", reason))
}

pub(super) fn idle_key(spec: &MoveSpec) -> Reason {
    let act = spec.act()?;
    let is_hostile = matches!(act.aim, Aim::Enemy | Aim::OtherEnemy);
    let harms = !act.damage.is_empty();
    let halves = matches!(&act.check, Check::Save(save) if save.on_save == OnSave::Half);
    let rider_halves_nothing = act.rider.as_ref().is_some_and(|rider| {
        rider.damage.is_empty() && rider.save.as_ref().is_some_and(|it| it.on_save == OnSave::Half)
    });
    let rolls = matches!(act.check, Check::ToHit { .. });
    let grows_in_vain = spec.grows.as_ref().is_some_and(|it| {
        it.damage.is_some() && !harms
            || it.heal.is_some() && act.heal.is_none()
            || it.ward.is_some() && act.ward.is_none()
            || it.targets > 0 && (act.aim == Aim::Itself || act.summons.is_some() && !harms)
    });
    let aim = "an enemy: add aim = \"ally\" or \"self\"";
    because(is_hostile && act.heal.is_some(), "heal", &format!("heals {aim}"))
        .or_else(|| because(is_hostile && act.ward.is_some(), "ward", &format!("wards {aim}")))
        .or_else(|| {
            because(!is_hostile && rolls, "to_hit", "always lands on a friend, whatever its to_hit")
        })
        .or_else(|| because(grows_in_vain, "grows", "grows in something that it does not have"))
        .or_else(|| because(halves && !harms, "on_save", "has no damage to halve"))
        .or_else(|| because(rider_halves_nothing, "rider", "has a rider with no damage to halve"))
        .or_else(|| {
            because(
                spec.does_nothing() && act.check != Check::Avoid,
                "name",
                "does nothing when it lands",
            )
        })
}

impl MoveSpec {
    /// Whether it says no more than whom it reaches and how it lands.
    pub(crate) fn does_nothing(&self) -> bool {
        let is_bare = |act: &Act| {
            let Act { aim, targets, range, area, .. } = *act;
            *act == Act { aim, targets, range, area, check: act.check.clone(), ..Act::default() }
        };
        self.act().is_some_and(is_bare) && self.rules.is_empty()
    }
}

impl Traits {
    pub(super) fn has_a_slot_from(&self, level: u32) -> bool {
        let pools = self.all_pools();
        (level..=9).any(|level| pools.iter().any(|it| same_name(&it.pool, &slot_pool(level))))
    }
}

impl Scenario {
    /// The likely slips of each entry, in the order of [`Self::entries`].
    pub(crate) fn likely_slips(&self) -> impl Iterator<Item = Vec<LikelySlip>> {
        let (vocabulary, inflicted) = (Vocabulary::of(self), self.conditions());
        let can_be_down = self.entries().any(|member| member.traits().death_saves);
        self.entries().map(move |member| {
            let own = member.traits().moves.as_deref().unwrap_or_default();
            let waits_in_vain = |(key, clause): (&'static str, &Clause)| {
                let reason = match clause {
                    Clause::Has(_, name)
                        if !inflicted.iter().any(|it| same_name(it.name(), name)) =>
                    {
                        format!("no move here inflicts {name}")
                    }
                    Clause::AllyDown if !can_be_down => "nobody here has death_saves".into(),
                    Clause::Below(Whom::Itself | Whom::Target, 0) => "nobody is below 0%".into(),
                    _ => return None,
                };
                Some((key, format!("waits for \"{clause}\", but {reason}")))
            };
            let mut slips = member.likely_slips();
            let of_company = of_moves(own, |place, spec| {
                let is_doubted = member.is_from_a_stat_block()
                    || slips.iter().any(|doubt| doubt.place == Some(place));
                let waiting = || clauses(spec).find_map(waits_in_vain).filter(|_| !is_doubted);
                vocabulary.misspelt_in(spec).or_else(waiting)
            });
            slips.extend(of_company.into_iter().filter(|slip| member.states(slip)));
            let of_traits = vocabulary.misspelt(member.traits());
            slips.extend(of_traits.map(|(key, message)| LikelySlip { place: None, key, message }));
            slips
        })
    }
}
