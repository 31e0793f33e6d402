//! The start of a wave: the rest, the creatures' rolls, and the order of turns.

use arrayvec::ArrayVec;

use super::Referee;
use crate::domain::chance::Chance;
use crate::domain::engine::action::Id;
use crate::domain::engine::effect::{Effect, Sink};
use crate::domain::engine::status::WeaponPosition;
use crate::domain::model::rules::Moment;
use crate::domain::model::scenario::{SIDE_LIMIT, Side};
use crate::domain::model::wave::{Rest, TurnOrder};

const MOST_PRESENT: usize = 2 * SIDE_LIMIT as usize;

impl<'a, C: Chance, S: Sink, const MOVES: bool, const RARE: bool>
    Referee<'a, '_, C, S, MOVES, RARE>
{
    pub(super) fn begin_wave(&mut self) {
        let (lineup, wave) = (self.lineup, self.state.clock.next_wave());
        self.emit(Effect::WaveBegan);
        let mark = self.mark();
        for who in
            lineup.side(Side::Party).filter(|_| RARE && lineup.wave(wave).rest == Rest::Short)
        {
            if self.state[who].stands() {
                self.announce(Moment::Rests, who, None);
            }
        }
        // The party arrives with the first wave.
        let foes = &lineup.wave(wave).foes;
        let arriving = if wave == 0 { 0 } else { foes.start }..foes.end;
        for creature in lineup.unrolled().iter().filter(|one| arriving.contains(&one.id.0)) {
            let (who, spec) = (creature.id, &creature.spec);
            self.chance.turn_to(who.0);
            let stats = if creature.rolls_stats { spec.roll_stats(self.chance) } else { None };
            let rolled = stats.map_or(self.state[who].rolled, |it| creature.read(it, &lineup[who]));
            let health = if creature.rolls_health {
                spec.roll_health(self.chance)
            } else {
                self.state[who].max_hit_points
            };
            self.emit(Effect::Rolled { who, health, rolled });
        }
        self.chance.turn_to(u16::MAX);
        let leader = match lineup.order() {
            _ if MOVES && wave == 0 && !lineup.start().order.is_empty() => Side::Party,
            TurnOrder::Led(side) => side,
            TurnOrder::Initiative if MOVES => self.roll_initiative(),
            _ => Side::BOTH[usize::from(self.chance.coin())],
        };
        for who in arriving.map(Id).filter(|id| lineup[*id].tosses_for_weapon) {
            let weapon = match lineup[who].footing.weapon_raised {
                Some(true) => WeaponPosition::Raised,
                Some(false) => WeaponPosition::Lowered,
                None => self.toss_for_weapon(who),
            };
            self.emit(Effect::WeaponTossed { who, weapon });
        }
        self.emit(Effect::Ordered { leader });
        if self.has_rules() && (wave > 0 || !lineup.start().has_begun) {
            for who in self.state.everyone(lineup) {
                if self.state[who].stands() {
                    self.announce(Moment::StartsBattle, who, None);
                    self.make_due(mark);
                }
            }
            self.test_morale();
        }
    }

    fn roll_initiative(&mut self) -> Side {
        let (lineup, state) = (self.lineup, &*self.state);
        let edge = |id: Id| {
            let is_slow =
                lineup.wave(state.wave()).slow == Some(lineup[id].side) && !lineup[id].kit.is_alert;
            let may_have_one = RARE && (is_slow || lineup.has_rules_at(Moment::RollsInitiative));
            may_have_one.then(|| state.edge_on_initiative(lineup, id, is_slow))?
        };
        // Collecting would copy these lists, with all the room that they have.
        let mut living = ArrayVec::<Id, MOST_PRESENT>::new();
        let mut bonuses = ArrayVec::<_, MOST_PRESENT>::new();
        for side in Side::BOTH {
            for id in state.present(lineup, side) {
                if state[id].is_alive() {
                    living.push(id);
                    bonuses.push((lineup[id].kit.initiative, edge(id)));
                }
            }
        }
        let mut dice = [0; MOST_PRESENT];
        self.chance.initiative(&bonuses, &mut dice[..living.len()]);
        for (&who, &die) in living.iter().zip(&dice) {
            self.emit(Effect::Initiative { who, die });
        }
        Side::Party
    }
}
