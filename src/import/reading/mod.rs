//! Reads the prose of a block's entries, and accounts for each entry.
//!
//! `wording` cuts a part into phrases, `prose` has them fill a `Draft` sentence by sentence, and
//! `moves`, `rules`, `turns` and `casting` put the drafts on the `Sheet`.

mod account;
mod attacks;
mod boons;
mod calls;
mod casting;
mod colour;
mod conditions;
mod deeds;
mod defaults;
mod draft;
mod effects;
mod entry;
mod features;
mod guards;
mod keeping;
mod lasting;
mod limits;
mod marks;
mod moves;
mod narrowing;
mod parts;
mod prose;
mod review;
mod routine;
mod rules;
mod sections;
mod sentence;
mod sequels;
mod shapes;
mod turns;
mod victims;
mod voids;

use self::draft::Draft;
use self::parts::Part;
use self::prose::Prose;
use self::routine::Pick;
pub use self::rules::one_spell_a_turn;
use super::account::{Line, Verdict};
use super::assumptions::{Assumptions, Setting};
use super::block::{Block, Section};

use super::sheet::Sheet;
use super::spells::SpellList;
use super::text::is_variant;
use super::wording::{Call, Meaning, Names};
use crate::domain::model::edition::Edition;
use crate::domain::model::moves::{Clause, Step};
use crate::domain::model::spell::Caster;
use crate::domain::sorting::Order as _;

/// Longer prose is no trait or action, and is not read.
const TEXT_LIMIT: usize = 8_000;
/// The most of a sentence that a note quotes.
const QUOTED: usize = 160;

/// Why no rule was made, in words for the account.
type Fault = String;

/// Finds a creature that a block summons, by its name.
pub type Others<'a> = &'a dyn Fn(&str) -> Option<crate::domain::model::member::Member>;

struct Reader<'a> {
    block: &'a Block,
    assumed: &'a Assumptions,
    others: Others<'a>,
    edition: Edition,
    sheet: Sheet,
    parts: Vec<Part<'a>>,
    /// These three have an item for each part.
    prose: Vec<Prose>,
    is_made: Vec<bool>,
    lost_spells: Vec<Vec<String>>,
    part_in_hand: usize,
    /// The forms that have actions of their own, and whether an entry changes between them.
    forms: Vec<String>,
    can_shift: bool,
    /// The conditions that each of its states includes, and the name of the whole.
    states: Vec<(Vec<String>, String)>,
    /// The conditions that its tests ask about.
    asked: Vec<String>,
    caster: Option<Caster>,
    /// The spells that are written out and cost nothing.
    at_will: Vec<usize>,
    /// The steps that follow the move in hand.
    afterwards: Vec<Step>,
    /// An action that the part in hand names, and that is left out.
    lost: Option<Pick>,
}

/// Gives what the entries come to, and a line for each, in their order. With `checks_each`, an
/// entry whose moves or rules would be refused is left out.
pub fn read(
    block: &Block,
    assumed: &Assumptions,
    others: Others,
    checks_each: bool,
) -> (Sheet, Vec<Line>) {
    let (sheet, lines, references) = read_once(block, assumed, others, checks_each, false);
    if references.is_empty() {
        return (sheet, lines);
    }
    // "It is subjected to the Sticky trait" is read with that trait's text after its own.
    let mut whole = block.clone();
    for &(own, named) in &references {
        whole.entries[own].text += &format!(" {}", block.entries[named].text);
    }
    let (sheet, mut lines, _) = read_once(&whole, assumed, others, checks_each, true);
    for (own, named) in references {
        if lines[own].verdict != Verdict::LeftOut && !lines[named].is_played {
            let note = format!("it is played as part of {}", lines[own].name);
            let (section, text) = (lines[named].section, lines[named].text.clone());
            lines[named] = Line {
                section,
                text,
                ..Line::new(&lines[named].name, lines[own].verdict, vec![note])
            };
        }
    }
    (sheet, lines)
}

