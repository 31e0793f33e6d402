//! The menu of a hero by hand: one row for each of its moves, always in the same place.

use super::BattleScreen;
use super::hand::MenuRow;
use crate::app::describe::side_tone;
use crate::domain::classic::class::Blow;
use crate::domain::engine::{Action, CompiledMove, Id, Slot};
use crate::domain::hunt::plain_name;
use crate::domain::model::moves::{BasicMove, MoveSpec};
use crate::narration::explain::{MoveText, condition_summary};
use crate::narration::{action_label, action_name};
use crate::view::{HandView, MoveRow, Text, Tone, Wordings};

/// Whether it is one of a hero's own moves that can be chosen.
fn is_chosen(own: &CompiledMove) -> bool {
    own.basic.is_none() && own.is_chosen
}

impl BattleScreen {
    /// The moves that anyone may have and this hero has, each with its key. Their targets mean nothing.
    fn common_moves(&self, hero: Id) -> Vec<(Action, char)> {
        let lineup = self.battle.cast().lineup();
        let lists = |basic: BasicMove| lineup[hero].kit.lists[basic as usize];
        let has_potions = lineup.fresh()[hero.index()].potions > 0 || self.state[hero].potions > 0;
        let all = [
            (Action::Attack(hero), 'a', lists(BasicMove::Attack)),
            (Action::Expose(hero), 'x', lists(BasicMove::Expose) && lineup[hero].exposes),
            (Action::Prepare, 'p', lists(BasicMove::Prepare) && lineup[hero].has_spell),
            (Action::Drink, 'd', lists(BasicMove::Drink) && has_potions),
            (Action::Guard, 'g', lists(BasicMove::Guard)),
            (Action::FallBack, 'b', lineup.has_field()),
            (Action::BreakThrough, 'B', lineup.has_field() && self.has_melee(hero)),
            (
                Action::Wait,
                'w',
                self.chooser() == Some(hero) && self.state.allows(lineup, Action::Wait),
            ),
        ];
        all.into_iter().filter(|it| it.2).map(|(action, key, _)| (action, key)).collect()
    }

    fn own_moves(&self, hero: Id) -> impl Iterator<Item = (&CompiledMove, Slot)> {
        let listed = self.battle.cast().lineup()[hero].kit.listed();
        listed.iter().zip(0..).filter(|(own, _)| is_chosen(own))
    }

    /// The target, where the menu's title names it for all the rows.
    pub(super) fn named_target(&self) -> Option<Id> {
        let hero = self.chooser()?;
        let enemies = self.state.standing(self.battle.cast()[hero].side.enemy());
        (self.own_moves(hero).next().is_some() && enemies.len() > 1).then(|| self.target())?
    }

    pub(super) fn hand_view(&self) -> Option<HandView> {
        let lineup = self.battle.cast().lineup();
        let by_hand = |id: &Id| lineup[*id].is_played && self.hand.sides[lineup[*id].side as usize];
        let most = |count: &dyn Fn(Id) -> usize| lineup.ids().filter(by_hand).map(count).max();
        let longest = [
            most(&|id| self.own_moves(id).count()).unwrap_or(0),
            most(&|id| self.common_moves(id).len()).unwrap_or(0),
        ];
        let in_front = self.inspected.is_none();
        if let Some(asking) = &self.asking {
            return Some(HandView { in_front, ..self.question_menu(asking) });
        }
        let Some(hero) = self.chooser() else {
            let (title, note) =
                (Text::plain("Your move"), Text::muted("Others are acting.").into());
            return self.hand.is_on().then(|| HandView {
                title,
                note,
                longest,
                ..HandView::default()
            });
        };
        let (cast, reason) = (self.battle.cast(), self.coach_reason());
        let title =
            Text::new(side_tone(cast[hero].side), &cast[hero].name).then(Tone::Strong, "'s move");
        let target =
            self.named_target().map(|id| Text::muted(" on ").append(self.wardrobe.brief_name(id)));
        let title = title.append(target.unwrap_or_default());
        let shown = |row: &MenuRow| MoveRow {
            advice: row.action.map(|it| self.coach_figure(it)).unwrap_or_default(),
            ..row.shown.clone()
        };
        Some(HandView {
            title: self.pools(hero, &self.state).fold(title, Text::and).and(self.coach_status()),
            rows: self.hand.rows.iter().map(shown).collect(),
            own: self.hand.rows.iter().filter(|row| row.is_own).count(),
            selected: self.selected_row(),
            is_note_needed: !reason.is_empty(),
            note: if reason.is_empty() { self.about_selected(hero) } else { reason.into() },
            threat: self.threat_line(),
            longest,
            in_front,
        })
    }

