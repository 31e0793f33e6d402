//! Stating moves, conditions, rules and any other key in code. Names are those that are built in.

mod conditions;
mod moves;
mod rules;

use std::fmt::Display;

pub use conditions::ConditionBuilder;
pub use moves::MoveBuilder;
pub use rules::RuleBuilder;

use crate::builtin::content;
use crate::domain::model::member::Member;
use crate::domain::model::moves::check::Checked;
use crate::domain::model::moves::{Condition, DefinitionError, FlawCause, Step};
use crate::domain::model::scenario::ScenarioBuilder;
use crate::domain::model::traits::Traits;
use crate::domain::schema::datum::{Datum, Held};
use crate::domain::schema::key::Keys;
use crate::domain::schema::keys::{SCENARIO, TRAITS, WAVE};
use crate::domain::schema::shape::{Names, Naming};

struct BuiltIn;

impl Names for BuiltIn {
    fn condition(&self, name: &str) -> Result<Condition, String> {
        let unknown = || format!("names \"{name}\", which is no built-in condition");
        content().condition(name).cloned().ok_or_else(unknown)
    }

    /// Any other name is for its owner to have.
    fn step(&self, name: &str) -> Result<Step, String> {
        let row = content().any_move(name).map(|row| Step::Row(row.into_owned().into()));
        Ok(row.unwrap_or_else(|| Step::Own(name.into())))
    }

    fn member(&self, _: &str) -> Result<Member, String> {
        Err("takes a creature, and not its name: use the method summons".into())
    }

    fn mention(&self, _: Naming, _: &str) -> Result<(), String> {
        Ok(())
    }
}

/// Something in the making, and its first mistake.
#[derive(Debug, Clone, PartialEq, Eq)]
struct Draft<T> {
    it: T,
    checked: Checked,
}

impl<T: 'static> Draft<T> {
    fn new(it: T) -> Self {
        Self { it, checked: Ok(()) }
    }

    fn change(mut self, change: impl FnOnce(&mut T) -> Checked) -> Self {
        self.checked = self.checked.and_then(|()| change(&mut self.it));
        self
    }

    fn text(self, keys: &Keys<T>, key: &str, value: impl Display) -> Self {
        self.change(|it| keys.set_text(it, key, &value.to_string(), &BuiltIn))
    }

    fn put(self, keys: &Keys<T>, path: &str, value: impl Held) -> Self {
        let Some(key) = keys.find(path) else { return self };
        self.change(|it| {
            key.set(it, value.datum());
            // What it lacks may still come, unless there is no place to keep the value.
            let lack = key.lacks(it).filter(|_| key.get(it).is_none());
            lack.map_or(Ok(()), |what| Err(FlawCause::Needs(what).at(key.path)))
        })
    }

    /// Sets a list with `set`, and puts its earlier items before the new ones.
    fn add(self, keys: &Keys<T>, path: &str, set: impl FnOnce(Self) -> Self) -> Self {
        let Some(key) = keys.find(path) else { return self };
        let old = key.get(&self.it);
        set(self).change(|it| {
            let both = old.iter().chain(&key.get(it)).flat_map(Datum::items).cloned().collect();
            key.set(it, Some(Datum::List(both)));
            Ok(())
        })
    }

    fn build(
        self,
        what: &'static str,
        name: &str,
        check: fn(&T) -> Checked,
    ) -> Result<T, DefinitionError> {
        let checked = self.checked.and_then(|()| check(&self.it));
        checked.map(|()| self.it).map_err(|flaw| DefinitionError::new(what, name, flaw))
    }
}

/// Methods that set the key of their own name: to `true`, to a value, or from text.
macro_rules! named_after_keys {
    ($keys:ident; $($(#[$doc:meta])+ $name:ident $arguments:tt;)*) => {
        $(named_after_keys!(@one $keys, $(#[$doc])+ $name $arguments);)*
    };
    (@one $keys:ident, $(#[$doc:meta])+ $name:ident ()) => {
        $(#[$doc])+
        pub fn $name(self) -> Self {
            Self(self.0.put(&$keys, stringify!($name), true))
        }
    };
    (@one $keys:ident, $(#[$doc:meta])+ $name:ident ($text:ident: &str)) => {
        $(#[$doc])+
        pub fn $name(self, $text: &str) -> Self {
            self.key(stringify!($name), $text)
        }
    };
    (@one $keys:ident, $(#[$doc:meta])+ $name:ident ($value:ident: $type:ty)) => {
        $(#[$doc])+
        pub fn $name(self, $value: $type) -> Self {
            Self(self.0.put(&$keys, stringify!($name), $value))
        }
    };
}
use named_after_keys;

impl Traits {
    /// Sets any key of a combatant in `docs/reference.md`, with commas between the items of a list.
    ///
    /// ```
    /// let mut wren = skirmish::Player::default();
    /// wren.traits_mut().set("slots", "4, 2")?.set("rank", "back")?.set("saves", "wis +3")?;
    /// assert!(wren.traits_mut().set("holds", 101).is_err());
    /// # Ok::<(), skirmish::DefinitionError>(())
    /// ```
    pub fn set(&mut self, key: &str, value: impl Display) -> Result<&mut Self, DefinitionError> {
        let set = TRAITS.set_text(self, key, &value.to_string(), &BuiltIn);
        set.map(|()| self).map_err(|flaw| DefinitionError::new("key", key, flaw))
    }
}

impl ScenarioBuilder {
    /// Sets any key of a scenario in `docs/reference.md`, such as `surprised` or `indoors`.
    pub fn key(mut self, key: &str, value: impl Display) -> Result<Self, DefinitionError> {
        let set = SCENARIO.set_text(&mut self, key, &value.to_string(), &BuiltIn);
        set.map(|()| self).map_err(|flaw| DefinitionError::new("key", key, flaw))
    }

    /// Sets a key of the wave that [`Self::wave`] added last.
    pub fn wave_key(mut self, key: &str, value: impl Display) -> Result<Self, DefinitionError> {
        let wave = self.waves.last_mut().ok_or(FlawCause::Needs("a wave before it").at("it"));
        let set = wave.and_then(|wave| WAVE.set_text(wave, key, &value.to_string(), &BuiltIn));
        set.map(|()| self).map_err(|flaw| DefinitionError::new("key", key, flaw))
    }
}
