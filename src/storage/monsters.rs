//! The bundled d20 monsters, which are read when one is first asked for.

use std::sync::LazyLock;

use super::files::Source;
use super::{bundled, read};
use crate::domain::model::combatants::Combatants;
use crate::domain::model::content::Content;

pub(super) const TEXT: &str = include_str!("../../assets/monsters.toml");

impl Content {
    /// The monsters that every install has.
    #[expect(clippy::expect_used, reason = "the file is part of the source")]
    pub fn monsters() -> &'static Combatants {
        static ALL: LazyLock<Combatants> = LazyLock::new(|| {
            let file = read::content(&Source::new("monsters.toml", TEXT), bundled::core_content());
            file.expect("valid monsters").content.combatants
        });
        &ALL
    }

    /// Adds each bundled monster whose name no combatant or party has.
    pub(super) fn add_monsters(&mut self) {
        for monster in Self::monsters().iter() {
            let name = monster.name();
            if self.combatants.get(name).is_none() && self.party(name).is_none() {
                self.combatants.insert(monster.clone());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::battle::Battle;
    use crate::domain::model::member::Member;
    use crate::domain::model::scenario::{Scenario, Side};
    use crate::storage::Names;

    #[test]
    fn each_is_whole_and_can_win_a_fight() {
        let read = read::content(&Source::new("monsters.toml", TEXT), bundled::content());
        assert_eq!(read.unwrap().warnings, []);
        assert_eq!(Content::monsters().iter().len(), 41);
        let rat = Content::monsters().get("Cellar Rat").unwrap();
        for monster in Content::monsters().iter() {
            let it = monster.traits();
            assert!(it.challenge.is_some() && it.kind.is_some() && it.portrait.is_some());
            assert!(!it.habitats.is_empty(), "{}", monster.name());
            let sides = Scenario::builder().add(Side::Party, monster.clone());
            let scenario = sides.add(Side::Foes, rat.clone()).build().unwrap();
            let wins = (0..8).any(|seed| {
                let mut battle = Battle::new(&scenario, seed);
                battle.play_to_end();
                battle.outcome().and_then(|outcome| outcome.winner) == Some(Side::Party)
            });
            assert!(wins, "{}", monster.name());
        }
    }

    #[test]
    fn every_type_of_the_four_families_is_among_them() {
        for family in &bundled::content().families {
            for kind in &family.kinds {
                let name = match family.named_by_type {
                    true => kind.singular.clone(),
                    false => format!("{} {}", kind.singular, family.name()),
                };
                assert!(Content::monsters().get(&name).is_some(), "{name}");
            }
        }
    }

    #[test]
    fn a_row_of_the_same_name_wins() {
        let row = "[[combatant]]\nname = 'wolf'\ncreature = 'Other'\nhealth = 99\ndamage = 1";
        let mut content = bundled::content().clone();
        content.extend(&read::content(&Source::new("x", row), &content).unwrap().content);
        let names = Names { content: &content, store: None };
        let foes = names.members("--foes", "Wolf, Owlbear").unwrap();
        assert_eq!(Vec::from_iter(foes.iter().map(Member::name)), ["wolf", "Owlbear"]);
        assert_eq!(names.creatures().len(), 41);
    }
}
