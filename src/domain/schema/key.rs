//! One key of a file: what it holds, where the model keeps that, and what it goes with.

use std::ops::Deref;

use super::datum::{Datum, Held};
use super::shape::{Names, Shape};
use crate::domain::model::moves::check::{Checked, FlawCause};
use crate::domain::text::{nearest, printable};

/// What there is to know of a key, whatever it is a key of.
#[derive(Debug)]
pub struct Declared {
    /// Its name, after that of the table that it lies in, as in `rider.save`.
    pub path: &'static str,
    /// That path, parted once: readers ask for it thousands of times.
    parted: (&'static str, &'static str),
    pub shape: Shape,
    pub help: &'static str,
    /// What it holds when it is left out, if anything.
    pub default: Option<Datum>,
    /// What it means to leave it out, where it has no default.
    pub unstated: &'static str,
    pub is_required: bool,
    /// It is another way to state a key, so it is never written or checked.
    pub is_alias: bool,
    /// Of the keys of one table that have the same group, one at most may be stated.
    pub group: Option<&'static str>,
    pub topic: Topic,
    label: Option<&'static str>,
    /// What a form calls each of its choices, unless that is the word in a file.
    pub wording: &'static [&'static str],
}

/// The part of a form that asks for a key.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    /// What most of its kind need.
    Main,
    Tabletop,
    Field,
    UnderWay,
    Timing,
    Further,
    /// It has a widget or a screen of its own, or a form keeps it as it is.
    Apart,
}

/// Something without which a key is refused, or else does nothing.
struct Need<T> {
    what: &'static str,
    is_met: Box<dyn Fn(&T) -> bool + Send + Sync>,
    is_strict: bool,
}

type Getter<T> = Box<dyn Fn(&T) -> Option<Datum> + Send + Sync>;
type Setter<T> = Box<dyn Fn(&mut T, Option<Datum>) + Send + Sync>;

/// A key of a `T`.
pub struct Key<T> {
    declared: Declared,
    get: Getter<T>,
    set: Setter<T>,
    needs: Vec<Need<T>>,
}

/// Declares keys, each as `"name" (field): shape, "help", options;`. In place of a field,
/// `{ get, set }` say how its value is found and changed, and `[]` that a reader does both.
macro_rules! keys {
    ($owner:ty: $(
        $name:literal $place:tt : $shape:expr, $help:literal $(, $option:ident $args:tt)*;
    )*) => {
        vec![$(keys!(@key $owner, $name, $shape, $help, $place)$(.$option $args)*),*]
    };
    (@key $owner:ty, $name:expr, $shape:expr, $help:expr, ($($field:tt).+)) => {
        keys!(@key $owner, $name, $shape, $help, {
            |it| Clone::clone(&it.$($field).+), |it, value| it.$($field).+ = value
        })
    };
    (@key $owner:ty, $name:expr, $shape:expr, $help:expr, { $get:expr, $set:expr }) => {
        Key::<$owner>::new($name, $shape, $help, $get, $set)
    };
    (@key $owner:ty, $name:expr, $shape:expr, $help:expr, []) => {
        Key::<$owner>::new($name, $shape, $help, |_| None::<bool>, |_, _| {}).on(Topic::Apart)
    };
}
pub(super) use keys;

fn part(path: &str) -> (&str, &str) {
    path.rsplit_once('.').unwrap_or(("", path))
}

impl Declared {
    /// The path of the table that it lies in, which may be empty, and its name there.
    pub fn split(&self) -> (&'static str, &'static str) {
        self.parted
    }

    pub fn name(&self) -> &'static str {
        self.split().1
    }

    /// What a form calls it, in lower case but for abbreviations.
    pub fn label(&self) -> String {
        self.label.map_or_else(|| self.name().replace('_', " "), str::to_owned)
    }
}

impl<T> Deref for Key<T> {
    type Target = Declared;

    fn deref(&self) -> &Declared {
        &self.declared
    }
}

