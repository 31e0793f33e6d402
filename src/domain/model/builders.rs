//! Making classes, families, properties, days and those who fight by moves, in code.

use crate::domain::classic::armor::{COVER, Property};
use crate::domain::classic::class::Class;
use crate::domain::dice::Dice;
use crate::domain::model::content::ROW_LIST_LIMIT;
use crate::domain::model::creature::{CreatureSpec, Family, Kind, OTHER_FAMILY};
use crate::domain::model::member::Member;
use crate::domain::model::moves::check::{Checked, at_most, distinct, named, within};
use crate::domain::model::moves::{DefinitionError, FlawCause, MoveSpec, PoolPoints, save_name};
use crate::domain::model::player::Player;
use crate::domain::model::scenario::ScenarioBuilder;
use crate::domain::model::traits::Traits;
use crate::domain::model::wave::{Rest, TurnOrder, Wave};
use crate::domain::text::same_name;

impl Class {
    /// A class whose attacks deal `damage`, with no spell.
    ///
    /// ```
    /// use skirmish::{Class, Player};
    ///
    /// let monk = Class::new("Monk", "1d8".parse()?)?.with_damage_vs_vulnerable("2d8".parse()?);
    /// assert_eq!(Player::fighting_as("Ash", "Monk", monk, 30).class_name(), "Monk");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(name: &str, damage: Dice) -> Result<Self, DefinitionError> {
        named("name", name).map_err(|flaw| DefinitionError::new("class", name, flaw))?;
        let name = name.trim().to_owned();
        Ok(Self { name, damage_vs_vulnerable: damage.clone(), damage, ..Self::none() })
    }

    /// The same class, dealing this to a vulnerable target or with an opening.
    #[must_use]
    pub fn with_damage_vs_vulnerable(self, damage_vs_vulnerable: Dice) -> Self {
        Self { damage_vs_vulnerable, ..self }
    }

    /// The same class, with a spell to prepare that deals this.
    #[must_use]
    pub fn with_spell(self, spell: Dice) -> Self {
        Self { spell: Some(spell), ..self }
    }

    /// The same class, able to expose a creature.
    #[must_use]
    pub fn exposing(self) -> Self {
        Self { exposes: true, ..self }
    }
}

fn row_list(key: &'static str, names: &[&str]) -> Checked {
    at_most(key, names, ROW_LIST_LIMIT)?;
    names.first().ok_or(FlawCause::Empty.at(key))?;
    names.iter().try_for_each(|name| named(key, name))?;
    distinct(key, names.iter().copied())
}

impl Family {
    /// A family with 1 to 10 types, from the weakest up, and 1 to 10 weaknesses.
    ///
    /// ```
    /// let ghost = skirmish::Family::new("Ghost", &["Shade", "Wraith"], &["Salt"], "Chain")?;
    /// assert!(ghost.types().eq(["Shade", "Wraith"]));
    /// # Ok::<(), skirmish::DefinitionError>(())
    /// ```
    pub fn new(
        name: &str,
        types: &[&str],
        weaknesses: &[&str],
        weapon: &str,
    ) -> Result<Self, DefinitionError> {
        let is_free =
            if same_name(name, OTHER_FAMILY) { Err(FlawCause::Kept.at("name")) } else { Ok(()) };
        let names = named("name", name).and(is_free).and(named("weapon", weapon));
        let checked = names.and(row_list("types", types)).and(row_list("weaknesses", weaknesses));
        checked.map_err(|flaw| DefinitionError::new("family", name, flaw))?;
        let own = |text: &str| text.trim().to_owned();
        Ok(Self {
            name: own(name),
            kinds: types.iter().map(|it| Kind { name: own(it), singular: own(it) }).collect(),
            weaknesses: weaknesses.iter().copied().map(own).collect(),
            weapon: own(weapon),
            named_by_type: false,
        })
    }
}

