//! Playing by hand: the selected move and its target.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::BattleScreen;
use super::coach::Coaching;
use super::commands::Command;
use crate::app::binding::{Binding, Step, bind, bind_all, letter};
use crate::app::key::Key;
use crate::domain::chance::Roller;
use crate::domain::engine::{Action, CompiledMove, Forecast, Id, OutOfReach, Slot};
use crate::domain::model::battlefield::Range;
use crate::domain::model::scenario::Side;
use crate::domain::sorting::Order as _;
use crate::view::MoveRow;

#[derive(Default)]
pub struct Hand {
    /// The sides whose heroes are played at the keyboard.
    pub sides: [bool; 2],
    /// Unless one is picked, the selection rests on the usual one.
    picked: Option<Action>,
    /// Where the selection starts at this choice.
    usual: OnceCell<Option<Action>>,
    /// Of each hero. An enemy stays its target until it falls or the player picks another. No quick
    /// move changes it.
    targets: FxHashMap<Id, Id>,
    /// The ally that was last picked at this choice.
    ally: Option<Id>,
    pub rows: Vec<MenuRow>,
    pub coaching: Coaching,
}

pub struct MenuRow {
    /// None if it cannot be made, and then `refusal` says why.
    pub action: Option<Action>,
    pub refusal: String,
    pub is_own: bool,
    pub shown: MoveRow,
}

impl Hand {
    pub fn is_on(&self) -> bool {
        self.sides.contains(&true)
    }

    pub fn has_coach(&self) -> bool {
        self.coaching.is_on()
    }

    /// For a new moment of the battle.
    pub fn reset(&mut self) {
        (self.picked, self.usual, self.ally) = Default::default();
        self.coaching.reset();
    }
}

impl BattleScreen {
    /// Breaking through gains nothing for one who has no melee move.
    pub(super) fn has_melee(&self, hero: Id) -> bool {
        let steps =
            self.battle.cast().lineup()[hero].kit.listed().iter().flat_map(|own| &own.steps);
        steps.filter_map(|step| step.does.act()).any(|act| act.nature.range == Some(Range::Melee))
    }

    fn legal_actions(&self) -> impl Iterator<Item = Action> {
        let lineup = self.battle.cast().lineup();
        let has_melee = self.chooser().is_some_and(|hero| self.has_melee(hero));
        let all = self.chooser().into_iter().flat_map(move |_| self.state.legal_actions(lineup));
        all.filter(move |action| has_melee || *action != Action::BreakThrough)
    }

    /// The chooser's enemies who stand, from the left of the stage.
    pub(super) fn enemies(&self) -> Vec<Id> {
        let side = self.battle.cast()[self.state.actor()].side.enemy();
        let mut enemies = self.state.standing(side).to_vec();
        enemies.order_by_key(|id| self.place_in_line(*id));
        if side == Side::Party {
            enemies.reverse();
        }
        enemies
    }

    /// Whether it is made on an enemy that the player picks, and not on all of them.
    pub(super) fn aims_at_enemy(&self, action: Action) -> bool {
        let cast = self.battle.cast();
        let is_on_all = |own: &CompiledMove| {
            let reaches_all = || self.state.reaches_all(cast.lineup(), self.state.actor(), own);
            own.reach == u8::MAX || own.reach > 1 && reaches_all()
        };
        !self.own_move(action).is_some_and(is_on_all)
            && action.target().is_some_and(|id| cast[id].side != cast[self.state.actor()].side)
    }

    fn kept_target(&self) -> Option<Id> {
        let lineup = self.battle.cast().lineup();
        let kept = self.hand.targets.get(&self.state.actor()).copied();
        let kept = kept.filter(|id| self.state[*id].stands())?;
        // It has to wait while another taunts.
        let taunts = |id: &Id| self.state[*id].has(lineup.sets().taunts);
        (taunts(&kept) || !self.state.standing(lineup[kept].side).iter().any(taunts))
            .then_some(kept)
    }

    /// The enemy at whom every move is aimed that can be.
    pub(super) fn target(&self) -> Option<Id> {
        let selected = self.selected_action().filter(|action| self.aims_at_enemy(*action));
        let chosen = self.kept_target().or(selected.and_then(Action::target));
        chosen.or_else(|| self.enemies().first().copied())
    }

    /// Whether it would strike another enemy than the one that the menu's title names.
    fn strays(&self, action: Action) -> bool {
        self.aims_at_enemy(action)
            && self.named_target().is_some_and(|it| action.target() != Some(it))
    }