impl<T: 'static> Key<T> {
    pub(super) fn new<V: Held + 'static>(
        path: &'static str,
        shape: Shape,
        help: &'static str,
        get: fn(&T) -> V,
        set: fn(&mut T, V),
    ) -> Self {
        let declared = Declared {
            path,
            parted: part(path),
            shape,
            help,
            default: None,
            unstated: "",
            is_required: false,
            is_alias: false,
            group: None,
            topic: Topic::Main,
            label: None,
            wording: &[],
        };
        let set = move |it: &mut T, datum| V::of(datum).into_iter().for_each(|own| set(it, own));
        let get = Box::new(move |it: &T| get(it).datum());
        Self { declared, get, set: Box::new(set), needs: Vec::new() }
    }

    fn with(mut self, change: impl FnOnce(&mut Declared)) -> Self {
        change(&mut self.declared);
        self
    }

    pub(super) fn on(self, topic: Topic) -> Self {
        self.with(|it| it.topic = topic)
    }

    pub(super) fn called(self, label: &'static str) -> Self {
        self.with(|it| it.label = Some(label))
    }

    pub(super) fn worded(self, wording: &'static [&'static str]) -> Self {
        self.with(|it| it.wording = wording)
    }

    pub(super) fn or_else(self, unstated: &'static str) -> Self {
        self.with(|it| it.unstated = unstated)
    }

    /// The default of a key that a blank `T` has no place for.
    pub(super) fn usually(self, default: impl Held) -> Self {
        self.with(|it| it.default = default.datum())
    }

    pub(super) fn required(self) -> Self {
        self.with(|it| it.is_required = true)
    }

    pub(super) fn alias(self) -> Self {
        self.with(|it| it.is_alias = true)
    }

    pub(super) fn one_of(self, group: &'static str) -> Self {
        self.with(|it| it.group = Some(group))
    }

    /// It is refused without `what`.
    pub(super) fn needs(mut self, what: &'static str, is_met: fn(&T) -> bool) -> Self {
        self.needs.push(Need { what, is_met: Box::new(is_met), is_strict: true });
        self
    }

    /// It is legal without `what`, but does nothing.
    pub(super) fn idle_without(mut self, what: &'static str, is_met: fn(&T) -> bool) -> Self {
        self.needs.push(Need { what, is_met: Box::new(is_met), is_strict: false });
        self
    }

    /// The same key, of an `O` that may have a `T`, which is `what`. It lies in the table `outer`.
    pub(super) fn lifted<O: 'static>(
        self,
        (outer, what): (&str, &'static str),
        peek: fn(&O) -> Option<&T>,
        reach: fn(&mut O) -> Option<&mut T>,
    ) -> Key<O> {
        let Self { mut declared, get, set, needs } = self;
        if !outer.is_empty() {
            // Each table is made once, and lasts as long as the program.
            declared.path = format!("{outer}.{}", declared.path).leak();
            declared.parted = part(declared.path);
        }
        let is_there = Box::new(move |it: &O| peek(it).is_some());
        let inner = needs.into_iter().map(|Need { what, is_met, is_strict }| {
            let is_met = Box::new(move |it: &O| peek(it).is_none_or(&is_met));
            Need { what, is_met, is_strict }
        });
        Key {
            declared,
            get: Box::new(move |it| get(peek(it)?)),
            set: Box::new(move |it, datum| {
                if let Some(own) = reach(it) {
                    set(own, datum);
                }
            }),
            needs: [Need { what, is_met: is_there, is_strict: true }]
                .into_iter()
                .chain(inner)
                .collect(),
        }
    }

    /// Takes its default from a value that states nothing.
    pub(super) fn defaulting_to(self, blank: &T) -> Self {
        let own = self.get(blank).filter(|_| !self.is_required);
        self.with(|it| it.default = it.default.take().or(own))
    }

    pub fn get(&self, it: &T) -> Option<Datum> {
        (self.get)(it)
    }

    /// Its value, unless leaving the key out would say the same.
    pub fn stated(&self, it: &T) -> Option<Datum> {
        self.get(it).filter(|own| !self.is_alias && Some(own) != self.default.as_ref())
    }

    /// `None` leaves it out. The value is of its shape, and nothing that it needs is lacking.
    pub fn set(&self, it: &mut T, datum: Option<Datum>) {
        (self.set)(it, datum.or_else(|| self.default.clone()));
    }

    /// What `it` lacks for this key to be legal.
    pub fn lacks(&self, it: &T) -> Option<&'static str> {
        self.needs.iter().find(|need| need.is_strict && !(need.is_met)(it)).map(|need| need.what)
    }

    /// What `it` lacks for this key to do anything.
    pub fn idle_for_want_of(&self, it: &T) -> Option<&'static str> {
        self.needs.iter().find(|need| !(need.is_met)(it)).map(|need| need.what)
    }
}

