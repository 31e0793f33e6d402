//! What an entry says by a name: of a move, a rule, a supply or a condition.

use super::about::{SharedRolls, TypedBlow, halved};
use super::words::TypedLine;
use crate::domain::model::moves::{Act, Aim, Check, MoveSpec, OnSave, Save, limits};
use crate::domain::model::rules::Rule;
use crate::table::clerk::{Clerk, Done, Refusal};
use crate::table::seat::Supply;
use crate::table::situation::{Awaited, Lingering, NoteKind, Presence, Threat};

pub enum Thing {
    Move(Box<MoveSpec>),
    Rule(Box<Rule>),
    Supply(Supply),
    Condition(String),
}

impl Clerk {
    /// All that can be named of `who`. Of two with one name, the first is meant.
    pub(super) fn things(&self, who: usize) -> Vec<(Thing, String)> {
        let seat = &self.seats[who];
        let (moves, rules) = (seat.member.moves(), seat.member.traits().all_rules());
        let rules = rules.into_iter().filter(|it| it.has_a_price() || it.once.is_some());
        let inflicted = self.seats.iter().flat_map(|seat| seat.member.inflicted());
        let rows = inflicted.chain(&self.fixtures.conditions);
        let mut all = Vec::from_iter(rules.map(|it| (Thing::Rule(it.clone().into()), it.name)));
        all.extend(moves.iter().map(|it| (Thing::Move(it.clone().into()), it.name.clone())));
        all.extend(seat.supplies.iter().map(|it| (Thing::Supply(it.clone()), it.name.clone())));
        all.extend(rows.map(|it| (Thing::Condition(it.name.clone()), it.name.clone())));
        all
    }

    /// Says whether the next words name anything.
    pub(super) fn enter_use(
        &mut self,
        who: usize,
        words: &mut TypedLine<'_>,
        rolled: &mut SharedRolls,
    ) -> Result<bool, Refusal> {
        if words.take("roll rolls r") {
            return self.enter_roll(who, words).map(|()| true);
        }
        let is_use = words.take("uses casts use cast");
        let mut things = self.things(who);
        things.retain(|it| !(is_use && matches!(it.0, Thing::Condition(_))));
        let named = things.into_iter().map(|(thing, name)| ((thing, name.clone()), name));
        let Some((thing, name)) = words.pick(named)? else { return Ok(false) };
        let supply =
            self.seats[who].supply(&name).filter(|_| !matches!(thing, Thing::Condition(_)));
        if let Some(supply) = supply.cloned()
            && self.enter_count(who, &supply, words, rolled)?
        {
            return Ok(true);
        }
        let mut level =
            || words.take("at level").then(|| words.number("at", limits::SPELL_LEVEL)).transpose();
        match thing {
            Thing::Condition(name) => self.enter_condition(who, &name, words)?,
            Thing::Rule(rule) => {
                self.pay_for_rule(who, &rule, level()?)?;
                let own = self.seats[who].member.moves().into_owned();
                if let Some(made) = rule.makes.as_ref().and_then(|step| step.among(&own)) {
                    self.enter_outcome(who, made, words, rolled)?;
                }
            }
            Thing::Supply(supply) => {
                let left = self.spend(who, &supply.name, 1)?;
                self.note(NoteKind::Move, who, format!("spends {left}."));
            }
            Thing::Move(spec) => {
                self.pay_for_move(who, &spec, level()?)?;
                self.enter_outcome(who, &spec, words, rolled)?;
            }
        }
        Ok(true)
    }