    /// Makes a move, unless that would strike another than the target before the player has seen so.
    fn press(&self, action: Action) -> Command {
        match self.hand.picked != Some(action) && self.strays(action) {
            true => Command::Stray(action),
            false => Command::Choose(action),
        }
    }

    /// Each move once: the selected one, the coach's, or else that on the target or on the neediest ally.
    pub(super) fn actions(&self) -> Vec<Action> {
        let (selected, mut all) = (self.selected_action(), Vec::from_iter(self.legal_actions()));
        all.order_by_key(|action| self.listed_slot(*action).unwrap_or(Slot::MAX));
        let starred = self.hand.coaching.advice().map(|advice| advice.recommended);
        let preferred = [self.target(), self.hand.ally];
        let rank = |action: &&Action| {
            (
                Some(**action) != selected,
                Some(**action) != starred,
                !(action.target().is_some() && preferred.contains(&action.target())),
                !self.is_on_neediest(**action),
            )
        };
        let moves = all.chunk_by(|one, other| self.share_a_row(*one, *other));
        let best = moves.filter_map(|aims| aims.iter().min_by_key(rank).copied());
        let is_settled = |action| Some(action) == selected || Some(action) == starred;
        best.map(|action| if is_settled(action) { action } else { self.fitting_level(action) })
            .collect()
    }

    /// What automatic play would do, on the kept target. A hunt gives no such hint, and starts at the
    /// first move that is of any use.
    fn usual_action(&self) -> Option<Action> {
        let (lineup, enemies) = (self.battle.cast().lineup(), self.enemies());
        let automatic = || self.state.automatic_action(lineup, &mut Roller::new(0));
        let (usual, kept) = (self.hunt.is_none().then(automatic), self.kept_target());
        let is_reached = kept.is_some() && self.legal_actions().any(|it| it.target() == kept);
        let mends_nothing = |it: &Forecast| *it.healing.end() + *it.damage.end() == 0;
        self.legal_actions().min_by_key(|action| {
            let heals = self.own_move(*action).is_some_and(|own| own.aid.heals);
            let in_line = enemies.iter().position(|id| action.target() == Some(*id));
            (
                // Breaking through costs a blow, so Enter alone never does it.
                *action == Action::BreakThrough,
                is_reached && action.target() != kept && self.aims_at_enemy(*action),
                usual.map(|usual| (!usual.is_same_move(*action), usual != *action)),
                heals && self.state.forecast(lineup, *action).iter().all(mends_nothing),
                self.listed_slot(*action).unwrap_or(Slot::MAX),
                in_line.unwrap_or(usize::MAX),
                !self.is_on_neediest(*action),
            )
        })
    }

    fn is_on_neediest(&self, action: Action) -> bool {
        let lineup = self.battle.cast().lineup();
        let side = lineup[self.state.actor()].side;
        self.own_move(action).map(|own| self.state.neediest(lineup, side, own.aid))
            == action.target()
    }

    pub(super) fn selected_action(&self) -> Option<Action> {
        self.chooser()?;
        self.hand.picked.or_else(|| *self.hand.usual.get_or_init(|| self.usual_action()))
    }

    /// Selects a move, and leaves the target as it is.
    fn pick(&mut self, action: Action) {
        self.hand.targets.extend(self.target().map(|target| (self.state.actor(), target)));
        (self.hand.picked, self.inspected) = (Some(action), None);
    }

    /// Selects a move, and makes whom it is aimed at the target if there was a choice.
    fn pick_with_its_target(&mut self, action: Action) {
        self.pick(action);
        match action.target().filter(|_| self.aims().len() > 1) {
            Some(enemy) if self.aims_at_enemy(action) => {
                self.hand.targets.insert(self.state.actor(), enemy);
            }
            ally => self.hand.ally = ally.or(self.hand.ally),
        }
    }

    pub(super) fn selected_row(&self) -> usize {
        let selected = self.selected_action();
        self.hand.rows.iter().position(|row| row.action == selected).unwrap_or(0)
    }

    pub(super) fn select(&mut self, step: Step) {
        let ready = Vec::from_iter(self.hand.rows.iter().filter_map(|row| row.action));
        let selected = self.selected_action();
        let place = ready.iter().position(|action| Some(*action) == selected).unwrap_or(0);
        ready.get(step.around(place, ready.len())).into_iter().for_each(|it| self.pick(*it));
    }

