//! One combatant's numbers, as they stand now.

use crate::app::describe::{attack_dice, side_tone};
use crate::domain::model::traits::Traits;
use crate::narration::explain::{MoveText, condition_summary, rule_sentences, trait_facts};
use crate::table::{Journal, Presence, Refill};
use crate::view::{Passage, Text, Tone};

/// Its armor class, if it is known by one.
pub fn armor_class(journal: &Journal, who: usize) -> Option<u32> {
    let traits = journal.seats()[who].member.traits();
    journal.now().standings[who].ac.or(traits.ac().filter(|_| traits.dodge > 0))
}

/// What has changed comes first. `in_full` gives each move and condition its sentences.
pub fn of(journal: &Journal, who: usize, in_full: bool) -> Passage {
    let (seat, standing) = (&journal.seats()[who], &journal.now().standings[who]);
    let (member, traits) = (&seat.member, seat.member.traits());
    let ac = armor_class(journal, who).map(|ac| Text::labelled("AC", ac)).unwrap_or_default();
    let mut first =
        ac.and(Text::labelled("hp", format!("{}/{}", standing.hit_points, standing.maximum)));
    for (label, points) in [("temp", standing.ward), ("armor", standing.durability)] {
        first = if points > 0 { first.and(Text::labelled(label, points)) } else { first };
    }
    let mut lines = vec![first];
    if standing.presence == Presence::Down {
        let saves = format!("{} failed, {} passed", standing.failed_saves, standing.passed_saves);
        lines.push(Text::new(Tone::Bad, "down ").then(Tone::Plain, saves));
    }
    for it in &standing.conditions {
        let rules =
            if in_full { condition_summary(&journal.condition(&it.name)) } else { String::new() };
        let name = Text::new(Tone::Warning, &it.name)
            .then(Tone::Plain, format!(" {}", it.ends(journal.seats())).trim_end());
        lines.push(name.and(Text::muted(rules)));
    }
    lines.extend(
        standing
            .concentration
            .iter()
            .map(|it| Text::muted("concentrates on ").then(Tone::Magic, it)),
    );

    let (mut slots, mut others) = (Vec::new(), Text::default());
    for supply in &seat.supplies {
        let spent = standing.spent_of(&supply.name);
        match supply.name.strip_prefix("slot ").filter(|level| level.len() == 1) {
            Some(level) => slots.push(format!("{level}:{}", supply.size.saturating_sub(spent))),
            None if (supply.refill, supply.size, spent) == (Refill::EachTurn, 1, 0) => {}
            None => others = others.and(Text::labelled(&supply.name, supply.reading(spent))),
        }
    }
    lines.extend((!slots.is_empty()).then(|| Text::labelled("slots", slots.join(" "))));
    lines.extend((!others.is_empty()).then_some(others));

    let own = member.moves();
    for spec in own.iter() {
        let text = MoveText::new(spec, &own).attacking_with(attack_dice(member));
        let words = match in_full {
            true => Vec::from_iter([text.effect()].into_iter().chain(text.limits())).join(" "),
            false => text.summary(),
        };
        lines.push(Text::new(Tone::Magic, text.name()).then(Tone::Plain, format!(" {words}")));
    }
    let facts = trait_facts(&Traits { pools: Vec::new(), slots: Vec::new(), ..traits.clone() });
    lines.extend((!facts.is_empty()).then(|| Text::muted(facts.join(", "))));
    for (name, sentence) in rule_sentences(traits).into_iter().filter(|_| in_full) {
        lines.push(Text::new(Tone::Armor, name).then(Tone::Plain, format!(" {sentence}")));
    }
    lines.extend(traits.left_out.iter().map(|it| Text::muted(format!("not in the odds: {it}"))));
    Passage { title: Text::new(side_tone(seat.side), seat.name()), lines }
}