/// Also gives each entry that refers to a trait, with that trait. `is_spelt_out` says that their
/// texts have been joined.
fn read_once(
    block: &Block,
    assumed: &Assumptions,
    others: Others,
    checks_each: bool,
    is_spelt_out: bool,
) -> (Sheet, Vec<Line>, Vec<(usize, usize)>) {
    let mut parts = parts::of(block);
    let is_action = |part: &Part| {
        part.section.is_active() && part.section != Section::Legendary
            || part.title.contains("casting")
            || part.section == Section::Trait && part.text.contains(" to hit,")
    };
    let names = Names::new(block, parts.iter().map(|it| (it.title, is_action(it))));
    let lists = Vec::from_iter(parts.iter().map(|it| {
        (it.text.len() <= TEXT_LIMIT)
            .then(|| SpellList::read(&block.entries[it.entry].name, it.text))?
    }));
    let (forms, mut references) = (shapes::of(&parts), Vec::new());
    let mut phrases = |place: usize, part: &Part| {
        let mut phrases = names.phrases(place, part.text);
        narrowing::narrow(part.text, &mut phrases, block.ac.unwrap_or(0));
        if part.is_multiattack && block.name.ends_with(" Form") {
            narrowing::keep_own_form(part.text, &mut phrases);
        }
        for phrase in &mut phrases {
            let Meaning::Refers(named) = phrase.meaning else { continue };
            let is_plain = !parts[named].section.is_active() || !parts[named].text.contains("DC");
            match is_plain && part.option_of.is_none() {
                true if is_spelt_out
                    || references.iter().any(|it: &(usize, usize)| it.0 == part.entry) => {}
                true => references.push((part.entry, parts[named].entry)),
                false => phrase.meaning = Meaning::Unread,
            }
        }
        phrases
    };
    let is_prose = |(place, part): &(usize, &Part)| {
        lists[*place].is_none()
            && part.text.len() <= TEXT_LIMIT
            && ![Section::Region, Section::Other].contains(&part.section)
    };
    let mut all = vec![Vec::new(); parts.len()];
    for (place, part) in parts.iter().enumerate().filter(is_prose) {
        all[place] = phrases(place, part);
    }
    parts.iter_mut().zip(&all).for_each(|(part, phrases)| part.refile(phrases));
    let prose = |((place, part), phrases): ((usize, &Part), _)| match part.section {
        _ if lists[place].is_some() => Prose::default(),
        Section::Region => Prose::idle("it concerns the land around its lair"),
        _ if is_variant(part.title) => Prose::idle("it is a variant, which is not in play"),
        _ if !part.limit.forms.is_empty()
            && !part.limit.forms.iter().any(|it| forms.contains(it)) =>
        {
            let own = prose::read(part, phrases, assumed);
            let is_peaceful = part.text.contains("can't") && part.text.contains("attack");
            if is_peaceful { Prose::idle("it is for a form that cannot attack") } else { own }
        }
        Section::Lair if !assumed.holds(Setting::Lair) => Prose::idle(Setting::Lair.denial()),
        section if section == Section::Other || part.text.len() > TEXT_LIMIT => Prose::default(),
        _ => prose::read(part, phrases, assumed),
    };
    let prose = Vec::from_iter(parts.iter().enumerate().zip(all).map(prose));
    let (sheet, part_in_hand, states, asked, caster, at_will, afterwards, lost) =
        Default::default();
    let (is_made, lost_spells, edition) =
        (vec![false; parts.len()], vec![Vec::new(); parts.len()], block.edition());
    let can_shift = prose.iter().flat_map(|it| &it.drafts).any(|it| it.shifts);
    let mut reader = Reader {
        block,
        assumed,
        others,
        forms,
        can_shift,
        edition,
        sheet,
        parts,
        prose,
        is_made,
        lost_spells,
        part_in_hand,
        states,
        asked,
        caster,
        at_will,
        afterwards,
        lost,
    };
    reader.survey();
    reader.check_tests();
    for (part, list) in lists.iter().enumerate() {
        list.iter().for_each(|list| reader.take_list(part, list));
    }
    for part in reader.order(&lists) {
        let before = (reader.sheet.moves.len(), reader.sheet.traits.rules.len());
        reader.part_in_hand = part;
        reader.is_made[part] = match &lists[part] {
            Some(list) => reader.cast_list(part, list),
            None => reader.add(part),
        };
        if checks_each {
            reader.check_since(part, before);
        }
    }
    reader.keep_best_options();
    reader.add_quick_sequels();
    reader.free_reactions();
    let lines = Vec::from_iter((0..block.entries.len()).map(|entry| reader.line(entry)));
    reader.sheet.moves.iter_mut().for_each(|own| own.entry = reader.parts[own.part].entry);
    (reader.sheet, lines, references)
}

fn named_parts(draft: &Draft) -> impl Iterator<Item = usize> {
    let calls = draft.calls.iter().chain(draft.blows.iter().flat_map(|blow| &blow.calls));
    calls.filter_map(|call| if let Call::Own { part, .. } = call { Some(*part) } else { None })
}

