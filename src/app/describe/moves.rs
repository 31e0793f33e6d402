//! Moves as cards, rows and lines.

use crate::domain::classic::class::Blow;
use crate::domain::dice::Dice;
use crate::domain::model::member::{Member, Who};
use crate::domain::model::moves::MoveKind;
use crate::domain::model::rules::Rule;
use crate::narration::explain::{
    MoveText, RuleText, condition_sentence, condition_summary, mean_figure, rule_sentences,
};
use crate::view::{Align, Card, List, Text, Tone};

/// What its Attack plainly deals, unless that depends on what is rolled or raised.
pub fn attack_dice(member: &Member) -> Option<&Dice> {
    match &member.who {
        Who::Hero(hero) => Some(hero.dice(Blow::Plain)),
        Who::Creature(spec) => spec.traits.damage.as_ref(),
    }
}

/// What it does and its limits, under its name and its mean.
pub fn move_card(text: MoveText<'_>) -> Card {
    let means = text.means().map(|means| means.trim_end_matches('.').to_lowercase());
    let title = Text::new(Tone::Strong, text.name())
        .and(Text::new(Tone::Accent, means.unwrap_or_default()));
    let terms = text.limits().into_iter().chain([text.habit()]).collect::<Vec<_>>().join(" ");
    Card { title, lines: vec![Text::plain(text.effect()), Text::muted(terms)], ..Card::default() }
}

/// The same, and what its conditions do.
pub fn full_move_card(text: MoveText<'_>) -> Card {
    let mut card = move_card(text);
    for own in text.conditions() {
        let rules = format!(": {}.", condition_summary(own));
        card.lines.push(Text::new(Tone::Magic, own.name()).then(Tone::Muted, rules));
    }
    card
}

pub fn move_list<'a>(total: usize, selected: usize, text: impl Fn(usize) -> MoveText<'a>) -> List {
    let row = |place: usize| {
        let text = text(place);
        let mean = text.mean_damage().map(mean_figure).unwrap_or_default();
        vec![Text::plain(text.name()), Text::plain(mean), Text::muted(text.summary())]
    };
    List::new(total, selected, row).headed(&["Move", "Mean", ""], &[Align::Left, Align::Right])
}

/// Its moves, its rules and their conditions, each with its sentence, for the explain key.
pub fn move_names(member: &Member) -> Vec<(String, String)> {
    let own = member.traits().moves.as_deref().unwrap_or_default();
    let texts = own.iter().map(|spec| MoveText::new(spec, own).attacking_with(attack_dice(member)));
    let names = texts.flat_map(|text| {
        let conditions =
            text.conditions().into_iter().map(|it| (it.name(), condition_sentence(it)));
        [(text.name(), text.paragraph())].into_iter().chain(conditions)
    });
    let names = names.map(|(name, sentence)| (name.to_owned(), sentence));
    names.chain(rule_sentences(member.traits())).collect()
}

/// A line for each of its rules, and for each that a key of its is short for.
pub fn rule_lines(member: &Member) -> Vec<Text> {
    let own = member.traits().moves.as_deref().unwrap_or_default();
    let line = |rule: Rule| {
        let summary = RuleText::new(&rule, own).summary();
        Text::new(Tone::Magic, &rule.name).then(Tone::Muted, format!(" {summary}"))
    };
    member.traits().all_rules().into_iter().map(line).collect()
}

/// The names of the moves that it lists, as one line.
pub fn moves_in_a_line(member: &Member) -> Text {
    let names = member.traits().moves.iter().flatten().map(|own| own.name());
    Text::new(Tone::Magic, Vec::from_iter(names).join(", "))
}

/// A line for each move that it lists.
pub fn move_lines(member: &Member) -> Vec<Text> {
    let own = member.traits().moves.as_deref().unwrap_or_default();
    let (basic, others): (Vec<_>, Vec<_>) =
        own.iter().partition(|spec| matches!(spec.kind, MoveKind::Basic(_)));
    let line = |text: MoveText<'_>| {
        Text::new(Tone::Magic, text.name()).then(Tone::Muted, format!(" {}", text.summary()))
    };
    let mut lines: Vec<Text> =
        others.into_iter().map(|spec| line(MoveText::new(spec, own))).collect();
    let basic: Vec<&str> = basic.into_iter().map(|spec| spec.name()).collect();
    lines.extend((!basic.is_empty()).then(|| Text::new(Tone::Magic, basic.join(", "))));
    lines
}
