//! The keys of a condition, and of one that a combatant starts with.

use super::words::*;
use crate::domain::model::moves::{Condition, Edge, EndsOn, Until};
use crate::domain::model::under_way::Borne;

const EDGES: &[&str] = &["with advantage", "with disadvantage"];

pub static CONDITION: LazyLock<Keys<Condition>> = LazyLock::new(|| {
    let all = keys! { Condition:
        "name" (name): Shape::Name(Naming::Own), "What moves and rules call it.", required();
        "harm" (harm): Shape::Phrase(Grammar::DamagePart),
            "What its bearer takes as each of its turns starts: 3 fire, 1d6 poison.";
        "loses_turn" (loses_turn): FLAG, "Its bearer makes no moves.";
        "no_reactions" (no_reactions): FLAG, "Its bearer has no reaction.";
        "no_healing" (no_healing): FLAG, "Its bearer regains no hit points.";
        "taunts" (taunts): FLAG, "While any who stand have it, an enemy must pick one of them.";
        "fails_saves" (fails_saves): names(Naming::Save),
            "Saves that its bearer fails without a roll: str, dex.";
        "attacks" (attacks): choice::<Edge>(),
            "With advantage its bearer has the better of two tries; with disadvantage, the worse.",
            or_else("as usual"), worded(EDGES);
        "attacked" (attacked): choice::<Edge>(), "How others attack its bearer.",
            or_else("as usual"), worded(EDGES), called("is attacked");
        "attacked_from_afar" (attacked_from_afar): choice::<Edge>(),
            "How others attack its bearer with ranged attacks.",
            or_else("the same"), worded(EDGES), called("  from afar");
        "deals" (deals): percent(PERCENT), "The percent of its damage that its bearer deals.";
        "takes" (takes): percent(PERCENT), "The percent of damage that its bearer takes.";
        "power" (power): points(ADDED_POINTS),
            "Added to each of its bearer's blows that has damage, before the percents.";
        "bonus" (bonus): DICE, "Dice added to its bearer's d20 attacks and saves: 1d4 or -1d4.";
        "dodge" (dodge): percent(ADDED_PERCENT),
            "Added to its bearer's percent chance to avoid; 5 is one step of armor class.";
        "accuracy" (accuracy): percent(ADDED_PERCENT), "Added to its bearer's accuracy.";
        "soak" (soak): points(ADDED_POINTS), "Taken off each blow against its bearer.";
        "crits" (crits): FLAG, "Its bearer takes every d20 hit as a critical.";
        "vulnerable" (vulnerable): FLAG, "Its bearer counts as vulnerable to Attack.";
        "stacks" (stacks): count(STACKS),
            "Inflicting it again adds its harm, power, dodge, accuracy and soak, up to this often.";
        "ends_on" (ends_on): choice::<EndsOn>(), "What ends it, once it has had its effect.",
            or_else("never"), called("used up"),
            worded(&["by attacking", "by being attacked", "by damage"]);
        "takes_out" (takes_out): FLAG,
            "Its bearer is out of the battle and the day until it is cured. That counts as a drop.";
        "grounds" (grounds): FLAG, "Its bearer cannot be aloft.";
        "flies" (flies): FLAG, "Its bearer flies.";
        "slips" (slips): FLAG, "No line holds its bearer.";
        "rules" (rules): rules(), "What holds for its bearer.";
    };
    Keys::new("a condition", &Condition::new(""), all)
});

pub static BORNE: LazyLock<Keys<Borne>> = LazyLock::new(|| {
    let has_source = |it: &Borne| it.source.is_some();
    let all = keys! { Borne:
        "name" (condition): Shape::Condition, "The condition.", required();
        "turns" (turns): count(TURNS), "How many more of its bearer's turns it lasts.",
            or_else("no end");
        "source" (source): Shape::Name(Naming::Combatant), "Who inflicted it.";
        "save" (save): SAVE, "A save that its bearer repeats as each of its turns ends.";
        "concentration" (concentration): FLAG, "It ends with its source's concentration.",
            needs("source", has_source);
        "until" (until): choice::<Until>(),
            "It ends as its source's next turn starts or ends, or with this turn.", or_else("no end");
        "stacks" (stacks): count(STACKS), "How many times over it has it.";
        "grip" (grip): FLAG, "It ends when its source falls.", needs("source", has_source);
        "on_second_failure" (worsens): Shape::Condition,
            "What takes its place when that save fails.", needs("save", |it| it.save.is_some());
    };
    Keys::new("a condition that is borne", &Condition::new("").into(), all)
});
