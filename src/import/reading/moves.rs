//! A draft's blows as a move.

use super::conditions::{self, infliction};
use super::draft::{Blow, Draft, OtherDamage};
use super::{Fault, Reader};
use crate::domain::dice::Dice;
use crate::domain::model::battlefield::{Range, Reposition};
use crate::domain::model::moves::{
    Act, Aim, Check, Clause, DamagePart, MoveKind, MoveSpec, OnSave, Rider, Save, Step, Summons,
    Targets, Whom, Withers, Worsening,
};
use crate::domain::model::rules::{Deed, Moment, Rule, Whose};
use crate::domain::model::spell::Shape;
use crate::domain::sorting::Order as _;
use crate::import::lexer::{Kind, Lexeme, has_word, scan};
use crate::import::sheet::fitted;
use crate::import::wording::Subject;
use crate::import::worth::Middle;

/// Within so many feet, it has to stand by its targets.
pub const CLOSE: u32 = 10;

impl Reader<'_> {
    /// A move with no attack roll.
    pub fn effect(&mut self, part: usize, name: &str, draft: &Draft) -> Result<MoveSpec, Fault> {
        let first = draft
            .blows
            .iter()
            .position(Blow::does_something)
            .ok_or("it does nothing that could be read")?;
        // The save stays the move's own, though all that it does depends on more.
        let first = if draft.blows[first].guard.is_empty() || draft.blows[0].save.is_none() {
            first
        } else {
            0
        };
        let mut blows = draft.blows[first..].to_vec();
        blows[0].save = blows[0].save.take().or(draft.blows[0].save.clone());
        if !blows[0].guard.is_empty() && blows[0].subject == Subject::Target {
            return Err("no rule for an outcome that depends on the target".into());
        }
        // One who is thrown is no longer held.
        let is_held = draft.guard.tests.contains(&Clause::Has(Whom::Target, "grappled".into()));
        let is_thrown = has_word(self.parts[part].text, &["throws", "hurls", "flings"]);
        if is_held && (is_thrown || blows[0].reposition == Some(Reposition::Push)) {
            blows[0].cures.push("grappled".into());
        }
        let check = blows[0].save.take().map_or(Check::Sure, Check::Save);
        let mut spec = self.blows(part, name, &blows, check)?;
        let victims = &draft.victims;
        if let MoveKind::Act(act) = &mut spec.kind {
            if let Some((count, words)) = blows[0].summons.clone() {
                let creature =
                    summoned(&self.parts[part].text[words.start..]).and_then(self.others);
                let creature =
                    creature.ok_or("what it summons is in neither this file nor the roster")?;
                self.prose[part]
                    .notes
                    .push(format!("it summons {count} of {}, who come at once", creature.name()));
                act.summons = Some(Summons { creature: creature.into(), count });
            }
            act.targets =
                if act.aim == Aim::Itself { Targets::default() } else { self.targets(draft) };
            act.area = act.aim == Aim::Enemy
                && victims.count.is_none()
                && (victims.is_each || victims.area.is_some());
            let is_thrown = ["a point", "that point", "the point", "of point"]
                .iter()
                .any(|it| self.parts[part].text.contains(it));
            let is_close = !is_thrown
                && victims.area.is_none()
                && victims.near.is_some_and(|feet| feet <= CLOSE);
            act.range =
                (is_close && act.aim == Aim::Enemy && draft.on.is_none()).then_some(Range::Melee);
            act.concentration |=
                self.parts[part].limit.needs_concentration && act.inflictions().next().is_some();
        }
        spec.rules.extend(self.meanwhile(draft));
        for other in &blows[0].others {
            let tests = Some(self.resolved(&other.tests)).filter(|tests| !tests.is_empty());
            let [whole, less] = [blows[0].damage.clone(), replaced(&blows[0], other)]
                .map(|parts| parts.iter().map(|it| it.dice.middle()).sum::<f64>());
            let percent = if other.parts.is_empty() {
                50
            } else {
                (100.0 * less / whole.max(1.0)).min(1e3) as u32
            };
            let tests = tests.ok_or("no rule says when it deals its other damage")?;
            spec.rules
                .push(Rule::on("", Moment::Strikes).testing(tests).doing(Deed::Deal(percent)));
        }
        Ok(spec)
    }

    /// The rules of the draft's own move.
    pub fn meanwhile(&self, draft: &Draft) -> Vec<Rule> {
        let rule = |own: &super::draft::Standing| {
            let mut rule = Rule { on: own.on, deeds: vec![own.deed.clone()], ..Rule::default() };
            self.guard(&mut rule, &own.guard).then_some(rule)
        };
        draft.meanwhile.iter().filter_map(rule).collect()
    }

    pub fn targets(&self, draft: &Draft) -> Targets {
        let victims = &draft.victims;
        match (
            victims.count.filter(|count| *count > 1 || !victims.is_each && victims.area.is_none()),
            victims.area,
        ) {
            (Some(count), _) => Targets::UpTo(count.clamp(1, 100)),
            (_, Some(area)) if draft.attack.is_none() => {
                self.assumed.catches(area.shape, area.feet)
            }
            _ if self.block.kind == "swarm" && victims.near.is_none_or(|feet| feet <= 5) => {
                Targets::default()
            }
            _ if victims.is_each => {
                self.assumed.catches(Shape::Sphere, victims.near.unwrap_or(CLOSE))
            }
            _ => Targets::default(),
        }
    }

    /// The first blow is the move's own, the next its rider, and the rest are rules of it.
    pub fn blows(
        &mut self,
        part: usize,
        name: &str,
        blows: &[Blow],
        check: Check,
    ) -> Result<MoveSpec, Fault> {
        let is_attack = matches!(check, Check::ToHit { .. });

        let mut blows = self.single(
            part,
            blows,
            if let Check::Save(save) = &check { Some(save) } else { None },
        )?;
        let title = self.parts[part].title;
        let states = blows.iter_mut().flat_map(|blow| &mut blow.states);
        let mut rules =
            Vec::from_iter(states.filter_map(|it| conditions::take_addition(it, title)));
        let mut blows = blows.into_iter();
        let first = blows.next().ok_or("it does nothing that could be read")?;
        if !is_attack && !first.does_something() && blows.len() == 0 {
            return Err("it does nothing that could be read".into());
        }
        let mut act = self.act(part, &first, check);
        if !first.deeds.is_empty() {
            let own = Blow { deeds: first.deeds.clone(), ..Blow::default() };
            self.add_rule(part, name, &own, &act.check, &mut rules)?;
        }
        let mut after = Vec::new();
        // A move has a key for one way of getting worse, and needs a rule for another.
        if let Some([(Worsening::ByFive, worse), _]) = first.states.first().map(|it| &it.worse[..])
        {
            let mut rule = Rule::on("", Moment::FailsSave).testing([Clause::By(5)]);
            (rule.on.whose, rule.instead) =
                (Whose::Enemy, Some(conditions::condition(worse, self.parts[part].title)));
            rules.push(rule);
        }
        for blow in blows.filter(Blow::does_something) {
            let is_plain = blow.guard.is_empty()
                && blow.calls.is_empty()
                && blow.deeds.is_empty()
                && blow.subject == first.subject;
            let is_rider =
                is_plain && act.rider.is_none() && blow.heal.is_none() && blow.ward.is_none();
            // What it gains from a save, it gains from a failure.
            let is_gain = matches!(act.check, Check::Save(_))
                && blow.calls.is_empty()
                && (blow.heal.is_some() || blow.ward.is_some());
            if is_plain && blow.withers && blow.damage.is_empty() && !act.damage.is_empty() {
                act.withers = Some(Withers {
                    save: blow.save.clone().map(|save| Save { on_save: OnSave::None, ..save }),
                });
            }
            if is_plain
                && blow.damage.is_empty()
                && blow.states.is_empty()
                && (blow.withers || blow.save.is_none() && blow.reposition.is_some())
            {
                act.reposition = act.reposition.or(blow.reposition);
            } else if is_rider
                && blow.reposition.is_none()
                && blow.drain.is_none()
                && blow.cures.is_empty()
                && (!blow.withers || blow.damage.is_empty())
            {
                let mut inflicts = blow
                    .states
                    .first()
                    .map(|it| infliction(it, self.parts[part].title, blow.save.is_some()));
                // Of two conditions of one name, the second would replace the first.
                let first = act.inflicts.as_ref().map(|it| &it.condition.name);
                for it in inflicts.iter_mut().filter(|it| first == Some(&it.condition.name)) {
                    it.condition.name = fitted(&format!("more {}", it.condition.name));
                }
                act.rider = Some(Rider { save: blow.save, damage: blow.damage, inflicts });
            } else if !is_attack
                && !is_gain
                && (blow.subject == Subject::Itself || !blow.calls.is_empty())
            {
                after.extend(self.steps(part, name, &blow, true)?);
            } else {
                let added = self.add_rule(part, name, &blow, &act.check, &mut rules);
                self.prose[part].faults.extend(added.err());
            }
        }
        self.afterwards.extend(after);
        Ok(MoveSpec { rules, ..MoveSpec::of(name, act.into()) })
    }

    /// A move has one condition and one rider, so a blow with more is several.
    fn single(
        &mut self,
        part: usize,
        blows: &[Blow],
        first_save: Option<&Save>,
    ) -> Result<Vec<Blow>, Fault> {
        let mut all = Vec::new();
        for (number, blow) in blows.iter().enumerate() {
            let mut own = blow.clone();
            let mut states = std::mem::take(&mut own.states);
            // Both would bear the entry's name, and one replace the other.
            states.dedup_by(|next, first| first.absorbs(next));
            for mut state in states {
                self.add_rounds(part, blow.save.as_ref().or(first_save), &mut state);
                let is_needed = state.is_singled_out
                    || state.names.iter().any(|name| self.asked.contains(name));
                // The conditions beside it say what it is to be buried.
                let is_told_apart =
                    blow.states.len() > 1 && state.names.iter().any(|it| conditions::is_inside(it));
                match () {
                    _ if state.names.is_empty() && !state.is_timed => self.prose[part]
                        .faults
                        .push("it does not say how long its effect lasts".into()),
                    _ if !conditions::is_empty(&state) || is_needed => own.states.push(state),
                    _ if self.prose[part].idle.is_some() || is_told_apart => {}
                    _ => self.prose[part].faults.push(format!(
                        "it does not say what being {} does",
                        state.names.join(" and ")
                    )),
                }
            }
            // The one that a repeated save ends has to be the save's own.
            own.states.order_by_key(|state| {
                (!state.repeats && state.worse.is_empty(), state.has("prone"))
            });
            let mut more = own.states.split_off(own.states.len().min(1));
            if own.save.is_some() && (number > 0 || first_save.is_none()) && !more.is_empty() {
                // One save decides them all, so they go on together.
                for state in more.drain(..) {
                    let first = &mut own.states[0];
                    first.names.extend(state.names.into_iter().filter(|name| {
                        name != "prone" || first.turns == Some(1) || first.until.is_some()
                    }));
                    first.rules.extend(state.rules);
                    first.bearings.extend(state.bearings);
                    first.harm.extend(state.harm);
                }
                let whole = conditions::condition(&own.states[0], self.parts[part].title);
                self.states.push((own.states[0].names.clone(), whole.name));
            }
            let calls = if number == 0 { std::mem::take(&mut own.calls) } else { Vec::new() };
            let like = Blow { guard: blow.guard.clone(), subject: blow.subject, ..Blow::default() };
            all.push(own);
            all.extend(more.into_iter().map(|state| Blow { states: vec![state], ..like.clone() }));
            all.extend((!calls.is_empty()).then_some(Blow { calls, ..like }));
        }
        Ok(all)
    }

    /// The same, of a blow that a rule makes.
    pub fn apart(&mut self, part: usize, blow: &Blow) -> Result<Vec<Blow>, Fault> {
        self.single(part, std::slice::from_ref(blow), None)
    }

    pub fn act(&self, part: usize, blow: &Blow, check: Check) -> Act {
        let has_save = matches!(check, Check::Save(_));
        let total = |parts: &mut dyn Iterator<Item = &DamagePart>| {
            parts.map(|it| it.dice.middle()).sum::<f64>()
        };
        let drain = blow.drain.as_ref().map_or(0, |(percent, element)| {
            let own = total(
                &mut blow.damage.iter().filter(|it| element.is_none() || it.element == *element),
            );
            if own > 0.0 {
                (f64::from(*percent) * own / total(&mut blow.damage.iter())).round() as u32
            } else {
                *percent
            }
        });
        let aim = match blow.subject {
            Subject::Itself => Aim::Itself,
            Subject::Target => Aim::Enemy,
            Subject::Ally => Aim::Ally,
        };
        let mut cures = blow.cures.clone();
        // To be swallowed is to be let go.
        if blow.states.iter().any(|state| state.has("swallowed"))
            || aim == Aim::Enemy && cures.iter().any(|it| it == "grappled")
        {
            cures.retain(|it| it != "grappled");
            cures.extend(self.holders("grappled"));
        }
        Act {
            aim,
            check: if aim == Aim::Enemy { check } else { Check::default() },
            damage: blow.damage.clone(),
            drain,
            withers: (blow.withers && !blow.damage.is_empty()).then(Withers::default),
            heal: blow.heal.clone(),
            ward: blow.ward.clone(),
            cures,
            inflicts: blow
                .states
                .first()
                .map(|state| infliction(state, self.parts[part].title, has_save)),
            concentration: blow.states.iter().any(|state| state.needs_concentration),
            reposition: blow.reposition,
            splits: blow.splits,
            ..Act::default()
        }
    }
}

