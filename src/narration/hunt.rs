//! The Hunt in words: quarries, rewards, and the story of a run.

use super::cast::creature_title;
use crate::domain::class::Blow;
use crate::domain::creature::Creature;
use crate::domain::engine::POTION_HIT_POINTS;
use crate::domain::hunt::{Boon, Ending, Hunt, Night, Quarry, Reward, Stage};
use crate::domain::player::Player;
use crate::domain::scenario::Side;
use crate::domain::text::counted;

/// `a, b and c`.
fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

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

/// `34 hp, hits 4/12`: without its weapon, or with it raised.
pub fn menace(creature: &Creature) -> String {
    let blow = |blow| creature.stats().map_or(0, |stats| stats.damage(blow));
    format!("{} hp, hits {}/{}", creature.health(), blow(Blow::Plain), blow(Blow::Strong))
}

/// Who waits on the last night, and where its weakness can still be won.
pub fn omen(hunt: &Hunt) -> Vec<String> {
    let Some(boss) = hunt.trail().boss() else { return Vec::new() };
    let family = boss.family().map_or("creature", |family| family.name());
    let weakness = boss.weakness().unwrap_or("nothing");
    let last = hunt.trail().nights.len();
    let first_open = hunt.nights().len() + usize::from(hunt.stage() == Stage::ChoosingQuarry);
    let nights = hunt.trail().bane_nights().into_iter().filter(|night| *night >= first_open);
    let nights: Vec<String> = nights.map(|night| night.to_string()).collect();
    let advice = match nights.len() {
        _ if hunt.hero().armor().has_property(weakness) => format!("You carry {weakness}."),
        0 => format!("No {weakness} charm is left to win."),
        1 => format!("The hardest quarry of night {} holds the charm.", nights[0]),
        _ => format!("The hardest quarries of nights {} hold the charm.", listed(&nights)),
    };
    vec![format!("On night {last} comes {}, a {family} weak to {weakness}.", boss.title), advice]
}

/// What `reward` would do for the hero as it stands, in one line.
pub fn effect(hunt: &Hunt, reward: &Reward) -> String {
    let (now, then) = (hunt.hero(), &reward.given_to(hunt.hero()));
    let change = |number: fn(&Player) -> u32| format!("{} to {}", number(now), number(then));
    let durability = || change(|hero| hero.armor().durability());
    match reward {
        Reward::Boon(Boon::Rest | Boon::HitPoints, _) => {
            format!("Hit points {} to {}", hit_points(now), hit_points(then))
        }
        Reward::Boon(Boon::Repair, _) => format!("Armor durability {}", durability()),
        Reward::Boon(Boon::Potions, _) => {
            format!("Potions {}; each heals {POTION_HIT_POINTS}", change(Player::potions))
        }
        Reward::Boon(Boon::Damage, _) => format!("Your blows deal {}", blows(then)),
        Reward::Boon(Boon::Critical, _) => {
            format!("Chance of a double blow {}%", change(|hero| hero.traits().critical))
        }
        Reward::Boon(Boon::Accuracy, _) => {
            format!("Accuracy {}: foes slip fewer of your blows", change(|it| it.traits().accuracy))
        }
        Reward::Boon(Boon::Dodge, _) => {
            format!("Dodge {}%, and it never wears off", change(|hero| hero.traits().dodge))
        }
        Reward::Boon(Boon::Soak, _) => {
            format!("Soak {}, off every blow against you", change(|hero| hero.traits().soak))
        }
        Reward::Armor(_) => {
            format!("Cover {}%, durability {}", change(|it| it.armor().armor_class()), durability())
        }
        Reward::Charm(_) if hunt.trail().is_bane(reward) => "Double damage to the boss".into(),
        Reward::Charm(_) => {
            let ahead = hunt.trail().after(hunt.night());
            let struck = ahead.filter(|quarry| quarry.is_struck_by(reward)).count();
            format!("Double damage to {struck} of the quarries ahead")
        }
    }
}

fn hit_points(hero: &Player) -> String {
    format!("{}/{}", hero.hit_points(), hero.max_hit_points())
}

fn blows(hero: &Player) -> String {
    let plain = hero.dice(Blow::Plain);
    match hero.fighter().class().spell() {
        Some(spell) => format!("{plain}, or {spell} with a spell"),
        None => format!("{plain}, or {} with an opening", hero.dice(Blow::Strong)),
    }
}

/// The run so far: a sentence for the outset, one for each concluded night, and one for the end.
pub fn story(hunt: &Hunt) -> Vec<String> {
    let (name, class) = (hunt.hero().name(), hunt.hero().class_name());
    let boss = hunt.trail().boss().map_or("the boss", |boss| &boss.title);
    let mut lines = vec![format!("{name} the {class} set out after {boss}.")];
    let nights = (1..).zip(hunt.concluded());
    lines.extend(nights.map(|(number, night)| format!("Night {number}: {}", tell(night))));
    if let Stage::Over(ending) = hunt.stage() {
        lines.push(match (ending, hunt.trail().nights.len() - hunt.night()) {
            (Ending::Won, _) => format!("The sun rose, and {name} walked home."),
            (Ending::BossEscaped, _) => format!("{name} lived, but so does {boss}."),
            (Ending::Died, 0) => format!("{name} died one battle short of the end."),
            (Ending::Died, left) => {
                format!("{name} lies {} short of {boss}.", counted(left as u32, "night"))
            }
        });
    }
    lines
}

