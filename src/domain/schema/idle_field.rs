//! The keys of the field that cannot apply, and battles in which a side can reach nobody.

use super::datum::Datum;
use super::idle::{Holder, Idle};
use super::key::Topic;
use super::keys::{TRAITS, WAVE};
use crate::domain::model::battlefield::{Circumstances, Range, Rank, SurpriseRule};
use crate::domain::model::member::Member;
use crate::domain::model::moves::{Act, Aim, BasicMove, Check, MoveKind, MoveSpec};
use crate::domain::model::repertoire::Repertoire;
use crate::domain::model::scenario::Scenario;
use crate::domain::model::traits::Traits;
use crate::domain::model::wave::{TurnOrder, Wave};

/// What some combatants can do on a field.
#[derive(Debug, Clone, Copy, Default)]
struct Reach {
    melee: bool,
    ranged_attack: bool,
    /// A move at an enemy that is not melee.
    afar: bool,
    area: bool,
    dex_save: bool,
    /// It can move others, or a rule of its asks where someone stands.
    minds_ranks: bool,
    flies: bool,
    /// Someone stands at the back, or may choose to.
    has_a_back: bool,
    /// Someone is on the ground at some time.
    lands: bool,
}

impl Reach {
    fn of<'a>(members: impl IntoIterator<Item = &'a Member>, indoors: bool) -> Self {
        let mut all = Self::default();
        for member in members {
            let (traits, repertoire) = (member.traits(), Repertoire::of(member));
            let is_hostile = |act: &&&Act| matches!(act.aim, Aim::Enemy | Aim::OtherEnemy);
            let any = |holds: fn(&Act) -> bool| {
                repertoire.acts.iter().filter(is_hostile).any(|it| holds(it))
            };
            let is_attack = |spec: &MoveSpec| spec.kind == MoveKind::Basic(BasicMove::Attack);
            let melee = any(|act| act.range == Some(Range::Melee));
            all.melee |= melee;
            all.ranged_attack |= any(|act| {
                act.range == Some(Range::Ranged)
                    && matches!(act.check, Check::ToHit { .. } | Check::Avoid)
            });
            all.afar |= any(|act| act.range != Some(Range::Melee))
                || member.moves().iter().flat_map(MoveSpec::with_rows).any(is_attack);
            all.area |= any(|act| act.area);
            all.dex_save |=
                any(|act| act.saves().any(|save| save.name.to_lowercase().contains("dex")));
            all.minds_ranks |= !repertoire.rules.is_empty()
                || repertoire.acts.iter().any(|it| it.reposition.is_some());
            all.flies |= traits.flies || repertoire.conditions.iter().any(|it| it.flies);
            all.has_a_back |= traits.rank == Rank::Back || traits.tactic.weighs();
            all.lands |= indoors || !traits.flies || melee && !traits.slips;
        }
        all
    }
}

/// One wave: the party, its foes, and how they meet.
struct Meeting<'a> {
    sides: [Vec<&'a Member>; 2],
    reach: [Reach; 2],
    circumstances: Circumstances,
}

