//! The keys that any combatant may have.

use super::words::*;
use crate::domain::model::battlefield::{Cover, Rank};
use crate::domain::model::traits::{Tactic, Targeting, Traits};

pub static TRAITS: LazyLock<Keys<Traits>> =
    LazyLock::new(|| Keys::new("a combatant", &Traits::default(), all()));

pub(super) fn all() -> Vec<Key<Traits>> {
    // A key that names a topic of its own keeps it.
    let on = |topic, keys: Vec<Key<Traits>>| {
        keys.into_iter().map(move |key| if key.topic == Topic::Main { key.on(topic) } else { key })
    };
    (blows().into_iter().chain(on(Topic::Tabletop, tabletop())))
        .chain(on(Topic::Field, field()))
        .chain(on(Topic::UnderWay, under_way()))
        .chain(on(Topic::Apart, apart()))
        .collect()
}

fn blows() -> Vec<Key<Traits>> {
    keys! { Traits:
        "dodge" (dodge): percent(0..=200),
            "Adds to its percent chance to avoid, and never wears off. For d20, set its AC.", one_of("dodge");
        "ac" { |it| it.ac().filter(|_| it.dodge > 0), |it, ac| it.set_ac(ac.unwrap_or(1)) }: d20(AC),
            "Armor class in a d20 game: another way to set its dodge.",
            alias(), one_of("dodge"), called("AC"), on(Topic::Tabletop);
        "accuracy" (accuracy): percent(0..=200), "Takes from its target's percent chance to avoid.";
        "critical" (critical): percent(0..=100),
            "The percent chance that a blow that lands is doubled.";
        "soak" (soak): points(HIT_POINTS), "Taken off each blow against it.";
        "actions" (actions): count(1..=10), "The turns that it takes in a row.";
        "damage" (damage): DICE, "Dice of its own, in place of its usual attack: 6, d8 or 2d6+1.",
            called("own damage");
        "target" (target): choice::<Targeting>(),
            "Whom it picks in automatic play. As usual, heroes pick the weakest and creatures pick \
             at random.", or_else("as usual");
        "tactic" (tactic): choice::<Tactic>(),
            "Standard makes the first of its moves that fits, and attack only attacks. The others \
             weigh moves and targets.";
    }
}

fn tabletop() -> Vec<Key<Traits>> {
    let saves = Shape::Numbers {
        range: BONUS,
        names: Naming::Save,
        limit: WORDS,
        example: "dex = 2, wis = -1",
    };
    let pools = Shape::Numbers {
        range: POINTS,
        names: Naming::NewPool,
        limit: POOLS,
        example: "slots = 3",
    };
    let has_pools = |it: &Traits| !it.pools.is_empty() || !it.slots.is_empty();
    keys! { Traits:
        "kind" (kind): Shape::Name(Naming::Tag), "Its type, such as undead, for rules to ask about.",
            on(Topic::Further);
        "tags" (tags): names(Naming::Tag), "More words for rules to ask about, such as large.",
            on(Topic::Further);
        "challenge" (challenge): Shape::Phrase(Grammar::Challenge),
            "How dangerous its stat block says that it is. Rules may ask about it.", on(Topic::Further);
        "initiative" { Traits::stated_initiative, Traits::state_initiative }: d20(BONUS),
            "Added to its d20 for the order of turns. Stating it has its battles roll for that.",
            or_else("0");
        "saves" (saves): saves, "Bonuses to saving throws, by any name: dex +2, wis -1.";
        "save_advantage" (save_advantage): FLAG,
            "It rolls two d20 for a save, and keeps the higher.";
        "legendary_resistance" (legendary_resistance): count(COUNTER),
            "The failed saves that it turns into successes, until a long rest.", called("legendary");
        "pack_tactics" (pack_tactics): FLAG,
            "Its attacks have advantage while another of its side stands.";
        "magic_weapons" (magic_weapons): FLAG,
            "Its damage overcomes the defenses that yield to magic.";
        "death_saves" (death_saves): FLAG,
            "At 0 hit points it is down, not dead, and may yet get up.";
        "regeneration" (regeneration): points(HIT_POINTS),
            "The hit points that it regains as each of its turns starts.";
        "regeneration_stopped_by" (regeneration_stopped_by): names(Naming::Element),
            "Elements that stop its next regeneration.", called("  stopped by"),
            idle_without("regeneration", |it| it.regeneration > 0);
        "fortitude" (fortitude): FLAG,
            "A blow that would fell it, unless critical, leaves 1 hit point on a con save of 5 + \
             the damage.";
        "fortitude_stopped_by" (fortitude_stopped_by): names(Naming::Element),
            "Elements against which its fortitude fails.", called("  except for"),
            idle_without("fortitude", |it| it.fortitude);
        "relentless" (relentless): points(HIT_POINTS),
            "Once between rests, a blow of at most this that would fell it leaves 1 hit point.";
        "pools" (pools): pools, "Points that its moves and rules share: ki 2, grace 25.";
        "slots" (slots): list(count(COUNTER), 9),
            "Its spell slots from the first level: 4, 3, 2. They are the pools slot 1, slot 2 and \
             so on.", called("spell slots");
        "resists" (resists): names(Naming::Harm),
            "Elements that deal it half damage, and conditions that it saves against with advantage.";
        "vulnerable_to" (vulnerable_to): names(Naming::Element),
            "Elements that deal it double damage.";
        "immune" (immune): names(Naming::Harm), "Elements and conditions that do nothing to it.",
            called("immune to");
        "yields_to_magic" (yields_to_magic): names(Naming::Element),
            "Elements that it resists or is immune to only while they are not magical.",
            idle_without("resists or immune", |it| !it.resists.is_empty() || !it.immune.is_empty());
        "regains" (regains): names(Naming::Spendable),
            "The pools, moves and rules that a short rest refills.", called("short rest");
        "refreshes" (refreshes): names(Naming::Pool),
            "The pools that are refilled as each of its turns starts.", called("each turn"),
            idle_without("pools", has_pools);
        "played" (played): FLAG, "Whether a player, or best play, chooses for it.",
            or_else("if it is a hero");
    }
}

