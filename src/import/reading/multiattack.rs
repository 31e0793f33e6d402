//! "It makes three attacks: one with its bite and two with its claws", and its many relations.

use super::attack::just_hit;
use super::prose::Prose;
use super::slots::{Slot, Token, is_filler, slots, tokens};
use super::{Reader, action};
use crate::domain::model::moves::{Clause, MoveKind, Whom, limits};
use crate::import::pattern::{count, pattern};
use crate::import::sheet::{Action, Reach, Routine};
use crate::import::worth::Scale;

impl Reader<'_> {
    /// The ways to do what the prose says, as places among the actions, or none if it names none.
    pub(super) fn ways(&mut self, prose: &mut Prose) -> Vec<Vec<usize>> {
        let differ = prose.skip(pattern!("each one with a different weapon"));
        prose.skip(pattern!(
            r"\((?:[a-z ]+ form|level \d version|[a-c])\)|if (?:it|he|she) can\b|while flying|if available|"
            r"when its [a-z ]+ is available|if it has an? \w+ drawn|in [a-z ]+? form,|attack like an? \w+(?: or an? \w+)?"
        ));
        if let Some(found) = prose.take(pattern!(r"as many ([a-z ]+) attacks as it has heads")) {
            let bite = self.sheet.actions.iter().position(|it| {
                self.sheet.action_called(&found[1]).is_some_and(|own| own.spec == it.spec)
            });
            let mut stated = self
                .block
                .entries
                .iter()
                .filter_map(|it| pattern!(r"has (\w+) heads").find(&it.text));
            let heads =
                stated.find_map(|found| count(&found[1])).unwrap_or(0).min(limits::STEPS as u32);
            return bite
                .filter(|_| heads > 0)
                .map(|bite| vec![bite; heads as usize])
                .into_iter()
                .collect();
        }
        let mut ways: Vec<Vec<usize>> = Vec::new();
        let mut start = 0;
        let text = prose.text().to_owned();
        for sentence in text.split('.') {
            if self.sentence(sentence, differ, &mut ways, prose).is_some() {
                prose.blank(start..start + sentence.len());
            }
            start += sentence.len() + 1;
        }
        ways.retain(|way| (1..=limits::STEPS).contains(&way.len()));
        ways
    }

    /// Adds to `ways`, and gives `None` unless the whole sentence was understood.
    fn sentence(
        &mut self,
        text: &str,
        differ: bool,
        ways: &mut Vec<Vec<usize>>,
        prose: &mut Prose,
    ) -> Option<()> {
        let swap = pattern!(
            r"^(.*?)(?:in place of|instead of)(.*)$|^(.*?)(each of which it can replace|(?:it |he |she )?can replace.*?) with (.*)$|"
            r"^(.*), only one of which can be(.*)$"
        );
        let Some(found) = swap.find(text) else { return self.plain(text, differ, ways, prose) };
        let (first, old, new) = match (found.has(2), found.has(5)) {
            (true, _) => ("", &found[2], &found[1]),
            (_, true) => (&found[3], &found[4], &found[5]),
            _ => (&found[6], "", &found[7]),
        };
        let names =
            |text| Vec::from_iter(tokens(&self.sheet, text).into_iter().filter_map(Token::place));
        let (olds, news) = (names(old), names(new));
        if found.has(7) {
            let slots = slots(&tokens(&self.sheet, first)).pop()?;
            let others = self.attacks(None).into_iter().filter(|place| !news.contains(place));
            let choices = Some(Vec::from_iter(others)).filter(|others| !others.is_empty())?;
            let slot = Slot { choices, ..slots.first()?.clone() };
            ways.extend(self.resolve(&[slot], false));
        } else if !first.trim().is_empty() {
            self.plain(first, differ, ways, prose)?;
        }
        let how_many = match () {
            () if pattern!(r"\b(?:any|each)\b").is_in(old) => usize::MAX,
            () if pattern!(r"\btwo\b").is_in(old) => 2,
            () => 1,
        };
        for way in ways.clone() {
            ways.extend(news.iter().filter_map(|new| self.swapped(&way, &olds, *new, how_many)));
        }
        let named = 1 + usize::from(pattern!(r" or ").is_in(new) && !found.has(7));
        (news.len() >= named || self.is_one_form()).then_some(())
    }

    /// `way` with `new` in place of its weakest attacks among `olds`.
    fn swapped(
        &self,
        way: &[usize],
        olds: &[usize],
        new: usize,
        how_many: usize,
    ) -> Option<Vec<usize>> {
        let is_old = |place: &usize| {
            olds.contains(place) || olds.is_empty() && self.sheet.actions[*place].reach.is_some()
        };
        let mut steps = Vec::from_iter((0..way.len()).filter(|step| is_old(&way[*step])));
        steps.sort_by(|a, b| self.worth(way[*a]).total_cmp(&self.worth(way[*b])));
        let mut swapped = way.to_vec();
        swapped[*steps.first()?] = new;
        match how_many {
            2 => drop(swapped.remove(*steps.get(1)?)),
            usize::MAX if self.sheet.actions[new].is_free() => {
                steps
                    .iter()
                    .filter(|step| self.worth(way[**step]) < self.worth(new))
                    .for_each(|step| swapped[*step] = new);
            }
            _ => {}
        }
        Some(swapped)
    }

    fn plain(
        &mut self,
        text: &str,
        differ: bool,
        ways: &mut Vec<Vec<usize>>,
        prose: &mut Prose,
    ) -> Option<()> {
        let proviso =
            pattern!(r"^ *if (?:(that attack hits)|{who} is grappling a creature),").find(text);
        let text = &text[proviso.as_ref().map_or(0, |found| found.span.end)..];
        if pattern!(r"^ *(?:if|when|while) ").is_in(text) {
            return None;
        }
        let tokens = tokens(&self.sheet, text);
        let mut read =
            Vec::from_iter(slots(&tokens).iter().flat_map(|slots| self.resolve(slots, differ)));
        if let Some(found) = pattern!(r"\d+d\d+").find(text) {
            prose.note(format!(
                "it makes {} attacks, in place of {}",
                read.first()?.len(),
                &found[0]
            ));
        }
        if let Some(proviso) = &proviso {
            let last = *ways.first()?.last()?;
            let needs = if proviso.has(1) {
                Clause::Has(Whom::Target, just_hit().condition.name)
            } else {
                action::is_held()
            };
            if proviso.has(1) {
                self.sheet.actions[last].act_mut()?.inflicts.get_or_insert_with(just_hit);
            }
            for place in read.iter_mut().flatten() {
                let mut step = self.sheet.actions[*place].clone().shelved();
                (step.spec.needs, step.reach) = (vec![needs.clone()], None);
                step.spec.name += " (follow-up)";
                self.sheet.add(step);
                *place = self.sheet.actions.len() - 1;
            }
        }
        let goes_on = proviso.is_some() || pattern!(r"\b(?:also|then)\b").is_in(text);
        if goes_on && !ways.is_empty() && !read.is_empty() {
            *ways = ways
                .iter()
                .flat_map(|way| read.iter().map(|more| [&way[..], more].concat()))
                .collect();
        } else {
            ways.append(&mut read);
        }
        // The subject, and then nothing but known words.
        let is_verb =
            |token: &Token<'_>| matches!(token, Token::Word("make" | "use" | "can" | "cast"));
        let is_known = |token: &Token<'_>| match token {
            Token::Word(word) => is_filler(word),
            _ => true,
        };
        let verb = tokens.iter().position(is_verb).unwrap_or(0);
        (tokens[verb..].iter().all(is_known) || self.is_one_form()).then_some(())
    }

    /// Some sources split a shapechanger by form, and leave the attacks of all in each multiattack.
    fn is_one_form(&self) -> bool {
        pattern!(r", \w+ Form$").is_in(&self.block.name)
    }

    fn worth(&self, place: usize) -> f64 {
        // A small stake makes a condition break a tie.
        Scale { stake: 1.0, enemies: 1 }.of_action(&self.sheet, &self.sheet.actions[place])
    }

    fn attacks(&self, reach: Option<Reach>) -> Vec<usize> {
        let suits = |own: Reach| reach.is_none_or(|reach| own == reach || own == Reach::Either);
        let all = self.sheet.actions.iter().enumerate();
        all.filter(|(_, it)| it.reach.is_some_and(suits) && it.is_free())
            .map(|(place, _)| place)
            .collect()
    }

    /// The best of each slot's choices, and besides, a way for each choice that is not always there.
    fn resolve(&self, slots: &[Slot], differ: bool) -> Vec<Vec<usize>> {
        let (mut way, mut rarer) = (Vec::new(), Vec::new());
        for slot in slots.iter().filter(|slot| !slot.is_unknown || !slot.choices.is_empty()) {
            let mut choices = if slot.choices.is_empty() {
                self.attacks(slot.reach)
            } else {
                slot.choices.clone()
            };
            let rank = |place: &usize| (self.sheet.actions[*place].is_free(), self.worth(*place));
            choices
                .sort_by(|a, b| rank(b).partial_cmp(&rank(a)).unwrap_or(std::cmp::Ordering::Equal));
            rarer.extend(
                choices
                    .iter()
                    .skip(1)
                    .filter(|place| !rank(place).0)
                    .map(|place| (way.len(), *place)),
            );
            choices.truncate(if differ { usize::MAX } else { 1 });
            way.extend(choices.iter().cycle().take(slot.count.min(99) as usize));
        }
        let with = |(step, place): (usize, usize)| {
            let mut way = way.clone();
            *way.get_mut(step)? = place;
            Some(way)
        };
        let others = Vec::from_iter(rarer.into_iter().filter_map(with));
        [way].into_iter().filter(|way| !way.is_empty()).chain(others).collect()
    }

    pub(super) fn multiattack(&mut self, name: &str, prose: &mut Prose) -> bool {
        let mut best: Vec<(Option<usize>, f64, Vec<usize>)> = Vec::new();
        for way in self.ways(prose) {
            let is_rare = |place: &usize| {
                let action = &self.sheet.actions[*place];
                !action.is_free() && action.spec.when != Some(vec![Clause::Never])
            };
            let without = Vec::from_iter(way.iter().copied().filter(|place| !is_rare(place)));
            let rare = way.iter().copied().find(is_rare);
            // It shares the limits of one action alone.
            let with = way
                .iter()
                .copied()
                .filter(|place| !is_rare(place) || Some(*place) == rare)
                .collect();
            for (rare, way) in [(rare, with), (None, without)] {
                let worth = way.iter().map(|place| self.worth(*place)).sum();
                match best.iter_mut().find(|old| old.0 == rare) {
                    Some(old) if old.1 < worth => *old = (rare, worth, way),
                    None if !way.is_empty() => best.push((rare, worth, way)),
                    _ => {}
                }
            }
        }
        let called = |place: usize| self.sheet.actions[place].spec.name.clone();
        let routines =
            Vec::from_iter(
                best.into_iter().map(|(rare, _, way)| Routine {
                    name: rare.map_or(name.into(), |rare| format!("{name} with {}", called(rare))),
                    steps: way
                        .into_iter()
                        .flat_map(|place| steps_of(&self.sheet.actions[place]))
                        .collect(),
                    limited_by: rare.map(called),
                }),
            );
        let is_read = !routines.is_empty();
        self.sheet.routines.extend(routines);
        is_read
    }
}

/// A step has no steps of its own.
pub(super) fn steps_of(action: &Action) -> Vec<String> {
    match &action.spec.kind {
        MoveKind::Steps(steps) => steps.iter().map(|step| step.name().into()).collect(),
        _ => vec![action.spec.name.clone()],
    }
}
