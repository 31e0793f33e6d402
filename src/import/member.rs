//! A whole block as a creature.

use super::account::{Account, Line, Verdict};
use super::assumptions::Assumptions;
use super::block::{ABILITIES, Block, DEXTERITY};
use super::pattern::{pattern, plain};
use super::sheet::fitted;
use super::{order, portrait, reading};
use crate::domain::dice::Dice;
use crate::domain::model::creature::{CreatureSpec, HEALTH};
use crate::domain::model::member::Member;
use crate::domain::model::moves::{Clause, MoveKind, MoveSpec, limits};
use crate::domain::model::traits::Traits;
use crate::domain::schema::member_check::MemberFault;
use crate::domain::schema::warnings::first_in_the_way;

const PHYSICAL: [&str; 3] = ["bludgeoning", "piercing", "slashing"];
const CONSTITUTION: usize = 2;

/// Why a block cannot be made a creature.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BlockFault {
    #[error("it has no {0} that can be read")]
    Lacks(&'static str),
    #[error("its {0} must be from {1} to {2}")]
    OutOfRange(&'static str, i64, i64),
    #[error("it has more than {} traits and actions", limits::WORDS)]
    TooLong,
    #[error(transparent)]
    Unplayable(#[from] MemberFault),
}

fn within(
    what: &'static str,
    number: Option<i64>,
    least: i64,
    most: i64,
) -> Result<u32, BlockFault> {
    match number.ok_or(BlockFault::Lacks(what))? {
        number if (least..=most).contains(&number) => Ok(number as u32),
        _ => Err(BlockFault::OutOfRange(what, least, most)),
    }
}

pub fn make(block: &Block, assumed: &Assumptions) -> Result<(Member, Account), BlockFault> {
    let name = Some(fitted(&block.name))
        .filter(|name| !name.is_empty())
        .ok_or(BlockFault::Lacks("name"))?;
    let hit_points = within("hit points", block.hit_points, 1, (*HEALTH.end()).into())?;
    let ac = within("armor class", block.ac, *limits::AC.start(), *limits::AC.end())?;
    if block.entries.len() > limits::WORDS {
        return Err(BlockFault::TooLong);
    }
    let (mut sheet, lines) = reading::read(block, assumed);
    let mut account = Account { lines, notes: Vec::new() };
    let mut moves = order::moves(&mut sheet);
    shorten(&mut moves, &mut account);
    note_idle(&moves, &mut account);
    let mut traits = sheet.traits;
    traits.regains.retain(|name| moves.iter().any(|spec| spec.name() == name));
    traits.moves = Some(moves);
    traits.set_ac(ac);
    abilities(block, &mut traits, &mut account);
    defences(block, assumed, &mut traits, &mut account);
    account.settle_namesakes();
    traits.kind = Some(fitted(&kind(block))).filter(|kind| !kind.is_empty());
    traits.challenge = block.challenge.as_ref().and_then(|text| text.parse().ok());
    traits.portrait = portrait::of(block, &kind(block)).map(Into::into);
    traits.left_out = account.names(Verdict::LeftOut).map(fitted).collect();
    traits.left_out.dedup();
    let rolled = hit_dice(block).filter(|_| assumed.rolled_health);
    let health = Some(rolled.unwrap_or(Dice::of_amount(hit_points)));
    let mut member =
        Member::from(CreatureSpec { health, traits, ..CreatureSpec::blank(None).with_name(name) });
    member.check()?;
    member.add_stand_in();
    Ok((member, account))
}

/// `beast`, `undead`, `swarm`.
fn kind(block: &Block) -> String {
    block.kind.split([' ', '(', ',']).next().unwrap_or_default().to_lowercase()
}

fn hit_dice(block: &Block) -> Option<Dice> {
    let dice: Dice = block.hit_dice.as_ref()?.parse().ok()?;
    // Some sources leave out what constitution adds.
    let bonus = i64::from(dice.dice_count()) * block.modifier(CONSTITUTION);
    Some(if dice.constant() == 0 { dice.with_constant(bonus as i32) } else { dice })
}

fn abilities(block: &Block, traits: &mut Traits, account: &mut Account) {
    let held = |bonus: i64| bonus.clamp(-99, 99) as i32;
    for (place, ability) in ABILITIES.iter().enumerate() {
        let bonus = block.saves[place].unwrap_or(block.modifier(place));
        traits.saves.extend((bonus != 0).then(|| (ability[..3].to_owned(), held(bonus))));
    }
    traits.initiative = held(block.initiative.unwrap_or(block.modifier(DEXTERITY)));
    if block.scores.contains(&None) {
        account.notes.push("Ability scores: those that could not be read count as 10".into());
    }
}

fn defences(block: &Block, assumed: &Assumptions, traits: &mut Traits, account: &mut Account) {
    let Traits { resists, immune, vulnerable_to, yields_to_magic, .. } = traits;
    for (label, text, list) in [
        ("Resistances", &block.resistances, resists),
        ("Immunities", &block.immunities, immune),
        ("Vulnerabilities", &block.vulnerabilities, vulnerable_to),
    ] {
        for group in plain(text).to_lowercase().split(';').map(str::trim) {
            let is_mundane = pattern!("non-?magic").is_in(group);
            let words = pattern!(r"\b(?:{element}|{condition}|exhaustion)\b");
            let named = Vec::from_iter(words.spans(group).map(|span| &group[span]));
            let has_proviso =
                pattern!(r"\b(?:from|while|that|by|against|except|when|if)\b").is_in(group);
            let says_more = group.contains(char::is_alphabetic) && !matches!(group, "none" | "n/a");
            if has_proviso && !is_mundane || named.is_empty() && says_more {
                let (name, notes) = (label.into(), vec![format!("no rule for \"{group}\"")]);
                account.lines.push(Line { name, verdict: Verdict::LeftOut, notes });
                continue;
            }
            for word in named {
                let yields = is_mundane && PHYSICAL.contains(&word);
                let is_overcome = yields && assumed.magic_weapons;
                if !is_overcome && list.iter().all(|old| old != word) {
                    list.push(word.into());
                    yields_to_magic.extend(yields.then(|| word.to_owned()));
                }
            }
        }
    }
}

/// Says which special moves automatic play never gets to, for one that is always ready and better.
fn note_idle(moves: &[MoveSpec], account: &mut Account) {
    let is_step = |spec: &MoveSpec| {
        moves.iter().any(|other| other != spec && other.steps_among(moves).contains(&spec))
    };
    for (place, spec) in moves.iter().enumerate() {
        let inflicts = spec.act().is_some_and(|act| act.inflictions().next().is_some());
        let is_special = inflicts || spec.when.is_some() || spec.limits != Default::default();
        let better = first_in_the_way(&moves[..place], spec).filter(|_| is_special);
        let line = account.lines.iter_mut().find(|line| line.name.starts_with(&spec.name));
        if let Some((line, better)) = line.zip(better).filter(|_| !is_step(spec)) {
            line.notes.push(format!("automatic play prefers {}", moves[better].name));
        }
    }
}

/// Drops the least of its moves, if it has more than a combatant may, and says so.
fn shorten(moves: &mut Vec<MoveSpec>, account: &mut Account) {
    while moves.len() > limits::MOVES {
        let steps = |spec: &MoveSpec| match &spec.kind {
            MoveKind::Steps(steps) => steps.iter().map(|step| step.name().to_owned()).collect(),
            _ => Vec::new(),
        };
        let used = Vec::from_iter(moves.iter().flat_map(steps));
        let is_spare = |spec: &MoveSpec| !used.contains(&spec.name) && spec.trigger.is_none();
        let is_shelved = |spec: &MoveSpec| spec.when.as_deref() == Some(&[Clause::Never]);
        let least = moves.iter().rposition(|spec| is_spare(spec) && is_shelved(spec));
        let least = least.or(moves.iter().rposition(is_spare)).unwrap_or(moves.len() - 1);
        let name = moves.remove(least).name;
        let own = account.lines.iter().position(|line| line.name.starts_with(&name));
        let spells = || account.lines.iter().position(|line| line.name.contains("casting"));
        if let Some(line) = own.or_else(spells).or(Some(0)).and_then(|it| account.lines.get_mut(it))
        {
            line.verdict = Verdict::LeftOut;
            line.notes.push(format!("no room for {name} among {} moves", limits::MOVES));
        }
    }
}
