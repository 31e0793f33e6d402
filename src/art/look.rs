//! Which figure, armor and palette stand for a hero or a creature.

use std::sync::Arc;

use super::files::{ARMORS, GENERIC, HELD, HEROES, ITEMS, TYPES, figures};
use super::names;
use super::palette::{PALETTES, Palette};
use super::sheet::Sheet;
use crate::domain::battle::Figure;
use crate::domain::model::creature::{Creature, CreatureSpec, Family};
use crate::domain::model::drawing::{Drawing, Picture};
use crate::domain::model::moves::MoveSpec;
use crate::domain::model::player::Player;
use crate::domain::model::traits::Traits;
use crate::domain::text::fold;
use crate::view::Portrait;

/// All that a portrait is composed from.
#[derive(Debug, Clone, PartialEq)]
pub struct Look {
    pub figure: &'static Sheet,
    pub armor: Option<&'static Sheet>,
    pub held: Option<&'static Sheet>,
    pub off_hand: Option<&'static Sheet>,
    pub palette: Option<&'static Palette>,
    /// Shown in place of the figure, which still says where it lives.
    pub drawing: Option<Arc<Drawing>>,
    pub boss: bool,
}

/// The words of a name, the most telling first: a Giant Spider of the Wood is a spider.
fn telling_words(name: &str) -> Vec<String> {
    let name = fold(name);
    let parts = name.split(" of ").flat_map(|part| part.split([',', '(']));
    let words = parts.flat_map(|part| part.rsplit(|letter: char| !letter.is_alphabetic()));
    let with_singular =
        |word: &str| [Some(word), word.strip_suffix('s')].map(|it| it.map(str::to_owned));
    words.flat_map(with_singular).flatten().collect()
}

