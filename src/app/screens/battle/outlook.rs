//! What the selected move would do, and what each enemy would do then.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::short_names::abridged;
use super::wardrobe::Wardrobe;
use crate::domain::battle::Cast;
use crate::domain::engine::{
    self, Action, Certainty, Forecast, Id, Lethality, Lineup, State, WeaponPosition, conditions_in,
};
use crate::narration::{action_name, motive};
use crate::view::{Icon, Intent, Text, Tone, Wordings};

/// Who fights, and what each is called.
type Names<'a> = (&'a Cast, &'a Wardrobe);

pub struct Outlook {
    pub action: Action,
    /// For each that the action reaches.
    pub prospects: FxHashMap<Id, Text>,
    pub intents: FxHashMap<Id, Intent>,
    /// The most damage that is aimed at each by name, or that the action sets off.
    pub incoming: FxHashMap<Id, u32>,
    pub threat: Threat,
}

/// What is coming if the hero does nothing. It is the same for every move in the menu.
pub struct Threat {
    idle: Vec<engine::Intent>,
    reliefs: RefCell<FxHashMap<Action, Option<Relief>>>,
    pub intents: FxHashMap<Id, Intent>,
    pub incoming: FxHashMap<Id, u32>,
    /// The most that all intents deal to the hero, and the same under a guard.
    pub most: u32,
    pub most_guarded: u32,
}

/// What a move spares its side of all that is coming.
#[derive(Clone, Copy)]
pub enum Relief {
    /// This enemy does not get to make this move.
    Stops(Id, Action),
    /// It spares nothing, but has this enemy flee.
    Scares(Id),
    /// So much less damage, at the most.
    Saves(u32),
}

pub fn span(range: &RangeInclusive<u32>) -> String {
    match (range.start(), range.end()) {
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least}-{most}"),
    }
}

/// The gist of a forecast, to stand on its target.
fn gist(lineup: &Lineup, forecast: &Forecast) -> Text {
    let amount = |tone, sign, range: &RangeInclusive<u32>| {
        (*range.end() > 0).then(|| Text::new(tone, format!("{sign}{}", span(range))))
    };
    let condition = conditions_in(forecast.inflicts)
        .next()
        .map(|it| Text::new(Tone::Warning, lineup.condition(it).row.name()));
    let gist = amount(Tone::Accent, "", &forecast.damage)
        .or(amount(Tone::Good, "+", &forecast.healing))
        .or(amount(Tone::Magic, "ward ", &forecast.ward))
        .or(condition)
        .unwrap_or_default();
    let mark = match forecast.lethality {
        Lethality::Never => Text::default(),
        Lethality::Possible => {
            Text::default().icon(Tone::Warning, Icon::Death).then(Tone::Warning, "?")
        }
        Lethality::Certain => Text::default().icon(Tone::Bad, Icon::Death),
    };
    let doubt = Text::muted(if forecast.is_by_chance { "maybe" } else { "" });
    Text::joined([gist, mark, doubt], " ")
}

/// The most that it deals in all.
fn heaviest(intent: &engine::Intent) -> u32 {
    let aimed = forecasts(intent).map(|it| *it.damage.end()).fold(0, u32::saturating_add);
    intent.other_aims.iter().map(|it| *it.damage.end()).fold(aimed, u32::max)
}

impl Threat {
    /// Leaves out any whom `action` fells, and any whose move is up to the dice.
    pub fn relief(&self, lineup: &Lineup, state: &State, action: Action) -> Option<Relief> {
        let find = || {
            let (after, blows) =
                (state.intents(lineup, Some(action)), state.forecast(lineup, action));
            let falls =
                |id| blows.iter().any(|it| it.target == id && it.lethality == Lethality::Certain);
            let is_sure = |it: &engine::Intent| it.certainty != Certainty::MoveByChance;
            let pairs = self.idle.iter().zip(&after).filter(|(idle, _)| !falls(idle.enemy));
            if let Some((_, now)) = pairs.clone().find(|(idle, now)| now.flees && !idle.flees) {
                return Some(Relief::Scares(now.enemy));
            }
            let stopped = pairs.clone().filter(|(_, now)| now.moves.is_empty());
            let stopped = stopped.filter_map(|(idle, _)| Some((idle.enemy, idle.moves.last()?.0)));
            if let [(enemy, action)] = Vec::from_iter(stopped)[..] {
                return Some(Relief::Stops(enemy, action));
            }
            let sure =
                pairs.filter(|(idle, now)| is_sure(idle) && (is_sure(now) || now.moves.is_empty()));
            let saved: i64 =
                sure.map(|(idle, now)| i64::from(heaviest(idle)) - i64::from(heaviest(now))).sum();
            let party = state.standing(lineup[state.actor()].side).iter().map(|id| &state[*id]);
            let at_stake = party.map(|it| i64::from(it.toughness()) + i64::from(it.ward)).sum();
            u32::try_from(saved.min(at_stake)).ok().filter(|saved| *saved > 0).map(Relief::Saves)
        };
        *self.reliefs.borrow_mut().entry(action).or_insert_with(find)
    }

