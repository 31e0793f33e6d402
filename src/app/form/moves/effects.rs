//! The fields for what a move does to its targets.

use super::known::Known;
use crate::app::form::inputs::Slot;
use crate::app::form::survey::{Survey, parsed, row, whole};
use crate::app::form::tabletop::name;
use crate::domain::moves::{
    Act, Aim, Check, DamagePart, Exploit, Infliction, OnSave, PoolPoints, Rider, Save, Targets,
    limits,
};

pub const DAMAGE: Slot = Slot::Labelled(OF_THE_MOVE.damage);
pub const INFLICTS: [Slot; 2] =
    [Slot::Labelled(OF_THE_MOVE.inflicts), Slot::Labelled(OF_THE_RIDER.inflicts)];
pub const CURES: Slot = Slot::Labelled("Cures");
pub const EXPLOITS: Slot = Slot::Labelled("Exploits");
pub const GAINS: Slot = Slot::Labelled("Gains");

/// The labels of the fields that a move and its rider both have.
struct Labels {
    save: &'static str,
    on_save: &'static str,
    damage: &'static str,
    inflicts: &'static str,
    turns: &'static str,
    until_save: &'static str,
}

const OF_THE_MOVE: Labels = Labels {
    save: "Save",
    on_save: "On a success",
    damage: "Damage",
    inflicts: "Inflicts",
    turns: "Turns",
    until_save: "Until a save",
};
const OF_THE_RIDER: Labels = Labels {
    save: "  save",
    on_save: "  on a success",
    damage: "  damage",
    inflicts: "  inflicts",
    turns: "  turns",
    until_save: "  until a save",
};

const SAVE_GUIDE: &str = "The save's name, and what the target's d20 and bonus must reach: dex 13.";

fn on_save(survey: &mut Survey<'_>, labels: &Labels, value: &mut OnSave) {
    let options = [("no damage", OnSave::None), ("half damage", OnSave::Half)];
    survey.choice(row(labels.on_save, "What a target takes if it saves."), value, &options);
}

fn damage(survey: &mut Survey<'_>, labels: &Labels, parts: &mut Vec<DamagePart>) {
    let guide = "Dice and perhaps an element, with commas between parts: 1d8+3 piercing, 2d6 fire.";
    survey.list(row(labels.damage, guide), parts, limits::PARTS, parsed);
}

fn infliction(
    survey: &mut Survey<'_>,
    labels: &Labels,
    known: &Known,
    has_save: bool,
    value: &mut Option<Infliction>,
) {
    let mut name = value.as_ref().map(|own| own.condition.name.clone());
    let guide = "A condition for the target. Ctrl-O makes one, or changes this one.";
    survey.optional(row(labels.inflicts, guide), &mut name, |name| {
        known.condition_name(name).map_err(|cause| cause + " Ctrl-O makes it.")
    });
    let Some(condition) = name.and_then(|name| known.condition(&name).ok().cloned()) else {
        return *value = None;
    };
    let own = match value.take() {
        Some(old) if !survey.has_changed(Slot::Labelled(labels.inflicts)) => value.insert(old),
        Some(old) => value.insert(Infliction { condition, ..old }),
        None => value.insert(condition.into()),
    };
    let turns = row(labels.turns, "How many of its bearer's turns it lasts.").or_empty("no end");
    survey.optional_number(turns, &mut own.turns, limits::TURNS);
    if has_save {
        let guide = "Its bearer repeats the save as each of its turns ends, to be rid of it.";
        survey.flag(row(labels.until_save, guide), &mut own.until_save);
    } else {
        own.until_save = false;
    }
}

fn targets(survey: &mut Survey<'_>, targets: &mut Targets) {
    let shown = match targets {
        Targets::UpTo(count) => count.to_string(),
        Targets::All => "all".into(),
    };
    let guide = "A number, or all: the one picked, and then the next in listed order.";
    survey.text(row("Targets", guide).or_empty(""), shown, targets, |text| match text {
        all if all.eq_ignore_ascii_case("all") => Ok(Targets::All),
        count => {
            whole(count, &limits::TARGETS).map(Targets::UpTo).map_err(|rule| rule + ", or all")
        }
    });
}

fn check(survey: &mut Survey<'_>, check: &mut Check) {
    let save = Save { name: "dex".into(), difficulty: 13, on_save: OnSave::None };
    let kinds =
        [Check::Avoid, Check::ToHit { bonus: 5, crit_on: 20 }, Check::Save(save), Check::Sure];
    let is_own = |kind: &Check| std::mem::discriminant(kind) == std::mem::discriminant(check);
    let own = kinds.iter().position(is_own).unwrap_or(0);
    let words = ["unless avoided", "on a d20 attack", "on a failed save", "always"];
    let guide = "Unless avoided is the rule of Attack. A d20 attack rolls against armor class. \
                 A save is rolled by the target.";
    let chosen = survey.place(row("Lands", guide), &words, own);
    if chosen != own {
        check.clone_from(&kinds[chosen]);
    }
    match check {
        Check::ToHit { bonus, crit_on } => {
            survey.number(row("To hit", "Added to its d20."), bonus, limits::BONUS);
            let guide = "The lowest die that rolls the damage dice twice; at 21 none does.";
            survey.number(row("Critical on", guide), crit_on, limits::CRIT_ON);
        }
        Check::Save(save) => {
            let mut kept = save.on_save;
            survey.text(
                row(OF_THE_MOVE.save, SAVE_GUIDE).or_empty(""),
                save.to_string(),
                save,
                parsed,
            );
            on_save(survey, &OF_THE_MOVE, &mut kept);
            save.on_save = kept;
        }
        Check::Avoid | Check::Sure => {}
    }
}