impl Reader<'_> {
    /// Notes what each entry has to know of the others' conditions.
    fn survey(&mut self) {
        for (part, prose) in self.parts.iter().zip(&self.prose) {
            for draft in &prose.drafts {
                let whole = |state: &draft::State| {
                    (state.names.clone(), conditions::condition(state, part.title).name)
                };
                self.states.extend(draft.states().map(whole));
                self.asked.extend(
                    draft
                        .tests()
                        .flat_map(Clause::leaves)
                        .filter_map(Clause::condition)
                        .map(String::from),
                );
            }
        }
    }

    /// A test for a state that nothing of the block's brings about could never hold.
    fn check_tests(&mut self) {
        for prose in &mut self.prose {
            let tests =
                Vec::from_iter(prose.drafts.iter().flat_map(Draft::tests).flat_map(Clause::leaves));
            let is_known = |name: &&str| {
                conditions::built_in(name).is_some()
                    || self.states.iter().any(|it| it.0.iter().any(|own| own == name))
            };
            let unknown = tests
                .into_iter()
                .filter(|it| !matches!(it, Clause::Against(_)))
                .filter_map(Clause::condition)
                .find(|name| !is_known(name));
            prose
                .faults
                .extend(unknown.map(|name| format!("nothing that was read makes anyone {name}")));
        }
    }

    fn check_since(&mut self, part: usize, (moves, rules): (usize, usize)) {
        let Sheet { moves: own, traits, .. } = &mut self.sheet;
        let checked = own[moves..].iter().try_for_each(|it| it.spec.check());
        if let Err(flaw) =
            checked.and_then(|()| traits.rules[rules..].iter().try_for_each(|it| it.check()))
        {
            own.truncate(moves);
            traits.rules.truncate(rules);
            self.is_made[part] = false;
            self.prose[part].faults.push(flaw.to_string());
        }
    }

    /// A part comes after those that it may name.
    fn order(&self, lists: &[Option<SpellList>]) -> Vec<usize> {
        let drafts = |part: usize| self.prose[part].drafts.iter();
        let has_calls = |part| {
            drafts(part)
                .any(|it| !it.calls.is_empty() || it.blows.iter().any(|it| !it.calls.is_empty()))
        };
        let turn = |part: &usize| match self.parts[*part].section {
            _ if lists[*part].is_some() => 1,
            Section::Action | Section::BonusAction if !has_calls(*part) => 0,
            // Terse notes have their attacks under no heading.
            Section::Trait if !has_calls(*part) && drafts(*part).any(|it| it.attack.is_some()) => 0,
            _ if self.parts[*part].is_multiattack => 4,
            Section::Action | Section::BonusAction => {
                2 + u8::from(drafts(*part).flat_map(named_parts).any(has_calls))
            }
            _ => 5,
        };
        let mut order = Vec::from_iter(0..self.parts.len());
        order.order_by_key(turn);
        order
    }

    fn is_left_out(&self, part: usize) -> bool {
        let prose = &self.prose[part];
        !prose.unread.is_empty()
            || !prose.faults.is_empty()
            || !self.lost_spells[part].is_empty()
            || !self.is_made[part] && prose.idle.is_none()
    }

    fn line(&self, place: usize) -> Line {
        let entry = &self.block.entries[place];
        let mut line = Line::new(&entry.name, Verdict::NoEffect, Vec::new());
        (line.section, line.text) = (Some(entry.section), entry.text.clone());
        let (mut assumed, mut idle) = (Vec::new(), None);
        for (place, part) in self.parts.iter().enumerate().filter(|(_, part)| part.entry == place) {
            let prose = &self.prose[place];
            let quoted = |span: &std::ops::Range<usize>| {
                let sentence = part.text[span.clone()].trim();
                let end = sentence.floor_char_boundary(QUOTED);
                format!(
                    "no rule for \"{}{}\"",
                    &sentence[..end],
                    if end < sentence.len() { "..." } else { "" }
                )
            };
            line.notes
                .extend(prose.sentences.iter().map(quoted).chain(prose.faults.iter().cloned()));
            line.unread.extend(
                prose.unread.iter().map(|span| span.start + part.offset..span.end + part.offset),
            );
            line.spells.extend(self.lost_spells[place].iter().cloned());
            line.is_played |= self.is_made[place];
            let made =
                self.sheet.moves.iter().filter(|own| own.part == place && own.spell.is_none());
            line.moves.extend(made.map(|own| own.spec.name.clone()));
            assumed.extend(prose.notes.iter().cloned());
            idle = idle.or(prose.idle.clone());
            if self.is_left_out(place) {
                line.verdict = Verdict::LeftOut;
            }
        }
        if !line.spells.is_empty() {
            let rest = if line.is_played { "; its other spells are cast" } else { "" };
            line.notes.push(format!("no rule for {}{rest}", line.spells.join(", ")));
        }
        match (line.verdict, line.is_played) {
            (Verdict::LeftOut, _) if line.notes.is_empty() => {
                line.notes.push("no rule is made from it".into());
                line.unread.push(0..entry.text.len());
            }
            (Verdict::NoEffect, false) => line.notes.extend(idle),
            (Verdict::NoEffect, true) => line.verdict = Verdict::Modelled,
            _ => {}
        }
        assumed.dedup();
        line.notes.extend(assumed.into_iter().filter(|_| line.is_played));
        line
    }
}
