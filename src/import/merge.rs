//! A new reading over an older one, keeping what the user has changed since.

use super::defences::PHYSICAL;
use super::lexer::scan;
use super::{Imported, Line};
use crate::domain::model::member::{Member, Who};
use crate::domain::model::moves::{Act, Check, DamagePart, MoveSpec};
use crate::domain::model::rules::Rule;
use crate::domain::model::stand_in::STAND_IN;
use crate::domain::model::traits::{Tactic, Traits};
use crate::domain::schema::keys::TRAITS;
use crate::domain::text::{fold, same_name};

/// The starts of the keys that one trait may come to.
const SHORT_FOR_RULES: [&str; 6] =
    ["regeneration", "fortitude", "relentless", "pack_tactics", "magic_weapons", "legendary_res"];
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
    // An entry that the user has finished with a rule may now be read as a key, and is not played twice.
    let is_read_now =
        |gap: &&String| !ours.left_out.contains(gap) && !theirs.left_out.contains(gap);
    let is_among = |rules: &[Rule], gap: &str| rules.iter().any(|it| gap.ends_with(&it.name));
    let has_own_rule = (base.left_out.iter().filter(is_read_now))
        .any(|gap| is_among(&ours.rules, gap) && !is_among(&theirs.rules, gap));
    for key in TRAITS.iter().filter(|key| !["moves", "rules", "left_out"].contains(&key.path)) {
        if has_own_rule && SHORT_FOR_RULES.iter().any(|it| key.path.starts_with(it)) {
            continue;
        } else if key.get(ours) == key.get(base) {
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
    // What the user has finished is left out no more, however it is read now.
    let title =
        |gap: &str| gap.trim_start_matches("part of ").trim_end_matches(" (action)").to_owned();
    let mut finished = base.left_out.iter().filter(|it| !ours.left_out.contains(it)).peekable();
    let is_finished = |gap: &&String| finished.clone().any(|it| title(it) == title(gap));
    let added = ours
        .left_out
        .iter()
        .filter(|it| !base.left_out.contains(it) && !theirs.left_out.contains(it));
    let gaps =
        Vec::from_iter(theirs.left_out.iter().filter(|it| !is_finished(it)).chain(added).cloned());
    if finished.peek().is_some() && gaps.is_empty() {
        member
            .traits_mut()
            .moves
            .iter_mut()
            .for_each(|moves| moves.retain(|it| it.name != STAND_IN));
    }
    member.traits_mut().left_out = gaps;
    kept.retain(|name| name != STAND_IN && name != "stand_in");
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

/// The second release kept no copy of what it read. Whatever it made of a block came from that
/// block's own words and figures, so only what the block cannot account for is the user's.
fn as_first_read(
    saved: &Member,
    Imported { member: new, account, header }: &Imported,
) -> Option<Member> {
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
    let said = |line: &Line| fold(&format!("{} {} ", line.name, line.text));
    let entries = Vec::from_iter(account.lines.iter().map(said));
    let words = entries.concat();
    let is_its_work = |own: &[String], now: &[String]| {
        let is_told = |word: &String| words.contains(word) || header.contains(word);
        // It missed what a block only implies, and what stands in a trait or has a remark.
        let is_plain = |word: &String| {
            header.split([';', ',']).any(|it| it.trim() == word)
                && !words.contains(word)
                && !PHYSICAL.contains(&&**word)
        };
        own.iter().all(|it| now.contains(it) || is_told(it))
            && now.iter().all(|it| own.contains(it) || !is_plain(it))
    };
    let states = |term: &str, figure: u32| {
        entries.iter().any(|it| it.contains(term) && has_number(it, figure.into()))
    };
    let first = read.traits_mut();
    for (list, own, now) in [
        (&mut first.resists, &ours.resists, &theirs.resists),
        (&mut first.immune, &ours.immune, &theirs.immune),
        (&mut first.vulnerable_to, &ours.vulnerable_to, &theirs.vulnerable_to),
        (&mut first.yields_to_magic, &ours.yields_to_magic, &theirs.yields_to_magic),
    ] {
        list.clone_from(if is_its_work(own, now) { own } else { now });
    }
    if ours
        .ac()
        .is_some_and(|ac| has_number(header.split(';').next().unwrap_or_default(), ac.into()))
    {
        first.dodge = ours.dodge;
    }
    if states("legendary resist", ours.legendary_resistance) {
        first.legendary_resistance = ours.legendary_resistance;
    }
    if states("regains", ours.regeneration) {
        first.regeneration = ours.regeneration;
    }
    first.save_advantage |= ours.save_advantage && words.contains("advantage");
    first.magic_weapons |= ours.magic_weapons && words.contains("magical");
    let was_read = |own: &&MoveSpec| {
        let now = theirs.moves.iter().flatten().find(|it| same_name(&it.name, &own.name));
        let name = fold(&own.name);
        let title = name
            .split(" (")
            .next()
            .unwrap_or_default()
            .trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
        let entry = String::from_iter(
            entries.iter().map(String::as_str).filter(|it| it.starts_with(title)),
        );
        match (own.act(), now.filter(|it| it.spell_level.is_none() && !entry.is_empty())) {
            _ if own.name == STAND_IN => true,
            (Some(act), Some(now)) => {
                let recharges = own.limits.recharge.zip(now.limits.recharge);
                is_stated(act, now.act(), &entry) && recharges.is_none_or(|it| it.0 == it.1)
            }
            _ => {
                now.is_some()
                    || name.starts_with("multiattack with")
                    || words.contains(title)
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

fn has_number(text: &str, number: i64) -> bool {
    scan(text).any(|it| it.value() == Some(number))
}

/// Whether each figure of `act` is in the new reading, or else somewhere in the text of its entry.
fn is_stated(act: &Act, now: Option<&Act>, entry: &str) -> bool {
    let mark = |act: &Act| match &act.check {
        Check::ToHit { bonus, .. } => Some(format!("{bonus:+}")),
        Check::Save(save) => Some(format!("dc{}", save.difficulty)),
        _ => None,
    };
    let packed = entry.replace(' ', "");
    let has_part = |part: &DamagePart| {
        let dice = part.dice.to_string();
        let is_whole = |(start, _): (usize, _)| {
            !packed[start + dice.len()..].starts_with(|c: char| c.is_ascii_digit() || c == '+')
        };
        let has_element = part.element.as_ref().is_none_or(|it| entry.contains(it));
        now.is_some_and(|it| it.damage.contains(part))
            || dice == "0"
            || has_element && packed.match_indices(&dice).any(is_whole)
    };
    let is_rolled_so = |own: String| {
        let before_hit = packed.split("hit:").next().unwrap_or_default();
        Some(&own) == now.and_then(mark).as_ref()
            || if own.starts_with("dc") { &packed } else { before_hit }.contains(&own)
    };
    act.damage.is_empty() || mark(act).is_none_or(is_rolled_so) && act.damage.iter().all(has_part)
}
