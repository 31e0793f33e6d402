//! The story of a run, and the line that sums it up.

use super::foes::foe_name;
use super::rewards::offer_title;
use crate::domain::battle::Battle;
use crate::domain::hunt::{Consequences, Ending, Hunt, Phase, Quarry, Site, Visit, day_of};
use crate::domain::model::scenario::Side;
use crate::domain::text::counted;
use crate::narration::explain::listed;

/// `Dragon`, `Lamia, Werewolf x2`.
fn pack(quarry: &Quarry) -> String {
    let mut titles: Vec<String> = quarry.creatures.iter().map(foe_name).collect();
    titles.sort_unstable();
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
    let with = hunt.first_companion().map(|name| format!(" with {name}")).unwrap_or_default();
    let mut lines = vec![format!("{name} the {class} set out{with} after {boss}{moon}.")];
    let done = hunt.leg() + usize::from(matches!(hunt.phase(), Phase::Over(_)));
    lines.extend(hunt.visits().take(done).enumerate().map(|(leg, (stop, visit))| {
        match (&stop.site, &visit.battle) {
            (Site::Quarry(quarry), Some(battle)) => {
                format!("Night {}: {}", trail.night_of(leg), tell_fight(quarry, battle, visit))
            }
            _ => format!("Day {}: {}. {}", trail.night_of(leg), stop.title(), tell_choice(visit)),
        }
    }));
    if let Phase::Over(ending) = hunt.phase() {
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
    let told = visit.taken.iter().filter(|offer| !offer.is_empty()).map(|offer| {
        let label = if offer.label.is_empty() { "The spoils" } else { &offer.label };
        format!("{label}: {}.", offer_title(offer))
    });
    told.reduce(|all, next| format!("{all} {next}")).unwrap_or_else(|| "They walked on.".into())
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
        None if visit.ran() => format!("ran from {named} in round {}.", battle.state().round()),
        None => format!("{named} escaped at dawn."),
    };
    let took = visit.taken.first().map(|_| tell_choice(visit));
    Vec::from_iter([fight].into_iter().chain(consequences(visit)).chain(took)).join(" ")
}

/// What a battle left behind besides wounds, a sentence each, the worst first.
pub fn consequences(visit: &Visit) -> Vec<String> {
    let it = &visit.consequences;
    let fate = if visit.ran() { "was left behind" } else { "did not get up" };
    let lost = it.lost.iter().map(|name| format!("{name} {fate}."));
    let scars = it.scars.iter().map(|(name, scar)| format!("{name} is scarred: {}.", scar.name));
    let thief = it.thief.iter().map(|name| format!("The {name} made off with the bounty."));
    let dropped = (it.dropped > 0).then(|| format!("They dropped {} silver.", it.dropped));
    let lessons = it.lessons.iter().map(|(name, it)| format!("{name} learned {}.", it.name));
    lost.chain(scars).chain(thief).chain(dropped).chain(lessons).collect()
}

/// What running would cost now, if the party can run.
pub fn price_of_running(hunt: &Hunt) -> Option<String> {
    let mut after = hunt.clone();
    after.run().then_some(())?;
    let Consequences { lost, dropped, .. } = &after.visits().last()?.1.consequences;
    let wound = hunt.rules().terms.flight_wound;
    let left = lost.first().map(|_| format!(" {} will be lost for good.", listed(lost, "and")));
    Some(format!(
        "You get no bounty and no spoils, and drop {dropped} silver. Each of you takes a parting \
         blow of {wound}% of its maximum.{}",
        left.unwrap_or_default()
    ))
}

/// The words under the closing scene of a hunt that is over.
pub fn epilogue(hunt: &Hunt) -> Vec<String> {
    let (party, has_ended) = (hunt.party(), story(hunt).pop());
    let fallen = hunt.visits().flat_map(|(stop, visit)| {
        let lost = visit.consequences.lost.iter().filter(|_| visit.winner() != Some(Side::Foes));
        lost.map(move |name| format!("{name} lies where they met {}.", stop.title()))
    });
    let scarred = party.members().iter().filter(|it| it.is_alive() && !party.scars(it).is_empty());
    let scarred = scarred.map(|member| {
        let scars = listed(party.scars(member).iter().map(|scar| &scar.name), "and");
        format!("{} will always have the {scars}.", member.name())
    });
    let relics = Vec::from_iter(party.relics().iter().filter(|it| !it.is_curse));
    let relics = relics.first().map(|_| listed(relics.iter().map(|it| &it.quirk.name), "and"));
    let relics = relics.map(|relics| match party.hero().is_alive() {
        true => format!("Over the hearth: the {relics}."),
        false => format!("Somebody, some day, will find the {relics}."),
    });
    has_ended.into_iter().chain(fallen).chain(scarred).chain(relics).collect()
}

/// What a won battle took out of the hero.
fn cost(battle: &Battle) -> String {
    let (before, after) = (battle.state_at(0).statuses()[0], battle.state().statuses()[0]);
    let most = battle.cast().combatants()[0].max_hit_points();
    let left = counted(after.hit_points, "hit point");
    let (start, mut party) = (battle.state_at(0), battle.cast().lineup().side(Side::Party));
    let is_unhurt = party.all(|id| battle.state()[id].toughness() >= start[id].toughness());
    match before.potions - after.potions {
        _ if after.hit_points == 0 => "and had to be carried".into(),
        _ if 5 * after.hit_points <= most => format!("barely, with {left} left"),
        0 if is_unhurt => "without a scratch".into(),
        0 if after.hit_points >= before.hit_points && after.toughness() < before.toughness() => {
            "and the armor held".into()
        }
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
