//! Finishing by hand what was not read.

use super::block::Section;
use super::lexer::scan;
use super::sheet::{LEGENDARY_POOL, USUAL_LEGENDARY_USES, fitted};
use super::{Imported, Verdict, member, merge};
use crate::domain::model::member::Member;
use crate::domain::model::moves::{Act, Check, MoveSpec, PoolPoints, Trigger};
use crate::domain::model::rules::{Cost, Moment, Rule};

const BY_HAND: &str = "you finished it by hand";

/// What to start from, unless the creature has one of that name.
pub enum Unfinished {
    Move(Box<MoveSpec>),
    Rule(Box<Rule>),
}

impl Imported {
    /// The entry at `place`, with its limits filled in, and the creature with any pool that it
    /// needs. There is none for what is no entry.
    pub fn unfinished(&self, place: usize) -> Option<(Member, Unfinished)> {
        let (line, mut member) = (&self.account.lines[place], self.member.clone());
        let section = line.section?;
        let title = fitted(line.name.split('(').next().unwrap_or_default());
        if line.moves.is_empty()
            && line.spells.is_empty()
            && !section.is_active()
            && section != Section::Other
        {
            let spends = Vec::from_iter((section == Section::Reaction).then_some(Cost::Reaction));
            let rule = Rule { spends, ..Rule::on(title, Moment::Hits) };
            return Some((member, Unfinished::Rule(rule.into())));
        }
        let name = line.spells.first().or(line.moves.first()).map_or(title, |name| fitted(name));
        let mut spec = MoveSpec::of(name, Act { check: Check::Sure, ..Act::default() }.into());
        let words = Vec::from_iter(scan(&line.name).filter(|it| !it.is("/")));
        let beside = |word: &str, step: isize| {
            let place = words.iter().position(|it| it.is(word))?.checked_add_signed(step)?;
            u32::try_from(words.get(place)?.value()?).ok()
        };
        spec.quick = section == Section::BonusAction;
        (spec.limits.recharge, spec.limits.uses) = (beside("recharge", 1), beside("day", -1));
        if section == Section::Legendary {
            let (traits, pool) = (member.traits_mut(), String::from(LEGENDARY_POOL));
            if traits.pools.iter().all(|it| it.pool != pool) {
                traits.pools.push(PoolPoints { pool: pool.clone(), points: USUAL_LEGENDARY_USES });
                traits.refreshes.push(pool.clone());
            }
            spec.limits.spends = Some(PoolPoints { pool, points: beside("costs", 1).unwrap_or(1) });
            spec.trigger = Some(Trigger::EnemyTurn);
        }
        Some((member, Unfinished::Move(spec.into())))
    }

    /// Takes the creature as the user has finished the entry at `place` in it.
    pub fn mend(&mut self, place: usize, member: Member) {
        let line = &mut self.account.lines[place];
        // Spells are finished one at a time.
        if line.spells.len() > 1 {
            line.notes.push(format!("you finished {} by hand", line.spells.remove(0)));
        } else {
            (line.verdict, line.notes) = (Verdict::Modelled, vec![BY_HAND.into()]);
            (line.unread, line.spells, line.is_played) = (Vec::new(), Vec::new(), true);
        }
        self.member = member;
        member::note_gaps(&mut self.member, &mut self.account);
    }

    /// Takes over what was finished in `old`, which was read as `reading`. Says if that fits.
    pub fn keep_mends(&mut self, old: &Self, reading: &Member) -> bool {
        let Some(merged) = merge(&old.member, Some(reading), self) else { return false };
        let mended = old
            .account
            .lines
            .iter()
            .filter(|it| it.notes.iter().any(|it| it.starts_with("you finished")));
        for line in mended {
            let own = self.account.lines.iter_mut().find(|it| it.name == line.name);
            own.into_iter().for_each(|own| own.clone_from(line));
        }
        self.member = merged.member;
        member::note_gaps(&mut self.member, &mut self.account);
        true
    }
}
