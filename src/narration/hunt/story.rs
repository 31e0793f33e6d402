//! The story of a run, and the line that sums it up.

use super::rewards::offer_title;
use crate::domain::battle::Battle;
use crate::domain::hunt::{Ending, Hunt, Quarry, Site, Stage, Visit, day_of};
use crate::domain::model::scenario::Side;
use crate::domain::text::counted;
use crate::narration::cast::creature_title;

/// `Dragon`, `Lamia, Werewolf x2`.
fn pack(quarry: &Quarry) -> String {
    let mut titles: Vec<String> = quarry.creatures.iter().map(creature_title).collect();
    titles.sort();
    let alike = titles.chunk_by(|a, b| a == b).map(|alike| match alike.len() {
        1 => alike[0].clone(),
        count => format!("{} x{count}", alike[0]),
    });
    Vec::from_iter(alike).join(", ")
}

/// The set of moves that the hero set out with, if it had one.
pub fn build(hunt: &Hunt) -> Option<&str> {
    let mut sets = hunt.rules().content.move_sets.iter();
    sets.find(|set| set.traits.moves == hunt.outset().traits().moves).map(|set| set.name())
}

pub fn moon_name(hunt: &Hunt) -> Option<&str> {
    hunt.rules().moons_up_to(hunt.trail().moon).last().map(|moon| moon.name.as_str())
}

/// The run so far: a sentence for the outset, one for each stop that is done, and one for the end.
pub fn story(hunt: &Hunt) -> Vec<String> {
    let (name, class, trail) = (hunt.hero().name(), hunt.hero().class_name(), hunt.trail());
    let boss = trail.boss().map_or("the boss", |boss| &boss.title);
    let moon = moon_name(hunt).map(|moon| format!(", under the {moon}")).unwrap_or_default();
    let mut lines = vec![format!("{name} the {class} set out after {boss}{moon}.")];
    let done = hunt.leg() + usize::from(matches!(hunt.stage(), Stage::Over(_)));
    lines.extend(hunt.visits().take(done).enumerate().map(|(leg, (stop, visit))| {
        match (&stop.site, &visit.battle) {
            (Site::Quarry(quarry), Some(battle)) => {
                format!("Night {}: {}", trail.night_of(leg), tell_fight(quarry, battle, visit))
            }
            _ => format!("Day {}: {}. {}", trail.night_of(leg), stop.title(), tell_choice(visit)),
        }
    }));
    if let Stage::Over(ending) = hunt.stage() {
        let company = hunt.party().companions().iter().map(|one| one.name());
        lines.push(match (ending, trail.last_night() - hunt.night()) {
            (Ending::Won, _) => match Vec::from_iter(company).join(" and ") {
                nobody if nobody.is_empty() => format!("The sun rose, and {name} walked home."),
                company => format!("The sun rose, and {name} walked home with {company}."),
            },
            (Ending::BossEscaped, _) => format!("{name} lived, but so does {boss}."),
            (Ending::Died, 0) => format!("{name} died one battle short of the end."),
            (Ending::Died, left) => {
                format!("{name} lies {} short of {boss}.", counted(left as u32, "night"))
            }
        });
    }
    lines
}

fn tell_choice(visit: &Visit) -> String {
    match visit.taken.as_ref().filter(|offer| !offer.rewards.is_empty()) {
        Some(offer) if offer.label.is_empty() => format!("The spoils: {}.", offer_title(offer)),
        Some(offer) => format!("{}: {}.", offer.label, offer_title(offer)),
        None => "They walked on.".into(),
    }
}

