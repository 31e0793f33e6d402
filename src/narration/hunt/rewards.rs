//! What a reward is called, and what it would do for the party as it stands.

use crate::domain::classic::armor::Armor;
use crate::domain::classic::class::Blow;
use crate::domain::engine::POTION_HIT_POINTS;
use crate::domain::hunt::{
    Boon, Hunt, Named, Offer, Pile, Reward, Rulebook, Toll, known_moves, plain_name,
};
use crate::domain::model::moves::MoveSpec;
use crate::domain::model::player::Player;
use crate::domain::text::counted;
use crate::narration::explain::{MoveText, condition_summary, listed};

/// `Rest 30`, `Garlic charm`: short enough for a list.
pub fn title(reward: &Reward) -> String {
    match reward {
        Reward::Boon(boon, amount) => match boon {
            Boon::Rest => format!("Rest {amount}"),
            Boon::Repair => format!("Armor +{amount}"),
            Boon::Potions => counted(*amount, "potion"),
            Boon::HitPoints => format!("Vigor +{amount}"),
            Boon::Damage => format!("Damage +{amount}"),
            Boon::Critical => format!("Critical +{amount}"),
            Boon::Accuracy => format!("Accuracy +{amount}"),
            Boon::Dodge => format!("Dodge +{amount}"),
            Boon::Soak => format!("Soak +{amount}"),
        },
        Reward::Toll(toll, amount) => match toll {
            Toll::Wound => format!("A wound of {amount}"),
            Toll::Wither => format!("Vigor -{amount}"),
            Toll::Potions => format!("Pay {}", counted(*amount, "potion")),
            Toll::Armor => format!("Armor -{amount}"),
        },
        Reward::Heal(percent) => format!("Heal {percent}%"),
        Reward::Treasure(silver) => format!("{silver} silver"),
        Reward::Pay(silver) => format!("Pay {silver} silver"),
        Reward::Plating(armor) => armor.kind().to_owned(),
        Reward::Charm(weakness) => format!("{weakness} charm"),
        Reward::Named(named, name) => match named {
            Named::Learn => format!("Learn {name}"),
            Named::Upgrade => format!("Upgrade {name}"),
            Named::Relic => name.clone(),
            Named::Recruit => format!("{name} joins"),
            Named::Wear => format!("Wear {name}"),
            Named::Tend => format!("Tend {name}'s scars"),
            Named::Lift => format!("Lift {name}"),
            Named::Forget => format!("Forget {name}"),
            Named::GiveRelic => format!("Lose {name}"),
            Named::Dismiss => format!("{name} leaves"),
        },
        Reward::Draw(pile) => pile_title(*pile).to_owned(),
    }
}

fn pile_title(pile: Pile) -> &'static str {
    match pile {
        Pile::Of(Named::Learn) => "A move",
        Pile::Of(Named::Upgrade) => "An upgrade",
        Pile::Of(Named::Relic) => "A relic",
        Pile::Of(Named::Recruit) => "A companion",
        Pile::Of(Named::Wear) => "Other armor",
        Pile::Of(Named::Tend) => "Tend scars",
        Pile::Of(Named::Lift) => "Lift a curse",
        Pile::Of(Named::Forget) => "Forget a move",
        Pile::Of(Named::GiveRelic) => "Lose a relic",
        Pile::Of(Named::Dismiss) => "A companion leaves",
        Pile::Bane => "The boss's bane",
        Pile::Charm => "A charm",
    }
}

/// `A relic, 30 silver`, or else `nothing`.
fn titles(rewards: &[Reward]) -> String {
    match rewards {
        [] => "nothing".into(),
        _ => Vec::from_iter(rewards.iter().map(title)).join(", "),
    }
}

/// What an offer that was taken came to.
pub fn offer_title(offer: &Offer) -> String {
    match offer.was_lucky {
        Some(true) => format!("in luck, {}", titles(&offer.rewards)),
        Some(false) => format!("out of luck, {}", titles(&offer.rewards)),
        None if offer.is_empty() => String::new(),
        None => titles(&offer.rewards),
    }
}

/// All that was taken at one stop, if anything was.
pub fn taken_title(taken: &[Offer]) -> Option<String> {
    let titles = taken.iter().filter(|offer| !offer.is_empty()).map(offer_title);
    titles.reduce(|all, next| format!("{all}; {next}"))
}

/// `armor 6, avoid 50%, doubles against Salt`.
pub fn armor_line(armor: &Armor) -> String {
    let strikes = armor.properties().iter().filter(|it| it.cover() == 0).map(|it| it.name());
    let strikes = Vec::from_iter(strikes).join(", ");
    let notes = [
        Some(format!("armor {}", armor.durability())),
        (armor.cover() > 0).then(|| format!("avoid {}% while it holds", armor.cover())),
        (!strikes.is_empty()).then(|| format!("double damage to foes weak to {strikes}")),
    ];
    Vec::from_iter(notes.into_iter().flatten()).join(", ")
}

