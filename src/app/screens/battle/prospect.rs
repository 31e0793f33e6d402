//! What each action in the menu would do.

use std::cmp::Reverse;

use super::BattleScreen;
use super::outlook::{Relief, span};
use crate::domain::classic::class::Blow;
use crate::domain::engine::{Action, CompiledMove, Forecast, Id, Lethality, conditions_in};
use crate::domain::model::battlefield::{Range, Rank, Reposition};
use crate::domain::model::moves::{Aim, Check, MoveSpec, OnSave};
use crate::narration::action_name;
use crate::narration::explain::pool_points;
use crate::view::{Icon, MoveRow, Text, Tone, Wordings};

/// One thing that a move would do.
#[derive(Default)]
struct Note {
    full: Text,
    short: Text,
    /// Where room is short, those of the highest rank go first.
    rank: u8,
}

fn note(rank: u8, short: Text, ending: &str) -> Note {
    Note { full: short.clone().then(Tone::Muted, ending), short, rank }
}

fn reworded(rank: u8, tone: Tone, full: impl ToString, short: impl ToString) -> Note {
    Note { full: Text::new(tone, full), short: Text::new(tone, short), rank }
}

fn lethality(forecast: &Forecast) -> Note {
    let (tone, words, short) = match forecast.lethality {
        Lethality::Never => return Note::default(),
        Lethality::Possible => (Tone::Warning, "may kill", "kills?"),
        Lethality::Certain => (Tone::Bad, "kills", "kills"),
    };
    Note { full: Text::badge(tone, Icon::Death, words), short: Text::new(tone, short), rank: 1 }
}

fn wordings(notes: &[Note]) -> Wordings {
    let full = Text::joined(notes.iter().map(|it| it.full.clone()), ", ");
    let mut kept = Vec::from_iter(notes);
    let shorter = std::iter::from_fn(|| {
        let short = Text::joined(kept.iter().map(|it| it.short.clone()), ", ");
        // Of those that matter most, the last is the last to go.
        let least = (0..kept.len())
            .max_by_key(|at| (kept[*at].rank, (kept[*at].rank > 0).then_some(*at), Reverse(*at)));
        kept.remove(least?);
        Some(short)
    });
    let all = [full].into_iter().chain(shorter);
    Wordings(all.filter(|it| !it.is_empty()).collect())
}

impl BattleScreen {
    /// The gist and the price of a move. With `names_targets` it says whom it picks, unless the
    /// menu's title does.
    pub(super) fn prospect(&self, hero: Id, action: Action, names_targets: bool) -> MoveRow {
        let lineup = self.battle.cast().lineup();
        let said = |full: &str, short: &str| vec![reworded(1, Tone::Muted, full, short)];
        let mut notes = match action {
            Action::Prepare => {
                let dice = lineup[hero].dice(Blow::Spell);
                said(&format!("next Attack: a sure {dice}"), &format!("then {dice}"))
            }
            Action::Expose(_) => {
                let dice = lineup[hero].dice(Blow::Strong);
                said(&format!("your Attack becomes {dice}"), &format!("then {dice}"))
            }
            Action::Guard => self.guard_prospect(hero),
            Action::Wait => said("end your turn", "end turn"),
            Action::FallBack => said("to the back rank, and you still act", ""),
            Action::BreakThrough => {
                let holder = self.state.line_holder(lineup, hero).map(|id| {
                    let full = self.wardrobe.brief_name(id).then(Tone::Bad, " strikes you");
                    Note { full, short: Text::new(Tone::Bad, "for a blow"), rank: 1 }
                });
                said("reach their back", "").into_iter().chain(holder).collect()
            }
            Action::Attack(_) | Action::Drink | Action::Own { .. } => self.outcomes(hero, action),
        };
        if action == Action::Drink {
            notes.push(note(4, Text::muted(format!("{} left", self.state[hero].potions)), ""));
        }
        notes.extend(self.relief(action));
        let picked = action.target().filter(|_| names_targets && self.is_aimed_aside(action));
        let picked = picked.map(|id| Text::muted("on ").append(self.wardrobe.brief_name(id)));
        notes.splice(0..0, picked.map(|picked| note(0, picked, "")));
        MoveRow { gist: wordings(&notes), price: self.price(hero, action), ..MoveRow::default() }
    }

