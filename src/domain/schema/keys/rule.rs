//! The keys of a rule.

use super::words::*;
use crate::domain::model::rules::{Cost, Moment, Once, Rule};

pub static RULE: LazyLock<Keys<Rule>> = LazyLock::new(|| {
    const PAYING: &str =
        "a moment at which something happens, which chooses and rolls initiative are not";
    let happens = |it: &Rule| !it.on.moment.is_a_question();
    let save = || Shape::Phrase(Grammar::RuleSave);
    let all = keys! { Rule:
        "name" (name): Shape::Name(Naming::Label),
            "What the log calls it. Rules of one name share their limit.", or_else("its holder's");
        "on" (on): Shape::Phrase(Grammar::On),
            "The moment at which it is looked at: hits, would fall, enemy starts turn.", required();
        "if" (tests): tests(), "It applies only if all these hold: melee, not critical.",
            or_else("always"), called("only if");
        "when" (when): tests(),
            "Automatic play uses it only if these hold too. A player is asked instead.",
            or_else("always"), called("worth it when"), on(Topic::Timing);
        "once" (once): choice::<Once>(),
            "It is ready again at anyone's next turn, its owner's next turn, the next wave, or a \
             short rest.", or_else("no limit"), needs(PAYING, happens), on(Topic::Timing),
            worded(&["a turn", "a round", "a battle", "between rests"]);
        "uses" (uses): count(COUNTER), "How often it can act until a rest refills it.",
            or_else("no limit"), needs(PAYING, happens), on(Topic::Timing);
        "spends" (spends): list(Shape::Phrase(Grammar::Cost), COSTS),
            "What it costs: reaction, quick, slot 2+, or points of a pool, such as 2 ki.",
            needs(PAYING, happens), on(Topic::Timing);
        "save" (save): save(),
            "The one whom the moment is about must pass this: con 10, or con 5+damage.",
            needs(PAYING, happens), called("if it saves"), on(Topic::Timing);
        "unless" (unless): save(), "The target is spared if it passes this: wis 13.",
            needs(PAYING, happens), called("target's save"), on(Topic::Timing);
        "do" (deeds): list(Shape::Phrase(Grammar::Deed), DEEDS),
            "What it changes in the moment: add 2d6, halve, advantage.", called("does");
        "grows" (grows): DICE, "Further dice for each level of the slot above the least.",
            on(Topic::Timing), idle_without("a slot in spends", Rule::takes_a_slot);
        "instead" (instead): Shape::Condition,
            "A condition that is inflicted in place of the move's own, with no repeated save.",
            needs("on = \"fails save\"", |it| it.on.moment == Moment::FailsSave);
        "makes" (makes): Shape::Step,
            "A move that its owner makes. One of its own must be ready, and is paid for.",
            needs(PAYING, happens);
    };
    Keys::new("a rule", &Rule::default(), all)
});

impl Rule {
    fn takes_a_slot(&self) -> bool {
        self.spends.iter().any(|cost| matches!(cost, Cost::Slot(_)))
    }
}