    pub fn of(names: Names<'_>, state: &State) -> Self {
        let lineup = names.0.lineup();
        let most = |intents: &[engine::Intent]| {
            intents.iter().map(|it| it.most_damage_to(state.actor())).fold(0, u32::saturating_add)
        };
        let idle = state.intents(lineup, Some(Action::Wait));
        let (intents, incoming) = all_shown(names, state, &idle);
        let most_guarded = match state.allows(lineup, Action::Guard) {
            true => most(&state.intents(lineup, Some(Action::Guard))),
            false => most(&idle),
        };
        Self {
            most: most(&idle),
            idle,
            reliefs: RefCell::default(),
            intents,
            incoming,
            most_guarded,
        }
    }
}

impl Outlook {
    pub fn of(names: Names<'_>, state: &State, action: Action, threat: Threat) -> Self {
        let lineup = names.0.lineup();
        let prospect = |forecast: Forecast| (forecast.target, gist(lineup, &forecast));
        let prospects = state.forecast(lineup, action).into_iter().map(prospect).collect();
        let (mut intents, mut incoming) =
            all_shown(names, state, &state.intents(lineup, Some(action)));
        for (enemy, intent) in &mut intents {
            threat
                .intents
                .get(enemy)
                .into_iter()
                .for_each(|idle| mark_change(names.1, intent, idle));
        }
        for (who, damage) in state.backlash(lineup, action) {
            add(&mut incoming, who, damage);
        }
        Self { action, prospects, intents, incoming, threat }
    }
}

/// Shows what the selected move makes of an intent that would else be `idle`.
fn mark_change(wardrobe: &Wardrobe, intent: &mut Intent, idle: &Intent) {
    let words =
        |it: &Intent| it.name.in_full().0.first().cloned().filter(|_| !it.target.0.is_empty());
    let is_another_move = words(intent).zip(words(idle)).is_some_and(|(now, was)| now != was);
    let has_amounts = !(intent.amount.is_empty() || idle.amount.is_empty());
    let flees = intent.name.in_full().0.first() == flight().in_full().0.first();
    if intent.target.0.is_empty() && !idle.target.0.is_empty() && !flees {
        intent.name = match intent.name == no_move(Text::default()) {
            true => Text::new(Tone::Good, "stopped").into(),
            false => {
                Wordings::of(Tone::Warning, &["stopped, with luck", "stopped?"].map(String::from))
            }
        };
    } else if intent.name == idle.name && intent.target != idle.target {
        let spared = idle.threatened.iter().filter(|it| !intent.threatened.contains(it));
        let mut spared = Vec::from_iter(spared.map(|it| wardrobe.brief_name(Id::at(*it))));
        spared.dedup();
        if !spared.is_empty() {
            // After a second name, it would read as said of that one.
            intent.why = Text::default();
            let both = intent.target.in_full().then(Tone::Muted, ", not ");
            intent.target.0.insert(0, both.append(Text::joined(spared, ", ").in_tone(Tone::Muted)));
        }
    } else if is_another_move {
        let instead = Text::muted(", not ").append(idle.name.in_full().in_tone(Tone::Muted));
        intent.name.0.insert(0, intent.name.in_full().append(instead));
    } else if has_amounts && intent.amount != idle.amount {
        intent.otherwise = idle.amount.clone().in_tone(Tone::Muted).then(Tone::Muted, "→");
    }
}

fn add(incoming: &mut FxHashMap<Id, u32>, who: Id, damage: u32) {
    if damage > 0 {
        let sum = incoming.entry(who).or_default();
        *sum = sum.saturating_add(damage);
    }
}

/// Each enemy's intent, and the most that they aim at each whom they name.
fn all_shown(
    names: Names<'_>,
    state: &State,
    intents: &[engine::Intent],
) -> (FxHashMap<Id, Intent>, FxHashMap<Id, u32>) {
    let (mut all, mut incoming) = (FxHashMap::default(), FxHashMap::default());
    for intent in intents {
        let shown = shown(names, state, intent);
        for (who, damage) in damage_by_target(intent) {
            if shown.threatened.contains(&who.index()) {
                add(&mut incoming, who, *damage.end());
            }
        }
        all.insert(intent.enemy, shown);
    }
    (all, incoming)
}

fn forecasts(intent: &engine::Intent) -> impl DoubleEndedIterator<Item = &Forecast> + Clone {
    intent.moves.iter().flat_map(|(_, forecasts)| forecasts)
}

/// What its quick move and its main move deal together, to each that they hurt.
fn damage_by_target(intent: &engine::Intent) -> Vec<(Id, RangeInclusive<u32>)> {
    let mut all: Vec<(Id, RangeInclusive<u32>)> = Vec::new();
    for Forecast { target, damage, .. } in forecasts(intent).filter(|it| *it.damage.end() > 0) {
        match all.iter_mut().find(|(own, _)| own == target) {
            Some((_, sum)) => {
                *sum = sum.start().saturating_add(*damage.start())
                    ..=sum.end().saturating_add(*damage.end());
            }
            None => all.push((*target, damage.clone())),
        }
    }
    all
}

