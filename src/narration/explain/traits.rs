//! The traits that go with moves: saves, pools, resistances and the like.

use super::condition::condition_sentence;
use super::phrase::{listed, pool_points};
use super::rule::RuleText;
use crate::domain::model::battlefield::Rank;
use crate::domain::model::traits::Traits;

/// Those that differ from the defaults, the most telling first: `resists fire`, `3 ki`.
pub fn trait_facts(traits: &Traits) -> Vec<String> {
    let named = |label: &str, names: &[String]| {
        (!names.is_empty()).then(|| format!("{label} {}", listed(names, "and")))
    };
    // A rule says what becomes of an element that yields to magic.
    let always =
        |names: &[String]| Vec::from_iter(names.iter().filter(|it| !traits.yields(it)).cloned());
    let saves = traits.saves.iter().map(|(name, bonus)| format!("{name} {bonus:+}"));
    let pools = traits.pools.iter().map(|pool| pool_points(pool.points, &pool.pool));
    let slots = Vec::from_iter(traits.slots.iter().map(u32::to_string)).join("/");
    let defences = [
        (!slots.is_empty()).then(|| format!("spell slots {slots}")),
        named("resists", &always(&traits.resists)),
        named("immune to", &always(&traits.immune)),
        named("vulnerable to", &traits.vulnerable_to),
    ];
    let mut rules = traits.all_rules();
    rules.dedup_by(|later, first| !first.name.is_empty() && later.name == first.name);
    let rules = rules.iter().map(|rule| RuleText::new(rule, &[]).label());
    let rest = [
        (!traits.saves.is_empty()).then(|| format!("saves {}", Vec::from_iter(saves).join(" "))),
        (traits.initiative != 0).then(|| format!("initiative {:+}", traits.initiative)),
        traits.death_saves.then(|| "death saves".into()),
        named("each turn refills", &traits.refreshes),
        named("a short rest refills", &traits.regains),
    ];
    let stated = field_facts(traits).chain(pools).chain(defences.into_iter().flatten());
    stated.chain(rules).chain(rest.into_iter().flatten()).collect()
}

/// Where it stands, and when it comes and goes.
pub fn field_facts(traits: &Traits) -> impl Iterator<Item = String> + use<> {
    let facts = [
        (traits.rank == Rank::Back).then(|| "at the back".into()),
        traits.flies.then(|| "flies".into()),
        traits.slips.then(|| "slips past the line".into()),
        (traits.holds != Traits::default().holds).then(|| match traits.holds {
            0 => "holds nobody back".into(),
            count => format!("holds back {count}"),
        }),
        traits.behind_cover.map(|cover| format!("behind {} cover", cover.key())),
        (traits.arrives > 1).then(|| format!("arrives in round {}", traits.arrives)),
        (traits.flees_below > 0).then(|| format!("flees below {}%", traits.flees_below)),
        traits.leads.then(|| "leads the rest".into()),
    ];
    facts.into_iter().flatten()
}

/// The name of each of its rules and of the conditions that they inflict, with what it means.
pub fn rule_sentences(traits: &Traits) -> Vec<(String, String)> {
    let (own, mut all) =
        (traits.moves.as_deref().unwrap_or_default(), Vec::<(String, String)>::new());
    for rule in traits.all_rules().iter().filter(|rule| !rule.name.is_empty()) {
        let text = RuleText::new(rule, own);
        match all.iter_mut().find(|(name, _)| *name == rule.name) {
            Some((_, earlier)) => *earlier += &format!(" {}", text.paragraph()),
            None => all.push((rule.name.clone(), text.paragraph())),
        }
        all.extend(
            text.conditions().iter().map(|it| (it.name().to_owned(), condition_sentence(it))),
        );
    }
    all
}