fn tell(night: &Night) -> String {
    let battle = &night.battle;
    let quarry = format!("{} ({})", night.quarry.title, pack(&night.quarry));
    let rounds = battle.outcome().map_or(0, |outcome| outcome.rounds);
    match night.winner() {
        Some(Side::Party) => {
            let took = night.reward.as_ref().map(|reward| format!(" Took {}.", reward.title()));
            let rounds = counted(rounds, "round");
            format!("slew {quarry} in {rounds}, {}.{}", cost(night), took.unwrap_or_default())
        }
        Some(Side::Foes) => {
            let foes = 1..=night.quarry.creatures.len();
            let left: u32 = foes.filter_map(|place| battle.hit_points(place)).sum();
            format!("fell to {quarry} in round {rounds}, {left} health short of the kill.")
        }
        None => format!("{quarry} escaped at dawn."),
    }
}

/// What a won battle took out of the hero.
fn cost(night: &Night) -> String {
    let (before, after) = (night.battle.state_at(0), night.battle.state());
    let (before, after) = (before.statuses()[0], after.statuses()[0]);
    let most = night.battle.cast().combatants()[0].max_hit_points();
    let left = counted(after.hit_points, "hit point");
    match before.potions - after.potions {
        _ if 5 * after.hit_points <= most => format!("barely, with {left} left"),
        0 if after.toughness() == before.toughness() => "without a scratch".into(),
        0 if after.hit_points == before.hit_points => "and the armor held".into(),
        0 => format!("with {left} left"),
        drunk => format!("on {}", counted(drunk, "potion")),
    }
}

/// The parts of the score that earned anything, each with its points.
pub fn score_parts(hunt: &Hunt) -> Vec<(String, u32)> {
    let score = hunt.score();
    let parts = [
        ("Bounties".to_owned(), score.bounties),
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
    fn an_effect_gives_the_numbers_of_the_hero_as_it_stands() {
        let hunt = hunt("Wizard", 1);
        let (most, potions) = (hunt.hero().max_hit_points(), hunt.hero().potions());
        let says = |boon, amount| effect(&hunt, &Reward::Boon(boon, amount));
        let more = most + 15;
        assert_eq!(says(Boon::Rest, 30), format!("Hit points {most}/{most} to {more}/{more}"));
        assert!(
            says(Boon::Potions, 2).starts_with(&format!("Potions {potions} to {}", potions + 2))
        );
        assert_eq!(says(Boon::Damage, 2), "Your blows deal 5, or 14 with a spell");
    }

    #[test]
    fn a_menace_gives_health_and_both_blows_in_18_columns() {
        for seed in 0..50 {
            for creature in hunt("Wizard", seed).trail().after(0).flat_map(|it| &it.creatures) {
                let (stats, text) = (creature.stats().unwrap(), menace(creature));
                let plain = stats.attack_strength * stats.tier();
                let raised = plain * stats.weapon_strength;
                assert_eq!(text, format!("{} hp, hits {plain}/{raised}", creature.health()));
                assert!(text.len() <= 18, "{text}");
            }
        }
    }

    #[test]
    fn the_omen_names_the_boss_and_only_the_nights_still_to_come() {
        let mut hunt = hardy_hunt("Warrior", 1);
        let [first, second] = hunt.trail().bane_nights()[..] else { panic!("two nights") };
        let weakness = hunt.trail().boss().unwrap().weakness().unwrap().to_owned();
        assert!(omen(&hunt)[0].ends_with(&format!("weak to {weakness}.")));
        assert!(omen(&hunt)[1].contains(&format!("nights {first} and {second} hold")));
        for (night, advice) in [(first, format!("night {second} holds")), (6, "No ".into())] {
            while hunt.night() <= night {
                hunt.choose(0);
                while hunt.play(None).is_some() {}
                assert!(hunt.conclude() && hunt.take(0));
            }
            assert!(omen(&hunt)[1].contains(&advice), "{:?}", omen(&hunt));
        }
    }

    #[test]
    fn the_story_tells_each_night_with_its_quarry_and_its_reward() {
        for hunt in [finished(hunt("Wizard", 1)), finished(hardy_hunt("Hunter", 5))] {
            let story = story(&hunt);
            assert_eq!(story.len(), hunt.nights().len() + 2);
            for (night, line) in hunt.nights().iter().zip(&story[1..]) {
                assert!(line.contains(&night.quarry.title));
                assert!(night.reward.iter().all(|reward| line.contains(&reward.title())));
            }
            let points = score_parts(&hunt).into_iter().map(|(_, points)| points);
            assert_eq!(points.sum::<u32>(), hunt.score().total());
        }
    }
}