    /// A hunt's fights are small enough to play the round out for every row. Guard tells its own.
    fn relief(&self, action: Action) -> Option<Note> {
        let outlook =
            self.outlook.as_ref().filter(|_| self.hunt.is_some() && action != Action::Guard)?;
        let cast = self.battle.cast();
        Some(match outlook.threat.relief(cast.lineup(), &self.state, action)? {
            Relief::Stops(enemy, its) => {
                let words = format!("stops {}", action_name(cast, enemy, its));
                note(2, Text::new(Tone::Good, words), "")
            }
            Relief::Scares(enemy) => Note {
                full: self.wardrobe.brief_name(enemy).then(Tone::Bad, " would flee"),
                short: Text::new(Tone::Bad, "it flees"),
                rank: 1,
            },
            Relief::Saves(damage) => note(2, Text::new(Tone::Good, format!("saves {damage}")), ""),
        })
    }

    /// Whether it picks one ally among several, or another enemy than the target.
    fn is_aimed_aside(&self, action: Action) -> bool {
        let side = self.battle.cast()[self.state.actor()].side;
        match self.own_move(action) {
            Some(own) if own.aim == Aim::Ally => {
                own.reach < u8::MAX && self.in_sight(&self.state, side).len() > 1
            }
            _ => self.aims_at_enemy(action) && action.target() != self.target(),
        }
    }

    fn outcomes(&self, hero: Id, action: Action) -> Vec<Note> {
        let (lineup, own) = (self.battle.cast().lineup(), self.own_move(action));
        let (forecasts, mut notes) = (self.state.forecast(lineup, action), Vec::new());
        let mut acts = own.iter().flat_map(|own| &own.steps).filter_map(|step| step.does.act());
        let moves = self.moves_of(hero);
        let spec = self.listed_slot(action).and_then(|slot| moves.get(usize::from(slot)));
        let is_a_blow = acts.clone().any(|act| !act.damage.is_empty());
        let on_target = |it: &&Forecast| forecasts.len() > 1 && Some(it.target) == self.target();
        if let Some(first) = forecasts.iter().find(on_target).or(forecasts.first()) {
            let side = lineup[first.target].side;
            let reach = forecasts.iter().filter(|it| lineup[it.target].side == side).count();
            let whom = if side == lineup[hero].side { "allies" } else { "foes" };
            notes.extend((reach > 1).then(|| note(3, Text::muted(format!("{reach} {whom}")), "")));
            let steps = spec.iter().flat_map(|spec| spec.steps_among(moves));
            let aimed = steps.filter_map(MoveSpec::act).find(|act| act.aim == Aim::Enemy);
            let save = aimed.and_then(|act| match &act.check {
                Check::Save(save) => Some(save),
                _ => None,
            });
            let may_fail = side != lineup[hero].side && first.hit_percent < 100;
            let chance = Text::plain(format!("{}%", first.hit_percent));
            notes.extend(
                may_fail.then(|| note(4, chance, if save.is_some() { " unsaved" } else { " hit" })),
            );
            notes.extend(self.forecast_notes(first, is_a_blow));
            let halves = may_fail && save.is_some_and(|save| save.on_save == OnSave::Half);
            notes.extend(halves.then(|| reworded(5, Tone::Muted, "half on a save", "or half")));
        }
        if lineup[hero].kit.rules.iter().any(|rule| rule.row.has_a_price()) {
            let paid = self.state.counted_on(lineup, action).join(" and ");
            notes.extend(
                (!paid.is_empty())
                    .then(|| note(1, Text::new(Tone::Magic, format!("with {paid}")), "")),
            );
        }
        if notes.is_empty() && own.is_some_and(|own| own.aid.heals) {
            notes.push(note(1, Text::muted("nothing to heal"), ""));
        }
        let summons = spec.and_then(MoveSpec::act).and_then(|act| act.summons.as_ref());
        notes.extend(summons.map(|it| {
            let count = if it.count > 1 { format!(" ×{}", it.count) } else { String::new() };
            reworded(1, Tone::Magic, format!("summons {}{count}", it.creature.name()), "summons")
        }));
        let moved = action.target().map(|id| &self.state[id]);
        let is_alone = forecasts.len() <= 1;
        let shift = acts.find_map(|act| act.reposition).zip(moved);
        let shift = shift.and_then(|(how, moved)| match how {
            Reposition::Push if is_alone && moved.rank == Rank::Back => {
                notes.is_empty().then(|| reworded(1, Tone::Muted, "at the back already", "no use"))
            }
            Reposition::Pull if is_alone && moved.is_in_line() => {
                notes.is_empty().then(|| reworded(1, Tone::Muted, "in front already", "no use"))
            }
            Reposition::Push => Some(reworded(3, Tone::Armor, "to the back", "to back")),
            Reposition::Pull => Some(reworded(3, Tone::Armor, "to the front", "to front")),
            Reposition::Swap => Some(reworded(3, Tone::Armor, "swaps places", "swaps")),
        });
        notes.extend(shift);
        let is_shot =
            |own: &CompiledMove| own.nature.range == Some(Range::Ranged) && own.nature.is_attack;
        if own.is_some_and(is_shot) && self.state.is_pressed(lineup, hero) {
            notes.push(reworded(5, Tone::Muted, "a foe is too close", "too close"));
        }
        let blows = self.state.backlash(lineup, action);
        let damage = blows.iter().fold(0_u32, |sum, (_, damage)| sum.saturating_add(*damage));
        let who = if blows.iter().all(|it| it.0 == hero) { "you take" } else { "your party takes" };
        let (full, short) =
            (format!("{who} {damage} in return"), format!("{} {damage}", who.replace("your ", "")));
        let taken: u32 = blows.iter().filter(|it| it.0 == hero).map(|it| it.1).sum();
        let (full, short) = match taken >= self.state[hero].toughness() + self.state[hero].ward {
            true => (format!("{full}, and may fall"), format!("{short}: you fall?")),
            false => (full, short),
        };
        notes.extend((damage > 0).then(|| reworded(0, Tone::Bad, full, short)));
        notes
    }

