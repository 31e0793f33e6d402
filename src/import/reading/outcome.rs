//! What befalls a target that is hit, or that fails a save.

use std::ops::Range;

use super::conditions::{self, severity};
use super::prose::{Prose, damage_part};
use crate::domain::model::moves::{Condition, DamagePart, Infliction, OnSave, Save, Worsening};
use crate::import::pattern::{Found, pattern};

/// In turns of six seconds.
const MINUTE: u32 = 10;
/// An escape that only the holder's fall brings about.
const NO_ESCAPE: u32 = 50;

#[derive(Debug, Default)]
pub struct Outcome {
    pub damage: Vec<DamagePart>,
    pub inflicts: Option<Infliction>,
}

/// What the whole of an entry says about its outcomes, wherever it says it.
#[derive(Debug, Default)]
pub struct Terms {
    pub on_save: OnSave,
    /// The actor regains this percent of the damage, or else only of its necrotic part.
    pub drain: Option<Drain>,
    pub withers: bool,
    /// One who has saved is safe from it for the rest of the battle.
    pub works_once: bool,
    until_save: bool,
    ends_on_damage: bool,
    worsens: Option<(Worsening, Condition)>,
}

#[derive(Debug, Clone, Copy)]
pub enum Drain {
    Percent(u32),
    Necrotic,
}

/// Takes the words that call for a save, and gives where they stood.
pub fn take_save(prose: &mut Prose) -> Option<(Save, Range<usize>)> {
    let found = prose.take(pattern!(
        r"(?:(?:must|to) (?:then )?(?:make|succeed)(?: on)? )?an? dc (\d\d?) ({ability})(?: or {ability})? "
        r"saving throw|({ability}) saving throw: dc (\d\d?)"
    ))?;
    let (number, name) = if found.has(1) { (1, 2) } else { (4, 3) };
    Some((save(&found[name], found.get(number)?), found.span))
}

fn save(ability: &str, difficulty: u32) -> Save {
    Save { name: ability[..3].into(), difficulty, on_save: OnSave::None }
}

impl Terms {
    /// Takes the sentences that have a proviso which the rules know.
    pub fn take(prose: &mut Prose) -> Self {
        let mut worsens = take_worsening(prose);
        let half = prose.skip(pattern!(
            r"half as much damage on a success(?:ful (?:one|save))?|success: half damage|"
            r"(?:on a success(?:ful save)?|if the (?:saving throw|save) is successful), "
            r"{who} takes (?:only )?half[^.]*"
        ));
        let until_save = prose.skip(pattern!(
            r"(?:can (?:also )?repeat|repeats) the (?:saving throw|save) (?:at the end of|on) each of its turns|"
            r"at the end of each of its turns, {who} (?:can repeat|repeats) the (?:saving throw|save)"
        ));
        prose.skip(pattern!(
            r"ending the (?:effect|[a-z]+ condition)(?: on itself)?(?: early)? (?:on a success|with a "
            r"successful save)|after 1 minute, it succeeds automatically|(?:on a|if it) (?:failed "
            r"(?:save|saving throw)|failure|fails the save)|(?:first )?failure(?: or success)?:|"
            r"(?:a creature|otherwise, a creature) that fails the save|for the same duration|"
            r"while (?:it is )?(?:poisoned|charmed)(?: in this way)?|while (?:swallowed|grappled|engulfed)|"
            r"if {whose} saving throw is successful, (?:the effect ends on it|{who} is pushed[^.]*)|"
            r"if a creature's saving throw is successful, the effect ends on it"
        ));
        let ends_on_damage = prose.skip(pattern!(
            r"(?:this|the) effect ends (?:for a creature |for the target )?if {who} takes damage|"
            r"until it takes damage|which ends early if it takes damage|wakes up if it takes damage"
        ));
        if let Some((_, worse)) =
            worsens.as_mut().filter(|(_, it)| ends_on_damage && it.name() == "unconscious")
        {
            *worse = conditions::named("sleeping");
        }
        let works_once =
            prose.skip(pattern!(r"[^.]*immune to [^.]* (?:for|for the next) 24 hours[^.]*"));
        let withers = prose.skip(pattern!(
            r"hit point maximum (?:is reduced|decreases|reduced) by an amount equal to the (?:\w+ )?damage taken"
        ));
        if withers {
            prose.skip(pattern!(
                r"{who} dies if this (?:effect|attack) reduces its hit point maximum to 0"
            ));
        }
        prose.skip(pattern!(r"can have only one \w+ swallowed at a time"));
        let drain = prose.take(pattern!(
            r"regains hit points equal to (?:(that amount)|(half )?the damage(?: the creature takes)?)"
        ));
        let drain = drain.map(|found| match (found.has(1), found.has(2)) {
            (true, _) => Drain::Necrotic,
            (_, half) => Drain::Percent(if half { 50 } else { 100 }),
        });
        Self {
            on_save: if half { OnSave::Half } else { OnSave::None },
            drain,
            withers,
            works_once,
            until_save,
            ends_on_damage,
            worsens,
        }
    }