/// All the keys of a `T`, in the order in which they are read and written.
pub struct Keys<T> {
    /// A `T` in a sentence: "a move".
    pub what: &'static str,
    keys: Vec<Key<T>>,
    names: Vec<&'static str>,
}

impl<T: 'static> Keys<T> {
    pub(super) fn new(what: &'static str, blank: &T, keys: Vec<Key<T>>) -> Self {
        let keys = Vec::from_iter(keys.into_iter().map(|key| key.defaulting_to(blank)));
        let names = keys.iter().map(|key| key.path).filter(|path| !path.contains('.')).collect();
        Self { what, keys, names }
    }

    /// Those that lie in no inner table.
    pub fn names(&self) -> &[&'static str] {
        &self.names
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Key<T>> {
        self.keys.iter()
    }

    /// Those that lie directly in the table at this path.
    pub fn within<'a>(&'a self, outer: &'a str) -> impl Iterator<Item = &'a Key<T>> + Clone {
        self.iter().filter(move |key| key.split().0 == outer)
    }

    pub fn find(&self, path: &str) -> Option<&Key<T>> {
        self.iter().find(|key| key.path == path)
    }

    /// The value of a key as a form has it, with commas between the items of a list.
    pub fn text(&self, it: &T, path: &str) -> String {
        self.find(path).and_then(|key| Some(key.shape.show(&key.get(it)?))).unwrap_or_default()
    }

    /// Sets a key from such text. A key within a table makes that table.
    pub fn set_text(&self, it: &mut T, path: &str, text: &str, names: &dyn Names) -> Checked {
        let Some(key) = self.find(path) else {
            let meant = nearest(path, self.iter().map(|key| key.path));
            let help = meant
                .map_or("see docs/reference.md".into(), |it| format!("did you mean \"{it}\"?"));
            return Err(
                FlawCause::Unknown { name: printable(path), what: "one of them", help }.at("key")
            );
        };
        if let Some(outer) = self.find(key.split().0).filter(|outer| outer.stated(it).is_none()) {
            outer.set(it, Some(Datum::Flag(true)));
        }
        let lack = key.lacks(it).map(FlawCause::Needs);
        let datum = lack.map_or_else(|| key.shape.parse(text, names), Err);
        datum.map(|datum| key.set(it, datum)).map_err(|cause| cause.at(key.path))
    }

    /// Each key that `it` states, with its value.
    pub fn stated<'a>(&'a self, it: &'a T) -> impl Iterator<Item = (&'a Key<T>, Datum)> {
        self.iter().filter_map(|key| Some((key, key.stated(it)?)))
    }

    /// Holds each key to its shape, to what it needs, and to its group.
    pub fn check(&self, it: &T) -> Checked {
        let mut grouped: Vec<&Declared> = Vec::new();
        for (key, datum) in self.stated(it) {
            key.shape.check(&datum).map_err(|cause| cause.at(key.path))?;
            if let Some(what) = key.lacks(it) {
                return Err(FlawCause::Needs(what).at(key.path));
            }
            let is_rival = |it: &&&Declared| it.group == key.group && it.split().0 == key.split().0;
            if let Some(rival) = grouped.iter().find(is_rival) {
                return Err(FlawCause::Excludes(key.name()).at(rival.path));
            }
            grouped.extend(key.group.map(|_| &**key));
        }
        Ok(())
    }
}
