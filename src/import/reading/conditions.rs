//! A state as the condition that a move inflicts.

use std::sync::LazyLock;

use super::draft::{Standing, State};
use crate::domain::model::edition::Edition;
use crate::domain::model::moves::{
    Act, Check, Clause, Condition, Edge, Infliction, MoveSpec, OnSave, Save, Step, Worsening,
};
use crate::domain::model::rules::{Deed, Moment, Rule, RuleSave, Verb, Whose};
use crate::domain::model::spell::Caster;
use crate::domain::sorting::Order as _;
use crate::import::sheet::{fitted, suffixed};
use crate::import::wording::Bearing;
use crate::storage::bundled;

/// The d20 game's own conditions. The others of the content only share a word with a block's.
const OF_THE_GAME: [&str; 14] = [
    "blinded",
    "charmed",
    "deafened",
    "frightened",
    "grappled",
    "incapacitated",
    "invisible",
    "paralyzed",
    "petrified",
    "poisoned",
    "prone",
    "restrained",
    "stunned",
    "unconscious",
];
/// The spells whose conditions blocks name.
const SPELLS: [&str; 3] = ["Confusion", "Slow", "Banishment"];

pub fn built_in(name: &str) -> Option<&'static Condition> {
    static OF_SPELLS: LazyLock<Vec<Condition>> = LazyLock::new(|| {
        let content = bundled::content();
        let inflicted = |name: &&str| {
            let casting = crate::import::spells::spell(name, Edition::Y2014)?
                .cast(&Caster::default(), content)
                .ok()?;
            Some(casting.moves.first()?.act()?.inflicts.clone()?.condition)
        };
        SPELLS.iter().filter_map(inflicted).collect()
    });
    match name {
        _ if OF_THE_GAME.contains(&name) => bundled::content().condition(name),
        "confused" | "slowed" | "banished" => OF_SPELLS.iter().find(|it| it.name == name),
        _ => None,
    }
}

/// Whether one who has it is in or under the creature.
pub fn is_inside(name: &str) -> bool {
    ["swallowed", "engulfed", "attached", "buried"].contains(&name)
}

/// One that does more than a built-in condition says so in its name. `title` is that of its entry.
pub fn condition(state: &State, title: &str) -> Condition {
    let mut all = Condition::new("");
    // A block that says what "slowed" does need not mean the spell.
    let is_spelt_out =
        state.rules.iter().any(|it| it.deed != Deed::End(None)) || !state.bearings.is_empty();
    let meant = state.names.iter().filter(|it| !is_spelt_out || OF_THE_GAME.contains(&it.as_str()));
    meant.filter_map(|name| built_in(name)).for_each(|known| merge(&mut all, known));
    for bearing in &state.bearings {
        *match bearing {
            Bearing::NoHealing => &mut all.no_healing,
            Bearing::NoReactions => &mut all.no_reactions,
            Bearing::LosesTurn => &mut all.loses_turn,
            Bearing::Grounded => &mut all.grounds,
            Bearing::TakesOut => &mut all.takes_out,
        } = true;
    }
    all.harm = state.harm.first().cloned().or(all.harm);
    all.ends_on = state.ends_on.or(all.ends_on);
    state.rules.iter().for_each(|rule| add_rule(&mut all, rule));
    let is_same =
        |known: &&Condition| Condition { name: known.name.clone(), ..all.clone() } == **known;
    let title = title.to_lowercase();
    // An immunity to being frightened has to find one who is "terrified".
    let mut names = state.names.clone();
    if !names.iter().any(|it| is_inside(it)) {
        names.order_by_key(|it| !OF_THE_GAME.contains(&it.as_str()));
    }
    all.name = fitted(&match (
        names.first(),
        state.names.iter().filter_map(|it| built_in(it)).find(is_same),
    ) {
        (Some(first), _) if state.is_singled_out => format!("{first} ({title})"),
        (Some(first), Some(known)) if OF_THE_GAME.contains(&first.as_str()) => known.name.clone(),
        // Two sources of the same harm do not add up.
        (Some(first), _)
            if built_in(first).is_none() && bundled::content().condition(first).is_some() =>
        {
            format!("{first} ({})", state.harm.first().map_or(title, ToString::to_string))
        }
        (Some(first), _)
            if !OF_THE_GAME.contains(&first.as_str())
                || *first == title && state.names.len() > 1 =>
        {
            first.clone()
        }
        (Some(first), _) if state.names.len() > 1 => {
            format!("{first} ({})", names[1..].join(", "))
        }
        (Some(first), _) => format!("{first} ({title})"),
        (None, _) if bundled::content().condition(&title).is_some() => format!("{title} (its own)"),
        (None, _) => title,
    });
    all
}

/// Whether the rules would do nothing with it.
pub fn is_empty(state: &State) -> bool {
    state.names.iter().all(|name| built_in(name).is_none())
        && state.bearings.is_empty()
        && state.rules.iter().all(|it| it.deed == Deed::End(None))
        && state.harm.is_empty()
}