    /// Reads the outcome that `part` of the prose tells of. A save comes before it if `is_saved`.
    pub fn outcome(&self, prose: &mut Prose, part: Range<usize>, is_saved: bool) -> Outcome {
        let harm = take_harm(prose, part.clone());
        let damage = prose.take_damage(part.clone());
        let escape = take_escape(prose, part.clone());
        let turns = take_turns(prose, part.clone());
        let mut named = take_conditions(prose, part.clone());
        let is_swallowed = named.iter().any(|name| name == "swallowed");
        named.sort_by(|a, b| {
            severity(&conditions::named(b)).total_cmp(&severity(&conditions::named(a)))
        });
        let bars_healing = prose.skip_in(part, pattern!("can't regain hit points"));
        let worst = match named.first().map(String::as_str) {
            _ if is_swallowed => "swallowed",
            Some("unconscious") if self.ends_on_damage && self.worsens.is_none() => "sleeping",
            Some(name) => name,
            None if harm.is_some() => "afflicted",
            None if bars_healing => "festering",
            None => return Outcome { damage, inflicts: None },
        };
        if named.iter().skip(1).any(|other| !conditions::covers(worst, other)) {
            prose.note(format!("of its conditions, it inflicts only the worst: {worst}"));
        }
        let turns = match worst {
            // The bearer stands up in its next turn.
            "prone" => Some(1),
            _ => turns.filter(|_| escape.is_none()),
        };
        let escape = escape.or(is_swallowed.then(|| save("strength", NO_ESCAPE)));
        let worsens = self.worsens.clone().filter(|_| is_saved);
        let repeats = self.until_save || matches!(worsens, Some((Worsening::SecondFailure, _)));
        let until_save = is_saved && repeats && escape.is_none();
        let condition = conditions::altered(worst, harm, bars_healing);
        Outcome {
            damage,
            inflicts: Some(Infliction {
                condition,
                turns,
                until: None,
                until_save,
                escape,
                worsens,
            }),
        }
    }
}

fn take_worsening(prose: &mut Prose) -> Option<(Worsening, Condition)> {
    let by_five = prose.take(pattern!(
        r"(?:if {...}fails (?:the saving throw )?by 5 or more|failure by 5 or more:|if its saving throw "
        r"result is 5 or lower){...}\b(unconscious|paralyzed|petrified|stunned)\b([^.]*)"
    ));
    let again = prose.take(pattern!(
        r"must repeat the saving throw at the end of its next turn(?:\. on a success{...}\. on a failure"
        r"{...}petrified[^.]*|, becoming petrified on a failure[^.]*)|repeats the save at the end of its "
        r"next turn{...}\. second failure:{...}(petrified|unconscious|paralyzed)[^.]*"
    ));
    let worse = |name: &str, rest: &str| match name {
        "unconscious" if rest.contains("takes damage") => conditions::named("sleeping"),
        "" => conditions::named("petrified"),
        name => conditions::named(name),
    };
    match (again, by_five) {
        (Some(found), by_five) => {
            prose.skip(pattern!("against being magically petrified|the petrification lasts[^.]*"));
            if by_five.is_some() {
                prose.note("it takes two failed saves, however badly the first one fails");
            }
            Some((Worsening::SecondFailure, worse(&found[1], "")))
        }
        (None, found) => found.map(|found| (Worsening::ByFive, worse(&found[1], &found[2]))),
    }
}

/// Damage that comes again in each round.
fn take_harm(prose: &mut Prose, part: Range<usize>) -> Option<DamagePart> {
    let found = prose.take_in(
        part,
        pattern!(
            r"(?:takes?|loses?) ({dice}) (?:({element}) damage|hit points) at the (?:start|end) of each "
            r"of {whose} turns|at the (?:start|end) of each of {whose} turns, (?:{who}|each target grappled by it) (?:takes|loses) "
            r"({dice}) (?:({element}) damage|hit points)"
        ),
    )?;
    let first = if found.has(1) { 1 } else { 3 };
    damage_part(&found[first], &found[first + 1])
}

fn take_escape(prose: &mut Prose, part: Range<usize>) -> Option<Save> {
    let stated = prose.take_in(part.clone(), pattern!(r"escape dc (\d\d?)"));
    let by_action = prose.take_in(
        part,
        pattern!(r"[^.]*action{...}(?:make|succeeding on) a dc (\d\d?) strength (?:\(athletics\) )?check[^.]*"),
    );
    let found: Found = stated.or(by_action)?;
    Some(save("strength", found.get(1)?))
}

fn take_turns(prose: &mut Prose, part: Range<usize>) -> Option<u32> {
    let found = prose.take_in(
        part,
        pattern!(r"until the (?:start|end) of {whose} (?:next )?turn|for (\d) (minute|round)s?"),
    )?;
    Some(found.get(1).unwrap_or(1).max(1) * if &found[2] == "minute" { MINUTE } else { 1 })
}

fn take_conditions(prose: &mut Prose, part: Range<usize>) -> Vec<String> {
    let mention = pattern!(
        r"\b(blinded|deafened|frightened|grappled|incapacitated|paralyzed|petrified|poisoned|prone|"
        r"restrained|stunned|unconscious|swallowed|engulfed)\b|"
        r"(?:has|have) (disadvantage) on (?:strength-?based )?attack rolls(?:,? (?:and )?(?:strength|ability) "
        r"(?:checks|saving throws))*|(can't (?:use|take) reactions, its speed is halved|can't make more than one "
        r"attack on its turn)|can (?:use|take) either an action or a bonus action on its turn, (?:but )?not both|"
        r"can't (?:use|take) reactions"
    );
    let mut names: Vec<String> = Vec::new();
    while let Some(found) = prose.take_in(part.clone(), mention) {
        let name = match &found[1] {
            _ if found.has(2) => "hindered",
            _ if found.has(3) => {
                prose.note("the slowed deal half damage, in place of making fewer attacks");
                "slowed"
            }
            "" | "deafened" | "engulfed" => continue,
            name => name,
        };
        names.push(name.to_owned());
    }
    names
}
