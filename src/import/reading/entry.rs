//! Decides what one part is: a move, a rule, a key or a spell.

use super::conditions::{infliction, is_inside};
use super::draft::{Blow, Draft};
use super::routine::Pick;
use super::{Fault, Reader, named_parts};
use crate::domain::model::moves::{Act, Check, MoveKind, MoveSpec, Step};
use crate::domain::model::rules::{Moment, On, Whose};
use crate::import::block::Section;
use crate::import::sheet::{Own, suffixed};
use crate::import::spells::spell_starting;
use crate::import::wording::{Call, Gate, Pace, Subject};

impl Reader<'_> {
    /// Says whether anything was made of it.
    pub fn add(&mut self, part: usize) -> bool {
        let own = self.parts[part].clone();
        let mut drafts = std::mem::take(&mut self.prose[part].drafts);
        // The list of spells knows what the words of one that is written out would not give.
        let spell = own
            .limit
            .spell_level
            .and_then(|_| spell_starting(own.title))
            .filter(|(name, end)| *end == own.title.len() && !self.is_spell_left_out(name));
        let has_no_roll = drafts.iter().all(|it| {
            it.attack.is_none()
                && it
                    .blows
                    .iter()
                    .all(|it| (it.damage.is_empty() || it.save.is_none()) && it.heal.is_none())
        });
        if let Some((name, _)) =
            spell.filter(|_| has_no_roll || !self.prose[part].unread.is_empty())
        {
            self.prose[part] = Default::default();
            self.prose[part].notes.push(
                "it is cast as the list of spells has it, and not as it is written out".into(),
            );
            return self.cast_named(part, &[(name.into(), own.limit.spell_level)]);
        }
        if own.section == Section::Reaction
            && drafts.iter().skip(1).any(|it| it.on.is_some() && it.has_effects())
        {
            self.prose[part].faults.push("no rule for what its reaction leaves behind".into());
            drafts.truncate(1);
        }
        let mut is_made = own.announces_options;
        for draft in &drafts {
            is_made |= self.add_features(part, draft) || draft.is_included;
            is_made |= draft.shifts && self.add_shapes(part, draft);
            let before = self.sheet.traits.rules.len();
            let mut both = [self.add_standing(part, draft), self.add_draft(part, draft)];
            // What was taken for a blow with no moment may be words that narrow the rule before it.
            if both[1].is_err() && own.section == Section::Trait && draft.on.is_none() {
                self.sheet.traits.rules.truncate(before);
                both[0] = Ok(false);
            }
            for made in both {
                match made {
                    Ok(made) => is_made |= made,
                    Err(fault) if self.prose[part].unread.is_empty() => {
                        self.prose[part].faults.push(fault)
                    }
                    Err(_) => {}
                }
            }
        }
        self.afterwards.clear();
        match self.lost.take() {
            Some(Pick::Spell(name, _)) => self.lost_spells[part].push(name),
            // The gap is that other entry's, unless nothing is left of this one.
            Some(Pick::Part(other)) if !is_made => {
                self.prose[part].faults.push(format!("{} is left out", self.parts[other].title))
            }
            Some(Pick::Part(other)) => {
                self.prose[part].notes.push(format!("it goes without {}", self.parts[other].title))
            }
            _ => {}
        }
        if is_made && own.limit.is_unknown {
            self.prose[part].faults.push("no rule for the limit in its name".into());
        }
        is_made
    }

    fn add_draft(&mut self, part: usize, draft: &Draft) -> Result<bool, Fault> {
        let section = self.parts[part].section;
        if !draft.has_effects()
            && draft.calls.iter().any(super::account::names_an_action)
            && self.names_only_idle(&draft.calls)
        {
            self.prose[part].idle.get_or_insert("what it names has no effect".into());
            return Ok(false);
        }
        if !draft.has_effects()
            && !draft.calls.iter().any(super::account::names_an_action)
            && draft.attack.is_none()
        {
            if !draft.meanwhile.is_empty() {
                return Err("it does not say which move that holds for".into());
            }
            let has_roll = draft.has_begun() && self.prose[part].idle.is_none();
            return if has_roll {
                Err("it does not say what a failed save does".into())
            } else {
                Ok(false)
            };
        }
        if draft.is_for_allies
            && !draft.calls.is_empty()
            && self.parts[part].section != Section::Reaction
            && !self.parts[part].is_multiattack
            && !draft.calls.iter().any(|it| matches!(it, Call::Cast(_)))
        {
            return Err("no rule has another make that move".into());
        }
        if self.parts[part].is_multiattack && draft.calls.is_empty() {
            return Err("it names no action".into());
        }
        let is_paced = matches!(draft.pace, Some(Pace::Action | Pace::Quick));
        if let Some(spells) = only_spells(draft).filter(|_| {
            section != Section::Legendary && section != Section::Lair && draft.on.is_none()
        }) {
            return Ok(self.cast_named(part, &spells));
        }
        let own = |moment| On { whose: Whose::Own, moment };
        // What befalls everyone around as it moves is no charge.
        let is_for_one = !draft.victims.is_each && draft.victims.near.is_none_or(|feet| feet <= 10);
        let is_on_hit =
            draft.guard.gate == Some(Gate::Charge) && is_for_one || !draft.guard.with.is_empty();
        let is_on_itself = draft.guard.with.is_empty()
            && draft.blows.iter().all(|it| it.subject == Subject::Itself);
        let is_hidden = draft.states().all(|it| it.has("invisible"))
            && draft.states().next().is_some()
            && draft.blows[0].subject == Subject::Itself;
        match draft.on {
            Some(on) if section.is_active() && on.moment != Moment::Kills => {
                self.add_aura(part, draft, on)
            }
            Some(on) => self.add_triggered(part, draft, on),
            None if section.is_active() || is_paced => self.add_chosen(part, draft),
            None if draft.attack.is_some() && section == Section::Trait => {
                self.add_chosen(part, draft)
            }
            None if draft.guard.gate == Some(Gate::Charge) && (!is_on_hit || is_on_itself) => {
                self.prose[part]
                    .notes
                    .push("it needs a run, and so comes only as often as a charge".into());
                self.add_triggered(part, draft, own(Moment::HasActed))
            }
            None if draft.guard.gate == Some(Gate::TwoHits) => {
                let before = self.sheet.traits.rules.len();
                for blow in &draft.blows {
                    let blow = Blow { guard: draft.guard.clone(), ..blow.clone() };
                    self.add_after_two_hits(part, &blow, &[])?;
                }
                Ok(self.sheet.traits.rules.len() > before)
            }
            None if is_on_hit => self.add_triggered(part, draft, own(Moment::Hits)),
            None if is_hidden && section == Section::Trait => {
                self.add_triggered(part, draft, own(Moment::StartsBattle))
            }
            None => Err("no rule for what sets it off".into()),
        }
    }

    fn add_chosen(&mut self, part: usize, draft: &Draft) -> Result<bool, Fault> {
        let own = self.parts[part].clone();
        let mut draft = draft.clone();
        let hold = draft
            .blows
            .iter_mut()
            .filter(|_| draft.may_grab_instead)
            .find_map(|blow| blow.states.pop());
        let (pairs, blows): (Vec<Blow>, _) =
            draft.blows.iter().cloned().partition(|it| it.guard.gate == Some(Gate::TwoHits));
        draft.blows = blows;
        let made = match &draft.attack {
            Some(attack) => self.attacks(part, &draft, attack)?,
            None if draft.calls.is_empty() => {
                let name = self.sheet.unused(own.title);
                let spec = MoveSpec {
                    needs: self.needs(&draft.guard)?,
                    ..self.effect(part, &name, &draft)?
                };
                vec![Own::new(part, spec)]
            }
            None => self.with_calls(part, &draft)?,
        };
        let is_made = !made.is_empty();
        if !is_made && self.lost.is_none() {
            self.prose[part].idle.get_or_insert("what it names has no effect".into());
        }
        let afterwards = std::mem::take(&mut self.afterwards);
        for mut made in made {
            if !afterwards.is_empty() {
                made.spec = followed(made.spec, &afterwards);
            }
            if let (Some(hold), Some(act)) = (&hold, made.spec.act()) {
                let act = Act {
                    damage: Vec::new(),
                    rider: None,
                    inflicts: Some(infliction(hold, own.title, false)),
                    ..act.clone()
                };
                let spec = MoveSpec::of(suffixed(&made.spec.name, "grab"), act.into());
                made.grab =
                    Some(self.sheet.add(Own { is_pickable: false, ..Own::new(part, spec) }));
            }
            let (name, range, is_attack) = (made.spec.name.clone(), made.range(), made.is_attack);
            self.keep(made, &draft);
            // A multiattack has the last word on how many it makes.
            let is_alone = is_attack && self.parts.iter().all(|it| !it.is_multiattack);
            if let Some(times) = own.limit.times.filter(|_| is_alone) {
                let steps = vec![Step::Own(name.clone()); times as usize];
                let spec = MoveSpec::of(suffixed(&name, "all"), MoveKind::Steps(steps));
                self.keep(Own { range, ..Own::new(part, spec) }, &Draft::default());
            }
        }
        let mut attacks = Vec::from_iter(
            named_parts(&draft)
                .filter(|it| self.sheet.moves.iter().any(|own| own.part == *it && own.is_attack)),
        );
        attacks.dedup();
        pairs.iter().try_for_each(|blow| self.add_after_two_hits(part, blow, &attacks))?;
        Ok(is_made)
    }

    /// Other actions, and perhaps something more: on their hit, or after them.
    fn with_calls(&mut self, part: usize, draft: &Draft) -> Result<Vec<Own>, Fault> {
        let mut made = self.routines(part, &draft.calls)?;
        let needs = self.needs(&draft.guard)?;
        let blows =
            Vec::from_iter(draft.blows.iter().filter(|blow| blow.does_something()).cloned());
        let is_on_target = blows.iter().any(|blow| blow.subject == Subject::Target);
        let is_inside = draft.states().flat_map(|it| &it.names).any(|it| is_inside(it));
        for own in &mut made {
            own.spec.needs.extend(
                needs
                    .iter()
                    .filter(|need| !own.spec.needs.contains(need))
                    .cloned()
                    .collect::<Vec<_>>(),
            );
            own.spec.rules.extend(self.meanwhile(draft));
            let MoveKind::Steps(steps) = &mut own.spec.kind else { continue };
            if draft.victims.is_each && !draft.is_for_allies && named_parts(draft).count() <= 1 {
                let one = steps
                    .first()
                    .and_then(|it| self.sheet.spec_of(it))
                    .filter(|_| steps.len() == 1);
                let Some(MoveSpec { kind: MoveKind::Act(act), rules, tags, .. }) = one.cloned()
                else {
                    return Err("no rule makes that move on each of many".into());
                };
                let mut all = Act { targets: self.targets(draft), ..Act::clone(&act) };
                all.area = true;
                (own.spec.kind, own.spec.tags) = (all.into(), tags);
                own.spec.rules.extend(rules);
                for blow in
                    blows.iter().flat_map(|it| self.apart(part, it)).flatten().collect::<Vec<_>>()
                {
                    self.add_rule(part, &own.spec.name, &blow, &act.check, &mut own.spec.rules)?;
                }
                continue;
            }
            let attack = steps
                .first()
                .and_then(|step| self.sheet.spec_of(step)?.act())
                .filter(|_| steps.len() == 1)
                .cloned();
            match attack.filter(|act| matches!(act.check, Check::ToHit { .. })) {
                // The attack keeps what it inflicts itself, and has its own name.
                Some(act)
                    if is_on_target
                        && (blows.iter().all(|it| !it.calls.is_empty())
                            || (act.rider.is_some() || act.inflicts.is_some()) && !is_inside) =>
                {
                    for blow in blows
                        .iter()
                        .flat_map(|it| self.apart(part, it))
                        .flatten()
                        .collect::<Vec<_>>()
                    {
                        self.add_rule(
                            part,
                            &own.spec.name,
                            &blow,
                            &act.check,
                            &mut own.spec.rules,
                        )?;
                    }
                }
                Some(act) if is_on_target => {
                    let mut first = Blow { damage: act.damage.clone(), ..Blow::default() };
                    let mut blows = blows.clone();
                    // Extra damage is part of the hit, and so has its element and its critical dice.
                    for blow in blows.iter_mut().filter(|it| {
                        it.save.is_none()
                            && it.guard.is_empty()
                            && it.drain.is_none()
                            && !it.withers
                    }) {
                        for mut extra in blow.damage.drain(..) {
                            extra.element = extra
                                .element
                                .or(act.damage.first().and_then(|it| it.element.clone()));
                            first.damage.push(extra);
                        }
                    }
                    let spec = self.blows(
                        part,
                        &own.spec.name,
                        &[vec![first], blows.clone()].concat(),
                        act.check.clone(),
                    )?;
                    own.spec.kind = spec.kind;
                    own.spec.rules.extend(spec.rules);
                    if let MoveKind::Act(new) = &mut own.spec.kind {
                        new.range = act.range;
                        new.cures.extend(
                            blows
                                .iter()
                                .filter(|it| it.states.iter().any(|it| it.has("swallowed")))
                                .flat_map(|_| self.holders("grappled")),
                        );
                    }
                }
                _ if is_on_target => {
                    self.prose[part].faults.push("no rule for what follows its attacks".into())
                }
                _ => {
                    for blow in &blows {
                        steps.extend(self.steps(part, self.parts[part].title, blow, true)?);
                    }
                }
            }
        }
        Ok(made)
    }
}

/// The spells of a draft that does nothing but cast one of them.
fn only_spells(draft: &Draft) -> Option<Vec<(String, Option<u32>)>> {
    let mut spells: Vec<(String, Option<u32>)> = Vec::new();
    for call in &draft.calls {
        match call {
            Call::Cast(name) => spells.push((name.clone(), None)),
            Call::Level(level) => spells.last_mut()?.1 = Some(*level),
            Call::And | Call::Or | Call::Then => {}
            _ => return None,
        }
    }
    spells.dedup();
    (!spells.is_empty() && !draft.has_effects()).then_some(spells)
}

/// The move as a first step, with its limits on the whole.
fn followed(mut spec: MoveSpec, afterwards: &[Step]) -> MoveSpec {
    let (name, needs) = (spec.name.clone(), std::mem::take(&mut spec.needs));
    spec.name = suffixed(&name, "first");
    let steps = [&[Step::Row(spec.into())], afterwards].concat();
    MoveSpec { needs, ..MoveSpec::of(name, MoveKind::Steps(steps)) }
}
