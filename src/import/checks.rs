//! Holds a reading to what its block says of itself. One that disagrees is never complete.

use super::account::{Account, Line, Verdict};
use super::block::{Block, CONSTITUTION, Section};
use super::lexer::Amount;
use super::order::usual_damage;
use super::sheet::Sheet;
use super::worth::Weights;
use crate::domain::model::member::Member;
use crate::domain::model::moves::{Aim, Check, Clause, Targets, Whom};

/// The recharge that an area is given when its source has lost its limit.
const USUAL_RECHARGE: u32 = 5;
/// A turn that is worth this many times more, or less, than its challenge calls for is misread.
const TOO_STRONG: f64 = 4.0;
const TOO_WEAK: f64 = 8.0;

fn gap(account: &mut Account, name: &str, note: String) {
    account.lines.push(Line::new(name, Verdict::LeftOut, vec![note]));
}

/// Some sources leave out what constitution adds.
pub fn hit_dice(block: &Block) -> Option<Amount> {
    let mut dice = block.hit_dice.clone()?;
    let count: i64 = dice.dice.split('d').next()?.parse().ok()?;
    let bonus = count.checked_mul(block.modifier(CONSTITUTION))?;
    let is_whole = block.hit_points.is_none_or(|stated| (stated as f64 - dice.mean).abs() <= 1.0);
    if !is_whole && !dice.dice.contains(['+', '-']) {
        (dice.dice, dice.mean) = (format!("{}{bonus:+}", dice.dice), dice.mean + bonus as f64);
    }
    Some(Amount { stated: block.hit_points, ..dice })
}

pub fn header(block: &Block, account: &mut Account) {
    for (field, text) in &block.unread {
        gap(account, field, format!("\"{text:.160}\" could not be read"));
    }
    let is_told = block.unread.iter().any(|it| it.0 == "Ability scores");
    match block.scores.iter().flatten().count() {
        0 if !is_told && block.challenge.is_none() => {
            account.notes.push("It has no ability scores, so all count as 10".into())
        }
        0..6 if !is_told => {
            gap(account, "Ability scores", "those that are missing count as 10".into())
        }
        _ => {}
    }
    if let Some(dice) = hit_dice(block).filter(Amount::disagrees) {
        let stated = dice.stated.unwrap_or_default();
        gap(
            account,
            "Hit points",
            format!("it gives {stated}, which is used, but {} come to {}", dice.dice, dice.mean),
        );
    }
}

/// An area with no limit that outdoes all its attacks has lost its recharge on the way.
pub fn limit_free_areas(sheet: &mut Sheet, account: &mut Account) {
    let is_area = |own: &super::sheet::Own| {
        own.spec.act().is_some_and(|act| {
            act.area && act.targets != Targets::default() && matches!(act.check, Check::Save(_))
        })
    };
    let worth = |own: &super::sheet::Own| Weights::DAMAGE_TO_ONE.of_move(sheet, &own.spec);
    let is_routine = |own: &&super::sheet::Own| {
        own.is_attack || own.spec.act().is_none() && own.spec.trigger.is_none()
    };
    let usual = sheet.moves.iter().filter(is_routine).map(worth).fold(0.0, f64::max);
    let is_suspect = |own: &super::sheet::Own| {
        own.is_free()
            && own.spec.spell_level.is_none()
            && own.spec.when.is_none()
            && is_area(own)
            && usual > 0.0
            && worth(own) > usual
    };
    for place in
        Vec::from_iter((0..sheet.moves.len()).filter(|place| is_suspect(&sheet.moves[*place])))
    {
        let own = &mut sheet.moves[place];
        own.spec.limits.recharge = Some(USUAL_RECHARGE);
        let note =
            "it states no limit, and outdoes every attack: it is taken to recharge on 5 or 6";
        account.lines[own.entry].leave_out(note.into());
    }
}

/// Its best turn has to suit its challenge.
pub fn challenge(block: &Block, sheet: &Sheet, account: &mut Account) {
    let Some(challenge) = block.challenge_number().filter(|it| *it > 0.0) else { return };
    let is_told = |line: &Line| {
        line.verdict == Verdict::LeftOut && line.section.is_some_and(Section::is_active)
    };
    if account.lines.iter().any(is_told) {
        return;
    }
    // What a monster of this challenge deals in a round, with its misses.
    let usual = if challenge < 1.0 { 1.0 + 7.0 * challenge } else { 3.0 + 4.0 * challenge };
    let weights = Weights { stake: usual, enemies: 3 };
    let best = sheet.moves.iter().map(|own| weights.of_move(sheet, &own.spec)).fold(0.0, f64::max);
    let is_hostile =
        sheet.moves.iter().any(|own| own.spec.act().is_none_or(|act| act.aim == Aim::Enemy));
    let shown = challenge;
    if !is_hostile {
        let mut line = Line::new(
            "Actions",
            Verdict::LeftOut,
            vec![format!("it has no action that harms, which does not fit challenge {shown}")],
        );
        line.section = Some(Section::Action);
        account.lines.push(line);
    } else if best * TOO_WEAK < usual && sheet.traits.rules.is_empty() {
        gap(
            account,
            "Challenge",
            format!("its best turn, at {best:.0} damage, is far too weak for challenge {shown}"),
        );
    } else if let damage = usual_damage(sheet, None)
        && damage > TOO_STRONG * usual + 10.0
    {
        gap(
            account,
            "Challenge",
            format!(
                "its usual turn, at {damage:.0} damage, is far too strong for challenge {shown}"
            ),
        );
    }
}

/// A move that needs a condition has to have something that inflicts it.
pub fn needs(sheet: &Sheet, member: &Member, account: &mut Account) {
    let can_hold = |test: &Clause| match test {
        Clause::Has(Whom::Target | Whom::Itself, name) => member
            .inflicted()
            .any(|own| own.name() == name || own.name().starts_with(&format!("{name} ("))),
        _ => true,
    };
    for own in sheet.moves.iter().filter(|own| own.spell.is_none()) {
        let is_unmet = |need: &&Clause| {
            !matches!(need, Clause::Not(_)) && !need.leaves().into_iter().any(can_hold)
        };
        if let Some(need) = own.spec.needs.iter().find(is_unmet) {
            account.lines[own.entry]
                .leave_out(format!("it needs \"{need}\", which nothing of its own brings about"));
        }
    }
}