    /// `-2`, `+1` or `=3` after the name of a supply.
    fn enter_count(
        &mut self,
        who: usize,
        supply: &Supply,
        words: &mut TypedLine<'_>,
        rolled: &mut SharedRolls,
    ) -> Result<bool, Refusal> {
        let left = self.left(who, &supply.name).unwrap_or(0);
        if let Some(points) = self.signed('-', words, rolled)? {
            let left = self.spend(who, &supply.name, points)?;
            self.note(NoteKind::Move, who, format!("spends {left}."));
        } else if let Some(points) = self.signed('+', words, rolled)? {
            self.set_left(who, supply, left.saturating_add(points))?;
        } else if let Some(points) = self.signed('=', words, rolled)? {
            self.set_left(who, supply, points)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn enter_roll(&mut self, who: usize, words: &mut TypedLine<'_>) -> Done {
        let due = self.now.dues.iter().position(|due| due.who == who);
        if let Some(place) = due.filter(|_| words.peek().is_none()) {
            return self.roll_due(place);
        }
        let seat = self.seats[who].clone();
        let moves = seat.member.moves();
        let spec = words.pick(moves.iter().map(|it| (it, it.name.clone())))?;
        if spec.is_none() && words.peek().is_some_and(|word| word != "on") {
            let names = moves.iter().map(|it| it.name.clone());
            return Err(words.unknown(&format!("a move of {}", seat.name()), names));
        }
        let targets = self.targets(words)?;
        match spec {
            Some(spec) => self.roll_move(who, spec, &targets, None),
            None => self.roll_suggestions(who, &targets),
        }
    }

    /// `on ogre -9`: the move has landed on these, but for any save that it gives them.
    fn enter_outcome(
        &mut self,
        who: usize,
        spec: &MoveSpec,
        words: &mut TypedLine<'_>,
        rolled: &mut SharedRolls,
    ) -> Done {
        let (plain, mut targets) = (Act::default(), self.targets(words)?);
        // Of several steps that are all the same, the entry tells of one.
        let own = self.seats[who].member.moves().into_owned();
        let steps = spec.steps_among(&own);
        let only = steps.first().copied().filter(|first| steps.iter().all(|it| it == first));
        let act = only.and_then(MoveSpec::act).unwrap_or(&plain);
        if targets.is_empty() && act.aim == Aim::Itself {
            targets.push(who);
        }
        let mut blow = self.blow(words, rolled)?;
        let mut healing = self.signed('+', words, rolled)?;
        let gift = act.heal.as_ref().or(act.ward.as_ref()).filter(|_| act.aim != Aim::Enemy);
        if let (None, Some(dice)) = (healing, gift) {
            let name = spec.name();
            let unrolled = || format!("{name} gives {dice}: add what was rolled, such as +7.");
            healing = Some(dice.fixed().ok_or_else(unrolled)?);
        }
        if targets.is_empty() && (healing.is_some() || !blow.parts.is_empty()) {
            return Err(format!("Say on whom: \"{} on NAME\", and then any number.", spec.name()));
        }
        for (typed, own) in blow.parts.iter_mut().zip(&act.damage) {
            typed.element = typed.element.take().or(own.element.clone());
            typed.magical |= typed.element.is_some() && (own.magical || spec.spell_level.is_some());
        }
        let [given, by_rider] = Lingering::of_act(act, who);
        for target in targets {
            self.must_be_present(target)?;
            if let Check::Save(save) = &act.check {
                self.threaten(target, spec.name(), save, &blow, given.clone())?;
                continue;
            }
            if !blow.parts.is_empty() {
                self.strike(target, blow.parts.clone(), blow.is_critical)?;
            }
            match healing {
                Some(amount) if act.heal.is_none() && act.ward.is_some() => {
                    self.set_ward(target, amount.max(self.of(target).ward))
                }
                Some(amount) => self.heal(target, amount)?,
                None => {}
            }
            act.cures.iter().for_each(|name| self.end_condition(target, name, "cured"));
            if self.of(target).presence == Presence::Stands {
                given.iter().try_for_each(|it| self.inflict(target, it.clone()))?;
                match (act.rider.as_ref().and_then(|it| it.save.as_ref()), by_rider.clone()) {
                    (Some(save), given @ Some(_)) => {
                        self.threaten(target, spec.name(), save, &TypedBlow::default(), given)?;
                    }
                    (_, given) => given.map_or(Ok(()), |it| self.inflict(target, it))?,
                }
            }
        }
        Ok(())
    }

    fn threaten(
        &mut self,
        who: usize,
        name: &str,
        save: &Save,
        blow: &TypedBlow,
        given: Option<Lingering>,
    ) -> Done {
        let (wound, _) = self.after_nature(who, blow.parts.clone())?;
        let damage_if_saved = match save.on_save {
            OnSave::Half => self.after_nature(who, halved(&blow.parts))?.0.amount,
            OnSave::None => 0,
        };
        let (damage, elements, conditions) = (wound.amount, wound.elements, Vec::from_iter(given));
        let (name, save) = (name.to_owned(), save.into());
        self.ask(
            who,
            Awaited::Threat(Threat { name, save, damage, damage_if_saved, elements, conditions }),
        );
        Ok(())
    }
}