/// The name in "calls 2d4 dire wolves, which ...".
fn summoned(text: &str) -> Option<&str> {
    const ENDS: [&str; 20] = [
        "or", "and", "that", "which", "who", "to", "from", "in", "into", "within", "with", "at",
        "for", "as", "under", "provided", "if", "on", "each", "it",
    ];
    let is_count = |it: &Lexeme| {
        it.kind != Kind::Word
            || it.is_any(&["a", "an", "one", "two", "three", "four", "five", "six"])
    };
    let words = scan(text).take(30).skip_while(|it| !is_count(it)).skip_while(|it| is_count(it));
    let words = Vec::from_iter(words.take_while(|it| it.kind == Kind::Word && !it.is_any(&ENDS)));
    words.first().zip(words.last()).map(|(first, last)| &text[first.span.start..last.span.end])
}

/// One step for all of these.
pub fn joined(name: &str, mut steps: Vec<Step>) -> Option<Step> {
    let has_needs = matches!(&steps[..], [Step::Row(row)] if !row.needs.is_empty());
    if steps.len() > 1 || has_needs {
        return Some(Step::Row(MoveSpec::of(name, MoveKind::Steps(steps)).into()));
    }
    steps.pop()
}

pub fn negation(test: &Clause) -> Vec<Clause> {
    match test {
        Clause::Any(choices) => choices.iter().flat_map(negation).collect(),
        Clause::Has(whom, name) => vec![Clause::Lacks(*whom, name.clone())],
        test => vec![test.clone().negated()],
    }
}

/// "5 slashing, or 6 slashing in two hands, plus 3 fire" has the fire either way.
pub fn replaced(blow: &Blow, other: &OtherDamage) -> Vec<DamagePart> {
    let mut parts = other.parts.clone();
    if parts.is_empty() {
        let halved = |part: &DamagePart| DamagePart {
            dice: Dice::of_amount((part.dice.middle() / 2.0) as u32),
            ..part.clone()
        };
        return blow.damage.iter().map(halved).collect();
    }
    parts[0].element =
        parts[0].element.take().or(blow.damage.first().and_then(|it| it.element.clone()));
    let is_kept = |(place, part): &(usize, &DamagePart)| {
        *place >= other.replaces
            || parts.len() < other.replaces && parts.iter().all(|own| own.element != part.element)
    };
    let kept =
        Vec::from_iter(blow.damage.iter().enumerate().filter(is_kept).map(|it| it.1.clone()));
    [parts, kept].concat()
}