    /// The selected move on each that it can be aimed at, from the left of the stage.
    pub(super) fn aims(&self) -> Vec<Action> {
        let selected = self.selected_action();
        let mut aims = Vec::from_iter(
            self.legal_actions().filter(|it| selected.is_some_and(|own| own.is_same_move(*it))),
        );
        aims.order_by_key(|it| it.target().map(|id| self.place_in_line(id)));
        let side = aims.first().and_then(|it| it.target()).map(|id| self.battle.cast()[id].side);
        if side == Some(Side::Party) {
            aims.reverse();
        }
        aims
    }

    /// Aims the selected move at another. If it picks nobody, the other moves get another target.
    pub(super) fn aim(&mut self, step: Step) {
        let (aims, Some(selected)) = (self.aims(), self.selected_action()) else { return };
        if aims.len() > 1 {
            let place = aims.iter().position(|action| *action == selected).unwrap_or(0);
            self.pick_with_its_target(aims[step.around(place, aims.len())]);
        } else if !self.aims_at_enemy(selected) {
            let (enemies, target) = (self.enemies(), self.target());
            let place = enemies.iter().position(|id| Some(*id) == target).unwrap_or(0);
            self.pick(selected);
            let next = enemies.get(step.around(place, enemies.len()));
            self.hand.targets.extend(next.map(|id| (self.state.actor(), *id)));
            self.hand.rows = self.menu_rows();
        }
    }

    /// Selects a move without making it.
    pub(super) fn consider(&mut self, action: Action) {
        if self.hand.rows.iter().any(|row| row.action == Some(action)) {
            self.pick(action);
        } else if self.legal_actions().any(|legal| legal == action) {
            self.pick_with_its_target(action);
        }
    }

    pub(super) fn choose(&mut self, action: Action) {
        match self.state.is_quick(self.battle.cast().lineup(), action) {
            true => self.pick(action),
            false => self.pick_with_its_target(action),
        }
        if action == Action::BreakThrough {
            let (lineup, hero) = (self.battle.cast().lineup(), self.state.actor());
            let is_behind = |id: &Id| {
                self.state.out_of_reach(lineup, hero, *id) == Some(OutOfReach::BehindTheLine)
            };
            let behind = self.target().into_iter().chain(self.enemies()).find(is_behind);
            self.hand.targets.extend(behind.map(|id| (hero, id)));
        }
        self.has_unsaved_moves = self.hunt.is_none();
        self.pace.restart();
        self.advance(Some(action));
    }

    /// Whether the side arrows aim. Where there is nobody to choose from, or turns to step along, they step.
    pub(super) fn arrows_aim(&self) -> bool {
        let has_several = |side| self.in_sight(&self.state, side).len() > 1;
        self.chooser().is_some()
            && self.cursor == self.battle.turn_count()
            && Side::BOTH.into_iter().any(has_several)
    }

    pub(super) fn hand_commands(&self) -> Vec<Binding<Command>> {
        let Some(selected) = self.selected_action() else { return Vec::new() };
        let help = "Make the selected move; the key beside a move makes it at once";
        let act = bind(Key::Enter, "act", help, self.press(selected));
        let act = self.hand.rows.iter().enumerate().fold(act, |act, (place, row)| {
            let command = row.action.map_or(Command::Refuse(place), |action| self.press(action));
            row.shown.key.into_iter().fold(act, |act, key| act.also(Key::Char(key), command))
        });
        let both = |[back, on]: [Key; 2], command: fn(Step) -> Command| {
            [(back, command(Step::Previous)), (on, command(Step::Next))]
        };
        let coach = match self.hunt {
            Some(_) => "Show the chance to win after each move. It is noted on the score",
            None => "Show or hide this side's chance to win after each move",
        };
        let mut bindings = vec![
            act,
            bind_all(both([Key::Up, Key::Down], Command::Select), "move", "Choose a move"),
        ];
        let brackets = both([Key::Char('['), Key::Char(']')], Command::Aim);
        if self.arrows_aim() {
            let aim = bind_all(
                both([Key::Left, Key::Right], Command::Aim),
                "target",
                "Choose its target; also [ and ]",
            );
            bindings
                .push(brackets.into_iter().fold(aim, |aim, (key, command)| aim.also(key, command)));
        } else if self.aims().len() > 1 {
            bindings.push(bind_all(brackets, "target", "Choose its target"));
        }
        if self.levels(selected).len() > 1 {
            let keys = |keys: [char; 2]| both(keys.map(Key::Char), Command::Level);
            let level =
                bind_all(keys(['<', '>']), "level", "Pay less or more for it; also , and .");
            bindings.insert(
                2,
                keys([',', '.']).into_iter().fold(level, |all, (key, it)| all.also(key, it)),
            );
        }
        bindings.push(letter('c', "coach", coach, Command::Coach));
        bindings
    }
}
