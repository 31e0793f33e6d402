//! A new reading over an older one, keeping what the user has changed since.

use super::Imported;
use crate::domain::model::member::{Member, Who};
use crate::domain::model::moves::{Act, Check, DamagePart, MoveSpec};
use crate::domain::model::rules::Rule;
use crate::domain::model::stand_in::STAND_IN;
use crate::domain::model::traits::{Tactic, Traits};
use crate::domain::schema::keys::TRAITS;
use crate::domain::text::{fold, same_name};

/// What the reading's moves depend on, and what the second release set by itself.
const MACHINERY: [&str; 6] = ["pools", "refreshes", "regains", "left_out", "target", "kind"];

#[derive(Debug)]
pub struct Merged {
    pub member: Member,
    /// The keys, moves and rules in which the user's version stays.
    pub kept: Vec<String>,
}

/// `read` is what was saved at the time, if that is known. There is nothing to give if `saved`
/// never came from a block, or if the user's changes do not fit the new reading.
pub fn merge(saved: &Member, read: Option<&Member>, new: &Imported) -> Option<Merged> {
    let read = &read.cloned().or_else(|| as_first_read(saved, new))?;
    let (new, mut member, mut kept) = (&new.member, saved.clone(), Vec::new());
    let [ours, base, theirs] = [saved, read, new].map(Member::traits);
    for key in TRAITS.iter().filter(|key| !["moves", "rules"].contains(&key.path)) {
        if key.get(ours) == key.get(base) {
            if key.get(ours) != key.get(theirs) {
                key.set(member.traits_mut(), key.get(theirs));
            }
        } else if key.path != "dodge" && key.get(ours) != key.get(theirs) {
            kept.push(key.path.to_owned());
        }
    }
    if let (Who::Creature(own), Some(base), Some(theirs)) =
        (&mut member.who, read.creature(), new.creature())
    {
        match own.health == base.health || own.health == theirs.health {
            true => own.health.clone_from(&theirs.health),
            false => kept.push("health".into()),
        }
    }
    let moves = [ours, base, theirs].map(|it| it.moves.as_deref().unwrap_or_default());
    member.traits_mut().moves = Some(by_name(moves, |it: &MoveSpec| it.name.clone(), &mut kept));
    let rules = [ours, base, theirs].map(|it| &it.rules[..]);
    member.traits_mut().rules =
        by_name(rules, |it: &Rule| format!("{} ({})", it.name, it.on), &mut kept);
    member.check().ok().map(|()| Merged { member, kept })
}

/// What the user added or changed stays, and what they removed stays away.
fn by_name<T: Clone + PartialEq>(
    [ours, base, theirs]: [&[T]; 3],
    name: fn(&T) -> String,
    kept: &mut Vec<String>,
) -> Vec<T> {
    let called = |list: &[T], wanted: &str| {
        Vec::from_iter(list.iter().filter(|it| same_name(&name(it), wanted)).cloned())
    };
    let is_edited = |wanted: &str| called(ours, wanted) != called(base, wanted);
    let (mut all, mut done) = (Vec::new(), Vec::new());
    // The user's order is kept too, if they have changed it.
    let is_reordered =
        ours.len() == base.len() && ours != base && ours.iter().all(|it| base.contains(it));
    let lists = if is_reordered { [ours, theirs] } else { [theirs, ours] };
    for own in lists.into_iter().flatten().map(name) {
        if !done.contains(&own) {
            let is_kept = is_edited(&own) && called(ours, &own) != called(theirs, &own);
            all.extend(called(if is_kept { ours } else { theirs }, &own));
            kept.extend(is_kept.then(|| own.clone()));
            done.push(own);
        }
    }
    all
}

/// The second release kept no copy of what it read. It read a block's own figures as they are read
/// now, so where those differ the user has changed them, and all else is taken to be its work.
fn as_first_read(saved: &Member, Imported { member: new, account }: &Imported) -> Option<Member> {
    let (ours, theirs) = (saved.traits(), new.traits());
    saved
        .creature()
        .filter(|it| it.family.is_none() && (ours.kind.is_some() || ours.challenge.is_some()))?;
    if ours.tactic != Tactic::Standard {
        return Some(new.clone());
    }
    let (mut read, blank) = (new.clone(), Traits::default());
    for key in TRAITS.iter().filter(|key| !key.is_alias && !["moves", "rules"].contains(&key.path))
    {
        if MACHINERY.contains(&key.path) || key.get(ours) == key.get(&blank) {
            key.set(read.traits_mut(), key.get(ours));
        }
    }
    let words = fold(&String::from_iter(
        account.lines.iter().map(|line| format!("{} {} ", line.name, line.text)),
    ));
    // It made keys of some traits that are rules now.
    let is_its_work = |own: &[String], now: &[String]| {
        own.iter().all(|it| now.contains(it) || words.contains(it))
            && now.iter().all(|it| own.contains(it) || words.contains(it))
    };
    if is_its_work(&ours.resists, &theirs.resists) {
        read.traits_mut().resists.clone_from(&ours.resists);
    }
    if is_its_work(&ours.immune, &theirs.immune) {
        read.traits_mut().immune.clone_from(&ours.immune);
    }
    read.traits_mut().save_advantage |= ours.save_advantage && words.contains("advantage on sav");
    let packed = words.replace(' ', "");
    let mark = |act: &Act| match &act.check {
        Check::ToHit { bonus, .. } => i64::from(*bonus),
        Check::Save(save) => save.difficulty.into(),
        _ => 0,
    };
    let was_read = |own: &&MoveSpec| {
        let now = theirs.moves.iter().flatten().find(|it| same_name(&it.name, &own.name));
        let name = fold(&own.name);
        match (own.act(), now.filter(|it| it.spell_level.is_none()).and_then(MoveSpec::act)) {
            _ if own.name == STAND_IN => true,
            (Some(own), Some(now)) => {
                // Of a versatile weapon, it took the other dice.
                let is_stated = |it: &DamagePart| {
                    now.damage.contains(it)
                        || packed.contains(&format!(
                            "({}){}",
                            it.dice,
                            it.element.as_deref().unwrap_or_default()
                        )) && words.contains("two hands")
                };
                mark(own) == mark(now) && own.damage.iter().all(is_stated) || own.damage.is_empty()
            }
            _ => {
                now.is_some()
                    || name.starts_with("multiattack with")
                    || words.contains(name.split(" (").next().unwrap_or_default())
                    || own.when.is_some()
                    || own.limits.spends.is_some()
                    || !own.needs.is_empty()
            }
        }
    };
    read.traits_mut().moves = Some(ours.moves.iter().flatten().filter(was_read).cloned().collect());
    read.traits_mut().rules.clear();
    Some(read)
}