fn tell_fight(quarry: &Quarry, battle: &Battle, visit: &Visit) -> String {
    let named = format!("{} ({})", quarry.title, pack(quarry));
    let rounds = battle.outcome().map_or(0, |outcome| outcome.rounds);
    let fight = match visit.winner() {
        Some(Side::Party) => {
            format!("slew {named} in {}, {}.", counted(rounds, "round"), cost(battle))
        }
        Some(Side::Foes) => {
            let foes = battle.cast().lineup().side(Side::Foes);
            let left: u32 = foes.filter_map(|foe| battle.hit_points(foe.index())).sum();
            let left = counted(left, "hit point");
            return format!("fell to {named} in round {rounds}, {left} short of the kill.");
        }
        None => format!("{named} escaped at dawn."),
    };
    let lost = visit.lost.iter().map(|name| format!("{name} did not get up."));
    let took = visit.taken.as_ref().map(|_| tell_choice(visit));
    Vec::from_iter([fight].into_iter().chain(lost).chain(took)).join(" ")
}

/// What a won battle took out of the hero.
fn cost(battle: &Battle) -> String {
    let (before, after) = (battle.state_at(0).statuses()[0], battle.state().statuses()[0]);
    let most = battle.cast().combatants()[0].max_hit_points();
    let left = counted(after.hit_points, "hit point");
    match before.potions - after.potions {
        _ if after.hit_points == 0 => "and had to be carried".into(),
        _ if 5 * after.hit_points <= most => format!("barely, with {left} left"),
        0 if after.toughness() >= before.toughness() => "without a scratch".into(),
        0 if after.hit_points >= before.hit_points => "and the armor held".into(),
        0 => format!("with {left} left"),
        drunk => format!("on {}", counted(drunk, "potion")),
    }
}

/// `Skirmish hunt 7, moon 1: Zealot fell on night 4, 310 points`, once the hunt is over. It has
/// what a friend needs to try the same, and fits one line of a narrow terminal.
pub fn share_line(hunt: &Hunt) -> Option<String> {
    let record = hunt.record()?;
    let which = day_of(record.seed).map_or(record.seed.to_string(), |day| format!("of {day}"));
    let who = build(hunt).unwrap_or(&record.class);
    let end = match record.ending {
        Ending::Won => "won".into(),
        Ending::Died => format!("fell on night {}", hunt.night()),
        Ending::BossEscaped => "lost the boss".into(),
    };
    let points = if record.coached { "coached" } else { "points" };
    Some(format!(
        "Skirmish hunt {which}, moon {}: {who} {end}, {} {points}",
        record.moon, record.score
    ))
}

/// The parts of the score that earned anything, each with its points.
pub fn score_parts(hunt: &Hunt) -> Vec<(String, u32)> {
    let score = hunt.score();
    let parts = [
        ("Bounties".to_owned(), score.bounties),
        ("Treasure".to_owned(), score.treasure),
        (format!("{} survived", counted(hunt.nights_survived(), "night")), score.nights),
        (format!("{} left", counted(hunt.hero().hit_points(), "hit point")), score.hit_points),
    ];
    parts.into_iter().filter(|(_, points)| *points > 0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::hunt::tests::{finished, hardy_hunt, hunt};

    #[test]
    fn the_story_tells_each_stop_and_what_was_taken_there() {
        for hunt in [finished(hunt("Wizard", 1)), finished(hardy_hunt("Hunter", 5))] {
            let story = story(&hunt);
            assert_eq!(story.len(), hunt.visits().count() + 2);
            for ((stop, visit), line) in hunt.visits().zip(&story[1..]) {
                assert!(line.contains(stop.title()));
                assert!(visit.taken.iter().all(|offer| line.contains(&offer_title(offer))));
            }
            let points = score_parts(&hunt).into_iter().map(|(_, points)| points);
            assert_eq!(points.sum::<u32>(), hunt.score().total());
        }
    }

    #[test]
    fn the_line_to_share_names_the_day_of_a_daily_hunt() {
        let hunt = hardy_hunt("Cleric", 20_260_131);
        assert_eq!(share_line(&hunt), None);
        let hunt = finished(hunt);
        let score = hunt.score().total();
        let line = format!("Skirmish hunt of 2026-01-31, moon 1: Mender won, {score} points");
        assert_eq!(share_line(&hunt), Some(line));
    }
}