/// The least and the most of some ranges.
fn hull(ranges: impl Iterator<Item = RangeInclusive<u32>>) -> Option<RangeInclusive<u32>> {
    ranges.reduce(|all, one| *all.start().min(one.start())..=*all.end().max(one.end()))
}

fn flight() -> Wordings {
    Text::new(Tone::Bad, "flees").into()
}

fn no_move(doubt: Text) -> Wordings {
    Text::muted("no move").append(doubt).into()
}

fn shown((cast, wardrobe): Names<'_>, state: &State, intent: &engine::Intent) -> Intent {
    let (enemy, lineup) = (intent.enemy, cast.lineup());
    let doubt = match intent.certainty {
        Certainty::MoveByChance => Text::new(Tone::Warning, "?"),
        _ => Text::default(),
    };
    if intent.flees {
        return Intent { name: flight().ended_by(&doubt), ..Intent::default() };
    }
    let Some((action, reached)) = intent.moves.last() else {
        return Intent { name: no_move(doubt), ..Intent::default() };
    };
    if *action == Action::Wait && intent.moves.len() == 1 {
        return Intent { name: no_move(doubt), ..Intent::default() };
    }
    let weapon = cast[enemy].creature().and_then(|it| it.weapon());
    let name = |action: &Action| match (action, weapon) {
        (Action::Attack(_), Some(weapon)) if state[enemy].weapon == WeaponPosition::Raised => {
            weapon.name()
        }
        _ => action_name(cast, enemy, *action),
    };
    let names: Vec<&str> = intent.moves.iter().rev().map(|(action, _)| name(action)).collect();
    let wordings = [vec![names.join(" + ")], abridged(names[0], false)].concat();

    let is_hostile = |id: Id| lineup[id].side != lineup[enemy].side;
    let hostile: Vec<&Forecast> = reached.iter().filter(|it| is_hostile(it.target)).collect();
    let reaches_all = hostile.len() == state.standing(lineup[enemy].side.enemy()).len();
    let may_turn = !intent.other_aims.is_empty() && !reaches_all;
    let is_anyone = may_turn && intent.is_at_random();
    let named = |id: Id| wardrobe.name(id).clone();
    let said = |tone, all: &[&str]| Wordings(all.iter().map(|it| Text::new(tone, it)).collect());
    let target = match (hostile.as_slice(), action.target()) {
        _ if is_anyone => said(Tone::Warning, &["one at random", "at random", "random"]),
        ([first], _) if may_turn => named(first.target).ended_by(&Text::new(Tone::Warning, "?")),
        ([first], _) => named(first.target),
        ([_, ..], _) if reaches_all => said(Tone::Warning, &["all of you", "all"]),
        ([first, others @ ..], _) => {
            let add = |all: Text, it: &&Forecast| {
                all.then(Tone::Muted, ", ").append(wardrobe.brief_name(it.target))
            };
            let count = Text::new(Tone::Warning, format!("{} of you", hostile.len()));
            Wordings(vec![others.iter().fold(wardrobe.brief_name(first.target), add), count])
        }
        ([], _) if reached.len() > 1 => said(Tone::Muted, &["its side"]),
        ([], Some(other)) if other != enemy => named(other),
        ([], _) => said(Tone::Muted, &["itself"]),
    };

    let others =
        intent.other_aims.iter().filter(|it| *it.damage.end() > 0).map(|it| it.damage.clone());
    let damage = hull(damage_by_target(intent).into_iter().map(|(_, it)| it).chain(others));
    let most = |of: fn(&Forecast) -> &RangeInclusive<u32>| {
        hull(forecasts(intent).map(|it| of(it).clone()).filter(|it| *it.end() > 0))
    };
    let amount = match (damage, most(|it| &it.healing), most(|it| &it.ward)) {
        (Some(damage), ..) => Text::new(Tone::Bad, span(&damage)),
        (None, Some(healing), _) => Text::new(Tone::Good, format!("+{}", span(&healing))),
        (None, None, Some(ward)) => Text::new(Tone::Magic, format!("ward {}", span(&ward))),
        (None, None, None) => Text::default(),
    };
    let inflicts = conditions_in(forecasts(intent).fold(0, |all, it| all | it.inflicts));
    let inflicts: Vec<&str> = inflicts.map(|id| lineup.condition(id).row.name()).collect();
    let chance =
        hostile.first().filter(|it| it.hit_percent < 100 && hostile.len() == 1 && !may_turn);
    let threatened =
        forecasts(intent).map(|it| it.target).filter(|id| is_hostile(*id) && !is_anyone);
    Intent {
        name: Wordings::of(Tone::Strong, &wordings).ended_by(&doubt),
        amount,
        otherwise: Text::default(),
        target: target.led_by(&Text::muted("→ ")),
        why: Text::muted(
            intent
                .motive
                .filter(|_| !is_anyone && hostile.len() < 2)
                .map(motive)
                .unwrap_or_default(),
        ),
        chance: chance.map(|it| Text::muted(format!("{}%", it.hit_percent))).unwrap_or_default(),
        inflicts: Text::new(Tone::Warning, inflicts.join(", ")),
        threatened: threatened.map(Id::index).collect(),
    }
}