    /// What the target is about to do, why to that one, and in a hunt what to do about it.
    fn threat_line(&self) -> Wordings {
        let (Some(foe), Some(outlook)) = (self.target(), &self.outlook) else {
            return Wordings::default();
        };
        // If the selected move stops it, the row still says what that spares.
        let intents = [&outlook.intents, &outlook.threat.intents].map(|all| all.get(&foe));
        let Some(intent) = intents.into_iter().flatten().find(|it| !it.target.0.is_empty()) else {
            return Wordings::default();
        };
        let name = self.wardrobe.brief_name(foe);
        let aim = Text::joined([intent.target.in_full(), intent.why.clone()], ", ");
        let deed = [intent.name.in_full(), intent.amount.clone(), aim.clone()];
        let deed = name.clone().then(Tone::Muted, ": ").append(Text::joined(deed, " "));
        let (whom, aim) = (aim.clone(), Text::joined([name, aim], " "));
        let leaves = Some(intent.inflicts.clone()).filter(|it| !it.is_empty());
        let leaves = leaves.map(|it| Text::muted("inflicts ").append(it)).unwrap_or_default();
        let counter = self.counter(foe);
        let whole = deed.clone().and(leaves);
        let countered = [&whole, &deed, &aim, &whom].map(|it| it.clone().and(counter.clone()));
        let countered = countered.into_iter().filter(|_| !counter.is_empty());
        let is_news = !(intent.why.is_empty() && counter.is_empty());
        Wordings(countered.chain([whole, deed, aim]).filter(|_| is_news).collect())
    }

    /// All but the coach's figures.
    pub(super) fn menu_rows(&self) -> Vec<MenuRow> {
        let Some(hero) = self.chooser() else { return Vec::new() };
        let (cast, actions) = (self.battle.cast(), self.actions());
        let is_simple = self.own_moves(hero).next().is_none();
        let row = |is_own, key, name: &str, made: Result<Action, String>| {
            let shown = match &made {
                Ok(action) if is_simple => MoveRow {
                    name: Text::plain(action_label(cast, hero, *action)),
                    ..self.prospect(hero, *action, false)
                },
                Ok(action) => MoveRow {
                    name: Text::plain(name).append(self.level_mark(*action)),
                    ..self.prospect(hero, *action, true)
                },
                Err(why) => {
                    let gist = [why, why.split(':').next().unwrap_or(why)].map(Text::muted);
                    MoveRow {
                        name: Text::muted(name),
                        gist: Wordings(gist.into()),
                        ..MoveRow::default()
                    }
                }
            };
            let refusal =
                made.as_ref().err().map(|why| format!("{name}: {why}.")).unwrap_or_default();
            MenuRow { action: made.ok(), refusal, is_own, shown: MoveRow { key, ..shown } }
        };
        let own = self.own_moves(hero).zip(1..).map(|((own, slot), number)| {
            let made = actions.iter().find(|it| self.listed_slot(**it) == Some(slot)).copied();
            let why = || self.hindrance(own, self.moves_of(hero).get(usize::from(slot)));
            row(true, char::from_digit(number, 10), &own.name, made.ok_or_else(why))
        });
        let common = self.common_moves(hero).into_iter().map(|(kind, key)| {
            let made = actions.iter().find(|it| it.is_same_move(kind)).copied();
            let why = || self.common_hindrance(kind).to_owned();
            row(false, Some(key), action_name(cast, hero, kind), made.ok_or_else(why))
        });
        own.chain(common).collect()
    }

