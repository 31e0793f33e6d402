//! What a move is worth on one target, in hit points of the actor's side.

use super::outlook::{Outlook, Quarry};
use super::trial::Mark;
use super::weights;
use super::worth::{Sway, Yield};
use crate::domain::classic::class::Blow;
use crate::domain::engine::{CompiledMove, Id, Life, Lineup, POTION_HIT_POINTS, State};
use crate::domain::model::battlefield::{Rank, Reposition};
use crate::domain::model::moves::BasicMove;

/// The one who is to act, and how things stand for it.
pub struct Appraiser<'a> {
    pub lineup: &'a Lineup,
    pub state: &'a State,
    pub actor: Id,
    pub outlook: &'a Outlook<'a>,
    /// Whether an enemy in the line spoils its ranged attacks, even once it has done what it can about that.
    pub is_pressed: bool,
    /// Whether it may leave the line before its main move.
    pub falls_back: bool,
}

/// A price, the chance that it fells, and the part of it that comes from conditions.
#[derive(Debug, Clone, Copy, Default)]
pub struct Price {
    pub total: f32,
    pub fells: f32,
    pub sways: f32,
}

impl Appraiser<'_> {
    /// How many times its plain damage a move deals to `target`, as things stand.
    #[inline]
    fn leverage(&self, own: &CompiledMove, one: &Yield, target: Id) -> f32 {
        let (lineup, state, hits) = (self.lineup, self.state, one.means.hits);
        let mut leverage = 1.0;
        if hits > 0.0 {
            let mut edges = state.edges::<false>(lineup, self.actor, &own.nature, target);
            if own.nature.is_ranged() {
                edges[0] &= !state[target].has(lineup.sets().attacked_from_afar[1])
                    || state[self.actor].has(lineup.sets().attacks[0]);
                edges[1] |=
                    self.is_pressed || state[target].has(lineup.sets().attacked_from_afar[1]);
                leverage *= (1.0 - lineup[target].footing.cover as f32 / 20.0 / hits).max(0.1);
            } else if state[target].has(lineup.sets().crits) {
                leverage *= 1.6;
            }
            leverage *= match edges {
                [true, false] => 2.0 - hits,
                [false, true] => hits,
                _ => 1.0,
            };
        }
        leverage
    }

    /// What the conditions of both make of the damage that lands.
    #[inline]
    fn scale(&self, own: &CompiledMove, target: Id) -> f32 {
        let (lineup, state) = (self.lineup, self.state);
        if state[target].conditions | state[self.actor].conditions == 0 {
            return 1.0;
        }
        let exploited = own.acts().filter_map(|it| it.exploits).find(|it| state[target].has(it.0));
        let percent = state.scale(lineup, self.actor, target, &[]).map_or(100, |it| it.of(100));
        exploited.map_or(1.0, |it| it.1 as f32 / 100.0) * percent as f32 / 100.0
    }

    /// What it is worth that an enemy falls before its turn.
    #[inline]
    fn of_felling(&self, quarry: &Quarry) -> f32 {
        match self.outlook.coming {
            Some(_) => weights::FELLING_NEXT * quarry.next + weights::FELLING_LATER * quarry.threat,
            None => weights::FELLING * quarry.threat,
        }
    }

    /// The same for what no trial knows: the weakness that was rolled, and where the actor stands.
    #[inline]
    fn weight_of_blow(&self, own: &CompiledMove, target: Id) -> f32 {
        let (profile, weakness) = (&self.lineup[self.actor], self.state[target].rolled.weakness);
        let is_struck = weakness != 0
            && (own.nature.elements.contains(&weakness)
                || profile.strikes.contains(weakness.into()));
        let is_in_place = self.state[self.actor].rank == profile.footing.rank
            || self.falls_back
            || !own.nature.is_ranged();
        self.outlook.worths.group(self.actor).share_from(is_in_place)
            * if is_struck { 2.0 } else { 1.0 }
    }

    #[inline]
    pub fn on_enemy(&self, own: &CompiledMove, one: &Yield, quarry: &Quarry) -> Price {
        let (means, mut price) = (&one.means, Price::default());
        let readied =
            self.outlook.coming.as_ref().map(|it| &it.blows[usize::from(quarry.place)].readied);
        let (readied, mut spoils) = (readied.filter(|it| it.needs != 0), 0.0);
        let (leverage, scale) = (self.leverage(own, one, quarry.id), self.scale(own, quarry.id));
        if let Some(basic) =
            own.basic.filter(|it| *it != BasicMove::Attack || self.lineup[self.actor].is_hero)
        {
            let damage = means.damage * leverage * scale;
            let is_enough = readied.and_then(|it| it.breaks_at).is_some_and(|it| damage > it);
            let spoiled =
                if is_enough { means.hurts * weights::SPOILING * quarry.next } else { 0.0 };
            return Price { total: self.of_basic(basic, damage, quarry) + spoiled, ..price };
        }
        if means.damage > 0.0 {
            // What lands is taken to be spread evenly.
            let chance = (means.hurts * leverage).min(1.0).max(means.hurts.min(leverage));
            let power = self.state.shift::<true>(self.lineup, self.actor, |row| row.power) as f32;
            let damage = means.damage * self.weight_of_blow(own, quarry.id) + power * means.hurts;
            let landed = (damage * leverage * scale / chance).max(0.1);
            let spread = means.spread + 0.25;
            let reaches =
                |least: f32| ((landed + spread + 0.5 - least) / (2.0 * spread)).clamp(0.0, 1.0);
            let fells = reaches(quarry.hit_points);
            spoils = readied.and_then(|it| it.breaks_at).map_or(0.0, |it| chance * reaches(it));
            let excess = if fells < 1.0 {
                spread * fells * fells
            } else {
                (landed - quarry.hit_points).max(0.0)
            };
            let carried_on =
                if means.blows > 1.5 && self.outlook.quarries.len() > 1 { 0.8 } else { 0.0 };
            price.fells = chance * fells;
            price.total = chance * (landed - excess * (1.0 - carried_on)) * quarry.per_point
                + price.fells * self.of_felling(quarry) * quarry.is_next
                - (chance - price.fells) * quarry.waking;
            price.total +=
                means.regains.min(self.state.healable(self.lineup, self.actor) as f32) * 0.6;
        }
        let survives = 1.0 - price.fells;
        if let Some(readied) = readied {
            let upsets =
                |mark: &&Mark| mark.is_on_target && readied.upset_by >> mark.condition & 1 == 1;
            spoils = means.marks.iter().filter(upsets).map(|it| it.chance).fold(spoils, f32::max);
            spoils = spoils.max(if own.aid.cures & readied.needs != 0 { means.hurts } else { 0.0 });
            price.sways += (spoils - price.fells).max(0.0) * weights::SPOILING * quarry.next;
        }
        for (mark, sway) in &one.sways {
            price.sways += match mark.is_on_target {
                true => survives * leverage.min(1.0) * self.of_curse(mark, sway, quarry),
                false => self.of_boon(mark, sway, self.actor, own.quick),
            };
        }
        let is_out_of_reach =
            self.state[quarry.id].aloft || self.state[quarry.id].rank == Rank::Back;
        if own.repositions(Reposition::Pull) && is_out_of_reach {
            let spoiled = 1.0 - self.outlook.worths.group(quarry.id).displaced.min(1.0);
            let is_first = quarry.falls_in <= quarry.takes;
            price.sways += survives
                * ((weights::PULL + weights::PULL_FIRST * f32::from(is_first)) * quarry.threat
                    + weights::PULL_SPOILS * spoiled * quarry.threat * quarry.falls_in.min(3.0));
        }
        price.total += price.sways;
        price
    }

    /// The moves of the classic classes, whose damage depends on how the two stand.
    fn of_basic(&self, basic: BasicMove, plain: f32, quarry: &Quarry) -> f32 {
        let (profile, status) = (&self.lineup[self.actor], &self.state[self.actor]);
        let [weak, strong, spell] = Blow::ALL.map(|blow| profile.dice(blow).mean() as f32);
        let damage = match basic {
            BasicMove::Attack if status.spell_prepared => spell,
            BasicMove::Attack if status.opening || self.state[quarry.id].exposed => {
                plain * strong / weak.max(0.1)
            }
            BasicMove::Attack => plain,
            _ => (strong - weak) * (quarry.hit_points / strong.max(1.0)).min(self.outlook.rounds),
        };
        let fells = basic == BasicMove::Attack && damage >= quarry.hit_points;
        damage.min(quarry.hit_points) * quarry.per_point
            + if fells { 0.6 * quarry.threat } else { 0.0 }
    }

    fn is_idle(&self, mark: &Mark, bearer: Id) -> bool {
        let condition = self.lineup.condition(mark.condition);
        self.state[bearer].has(condition.namesakes)
            && self.state.stacks(self.lineup, bearer, mark.condition) >= condition.row.stacks
    }

    #[inline]
    fn of_curse(&self, mark: &Mark, sway: &Sway, quarry: &Quarry) -> f32 {
        let is_held = self.state[quarry.id].has(self.lineup.sets().loses_turn);
        let is_barred = self.state[quarry.id].has(mark.barred_by);
        if self.is_idle(mark, quarry.id) || is_barred || is_held && sway.harm <= 0.0 {
            return 0.0;
        }
        if self.lineup.condition(mark.condition).row.takes_out && mark.rounds >= self.outlook.rounds
        {
            return mark.chance * (quarry.hit_points * quarry.per_point + 0.6 * quarry.threat);
        }
        let lasts = if sway.ends_if_hurt {
            quarry.falls_in - quarry.takes.min(quarry.falls_in) + 0.2
        } else {
            quarry.falls_in
        };
        let rounds = mark.rounds.min(lasts);
        let is_first = quarry.falls_in <= quarry.takes;
        let under_blows = rounds.min(quarry.takes)
            * if is_first { 1.0 } else { 0.4 }
            * f32::from(!sway.ends_if_hurt);
        let sooner = under_blows * sway.intake_share / (1.0 + sway.intake_share).max(0.5);
        let harm = (sway.harm * rounds).min(quarry.hit_points) * quarry.per_point;
        let (spared, exposing) = match self.outlook.coming {
            _ if sway.ends_if_hurt => (weights::SLEEP * quarry.threat * rounds, 0.0),
            Some(_) => {
                let next = quarry.next * (quarry.falls_in + weights::STILL_THERE).min(1.0);
                let later = quarry.threat * (rounds - 1.0).max(0.0);
                (
                    weights::HINDERING_NEXT * next + weights::HINDERING_LATER * later,
                    weights::EXPOSING_SEEN,
                )
            }
            None => (weights::HINDERING * quarry.threat * rounds, weights::EXPOSING),
        };
        mark.chance * (-sway.output_share * spared + exposing * sooner * quarry.threat_left + harm)
    }

    /// The damage a round that `ally` can expect over the rest of the battle.
    #[inline]
    fn incoming(&self, ally: Id) -> f32 {
        let side = self.state.standing(self.lineup[ally].side).len() as f32;
        let exposure = if self.state[ally].is_in_line() { 1.3 } else { 0.6 };
        0.7 * self.outlook.enemy_threat * (exposure / side).min(1.0)
    }

    #[inline]
    fn of_boon(&self, mark: &Mark, sway: &Sway, ally: Id, is_quick: bool) -> f32 {
        if self.is_idle(mark, ally) {
            return 0.0;
        }
        let outlook = &self.outlook;
        let rounds = mark.rounds.min(outlook.rounds.max(0.5));
        // The actor's own turn is over, unless this is its quick move.
        let turns = if ally == self.actor && !is_quick {
            mark.rounds.min((outlook.rounds - 0.7).max(0.0))
        } else {
            rounds
        };
        let near = outlook.quarries.iter().take(4).filter(|_| sway.aura != 0.0);
        let aura: f32 = near
            .map(|it| (sway.aura * mark.rounds.min(it.falls_in)).min(it.hit_points) * it.per_point)
            .sum();
        let seen = outlook.peril_of(ally);
        let unseen = if seen.is_some() { (rounds - 1.0).max(0.0) } else { rounds };
        let defence = -sway.intake_share * self.incoming(ally) * unseen - sway.harm * rounds;
        let at_once = seen.map_or(0.0, |it| it.relief(-sway.intake_share * it.damage));
        let taunts = self.lineup.sets().taunts >> mark.condition & 1 == 1;
        let drawn = outlook.place_of(ally).filter(|_| taunts).map_or(0.0, |(coming, to)| {
            let others = (0..coming.perils.len())
                .filter(|from| *from != to && coming.perils[*from].damage > 0.0);
            others.map(|from| coming.turned(from, to, false)).sum()
        });
        mark.chance
            * (weights::BOOST * sway.output * turns * outlook.per_point
                + weights::DEFENCE * (defence + aura)
                + weights::DEFENCE_NEXT * at_once
                + weights::TAUNT * drawn)
    }

    /// What so much healing is worth to `ally`: little while it is hale, and much if it gets it up.
    #[inline]
    fn of_healing(&self, amount: f32, ally: Id) -> f32 {
        let status = &self.state[ally];
        let amount = amount.min(self.state.healable(self.lineup, ally) as f32);
        let wounded = status.wounds() as f32 / status.max_hit_points.max(1) as f32;
        if status.is_down() && amount > 0.0 {
            let its_turn = self.outlook.worths.group(ally).threat(true) * self.outlook.per_point;
            return weights::HEALING_THE_DOWN * amount
                + 1.5 * its_turn
                + weights::RESCUE * self.incoming(ally)
                + 4.0 * f32::from(1 + status.death_saves_failed);
        }
        amount
            * (weights::HEALING_BY_WOUNDS * wounded - weights::HEALING_FLOOR).max(0.0)
            * (0.4 + self.outlook.peril).min(1.0)
            + self.of_bolstering(amount, ally)
    }

    /// What so many more hit points are worth against the fall that threatens `ally`.
    #[inline]
    fn of_bolstering(&self, amount: f32, ally: Id) -> f32 {
        let peril = self.outlook.peril_of(ally);
        peril.map_or(0.0, |it| weights::BOLSTERING * (it.risk(0.0, 0.0) - it.risk(0.0, amount)))
    }

    /// Against its even share of an ordinary round Guard only puts a fall off, while the battle
    /// grows as much longer. So the risk counts only for what is coming beyond that.
    fn of_guarding(&self, ally: Id) -> f32 {
        let Some(peril) = self.outlook.peril_of(ally) else { return 0.0 };
        let side = self.state.standing(self.lineup[ally].side).len() as f32;
        let beyond = (peril.damage - self.outlook.enemy_threat / side).max(0.0);
        let (saved, share) = (peril.damage / 2.0, beyond / peril.damage.max(0.1));
        weights::GUARD * (saved + share * (peril.relief(saved) - saved))
    }

    pub fn on_ally(&self, own: &CompiledMove, one: &Yield, ally: Id) -> Price {
        let (lineup, state, outlook) = (self.lineup, self.state, &self.outlook);
        let (means, status) = (&one.means, &state[ally]);
        let mut total = match own.basic {
            Some(BasicMove::Drink) => {
                let share = if outlook.coming.is_some() { weights::DRINK } else { 1.0 };
                share * self.of_healing(POTION_HIT_POINTS as f32, ally)
            }
            Some(BasicMove::Guard) => self.of_guarding(ally),
            Some(BasicMove::Prepare) => {
                let [weak, _, spell] = Blow::ALL.map(|blow| lineup[ally].dice(blow).mean() as f32);
                // A prepared spell is cast twice, on average.
                (spell - weak)
                    * outlook.rounds.min(2.0)
                    * outlook.quarries.first().map_or(0.0, |it| it.per_point)
            }
            _ if means.heals > 0.0 => self.of_healing(means.heals, ally),
            _ => 0.0,
        };
        if means.wards > 0.0 {
            let added = (means.wards - status.ward as f32).max(0.0);
            let at_once = outlook.peril_of(ally).map_or(0.0, |it| it.damage.min(added));
            total += weights::WARD * added.min(self.incoming(ally) * outlook.rounds)
                + weights::WARD_NEXT * at_once
                + self.of_bolstering(added, ally);
        }
        let its_turn = || outlook.worths.group(ally).threat(true) * outlook.per_point;
        if status.has(own.aid.cures) {
            let is_stopped =
                status.life == Life::Out || status.has(own.aid.cures & lineup.sets().loses_turn);
            total += its_turn() * outlook.rounds.min(3.0) * if is_stopped { 0.8 } else { 0.2 };
            total += if status.life == Life::Out { status.hit_points as f32 } else { 0.0 };
        }
        if own.repositions(Reposition::Swap)
            && status.is_in_line()
            && state[self.actor].rank == Rank::Back
        {
            let share =
                |id: Id| state[id].hit_points as f32 / state[id].max_hit_points.max(1) as f32;
            total += (share(self.actor) - share(ally) - 0.3).max(0.0) * self.incoming(ally);
        }
        for call in own.acts().filter_map(|act| act.calls) {
            let of = |id: Id| {
                outlook.worths.group(id).threat(true)
                    * outlook.per_point
                    * outlook.rounds.min(3.0)
                    * 0.8
            };
            total += state
                .callable(lineup, self.actor, call)
                .map(|id| of(id) + 0.5 * self.incoming(self.actor))
                .sum::<f32>();
        }
        let of = |(mark, sway): &(Mark, Sway)| {
            self.of_boon(mark, sway, if mark.is_on_target { ally } else { self.actor }, own.quick)
        };
        let sways = if status.stands() { one.sways.iter().map(of).sum() } else { 0.0 };
        Price { total: total + sways, fells: 0.0, sways }
    }
}