impl Property {
    /// A property that adds `cover`, from 0 to 100, to the chance to avoid.
    pub fn new(name: &str, cover: u32) -> Result<Self, DefinitionError> {
        let checked = named("name", name).and(within("cover", cover, COVER));
        checked.map_err(|flaw| DefinitionError::new("property", name, flaw))?;
        Ok(Self { name: name.trim().to_owned(), cover })
    }
}

impl Player {
    /// A hero who fights by `moves` alone, whatever its class is called.
    pub fn fighting_by(
        name: impl Into<String>,
        class_name: impl Into<String>,
        hit_points: u32,
        moves: impl IntoIterator<Item = MoveSpec>,
    ) -> Self {
        let mut hero = Self::fighting_as(name, class_name, Class::none(), hit_points);
        hero.traits_mut().set_moves(moves);
        hero
    }
}

impl CreatureSpec {
    /// A creature of the family Other that fights by `moves`. Its health may be a plain number.
    pub fn fighting_by(
        name: impl Into<String>,
        health: Dice,
        moves: impl IntoIterator<Item = MoveSpec>,
    ) -> Self {
        let mut spec = Self::blank(None).with_name(name).with_rolled_health(health);
        spec.traits.set_moves(moves);
        spec
    }

    /// The same description with its health rolled on these dice, for each creature and battle.
    #[must_use]
    pub fn with_rolled_health(self, dice: Dice) -> Self {
        Self { health: Some(dice), ..self }
    }
}

impl Traits {
    /// Gives it these moves and no others, in the order that automatic play tries them.
    pub fn set_moves(&mut self, moves: impl IntoIterator<Item = MoveSpec>) {
        let mut moves = Vec::from_iter(moves);
        let listed = moves.clone();
        moves.iter_mut().for_each(|spec| spec.name_steps_among(&listed));
        self.moves = Some(moves);
    }

    /// Its moves, unless it has the basic ones of its kind.
    pub fn moves(&self) -> Option<&[MoveSpec]> {
        self.moves.as_deref()
    }

    /// Sets its bonus to the save of this name.
    pub fn set_save(&mut self, name: &str, bonus: i32) {
        let name = save_name(name.trim());
        match self.saves.iter_mut().find(|(own, _)| same_name(own, &name)) {
            Some((_, own)) => *own = bonus,
            None => self.saves.push((name, bonus)),
        }
    }

    /// Gives it a pool of this many points, for its moves to spend.
    pub fn set_pool(&mut self, name: &str, points: u32) {
        match self.pools.iter_mut().find(|own| same_name(&own.pool, name)) {
            Some(own) => own.points = points,
            None => self.pools.push(PoolPoints { pool: name.trim().to_owned(), points }),
        }
    }
}

impl ScenarioBuilder {
    /// Has each combatant roll initiative, in place of the sides taking turns.
    #[must_use]
    pub fn by_initiative(self) -> Self {
        Self { order: Some(TurnOrder::Initiative), ..self }
    }

    /// Adds a further battle, which the party fights after `rest`.
    ///
    /// ```
    /// use skirmish::{CreatureSpec, Family, Player, Rest, Scenario, Side};
    ///
    /// let day = Scenario::builder()
    ///     .add(Side::Party, Player::default())
    ///     .add(Side::Foes, CreatureSpec::new(Family::zombie()))
    ///     .wave(Rest::Short, [CreatureSpec::new(Family::witch())]);
    /// assert!(day.build()?.to_toml().contains("[[wave.foes]]"));
    /// # Ok::<(), skirmish::ScenarioError>(())
    /// ```
    #[must_use]
    pub fn wave(mut self, rest: Rest, foes: impl IntoIterator<Item = impl Into<Member>>) -> Self {
        self.waves.push(Wave {
            circumstances: Default::default(),
            rest,
            foes: foes.into_iter().map(Into::into).collect(),
        });
        self
    }
}