/// What a move does, what it costs, what it sets off, and what its conditions mean.
fn move_lines(spec: &MoveSpec, rules: &Rulebook) -> Vec<String> {
    let text = MoveText::new(spec, &[]);
    let spring = rules.spring_of(spec).map(|spring| MoveText::new(spring, &[]));
    let about = rules.kit_move(spec.name()).map(|it| it.about.clone()).unwrap_or_default();
    let mut lines = vec![about, text.effect_notes().join(", "), text.limit_notes().join(", ")];
    lines.extend(spring.map(|it| format!("when attacked: {}", it.effect_notes().join(", "))));
    let conditions =
        text.conditions().into_iter().chain(spring.iter().flat_map(|it| it.conditions()));
    let meanings = conditions.map(|it| format!("{}: {}", it.name(), condition_summary(it)));
    lines.extend(meanings.filter(|line| spring.is_none() || !line.contains("a mark")));
    lines.retain(|line| !line.is_empty());
    lines
}

/// A few short lines on one reward, the most telling first. Its numbers are those after all of `offer`.
pub fn effect(hunt: &Hunt, offer: &Offer, reward: &Reward) -> Vec<String> {
    let after = |offer: &Offer| hunt.party().with(offer, hunt.rules());
    let party = after(offer).or_else(|| after(&reward.clone().into()));
    let (now, then) = (hunt.hero(), party.as_ref().map_or(hunt.hero(), |party| party.hero()));
    let change = |number: fn(&Player) -> u32| format!("{} to {}", number(now), number(then));
    let armor = || change(|hero| hero.armor().durability());
    let hit_points = |hero: &Player| format!("{}/{}", hero.hit_points(), hero.max_hit_points());
    vec![match reward {
        Reward::Boon(Boon::Rest | Boon::HitPoints, _)
        | Reward::Toll(Toll::Wound | Toll::Wither, _) => {
            format!("hit points {} to {}", hit_points(now), hit_points(then))
        }
        Reward::Heal(_) => {
            let after = party.iter().flat_map(|party| party.members());
            let members = hunt.party().members().iter().zip(after);
            let hurt = members.filter(|(now, then)| now.hit_points() != then.hit_points());
            let each = Vec::from_iter(hurt.map(|(now, then)| {
                format!("{} {} to {}", now.name(), now.hit_points(), then.hit_points())
            }));
            if each.is_empty() { "for the wounds to come".into() } else { each.join(", ") }
        }
        Reward::Boon(Boon::Repair, _) | Reward::Toll(Toll::Armor, _) => {
            format!("armor {}", armor())
        }
        Reward::Boon(Boon::Potions, _) | Reward::Toll(Toll::Potions, _) => {
            format!("potions {}; each heals {POTION_HIT_POINTS}", change(Player::potions))
        }
        Reward::Boon(Boon::Damage, _) => format!("your blows deal {}", blows(then)),
        Reward::Boon(Boon::Critical, _) => {
            format!("chance of a double blow {}%", change(|hero| hero.traits().critical))
        }
        Reward::Boon(Boon::Accuracy, _) => {
            format!("accuracy {}: foes slip fewer of your blows", change(|it| it.traits().accuracy))
        }
        Reward::Boon(Boon::Dodge, _) => {
            format!("dodge {}%, and it never wears off", change(|hero| hero.traits().dodge))
        }
        Reward::Boon(Boon::Soak, _) => {
            format!("soak {}, off every blow against you", change(|hero| hero.traits().soak))
        }
        Reward::Plating(_) => {
            format!("avoid {}%, armor {}", change(|it| it.armor().armor_class()), armor())
        }
        Reward::Charm(_) if hunt.trail().is_bane(reward) => "you deal double to the boss".into(),
        Reward::Charm(weakness) => {
            format!("you deal double to {} ahead", counted(weak_ahead(hunt, weakness), "creature"))
        }
        Reward::Named(named, name) => return named_effect(hunt, *named, name).unwrap_or_default(),
        Reward::Treasure(_) | Reward::Pay(_) | Reward::Draw(_) => return Vec::new(),
    }]
}

fn weak_ahead(hunt: &Hunt, weakness: &str) -> u32 {
    let ahead = hunt.trail().quarries_from(hunt.leg() + 1).flat_map(|it| &it.creatures);
    ahead.filter(|creature| creature.weakness() == Some(weakness)).count() as u32
}