impl Meeting<'_> {
    /// Why a key of one on this side can do nothing here, if that is so.
    fn why_idle(&self, key: &str, member: &Member, side: usize) -> Option<&'static str> {
        let indoors = self.circumstances.indoors == Some(true);
        let (own, allies, enemies) =
            (Reach::of([member], indoors), self.reach[side], self.reach[1 - side]);
        let is_plain = !allies.minds_ranks && !enemies.minds_ranks;
        let no_melee = "no enemy has a move with range = \"melee\"";
        let traits = member.traits();
        Some(match key {
            "holds" if !enemies.melee => no_melee,
            "holds" if is_plain && !allies.has_a_back => "nobody of its side has rank = \"back\"",
            "slips" if !own.melee => "it has no move with range = \"melee\"",
            "slips" if is_plain && !enemies.has_a_back && (indoors || !own.flies) => {
                "no enemy has rank = \"back\", and it is never aloft"
            }
            "flies" if indoors => "the battle is indoors",
            "flies"
                if is_plain && !enemies.melee && !enemies.area && !own.melee && !allies.melee =>
            {
                no_melee
            }
            "rank" if is_plain && !enemies.melee && !enemies.area && !allies.melee => no_melee,
            "behind_cover" if !enemies.ranged_attack && !enemies.dex_save => {
                "no enemy has an attack with range = \"ranged\", or asks for a dex save"
            }
            "grounded" if !traits.flies => "it does not fly",
            _ => return None,
        })
    }

    /// The same for a key of the wave.
    fn why_idle_term(&self, key: &str, scenario: &Scenario) -> Option<&'static str> {
        let [party, foes] = self.reach;
        let is_slow_start = self.circumstances.surprise_rule == Some(SurpriseRule::SlowStart);
        Some(match key {
            "indoors" if !party.flies && !foes.flies => "nobody flies",
            "distance" if !party.melee && !foes.melee => "nobody has a move with range = \"melee\"",
            "surprise_rule" if self.circumstances.surprised.is_none() => "nobody is surprised",
            "surprised" if is_slow_start && scenario.order() != TurnOrder::Initiative => {
                "under surprise_rule = 2024 it only costs initiative: add first = \"initiative\""
            }
            "morale" if self.sides[1].iter().map(|it| it.count()).sum::<u32>() == 1 => {
                "there is only one foe: use flees_below"
            }
            _ => return None,
        })
    }

    /// Says so if a side can never reach the other.
    fn out_of_reach(&self, round_limit: u32) -> Option<String> {
        let is_far = self.circumstances.distance >= round_limit;
        let cannot = |side: usize| {
            let (own, other) = (self.reach[side], self.reach[1 - side]);
            !own.afar && (!own.melee || is_far || !own.flies && !other.lands)
        };
        let [stuck_party, stuck_foes] = [0, 1].map(|side| cannot(side) && self.reach[side].melee);
        let cause = if is_far {
            "distance lasts until the round limit"
        } else {
            "the other side stays aloft"
        };
        let who = match (stuck_party, stuck_foes) {
            (false, false) => return None,
            _ if cannot(0) && cannot(1) => "nobody can ever reach anybody",
            (true, _) => "the party can never reach the foes",
            _ => "the foes can never reach the party",
        };
        let side = if stuck_party { "the party has" } else { "the foes have" };
        Some(format!("{who}: {side} only melee moves, and {cause}"))
    }
}

impl Scenario {
    pub(super) fn idle_on_the_field(&self) -> Vec<Idle> {
        let groups = Vec::from_iter(self.groups().map(|(_, listed, reserves)| {
            Vec::from_iter(listed.iter().chain(reserves.iter().map(|it| &it.member)))
        }));
        let later = self.waves().iter().map(|wave| wave.circumstances);
        let stated = Vec::from_iter([self.circumstances()].into_iter().chain(later));
        let meetings = Vec::from_iter(stated.iter().zip(&groups[1..]).map(|(own, foes)| {
            let (circumstances, sides) = (own.after(stated[0]), [groups[0].clone(), foes.clone()]);
            let reach = [0, 1].map(|side| {
                Reach::of(sides[side].iter().copied(), circumstances.indoors == Some(true))
            });
            Meeting { sides, reach, circumstances }
        }));
        let mut all = Vec::new();
        let mut say = |holder, key: &str, cause: &str| {
            all.push(Idle {
                holder,
                path: key.into(),
                message: format!("{key} does nothing: {cause}"),
            });
        };
        let entries = self
            .groups()
            .enumerate()
            .flat_map(|(group, it)| it.1.iter().map(move |own| (group, own)));
        for (place, (group, member)) in entries.enumerate() {
            let fought = if group == 0 { &meetings[..] } else { &meetings[group - 1..group] };
            for (key, _) in TRAITS
                .stated(member.traits())
                .filter(|(key, _)| matches!(key.topic, Topic::Field | Topic::UnderWay))
            {
                let causes = fought.iter().map(|it| it.why_idle(key.path, member, group.min(1)));
                if let Some(causes) = causes.collect::<Option<Vec<_>>>() {
                    say(Holder::Entry(place), key.path, causes[0]);
                }
            }
            let Traits { arrives, .. } = *member.traits();
            if arrives > self.round_limit() {
                let cause = format!(
                    "the battle is a draw after round {}, so it never comes",
                    self.round_limit()
                );
                say(Holder::Entry(place), "arrives", &cause);
            }
        }
        for (wave, circumstances) in stated.into_iter().enumerate() {
            for (key, datum) in WAVE.stated(&Wave { circumstances, ..Wave::default() }) {
                // These hold for the later waves too.
                let carries_over = wave == 0 && !["surprised", "distance"].contains(&key.path);
                let fought = if carries_over { &meetings[..] } else { &meetings[wave..=wave] };
                let causes = fought.iter().map(|it| it.why_idle_term(key.path, self));
                if let Some(causes) =
                    causes.collect::<Option<Vec<_>>>().filter(|_| datum != Datum::Flag(false))
                {
                    say(Holder::Wave(wave), key.path, causes[0]);
                }
            }
        }
        for (wave, meeting) in meetings.iter().enumerate() {
            let message = meeting.out_of_reach(self.round_limit());
            all.extend(message.map(|message| Idle {
                holder: Holder::Wave(wave),
                path: "distance".into(),
                message,
            }));
        }
        all
    }
}