fn field() -> Vec<Key<Traits>> {
    keys! { Traits:
        "rank" (rank): choice::<Rank>(),
            "Where it starts. A melee move reaches the back only when the line is open.";
        "holds" (holds): count(0..=100),
            "How many enemies it keeps from its back rank, while it stands in front on the ground.";
        "flies" (flies): FLAG, "It starts aloft, and rises again as each of its turns starts.";
        "slips" (slips): FLAG, "No line holds it, and its melee moves leave it aloft.";
        "behind_cover" (behind_cover): choice::<Cover>(),
            "+2 or +5 to its armor class against ranged attacks, and to its dex saves.",
            called("cover");
        "arrives" (arrives): count(TURNS), "It takes no part until this round starts.";
        "flees_below" (flees_below): percent(0..=100),
            "It leaves if it is under this percent of its maximum as its turn starts.";
        "leads" (leads): FLAG,
            "The foes hold while this one stands. Once it falls they leave: at once, or by their morale.";
    }
}

fn under_way() -> Vec<Key<Traits>> {
    let spent = Shape::Numbers {
        range: POINTS,
        names: Naming::Spendable,
        limit: 2 * MOVES,
        example: "ki = 2",
    };
    keys! { Traits:
        "spent" (so_far.spent): spent,
            "The points of a pool, or the uses of a move or a rule, that are gone. Its reaction is \
             reaction 1.";
        "conditions" (so_far.conditions): list(Shape::Borne, WORDS), "What it bears now.";
        "ward" (so_far.ward): points(HIT_POINTS), "The points of its ward.";
        "maximum_lost" (so_far.maximum_lost): points(HIT_POINTS),
            "The hit points that it cannot regain until a long rest.";
        "failed_saves" (so_far.failed_saves): count(0..=3),
            "The death saves that it has failed. With 3 it is dead.",
            idle_without("death_saves", |it| it.death_saves);
        "passed_saves" (so_far.passed_saves): count(0..=3),
            "The death saves that it has passed. With 3 it is stable.",
            idle_without("death_saves", |it| it.death_saves);
        "grounded" (so_far.grounded): FLAG, "It flies, but is on the ground until its next turn.";
        "fled" (so_far.fled): FLAG, "It has left the battle.";
        "exposed" (so_far.exposed): FLAG, "It has been exposed.";
        "guarding" (so_far.guarding): FLAG, "It guards, until its next turn.";
        "opening" (so_far.opening): FLAG, "It has an opening for its next Attack.";
        "weapon_raised" (so_far.weapon_raised): FLAG, "Whether its next Attack is with its weapon.",
            or_else("a coin");
        "summoned" (summoned): FLAG, "It counts in no drop or death.";
    }
}

fn apart() -> Vec<Key<Traits>> {
    keys! { Traits:
        "habitats" (habitats): names(Naming::Free), "Where it lives. The rules do not read this.";
        "portrait" (portrait): Shape::Picture, "Its picture.", or_else("by its class, type or name");
        "palette" (palette): Shape::Name(Naming::Palette), "The colours of its picture.";
        "left_out" (left_out): names(Naming::Note),
            "The parts of its stat block that its keys leave out.";
        "rules" (rules): rules(), "What happens to hold for it: more damage on a hit, an aura, a reaction.";
        "moves" (moves): list(Shape::Move, MOVES),
            "Its moves, in the order that automatic play tries them.", or_else("the basic moves");
    }
}