fn named_effect(hunt: &Hunt, named: Named, name: &str) -> Option<Vec<String>> {
    let rules = hunt.rules();
    Some(match named {
        Named::Learn => move_lines(rules.move_named(name)?, rules),
        Named::Upgrade => {
            let [old, new] = [rules.move_named(name)?, rules.upgrade_of(name)?].map(|spec| {
                let spring = rules.spring_of(spec).map(|it| MoveText::new(it, &[]).effect_notes());
                let text = MoveText::new(spec, &[]);
                [text.effect_notes(), spring.unwrap_or_default(), text.limit_notes()].concat()
            });
            let said =
                rules.kit_move(name).map(|it| it.upgrade.clone()).filter(|it| !it.is_empty());
            let [known, all] = [rules.move_named(name)?, rules.upgrade_of(name)?]
                .map(|it| MoveText::new(it, &[]).conditions());
            let meanings = all.into_iter().filter(|it| !known.contains(it));
            let meanings = meanings.map(|it| format!("{}: {}", it.name(), condition_summary(it)));
            said.into_iter().chain(changes(old, new)).chain(meanings).collect()
        }
        Named::Relic | Named::GiveRelic | Named::Lift => {
            vec![rules.relic(name)?.quirk.about.clone()]
        }
        Named::Tend => {
            let member = hunt.party().members().iter().find(|member| member.name() == name)?;
            let scars = hunt.party().scars(member).iter().map(|scar| &scar.name);
            vec![format!("ends {}", listed(scars, "and"))]
        }
        Named::Recruit => {
            let hero = &rules.companion(name)?.hero;
            let (class, rank) = (hero.class_name(), hero.traits().rank.key());
            vec![
                format!("{class}, {} hit points, {rank}", hero.max_hit_points()),
                format!("foes gain {}% hit points", rules.terms.health_per_companion),
                Vec::from_iter(known_moves(hero).map(MoveSpec::name)).join(", "),
            ]
        }
        Named::Wear => {
            let dressed = hunt.party().with(&Reward::Named(named, name.into()).into(), rules);
            let new = dressed.as_ref().map(|it| it.hero().armor()).or(rules.content.armor(name))?;
            let old = hunt.hero().armor();
            let is_bane = |name: &str| hunt.trail().is_bane(&Reward::Charm(name.into()));
            let mut lost = old.properties().iter().filter(|it| !new.has_property(it.name()));
            let warning = lost.any(|it| is_bane(it.name()));
            let warning = warning.then(|| "you lose your charm against the boss".into());
            let lines = [armor_line(new), format!("in place of {}", armor_line(old))];
            warning.into_iter().chain(lines).collect()
        }
        Named::Forget => {
            let about = rules.kit_move(plain_name(name)).map(|it| it.about.clone());
            Vec::from_iter(about.filter(|about| !about.is_empty()))
        }
        Named::Dismiss => Vec::new(),
    })
}

/// What is new first, since that is what the player weighs; then what goes.
fn changes(old: Vec<String>, new: Vec<String>) -> Vec<String> {
    let lost = Vec::from_iter(old.iter().filter(|note| !new.contains(note)).cloned());
    let gained = Vec::from_iter(new.into_iter().filter(|note| !old.contains(note)));
    let goes = if gained.is_empty() { "no more " } else { "in place of " };
    let parts = [("", gained), (goes, lost)].into_iter();
    let parts = parts.filter(|(_, notes)| !notes.is_empty());
    parts.map(|(lead, notes)| format!("{lead}{}", notes.join(", "))).collect()
}

fn blows(hero: &Player) -> String {
    let plain = hero.dice(Blow::Plain);
    match hero.fighter().class().spell() {
        Some(spell) => format!("{plain}, or {spell} with a spell"),
        None => format!("{plain}, or {} with an opening", hero.dice(Blow::Strong)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::hunt::tests::hunt;

    #[test]
    fn every_upgrade_says_what_it_changes() {
        let hunt = hunt("Warrior", 1);
        let moves = hunt.rules().kits.iter().flat_map(|kit| &kit.moves);
        let cards = moves.map(|it| (it, named_effect(&hunt, Named::Upgrade, &it.name).unwrap()));
        let unchanged = Vec::from_iter(cards.filter(|(it, lines)| lines[0] != it.upgrade));
        assert!(unchanged.is_empty(), "{unchanged:?}");
    }

    #[test]
    fn an_effect_gives_the_numbers_of_the_hero_as_it_stands() {
        let hunt = hunt("Warrior", 1);
        let most = hunt.hero().max_hit_points();
        let says = |reward: Reward| effect(&hunt, &reward.clone().into(), &reward).join("; ");
        let named = |named, name: &str| says(Reward::Named(named, name.into()));
        let withered = format!("hit points {most}/{most} to {0}/{0}", most - 8);
        assert_eq!(says(Reward::Toll(Toll::Wither, 8)), withered);
        assert_eq!(says(Reward::Boon(Boon::Damage, 2)), "your blows deal 8, or 12 with an opening");
        let rewards = vec![Reward::Toll(Toll::Wound, 8), Reward::Boon(Boon::HitPoints, 8)];
        let both = Offer::from(rewards);
        let net = format!("hit points {most}/{most} to {most}/{}", most + 8);
        assert!(both.rewards.iter().all(|reward| effect(&hunt, &both, reward) == [net.clone()]));
        assert!(named(Named::Upgrade, "Hew").contains("in place of 1d8+5"));
        assert!(named(Named::Learn, "Riposte").contains("when attacked: "));
        assert!(named(Named::Learn, "Rend").contains("bleeding: takes 3 each turn"));
    }
}
