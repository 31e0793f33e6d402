//! What a hero states besides its choices. A number replaces the worked-out one, and a list adds.

use crate::domain::model::member::{Member, Who};
use crate::domain::model::traits::Traits;
use crate::domain::schema::key::Key;
use crate::domain::schema::keys::TRAITS;
use crate::domain::text::same_name;

fn word_lists(it: &mut Traits) -> [&mut Vec<String>; 7] {
    let Traits { resists, immune, vulnerable_to, regains, refreshes, tags, left_out, .. } = it;
    [resists, immune, vulnerable_to, regains, refreshes, tags, left_out]
}

/// Puts `built` under `stated`. What is stated takes the place of all that has its name.
fn join<T: Clone>(stated: &mut Vec<T>, built: &[T], name: fn(&T) -> &str, new_first: bool) {
    let named = |list: &[T], it: &T| {
        Vec::from_iter(list.iter().filter(|other| same_name(name(other), name(it))).cloned())
    };
    let mut all = Vec::new();
    for (place, old) in built.iter().enumerate() {
        match (named(stated, old), named(&built[..place], old).len()) {
            (own, _) if own.is_empty() => all.push(old.clone()),
            // Rules of one name that have others between them keep their places.
            (own, nth) if own.len() == named(built, old).len() => all.push(own[nth].clone()),
            (own, 0) => all.extend(own),
            _ => {}
        }
    }
    stated.retain(|it| named(built, it).is_empty());
    all.splice(if new_first { 0..0 } else { all.len()..all.len() }, stated.drain(..));
    *stated = all;
}

fn keep_changed<T: PartialEq + Clone>(all: &mut Vec<T>, built: &[T], name: fn(&T) -> &str) {
    let whole = all.clone();
    all.retain(|it| {
        let is_like = |other: &&T| same_name(name(other), name(it));
        !whole.iter().filter(is_like).eq(built.iter().filter(is_like))
    });
}

/// Gives the lists of `stated` all that those of `built` have. Its own moves are tried first.
pub fn add_lists(stated: &mut Traits, built: &Traits) {
    let moves = built.moves.as_deref().unwrap_or_default();
    join(stated.moves.get_or_insert_default(), moves, |it| &it.name, true);
    join(&mut stated.rules, &built.rules, |it| &it.name, false);
    join(&mut stated.pools, &built.pools, |it| &it.pool, false);
    join(&mut stated.saves, &built.saves, |it| &it.0, false);
    for (own, built) in word_lists(stated).into_iter().zip(word_lists(&mut built.clone())) {
        join(own, built, String::as_str, false);
    }
}

/// `all`, with only those items in its lists that `built` lacks.
pub fn beyond(all: &Traits, built: &Traits) -> Traits {
    let mut it = all.clone();
    let moves = built.moves.as_deref().unwrap_or_default();
    keep_changed(it.moves.get_or_insert_default(), moves, |it| &it.name);
    it.moves = it.moves.filter(|moves| !moves.is_empty());
    keep_changed(&mut it.rules, &built.rules, |it| &it.name);
    keep_changed(&mut it.pools, &built.pools, |it| &it.pool);
    keep_changed(&mut it.saves, &built.saves, |it| &it.0);
    for (own, built) in word_lists(&mut it).into_iter().zip(word_lists(&mut built.clone())) {
        keep_changed(own, built, String::as_str);
    }
    it
}

pub fn differing<'a>(
    all: &'a Traits,
    built: &'a Traits,
) -> impl Iterator<Item = &'static Key<Traits>> + 'a {
    TRAITS.within("").filter(move |key| key.get(all) != key.get(built))
}

/// Gives `new` what `old` has besides its choices. A figure of its own stays as far from the
/// worked-out one, so that it still grows with a level or with armor.
pub fn carry_over(old: &Member, new: &mut Member) {
    new.count = old.count;
    let (Some(old), Who::Hero(new)) = (old.hero(), &mut new.who) else { return };
    let Some(was) = old.d20() else { return };
    let (own, built) = (old.traits(), new.traits().clone());
    let stated = beyond(own, &was.traits);
    let it = new.traits_mut();
    differing(own, &was.traits).for_each(|key| key.set(it, key.get(&stated)));
    it.dodge = (built.dodge + own.dodge).saturating_sub(was.traits.dodge);
    it.initiative = built.initiative + own.initiative - was.traits.initiative;
    let bonus =
        |of: &Traits, name: &str| of.saves.iter().find(|it| it.0 == name).map_or(0, |it| it.1);
    for (name, stated) in &mut it.saves {
        *stated = bonus(&built, name) + bonus(own, name) - bonus(&was.traits, name);
    }
    add_lists(it, &built);
    let hit_points = (new.max_hit_points() + old.max_hit_points()).saturating_sub(was.hit_points);
    new.set_hit_points(hit_points.max(1));
    let wounds = old.max_hit_points() - old.hit_points();
    new.set_hit_points_left(hit_points.saturating_sub(wounds).max(old.hit_points().min(1)));
    new.set_potions(old.potions());
}