fn merge(all: &mut Condition, other: &Condition) {
    all.attacks = all.attacks.or(other.attacks);
    all.attacked = all.attacked.or(other.attacked);
    all.attacked_from_afar = all.attacked_from_afar.or(other.attacked_from_afar);
    all.loses_turn |= other.loses_turn;
    all.crits |= other.crits;
    all.takes_out |= other.takes_out;
    all.grounds |= other.grounds;
    all.no_reactions |= other.no_reactions;
    all.bonus = all.bonus.take().or(other.bonus.clone());
    all.deals = all.deals.min(other.deals);
    all.takes = all.takes.min(other.takes);
    all.dodge += other.dodge;
    if all.fails_saves.is_empty() {
        all.fails_saves.clone_from(&other.fails_saves);
    }
    all.rules.extend(other.rules.iter().cloned());
}

/// As a plain key, where there is one.
fn add_rule(all: &mut Condition, Standing { on, guard, deed, unless }: &Standing) {
    let edge = match deed {
        Deed::Verb(Verb::Advantage) => Some(Edge::Advantage),
        Deed::Verb(Verb::Disadvantage) => Some(Edge::Disadvantage),
        _ => None,
    };
    match (guard.tests.is_empty(), on.moment, edge, deed) {
        (true, Moment::Attacks, Some(_), _) => all.attacks = edge,
        (true, Moment::IsAttacked, Some(_), _) => all.attacked = edge,
        (true, Moment::IsAttacked | Moment::WouldBeHit, _, Deed::Ac(shift)) => {
            all.dodge += 5 * shift
        }
        (true, Moment::Strikes, _, Deed::Deal(percent)) => all.deals = *percent,
        _ => all.rules.push(Rule {
            on: *on,
            tests: guard.tests.clone(),
            deeds: vec![deed.clone()],
            save: unless.clone().map(|save| RuleSave {
                save: Save { on_save: OnSave::None, ..save },
                plus_damage: false,
            }),
            ..Rule::default()
        }),
    }
}

pub fn infliction(state: &State, title: &str, has_save: bool) -> Infliction {
    let mut own = Infliction::from(condition(state, title));
    // One who is knocked down gets up in its turn.
    own.turns = state.turns.or((state.names == ["prone"] && state.until.is_none()).then_some(1));
    own.until = state.until;
    own.until_save = has_save && state.repeats;
    own.escape = state.escape.clone().filter(|_| !own.until_save);
    if let Some((worsening, worse)) = state.worse.last().filter(|_| has_save) {
        let mut worse = worse.clone();
        // The worse takes the other's place, which matters to one who still acts.
        if *worsening == Worsening::ByFive && !condition(&worse, title).loses_turn {
            worse.names.splice(
                0..0,
                state.names.iter().filter(|it| !worse.has(it)).cloned().collect::<Vec<_>>(),
            );
            worse.rules.extend(state.rules.iter().cloned());
            worse.bearings.extend(&state.bearings);
        } else if *worsening == Worsening::ByFive {
            worse.rules.extend(state.rules.iter().filter(|it| it.deed == Deed::End(None)).cloned());
        }
        own.worsens = Some((*worsening, condition(&worse, title)));
        if *worsening == Worsening::SecondFailure {
            (own.until_save, own.turns, own.until, own.escape) = (true, None, None, None);
        }
    }
    own
}

/// A rule for what a failure by 5 brings on top of the state, where it cannot take the state's
/// place: a sleeper who is woken is still poisoned, one who is stunned still lies prone, and a repeated save ends both.
pub fn take_addition(state: &mut State, title: &str) -> Option<Rule> {
    let [(Worsening::ByFive, worse)] = &state.worse[..] else { return None };
    if worse.ends_on.is_none() && !state.has("prone") && !state.repeats {
        return None;
    }
    let worse = state.worse.pop()?.1;
    let (first, mut added) = (infliction(state, title, true), infliction(&worse, title, false));
    (added.turns, added.until) = (first.turns, first.until);
    if first.until_save {
        let shaken_off = Clause::Against(first.condition.name.clone());
        added.condition.name = suffixed(&added.condition.name, &title.to_lowercase());
        added
            .condition
            .rules
            .push(Rule::on("", Moment::PassesSave).testing([shaken_off]).doing(Deed::End(None)));
    }
    let act = Act { check: Check::Sure, inflicts: Some(added), ..Act::default() };
    let tests = [Clause::By(5), Clause::Against(condition(state, title).name)];
    let mut rule = Rule::on("", Moment::FailsSave).testing(tests);
    rule.on.whose = Whose::Enemy;
    rule.makes = Some(Step::Row(MoveSpec::of(suffixed(title, "worse"), act.into()).into()));
    Some(rule)
}
