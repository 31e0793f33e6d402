//! What each combatant's turn does to the two sides, found by playing it every way.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::states::{DEFEATED, SideState, SideStates};
use crate::analysis::budget::Budget;
use crate::analysis::exact::branch::{Dealt, play_branch};
use crate::analysis::exact::graph::{FLOOR, preferred_actions, weapons_for};
use crate::analysis::odds::OddsError;
use crate::domain::chance::Roller;
use crate::domain::engine::{Action, Branches, Clock, Cursor, Id, Lineup, Phase, Stance, State};
use crate::domain::model::scenario::Side;

/// For each combatant, in each branch that is played.
const BRANCH_WORK: u64 = 30;

/// One combatant's turn.
#[derive(Default)]
pub struct Turn {
    /// By the state of its own side.
    pub own: Vec<OwnMoves>,
    pub aimed: Vec<AimedMoves>,
}

/// The moves of a combatant, as far as they depend on its own side. They are numbered in the order
/// of preference: `usual`, the aimed moves, and the `others`.
#[derive(Default)]
pub struct OwnMoves {
    /// Where automatic play aims at nobody, the state that it leads to. The dead stay as they are.
    pub usual: Option<SideState>,
    /// A place among its turn's aimed moves.
    pub aimed: Option<u8>,
    /// The state for each of the stances that those can leave it in.
    pub after_aiming: ArrayVec<SideState, 3>,
    pub others: ArrayVec<SideState, 3>,
}

/// The moves that a combatant in one stance aims at each state of the enemy.
pub struct AimedMoves {
    /// The stance, and whether automatic play would rather aim at nobody.
    key: (Stance, bool),
    /// A state of its own side in which that is so.
    example: SideState,
    stances_after: ArrayVec<Stance, 3>,
    /// For each state of the enemy, where its choices start, and then where the last ones end.
    starts: Vec<u32>,
    choices: Vec<Choice>,
    edges: Vec<Edge>,
}

pub struct Choice {
    edges: Range<u32>,
    pub damage: f64,
}

pub struct Edge {
    pub enemy: SideState,
    /// A place in [`OwnMoves::after_aiming`].
    pub stance: u8,
    pub weight: f64,
}

impl AimedMoves {
    /// There are none against a state that the battle cannot have reached by now.
    #[inline(always)]
    pub fn against(&self, enemy: usize) -> &[Choice] {
        self.starts
            .get(enemy..enemy + 2)
            .map_or(&[], |range| &self.choices[range[0] as usize..range[1] as usize])
    }

    #[inline(always)]
    pub fn edges(&self, choice: &Choice) -> &[Edge] {
        &self.edges[choice.edges.start as usize..choice.edges.end as usize]
    }
}

/// All turns of a battle, as far as they are known.
pub struct Turns<'a> {
    pub lineup: &'a Lineup,
    pub sides: [SideStates; 2],
    /// By id.
    pub of: Vec<Turn>,
    chooser: Option<Side>,
    branches: Branches,
    before: State,
    after: State,
    /// Of all but the sides.
    bytes: usize,
}

impl<'a> Turns<'a> {
    pub fn new(lineup: &'a Lineup, chooser: Option<Side>, dice_bytes: usize) -> Self {
        Self {
            lineup,
            sides: Side::BOTH.map(|side| SideStates::new(lineup, side)),
            of: lineup.ids().map(|_| Turn::default()).collect(),
            chooser,
            branches: Branches::new(weapons_for(chooser)),
            before: State::new(lineup),
            after: State::new(lineup),
            bytes: dice_bytes,
        }
    }

    pub fn counts(&self) -> [usize; 2] {
        self.sides.each_ref().map(SideStates::count)
    }

    pub fn bytes(&self) -> usize {
        self.bytes + self.sides.iter().map(SideStates::bytes).sum::<usize>()
    }

    pub fn chooses(&self, actor: Id) -> bool {
        self.lineup[actor].is_hero && self.chooser == Some(self.lineup[actor].side)
    }

    /// Makes the turn of `actor` known for every state that is known.
    pub fn extend(&mut self, actor: Id, budget: &mut Budget) -> Result<(), OddsError> {
        let side = self.lineup[actor].side;
        let [owns, enemies] = [side, side.enemy()].map(|side| self.sides[side as usize].count());
        let mut turn = std::mem::take(&mut self.of[actor.index()]);
        for own in turn.own.len()..owns {
            let moves = self.own_moves(actor, own as SideState, &mut turn.aimed, budget)?;
            turn.own.push(moves);
        }
        for aimed in &mut turn.aimed {
            for enemy in aimed.starts.len() - 1..enemies {
                self.aim(actor, aimed, enemy as SideState, budget)?;
            }
        }
        budget.spend(owns as u64)?;
        for (own, moves) in (0..).zip(&mut turn.own) {
            let stances =
                moves.aimed.map_or(&[][..], |place| &turn.aimed[usize::from(place)].stances_after);
            for stance in &stances[moves.after_aiming.len()..] {
                let (states, mut everyone) =
                    (&mut self.sides[side as usize], self.lineup.fresh().to_vec());
                states.write(own, &mut everyone);
                everyone[actor.index()] = everyone[actor.index()].after_aiming(*stance);
                moves.after_aiming.push(states.number(&everyone));
                self.charge(budget)?;
            }
        }
        self.of[actor.index()] = turn;
        Ok(())
    }