    /// What a hunt's rules say that this move is for, with its upgrade and without.
    fn purpose(&self, spec: &MoveSpec) -> Option<[String; 2]> {
        let row = self.hunt.as_ref()?.rules().kit_move(plain_name(spec.name()))?;
        let upgrade = if row.name == spec.name() { "" } else { &row.upgrade };
        let whole = format!("{} {upgrade}", row.about).trim().to_owned();
        (!whole.is_empty()).then(|| [whole, row.about.clone()])
    }

    fn about_selected(&self, hero: Id) -> Wordings {
        let Some(action) = self.selected_action() else { return Wordings::default() };
        let said = match action {
            Action::Own { .. } => return self.about_own(hero, action),
            Action::FallBack => "Melee cannot reach you there while your front holds.",
            Action::BreakThrough => "You still act, and their back rank is open to you.",
            Action::Guard => {
                "Halves damage until your next turn. If you are attacked, you gain an opening."
            }
            Action::Prepare => "Makes your next Attack a spell, which cannot be avoided.",
            Action::Expose(_) => "It is vulnerable for the rest of the battle.",
            Action::Attack(_) | Action::Drink | Action::Wait => "",
        };
        // Beside a hero's own moves its row is short, so the note repeats it in full.
        let is_aside = self.own_moves(hero).next().is_some();
        let row = self.hand.rows.get(self.selected_row()).filter(|_| is_aside);
        let gist = row.map(|row| row.shown.gist.in_full()).unwrap_or_default();
        let all = [gist.clone().and(Text::muted(said)), gist, Text::muted(said)];
        Wordings(all.into_iter().filter(|it| !it.is_empty()).collect())
    }

    fn about_own(&self, hero: Id, action: Action) -> Wordings {
        let (moves, profile) = (self.moves_of(hero), &self.battle.cast().lineup()[hero]);
        let spec = self.listed_slot(action).and_then(|slot| moves.get(usize::from(slot)));
        let Some(spec) = spec else { return Wordings::default() };
        let text = MoveText::new(spec, moves).attacking_with(Some(profile.dice(Blow::Plain)));
        let unreached = self.reach_in_words(&self.beyond_reach(action));
        let unreached =
            Text::new(Tone::Warning, unreached.map(|why| why + ".").unwrap_or_default());
        let meanings = text.conditions().into_iter().filter_map(|it| {
            let meaning = Some(condition_summary(it)).filter(|meaning| meaning != "a mark")?;
            Some(Text::new(Tone::Warning, it.name()).then(Tone::Muted, format!(": {meaning}.")))
        });
        let meanings = Text::joined(meanings, " ");
        let (limits, notes) = (text.limits().unwrap_or_default(), text.limit_notes().join(", "));
        let notes = Text::muted(if notes.is_empty() { notes } else { format!("({notes})") });
        let limits = Text::muted(limits);
        let purpose = self.purpose(spec);
        let [whole, brief] = purpose
            .unwrap_or_else(|| [text.effect(), text.effect_notes().join(", ")])
            .map(Text::plain);
        let line = |parts: &[&Text]| Text::joined(parts.iter().map(|it| (*it).clone()), " ");
        Wordings(vec![
            line(&[&unreached, &whole, &meanings, &limits]),
            line(&[&unreached, &whole, &meanings, &notes]),
            line(&[&unreached, &whole, &meanings]),
            line(&[&unreached, &whole, &notes]),
            line(&[&unreached, &whole]),
            line(&[&whole, &meanings]),
            whole,
            line(&[&brief, &notes]),
            brief,
        ])
    }
}
