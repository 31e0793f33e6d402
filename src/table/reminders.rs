//! What is easy to forget in the present turn, and needs no roll of its own.

use super::clerk::Clerk;
use super::situation::Presence;
use crate::domain::model::battlefield::SurpriseRule;
use crate::domain::model::moves::{Aim, MoveSpec};
use crate::domain::model::rules::{Deed, Moment, Rule, Whose};
use crate::domain::model::side::Side;
use crate::domain::text::same_name;

impl Clerk {
    /// Each is a seat, and the words that follow its name.
    pub fn reminders(&self) -> Vec<(usize, String)> {
        let Some(actor) = self.now.clock.turn.filter(|it| self.fights(*it)) else {
            return Vec::new();
        };
        let (side, circumstances) = (self.seats[actor].side, self.circumstances());
        let mut all = Vec::new();
        let stunning = self.borne(actor).find(|it| it.loses_turn);
        all.extend(stunning.map(|it| (actor, format!("is {}, and loses its turn.", it.name()))));
        let is_surprised = circumstances.surprised == Some(side)
            && circumstances.surprise_rule.unwrap_or_default() == SurpriseRule::LosesRound
            && !self.seats[actor]
                .member
                .traits()
                .immune
                .iter()
                .any(|it| same_name(it, "surprised"));
        if is_surprised && self.now.clock.round == 1 {
            all.push((actor, "is surprised, and loses its turn.".into()));
        }
        let (standing, flees_below) =
            (self.of(actor), self.seats[actor].member.traits().flees_below);
        if 100 * u64::from(standing.hit_points)
            < u64::from(flees_below) * u64::from(standing.maximum)
        {
            all.push((actor, format!("is under {flees_below}%, and would flee.")));
        }
        let foes = Vec::from_iter(self.side(Side::Foes));
        let fallen = foes.iter().filter(|it| {
            matches!(self.of(**it).presence, Presence::Dead | Presence::Down | Presence::Stable)
        });
        let mut leaders = foes.iter().filter(|it| self.seats[**it].member.traits().leads);
        let morale = circumstances.morale.or(leaders.clone().next().map(|_| 1));
        let is_led = leaders.any(|it| self.fights(*it));
        let has_broken = |morale: u32| 100 * fallen.count() >= morale as usize * foes.len();
        if side == Side::Foes && !is_led && morale.is_some_and(has_broken) {
            all.push((actor, "has seen enough fall: the foes would flee.".into()));
        }
        for who in self.now.order.iter().copied().filter(|it| self.fights(*it)) {
            all.extend(self.rules_of_the_turn(who, actor).map(|words| (who, words)));
        }
        all
    }

    /// The rules of `who` that the turn of `actor` sets off, such as auras and legendary actions.
    fn rules_of_the_turn(&self, who: usize, actor: usize) -> impl Iterator<Item = String> {
        let is_ally = self.seats[who].side == self.seats[actor].side;
        let watches = move |rule: &Rule| match rule.on.whose {
            Whose::Own => who == actor,
            Whose::Ally => is_ally && who != actor,
            Whose::OwnOrAlly => is_ally,
            Whose::Enemy => !is_ally,
        };
        let is_first = self.now.order.iter().find(|it| self.takes_turns(**it)) == Some(&actor);
        let moments = [
            (Moment::StartsBattle, "as the battle starts", is_first && self.now.clock.round == 1),
            (Moment::StartsRound, "as the round starts", is_first),
            (Moment::StartsTurn, "as this turn starts", true),
            (Moment::EndsTurn, "after this turn", true),
        ];
        moments.into_iter().filter(|it| it.2).filter_map(move |(moment, when, _)| {
            let is_of_a_turn = matches!(moment, Moment::StartsTurn | Moment::EndsTurn);
            // Healing is asked for as a roll.
            let is_asked = |rule: &Rule| {
                let heals = rule.deeds.iter().any(|deed| matches!(deed, Deed::Heal(_)));
                heals && moment == Moment::StartsTurn && rule.on.whose == Whose::Own
            };
            let (mut names, mut pool) = (Vec::<String>::new(), String::new());
            for rule in self.rules_at(who, moment) {
                let made = rule.makes.as_ref().and_then(|it| self.seats[who].own_move(it.name()));
                let cost = made.as_ref().and_then(|it| it.limits.spends.as_ref());
                let left = cost.and_then(|cost| Some((cost, self.left(who, &cost.pool)?)));
                let is_open = left.is_none_or(|(cost, left)| left >= cost.points)
                    && (watches(&rule) || !is_of_a_turn);
                if is_open && !is_asked(&rule) && !names.contains(&rule.name) {
                    pool =
                        left.map_or(pool, |(cost, left)| format!(" ({}: {left} left)", cost.pool));
                    names.push(rule.name);
                }
            }
            if moment == Moment::StartsBattle {
                let (seat, name) = (&self.seats[who], names.first()?);
                let is_for_others =
                    |spec: MoveSpec| spec.act().is_some_and(|it| it.aim != Aim::Itself);
                let on =
                    if seat.own_move(name).is_some_and(is_for_others) { " on NAMES" } else { "" };
                let entry = format!("{} {name}", seat.name()).to_lowercase();
                return Some(format!("may begin with {name}: type \"{entry}{on}\"."));
            }
            (!names.is_empty()).then(|| format!("has {} {when}{pool}.", names.join(" or ")))
        })
    }
}
