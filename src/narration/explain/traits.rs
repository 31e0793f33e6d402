//! The traits that go with moves: saves, pools, resistances and the like.

use super::phrase::listed;
use crate::domain::model::traits::Traits;

/// Those that differ from the defaults, the most telling first: `resists fire`, `pool slots 3`.
pub fn trait_facts(traits: &Traits) -> Vec<String> {
    let named = |label: &str, names: &[String]| {
        (!names.is_empty()).then(|| format!("{label} {}", listed(names, "and")))
    };
    let unless = |words: String, stoppers: &[String]| match listed(stoppers, "or") {
        stoppers if stoppers.is_empty() => words,
        stoppers => format!("{words} unless hurt by {stoppers}"),
    };
    let figure = |label: &str, figure: u32| (figure > 0).then(|| format!("{label} {figure}"));
    let saves = traits.saves.iter().map(|(name, bonus)| format!("{name} {bonus:+}"));
    let pools = traits.pools.iter().map(|pool| format!("pool {} {}", pool.pool, pool.points));
    let facts = [
        named("resists", &traits.resists),
        named("immune to", &traits.immune),
        named("yields to magic", &traits.yields_to_magic),
        traits.magic_weapons.then(|| "magic weapons".into()),
        named("vulnerable to", &traits.vulnerable_to),
        figure("regenerates", traits.regeneration)
            .map(|words| unless(words, &traits.regeneration_stopped_by)),
        traits.pack_tactics.then(|| "pack tactics".into()),
        figure("legendary resistance", traits.legendary_resistance),
        traits.fortitude.then(|| unless("fortitude".into(), &traits.fortitude_stopped_by)),
        figure("relentless", traits.relentless),
        (!traits.saves.is_empty()).then(|| format!("saves {}", Vec::from_iter(saves).join(" "))),
        traits.save_advantage.then(|| "advantage on saves".into()),
        (traits.initiative != 0).then(|| format!("initiative {:+}", traits.initiative)),
        traits.death_saves.then(|| "death saves".into()),
        named("each turn refills", &traits.refreshes),
        named("a short rest refills", &traits.regains),
    ];
    pools.chain(facts.into_iter().flatten()).collect()
}
