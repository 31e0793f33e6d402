//! The keys of a scenario, and of a later wave.

use super::words::*;
use crate::domain::model::battlefield::{Circumstances, SurpriseRule};
use crate::domain::model::scenario::{ROUND_LIMITS, SIDE_LIMIT, ScenarioBuilder, Side};
use crate::domain::model::wave::{Rest, TurnOrder, Wave};

/// The first three are what `indoors`, `surprise_rule` and `morale` mean when they are left out.
fn circumstances<T: 'static>(
    [indoors, surprise_rule, morale]: [&'static str; 3],
    peek: fn(&T) -> Option<&Circumstances>,
    reach: fn(&mut T) -> Option<&mut Circumstances>,
) -> impl Iterator<Item = Key<T>> {
    let all = keys! { Circumstances:
        "indoors" (indoors): FLAG, "Nobody is aloft.", or_else(indoors);
        "surprised" (surprised): choice::<Side>(),
            "That side loses its turns and reactions in round 1.", or_else("nobody");
        "surprise_rule" (surprise_rule): choice::<SurpriseRule>(),
            "Under 2024 the surprised have disadvantage on initiative instead.", or_else(surprise_rule);
        "distance" (distance): count(COUNTER),
            "Nobody can make a melee move in this many first rounds.";
        "morale" (morale): percent(1..=100),
            "The foes all leave once this percent of them has fallen.", or_else(morale);
    };
    all.into_iter().map(move |key| key.on(Topic::Field).lifted(("", "a battle"), peek, reach))
}

pub static SCENARIO: LazyLock<Keys<ScenarioBuilder>> = LazyLock::new(|| {
    let mut all = keys! { ScenarioBuilder:
        "name" (name): Shape::Name(Naming::Label), "The scenario's title.";
        "first" (order): choice::<TurnOrder>(),
            "Which side takes the first turn. By initiative, each combatant rolls a d20 and adds \
             its bonus. As usual, that is so if anyone states initiative, and else a coin decides.",
            worded(&["party", "foes", "by a coin", "by initiative"]),
            or_else("as usual");
        "round_limit" (round_limit): count(ROUND_LIMITS),
            "If both sides stand after this round, it is a draw.";
    };
    all.extend(circumstances::<ScenarioBuilder>(
        ["no", "2014", "none"],
        |it| Some(&it.circumstances),
        |it| Some(&mut it.circumstances),
    ));
    all.extend(keys! { ScenarioBuilder:
        "order" (start.order): list(Shape::Name(Naming::Combatant), 2 * SIDE_LIMIT as usize),
            "All names of the first wave, in their order of turns.", on(Topic::UnderWay);
        "turn" (start.turn): Shape::Name(Naming::Combatant),
            "Whose turn is next, in a battle under way.", on(Topic::UnderWay);
        "round" (start.round): count(ROUND_LIMITS), "The round that a battle under way has reached.",
            on(Topic::UnderWay);
        "party" []: Shape::Leading("entries"), "One side.", required();
        "foes" []: Shape::Leading("entries"), "The other, in the first wave.", required();
        "wave" []: Shape::Leading("waves"), "The further battles of a day.";
    });
    Keys::new("a scenario", &ScenarioBuilder::default(), all)
});

pub static WAVE: LazyLock<Keys<Wave>> = LazyLock::new(|| {
    let mut all = keys! { Wave:
        "rest" (rest): choice::<Rest>(), "What the party regains before it.";
    };
    all.extend(circumstances::<Wave>(
        ["as in wave 1"; 3],
        |it| Some(&it.circumstances),
        |it| Some(&mut it.circumstances),
    ));
    all.extend(keys! { Wave: "foes" []: Shape::Leading("entries"), "Its foes.", required(); });
    Keys::new("a wave", &Wave::default(), all)
});