    fn charge(&self, budget: &mut Budget) -> Result<(), OddsError> {
        budget.spend(BRANCH_WORK * self.lineup.size() as u64)?;
        budget.hold(self.bytes())
    }

    /// Makes `before` the start of a turn of `actor`, who is alive in `own`.
    fn set_up(&mut self, actor: Id, own: SideState, enemy: SideState) {
        let (lineup, side) = (self.lineup, self.lineup[actor].side);
        self.before.restore(lineup, |everyone, _| {
            self.sides[side as usize].write(own, everyone);
            self.sides[side.enemy() as usize].write(enemy, everyone);
            let earlier = lineup.wave(0).alternating[Side::Party as usize]
                .iter()
                .take_while(|id| **id != actor);
            let place = earlier.filter(|id| everyone[id.index()].is_alive()).count() as u8;
            (Clock { round: 1, place, phase: Phase::TurnStart, ..Clock::DAWN }, Cursor::default())
        });
    }

    /// Plays one branch, and gives its damage.
    fn play(&mut self, actor: Id, choice: Option<Action>) -> f64 {
        let mut dealt = Dealt::by(actor);
        self.after.copy_from(&self.before);
        play_branch(self.lineup, &mut self.after, choice, &mut self.branches, &mut dealt);
        dealt.by_actor as f64
    }

    fn own_moves(
        &mut self,
        actor: Id,
        own: SideState,
        aimed: &mut Vec<AimedMoves>,
        budget: &mut Budget,
    ) -> Result<OwnMoves, OddsError> {
        self.bytes += size_of::<OwnMoves>();
        self.charge(budget)?;
        let (lineup, side) = (self.lineup, self.lineup[actor].side as usize);
        let status = self.sides[side].statuses(own)[actor.index() - self.sides[side].first];
        if !status.is_alive() {
            return Ok(OwnMoves { usual: Some(own), ..OwnMoves::default() });
        }
        // Any state of the enemy will do, but for its defeat.
        self.set_up(actor, own, DEFEATED + 1);
        let usual = Some(self.before.automatic_action(lineup, &mut Roller::new(0)))
            .filter(|it| it.target().is_none());
        let legal =
            self.chooses(actor).then(|| self.before.legal_actions(lineup)).into_iter().flatten();
        let others: ArrayVec<Action, 3> =
            legal.filter(|it| it.target().is_none() && Some(*it) != usual).collect();
        let mut after = |action| {
            self.play(actor, Some(action));
            self.sides[side].number(self.after.statuses())
        };
        let mut moves = OwnMoves {
            usual: usual.map(&mut after),
            others: others.into_iter().map(after).collect(),
            ..OwnMoves::default()
        };
        if usual.is_none() || self.chooses(actor) {
            let key = (status.stance(), usual.is_some());
            let place = aimed.iter().position(|known| known.key == key).unwrap_or_else(|| {
                let (stances_after, choices, edges) = Default::default();
                aimed.push(AimedMoves {
                    key,
                    example: own,
                    stances_after,
                    starts: vec![0],
                    choices,
                    edges,
                });
                aimed.len() - 1
            });
            moves.aimed = Some(place as u8);
        }
        Ok(moves)
    }

    fn aim(
        &mut self,
        actor: Id,
        aimed: &mut AimedMoves,
        enemy: SideState,
        budget: &mut Budget,
    ) -> Result<(), OddsError> {
        if enemy != DEFEATED {
            self.set_up(actor, aimed.example, enemy);
            if self.chooses(actor) {
                for action in preferred_actions(self.lineup, &self.before)
                    .into_iter()
                    .filter(|it| it.target().is_some())
                {
                    self.add_choice(actor, aimed, Some(action), budget)?;
                }
            } else {
                self.add_choice(actor, aimed, None, budget)?;
            }
        }
        aimed.starts.push(aimed.choices.len() as u32);
        Ok(())
    }

    fn add_choice(
        &mut self,
        actor: Id,
        aimed: &mut AimedMoves,
        choice: Option<Action>,
        budget: &mut Budget,
    ) -> Result<(), OddsError> {
        let (start, mut damage) = (aimed.edges.len(), 0.0);
        loop {
            let (dealt, weight) = (self.play(actor, choice), self.branches.weight().max(FLOOR));
            damage += dealt * weight;
            let enemy =
                self.sides[self.lineup[actor].side.enemy() as usize].number(self.after.statuses());
            let after = self.after[actor].stance();
            let stance =
                aimed.stances_after.iter().position(|known| *known == after).unwrap_or_else(|| {
                    aimed.stances_after.push(after);
                    aimed.stances_after.len() - 1
                }) as u8;
            // Branches that end alike are near each other: the blows that kill, or that are soaked.
            match aimed.edges[start..]
                .iter_mut()
                .rev()
                .take(4)
                .find(|it| (it.enemy, it.stance) == (enemy, stance))
            {
                Some(same) => same.weight += weight,
                None => {
                    aimed.edges.push(Edge { enemy, stance, weight });
                    self.bytes += size_of::<Edge>();
                }
            }
            self.charge(budget)?;
            if !self.branches.advance() {
                break;
            }
        }
        self.bytes += size_of::<Choice>() + size_of::<u32>();
        aimed.choices.push(Choice { edges: start as u32..aimed.edges.len() as u32, damage });
        Ok(())
    }
}