    /// Whether it is quick, and the points that it spends or gives back.
    fn price(&self, hero: Id, action: Action) -> Text {
        let (lineup, Some(own)) = (self.battle.cast().lineup(), self.own_move(action)) else {
            return Text::default();
        };
        let points = |pool: u8, points: u16| {
            let points =
                pool_points(points.into(), &lineup[hero].kit.pools[usize::from(pool)].name);
            points.strip_prefix("a ").unwrap_or(&points).to_owned()
        };
        let gains = own.steps.iter().find_map(|step| step.does.act()?.gains);
        let parts = [
            own.quick.then(|| Text::new(Tone::Party, "quick")),
            own.spends.map(|it| Text::new(Tone::Magic, points(it.pool, it.points))),
            gains.map(|it| Text::new(Tone::Good, format!("+{}", points(it.pool, it.points)))),
        ];
        Text::joined(parts.into_iter().flatten(), ", ")
    }

    fn forecast_notes(&self, forecast: &Forecast, is_a_blow: bool) -> Vec<Note> {
        let lineup = self.battle.cast().lineup();
        let Forecast { damage, healing, ward, .. } = forecast;
        let hurts = *damage.end() > 0 || is_a_blow || forecast.blows > 0 && forecast.inflicts == 0;
        let figures = [
            hurts.then(|| note(1, Text::new(Tone::Accent, span(damage)), " damage")),
            (*healing.end() > 0).then(|| {
                note(1, Text::new(Tone::Good, format!("+{}", span(healing))), " hit points")
            }),
            (*ward.end() > 0)
                .then(|| note(1, Text::muted("ward ").then(Tone::Armor, span(ward)), "")),
        ];
        let mut notes = Vec::from_iter(figures.into_iter().flatten());
        let name = |condition| lineup.condition(condition).row.name();
        let given = conditions_in(forecast.inflicts).map(|it| Text::new(Tone::Warning, name(it)));
        let cured = conditions_in(forecast.cures)
            .map(|it| Text::new(Tone::Good, format!("cures {}", name(it))));
        let first = if notes.iter().any(|it| it.rank == 1) { 3 } else { 1 };
        notes.extend(
            given
                .chain(cured)
                .zip(first..)
                .map(|(it, rank): (Text, u8)| note(if rank == first { rank } else { 5 }, it, "")),
        );
        notes.extend((forecast.lethality != Lethality::Never).then(|| lethality(forecast)));
        notes
    }

    /// What a guard does to all that is coming, and whether an opening is of any use.
    fn guard_prospect(&self, hero: Id) -> Vec<Note> {
        let lineup = self.battle.cast().lineup();
        let Some(outlook) = &self.outlook else { return Vec::new() };
        let (open, guarded) = (outlook.threat.most, outlook.threat.most_guarded);
        if open == 0 {
            return vec![reworded(1, Tone::Muted, "no blow is aimed at you", "no threat")];
        }
        let blow = match open <= guarded {
            true => reworded(1, Tone::Muted, "saves no damage now", "no help"),
            false => Note {
                full: Text::muted("take ")
                    .then(Tone::Armor, guarded)
                    .then(Tone::Muted, format!(", not {open}")),
                short: Text::muted("saves ").then(Tone::Armor, open - guarded),
                rank: 1,
            },
        };
        let gains = lineup[hero].dice(Blow::Plain) != lineup[hero].dice(Blow::Strong);
        let opening = gains.then(|| note(5, Text::badge(Tone::Good, Icon::Opening, "opening"), ""));
        [blow].into_iter().chain(opening).collect()
    }
}