/// The sheet that a word of `name` suggests.
pub fn suggested(sheets: &'static [Sheet], name: &str) -> Option<&'static Sheet> {
    telling_words(name).iter().find_map(|word| sheets.iter().find(|sheet| sheet.answers_to(word)))
}

fn named(sheets: &'static [Sheet], name: &str) -> Option<&'static Sheet> {
    sheets.iter().find(|sheet| sheet.name == name)
}

/// What it is counts for more than what it does: a Goblin Archer is a goblin.
pub fn guessed(name: &str) -> Option<&'static Sheet> {
    let words = telling_words(name);
    let first = |is_calling: bool| {
        let mut answers = words.iter().flat_map(|word| figures().filter(|it| it.answers_to(word)));
        answers.find(|sheet| is_calling || sheet.about("calling").is_none())
    };
    first(false).or_else(|| first(true))
}

/// The move of its first weapon, whose name is among that move's tags.
fn first_weapon(traits: &Traits) -> Option<&MoveSpec> {
    let all = || traits.moves.iter().flatten().flat_map(MoveSpec::with_rows);
    let with = |tag: &str| {
        all().find(|spec| spec.act().is_some() && spec.tags.iter().any(|own| own == tag))
    };
    with("main").or_else(|| with("weapon"))
}

impl Look {
    /// A figure as its file has it.
    pub fn plain(figure: &'static Sheet) -> Self {
        let armor = figure.about("wears").and_then(|armor| named(&ARMORS, armor));
        let [held, off_hand] = ["holds", "off_hand"].map(|key| named(&HELD, figure.about(key)?));
        Self { figure, armor, held, off_hand, palette: None, drawing: None, boss: false }
    }

    pub fn of(figure: &Figure) -> Self {
        match figure {
            Figure::Hero(hero) => Self::of_hero(hero),
            Figure::Creature(creature) => Self::of_creature(creature),
        }
    }

    /// A class whose name suggests no figure looks like the one that it fights most like.
    fn of_class(hero: &Player) -> Self {
        let class = hero.fighter().class();
        let alike = match (class.spell(), class.exposes()) {
            (Some(_), _) => "wizard",
            (None, true) => "hunter",
            (None, false) => "warrior",
        };
        let mut names = [hero.class_name(), class.name(), alike].into_iter();
        Self::plain(names.find_map(|name| suggested(&HEROES, name)).unwrap_or(&HEROES[0]))
    }

    /// Armor whose name suggests nothing is drawn as leather.
    pub fn of_hero(hero: &Player) -> Self {
        let mut look = Self::of_class(hero).with_picks(hero.traits());
        let armor = hero.armor();
        let weapon = first_weapon(hero.traits());
        let unarmored = look.figure.about("unarmored").filter(|_| weapon.is_some());
        let unknown =
            if armor.durability() > 0 { "leather" } else { unarmored.unwrap_or("clothes") };
        // Here the first word tells most: plate mail is plate, and a chain shirt is chain.
        let mut words = armor.kind().split(|letter: char| !letter.is_alphabetic());
        let worn = words.find_map(|word| suggested(&ARMORS, word)).or(named(&ARMORS, unknown));
        look.armor = look.armor.and(worn);
        weapon
            .filter(|_| look.held.is_some())
            .map_or(look.clone(), |it| look.armed(it, hero.traits()))
    }

    /// With the weapon and the shield that it really has.
    fn armed(self, weapon: &MoveSpec, traits: &Traits) -> Self {
        let is = |sheet: Option<&Sheet>, name| sheet.is_some_and(|it| it.name == name);
        let has = |tag: &str| weapon.tags.iter().any(|own| own == tag);
        let held = weapon.tags.iter().rev().find_map(|tag| suggested(&HELD, tag));
        let off_hand = match () {
            () if traits.tags.iter().any(|tag| tag == "shield") => named(&HELD, "shield"),
            () if has("paired") => named(&HELD, "knife"),
            () => self.off_hand.filter(|it| !["shield", "knife"].contains(&it.name)),
        };
        // A wizard's quarterstaff is its own staff.
        let held = held.filter(|_| !(is(held, "quarterstaff") && is(self.held, "staff")));
        Self { held: held.or(self.held), off_hand, ..self }
    }

    pub fn of_creature(creature: &Creature) -> Self {
        let kind = creature.stats().map(|stats| stats.kind);
        let look = Self::of_kind(creature.own_name(), creature.family(), kind);
        Self { boss: creature.is_boss(), ..look.with_picks(creature.traits()) }
    }

    pub fn of_spec(spec: &CreatureSpec) -> Self {
        let look = Self::of_kind(spec.name.as_deref(), spec.family(), spec.stated.kind);
        Self { boss: spec.stated.boss == Some(true), ..look.with_picks(spec.traits()) }
    }

    fn of_kind(name: Option<&str>, family: Option<&Family>, kind: Option<usize>) -> Self {
        let name = name.unwrap_or_default();
        let title = family.map(|family| family.title(kind)).unwrap_or_default();
        let figure = named(&TYPES, &fold(&title).replace(' ', "-"))
            .or_else(|| [&title, name].into_iter().find_map(guessed))
            .or_else(|| guessed(family?.name()));
        let words = telling_words(&format!("{title} {name}"));
        let is_suggested = |it: &&Palette| words.iter().any(|word| it.words.contains(&&**word));
        let palette = PALETTES.iter().find(is_suggested);
        Self { palette, ..Self::plain(figure.unwrap_or(&GENERIC[0])) }
    }

    /// With whatever the keys `portrait` and `palette` say.
    fn with_picks(self, traits: &Traits) -> Self {
        let palette = traits.palette.as_deref().and_then(names::palette).or(self.palette);
        let look = match &traits.portrait {
            Some(Picture::Own(drawing)) => Self { drawing: Some(drawing.clone()), ..self },
            Some(Picture::BuiltIn(name)) => names::figure(name).map_or(self, Self::plain),
            None => self,
        };
        Self { palette, ..look }
    }

    pub fn weapon(&self) -> Option<Portrait> {
        let own = self.held.and_then(|held| named(&ITEMS, held.name));
        Some(Self::plain(own.or(named(&ITEMS, self.figure.about("weapon")?))?).portrait())
    }
}
