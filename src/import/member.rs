//! A whole block as a creature.

use super::account::{Account, Line, Verdict};
use super::assumptions::{Assumptions, Setting};
use super::block::{ABILITIES, Block, DEXTERITY, INTELLIGENCE, KINDS, Section};
use super::sheet::{Sheet, fitted};
use super::{checks, defences, order, reading};
use crate::art;
use crate::domain::dice::Dice;
use crate::domain::model::creature::{CreatureSpec, HEALTH};
use crate::domain::model::edition::Edition;
use crate::domain::model::fault::MemberFault;
use crate::domain::model::member::Member;
use crate::domain::model::moves::limits;
use crate::domain::model::stand_in::STAND_IN;
use crate::domain::model::traits::{Tactic, Traits};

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

pub fn make(
    block: &Block,
    assumed: &Assumptions,
    others: reading::Others,
) -> Result<(Member, Account), BlockFault> {
    // Checking each entry as it is read takes time, and hardly any block needs it.
    match make_checking(block, assumed, others, false) {
        Err(BlockFault::Unplayable(_)) => make_checking(block, assumed, others, true),
        made => made,
    }
}

fn make_checking(
    block: &Block,
    assumed: &Assumptions,
    others: reading::Others,
    checks_each: bool,
) -> Result<(Member, Account), BlockFault> {
    let name = Some(fitted(&block.name))
        .filter(|name| !name.is_empty())
        .ok_or(BlockFault::Lacks("name"))?;
    let dice = checks::hit_dice(block);
    let hit_points = block.hit_points.or(dice.as_ref().map(|dice| dice.mean as i64));
    let hit_points = within("hit points", hit_points, 1, (*HEALTH.end()).into())?;
    let ac = within("armor class", block.ac, *limits::AC.start(), *limits::AC.end())?;
    if block.entries.len() > limits::WORDS {
        return Err(BlockFault::TooLong);
    }
    let (mut sheet, lines) = reading::read(block, assumed, others, checks_each);
    let mut account = Account { lines, notes: Vec::new() };
    checks::header(block, &mut account);
    checks::limit_free_areas(&mut sheet, &mut account);
    checks::challenge(block, &sheet, &mut account);
    let mut traits = traits(block, &mut sheet);
    traits.set_ac(ac.max(sheet.least_ac.unwrap_or(0).clamp(0, 30) as u32));
    defences::read(block, assumed, &mut traits, &mut account);
    let rolled =
        dice.filter(|_| assumed.holds(Setting::RolledHealth)).and_then(|it| it.dice.parse().ok());
    let health = Some(rolled.unwrap_or(Dice::of_amount(hit_points)));
    let mut member =
        Member::from(CreatureSpec { health, traits, ..CreatureSpec::blank(None).with_name(name) });
    checks::needs(&sheet, &member, &mut account);
    account.settle_namesakes();
    note_gaps(&mut member, &mut account);
    member.check()?;
    Ok((member, account))
}

/// Has the creature say what it leaves out, and make up for a missing action.
pub fn note_gaps(member: &mut Member, account: &mut Account) {
    const NOTE: &str = "A stand-in move brings its damage up to what is usual for its challenge";
    member.traits_mut().left_out = left_out(account);
    member.traits_mut().moves.iter_mut().for_each(|moves| moves.retain(|it| it.name != STAND_IN));
    account.notes.retain(|note| note != NOTE);
    let is_missed = |line: &Line| {
        line.verdict == Verdict::LeftOut
            && (line.section.is_some_and(Section::is_active)
                && (!line.is_played || !line.unread.is_empty())
                || !line.spells.is_empty())
    };
    if account.lines.iter().any(is_missed) {
        member.add_stand_in();
    }
    if member.has_stand_in() {
        account.notes.push(NOTE.into());
    }
}

fn traits(block: &Block, sheet: &mut Sheet) -> Traits {
    let (moves, rank) = (order::moves(sheet), order::rank(sheet));
    let mut traits = std::mem::take(&mut sheet.traits);
    traits.regains.retain(|name| moves.iter().any(|spec| spec.name() == name));
    let has_spell = |quick| {
        moves
            .iter()
            .any(|it| it.quick == quick && it.spell_level.is_some_and(|level| quick || level > 0))
    };
    // In the 2024 rules it is slots that are one a turn.
    if has_spell(true)
        && has_spell(false)
        && (block.edition() == Edition::Y2014 || !traits.slots.is_empty())
    {
        traits.rules.push(reading::one_spell_a_turn());
    }
    let held = |bonus: i64| bonus.clamp(-99, 99) as i32;
    for (place, ability) in ABILITIES.iter().enumerate() {
        let bonus = block.saves[place].unwrap_or(block.modifier(place));
        traits.saves.extend((bonus != 0).then(|| (ability[..3].to_owned(), held(bonus))));
    }
    // A swarm of spiders is no spider.
    let goes_by_name = block.kind != "swarm" && art::suggests_figure(&block.name);
    Traits {
        moves: Some(moves),
        rank,
        flies: block.flies,
        tactic: if is_mindless(block) { Tactic::Careless } else { Tactic::Sensible },
        initiative: held(
            block.initiative.unwrap_or(block.modifier(DEXTERITY) + i64::from(traits.initiative)),
        ),
        kind: Some(fitted(&block.kind)).filter(|kind| !kind.is_empty()),
        tags: block
            .size
            .iter()
            .chain(&block.swarm_of)
            .map(|it| (*it).into())
            .chain(traits.tags.clone())
            .collect(),
        habitats: block.habitats.iter().take(limits::WORDS).map(|it| fitted(it)).collect(),
        challenge: block.challenge.as_ref().and_then(|text| text.parse().ok()),
        portrait: KINDS
            .into_iter()
            .find(|kind| *kind == block.kind && !goes_by_name)
            .map(Into::into),
        ..traits
    }
}

/// A beast has the same score as a zombie, but hunts with cunning.
fn is_mindless(block: &Block) -> bool {
    let is_thing = ["undead", "construct", "ooze", "plant"].contains(&block.kind.as_str());
    block.scores[INTELLIGENCE].is_some_and(|score| score <= if is_thing { 3 } else { 1 })
}

/// In words that say how much of each entry is missing.
fn left_out(account: &Account) -> Vec<String> {
    let told = |line: &Line| match &line.spells[..] {
        [one] => format!("the spell {one}"),
        [_, ..] => format!("the spells {}", line.spells.join(", ")),
        _ if line.is_played => format!("part of {}", line.name),
        _ if line.section.is_some_and(Section::is_active) => {
            format!("{} (action)", fitted(&line.name))
        }
        _ => line.name.clone(),
    };
    let lines = account.lines.iter().filter(|line| line.verdict == Verdict::LeftOut);
    let note = |line| {
        String::from_iter(
            crate::domain::text::printable(&told(line)).chars().take(limits::NOTE_LENGTH),
        )
        .trim()
        .to_owned()
    };
    let mut all = Vec::from_iter(lines.take(limits::WORDS).map(note));
    all.dedup();
    all
}