/// Those that most moves need.
pub fn main(survey: &mut Survey<'_>, known: &Known, act: &mut Act) {
    let aims = [("an enemy", Aim::Enemy), ("an ally", Aim::Ally), ("itself", Aim::Itself)];
    let guide = "An ally may be itself. A move at an ally or at itself always lands.";
    let was = act.aim;
    survey.choice(row("Aims at", guide), &mut act.aim, &aims);
    match act.aim {
        Aim::Itself if was == Aim::Itself => {}
        Aim::Itself => act.targets = Targets::default(),
        _ => targets(survey, &mut act.targets),
    }
    if act.aim == Aim::Enemy {
        check(survey, &mut act.check);
    } else if was == Aim::Enemy {
        act.check = Check::default();
    }
    damage(survey, &OF_THE_MOVE, &mut act.damage);
    let guide = "Dice of hit points, up to the target's maximum. It brings the down to their feet.";
    survey.optional(row("Heals", guide), &mut act.heal, parsed);
    let has_save = matches!(act.check, Check::Save(_));
    infliction(survey, &OF_THE_MOVE, known, has_save, &mut act.inflicts);
}

fn rider(survey: &mut Survey<'_>, known: &Known, value: &mut Option<Rider>) {
    let mut has_one = value.is_some();
    let guide = "A second effect on each target that the move lands on, such as a bite's poison.";
    survey.flag(row("Rider", guide), &mut has_one);
    if !has_one {
        return *value = None;
    }
    let rider = value.get_or_insert_default();
    let mut kept = rider.save.as_ref().map(|save| save.on_save).unwrap_or_default();
    survey.optional(row(OF_THE_RIDER.save, SAVE_GUIDE), &mut rider.save, parsed);
    if let Some(save) = &mut rider.save {
        on_save(survey, &OF_THE_RIDER, &mut kept);
        save.on_save = kept;
    }
    damage(survey, &OF_THE_RIDER, &mut rider.damage);
    infliction(survey, &OF_THE_RIDER, known, rider.save.is_some(), &mut rider.inflicts);
    value.take_if(|rider| *rider == Rider::default());
}

/// A pool by name, and then how many of its points.
pub fn pool_points(
    survey: &mut Survey<'_>,
    [pool, points]: [(&'static str, &str); 2],
    value: &mut Option<PoolPoints>,
) {
    let mut named = value.as_ref().map(|own| own.pool.clone());
    survey.optional(row(pool.0, pool.1), &mut named, name);
    *value =
        named.map(|pool| PoolPoints { pool, points: value.as_ref().map_or(1, |own| own.points) });
    if let Some(own) = value {
        survey.number(row(points.0, points.1), &mut own.points, limits::COUNTER);
    }
}

pub fn further(survey: &mut Survey<'_>, known: &Known, act: &mut Act) {
    rider(survey, known, &mut act.rider);
    let guide = "Dice of points that take damage before armor does. Of two wards the higher stays.";
    survey.optional(row("Ward", guide), &mut act.ward, parsed);
    let cures = row("Cures", "Conditions that end, with commas between.");
    survey.list(cures, &mut act.cures, limits::WORDS, |name| known.condition_name(name));
    let guide = "The percent of the hit points lost to its damage that its maker regains.";
    survey.number(row("Drain", guide), &mut act.drain, limits::PERCENT);

    let mut exploited = act.exploits.as_ref().map(|own| own.condition.clone());
    let guide = "A condition whose bearers take more of its damage.";
    survey.optional(row("Exploits", guide), &mut exploited, |name| known.condition_name(name));
    let percent = act.exploits.as_ref().map_or(200, |own| own.percent);
    act.exploits = exploited.map(|condition| Exploit { condition, percent });
    if let Some(exploit) = &mut act.exploits {
        let guide = "The percent of its damage that they take.";
        survey.number(row("  percent", guide), &mut exploit.percent, limits::PERCENT);
    }
    let gains = ("Gains", "A pool of which its maker regains points, whatever comes of the move.");
    pool_points(survey, [gains, ("  points", "How many, up to the pool's size.")], &mut act.gains);
    if act.concentration || act.inflictions().next().is_some() {
        let guide = "What it inflicts ends when its maker falls, makes another such move, or is \
                     hurt and fails a con save.";
        survey.flag(row("Concentration", guide), &mut act.concentration);
    }
}
