//! A rule in words, from its row alone.

use super::clause::{Parties, clauses};
use super::notes::effect_notes;
use super::phrase::{is_a_state, listed, points, sentence};
use super::{act, inflicted};
use crate::domain::model::moves::{Clause, Condition, MoveSpec, Step};
use crate::domain::model::rules::{
    Cost, Deed, Defence, Elements, Moment, On, Once, Rule, RuleSave, Verb, Whose,
};
use crate::domain::text::counted;

fn elements(Elements { element, only_nonmagical }: &Elements) -> String {
    match (element, only_nonmagical) {
        (Some(element), true) => format!("nonmagical {element}"),
        (Some(element), false) => element.clone(),
        (None, true) => "all nonmagical damage".into(),
        (None, false) => "all damage".into(),
    }
}

fn cost(cost: &Cost) -> String {
    match cost {
        Cost::Reaction => "its reaction".into(),
        Cost::Quick => "its quick move".into(),
        Cost::Slot(1) => "a spell slot".into(),
        Cost::Slot(level) => format!("a slot of level {level} or higher"),
        Cost::Points(own) => points(own),
    }
}

fn save(RuleSave { save, plus_damage }: &RuleSave) -> String {
    let more = if *plus_damage { " plus the damage" } else { "" };
    format!("a {} save of {}{more}", save.name, save.difficulty)
}

/// A rule in words, long or short.
#[derive(Debug, Clone, Copy)]
pub struct RuleText<'a> {
    rule: &'a Rule,
    /// Its owner's moves, which it may make.
    own: &'a [MoveSpec],
}

impl<'a> RuleText<'a> {
    /// `own` are the moves of its owner, if they are known.
    pub fn new(rule: &'a Rule, own: &'a [MoveSpec]) -> Self {
        Self { rule, own }
    }

    /// What follows the subject of a moment.
    pub fn happening(moment: Moment) -> &'static str {
        match moment {
            Moment::StartsBattle => "starts a battle",
            Moment::StartsRound => "starts a round",
            Moment::StartsTurn => "starts its turn",
            Moment::EndsTurn => "ends its turn",
            Moment::Rests => "has had a short rest",
            Moment::HasActed => "has made its main move",
            Moment::Chooses => "chooses a move",
            Moment::StartsMove => "begins a move",
            Moment::Casts => "casts a spell",
            Moment::Strikes => "deals damage",
            Moment::FacesDamage => "is about to take damage",
            Moment::WouldFall => "would drop to 0 hit points",
            Moment::Hurts => "has dealt damage",
            Moment::IsHurt => "has taken damage",
            Moment::Kills => "fells an enemy",
            Moment::Saves => "rolls a save",
            Moment::WouldFailSave => "would fail a save",
            Moment::FailsSave => "fails a save",
            Moment::PassesSave => "passes a save",
            Moment::WouldGet => "would get a condition",
            said_by_its_key => said_by_its_key.key(),
        }
    }

    /// Tells a moment from those that sound like it.
    pub fn meaning(moment: Moment) -> &'static str {
        match moment {
            Moment::Attacks | Moment::IsAttacked => "before the attack is rolled",
            Moment::WouldMiss => "the d20 is short, and can yet be changed",
            Moment::WouldBeHit => "the d20 is enough, and can yet be changed",
            Moment::Hits => "an attack has landed, before its damage",
            Moment::Strikes => "any blow, rolled or not, before its damage",
            Moment::FacesDamage => "before the damage is rolled: resist it",
            Moment::TakesDamage => "once the amount is known: halve it",
            Moment::Hurts | Moment::IsHurt => "after the damage is dealt",
            Moment::Misses | Moment::IsMissed | Moment::IsHit => "after the attack is over",
            Moment::Falls => "is at 0 hit points",
            Moment::IsHealed => "by a move or a potion",
            Moment::Heals => "a move is about to heal",
            other => Self::happening(other),
        }
    }

    /// Everything, as one paragraph.
    pub fn paragraph(&self) -> String {
        let when = &self.rule.when;
        let habit = (!when.is_empty()).then(|| match clauses(when, self.parties()).as_str() {
            "never" => "automatic play never uses it".into(),
            holds => format!("automatic play uses it only if {holds}"),
        });
        let growth =
            self.rule.grows.as_ref().map(|it| format!("each higher level of slot adds {it}"));
        let all = [Some(self.effect()), self.terms(), growth, habit];
        Vec::from_iter(all.into_iter().flatten().map(|words| sentence(&words))).join(" ")
    }

    /// When it acts, what it does and what holds it back, as one line without a full stop.
    pub fn summary(&self) -> String {
        self.terms().into_iter().fold(self.effect(), |all, terms| format!("{all}; {terms}"))
    }

    /// `Regeneration 10`, `Legendary Resistance (3 uses)`: for a list of traits.
    pub fn label(&self) -> String {
        let figure = self.rule.deeds.iter().find_map(|deed| match deed {
            Deed::Bonus(dice) if !dice.to_string().starts_with('-') => Some(format!(" +{dice}")),
            Deed::Heal(dice) | Deed::Reduce(dice) | Deed::Bonus(dice) => Some(format!(" {dice}")),
            Deed::Add(part) => Some(format!(" {}", part.dice)),
            _ => None,
        });
        let uses = self.rule.uses.map(|uses| format!(" ({})", counted(uses, "use")));
        match self.rule.name.as_str() {
            "" => self.effect(),
            name => format!("{name}{}{}", figure.unwrap_or_default(), uses.unwrap_or_default()),
        }
    }

    /// Those that it may inflict.
    pub fn conditions(&self) -> Vec<&'a Condition> {
        inflicted::by_rule(self.rule, self.own)
    }

    fn effect(&self) -> String {
        self.immunity().unwrap_or_else(|| format!("{}, {}", self.occasion(), self.outcome()))
    }

    /// `it cannot be stunned or asleep`, if the rule does no more than that.
    fn immunity(&self) -> Option<String> {
        let Rule { on, tests, deeds, save: None, unless: None, instead: None, makes: None, .. } =
            self.rule
        else {
            return None;
        };
        let choices = match &tests[..] {
            [Clause::Any(choices)] => &choices[..],
            [_] => &tests[..],
            _ => return None,
        };
        let state = |clause: &'a Clause| match clause {
            Clause::Against(name) if is_a_state(name) => Some(name),
            _ => None,
        };
        let states: Vec<_> = choices.iter().map(state).collect::<Option<_>>()?;
        let prevents = on.moment == Moment::WouldGet && deeds[..] == [Deed::Verb(Verb::Cancel)];
        (prevents && on.whose == Whose::Own)
            .then(|| format!("it cannot be {}", listed(states, "or")))
    }

    /// `when it hits, if the move is melee`.
    pub fn occasion(&self) -> String {
        let Rule { on, tests, .. } = self.rule;
        let subject = match on.whose {
            Whose::Own => "it",
            Whose::Ally => "an ally",
            Whose::OwnOrAlly => "it or an ally",
            Whose::Enemy => "an enemy",
        };
        let tests = (!tests.is_empty()).then(|| format!(", if {}", clauses(tests, self.parties())));
        format!("when {subject} {}{}", Self::happening(on.moment), tests.unwrap_or_default())
    }

    /// What it does, with any saves that it hangs on.
    pub fn outcome(&self) -> String {
        let (rule, parties) = (self.rule, self.parties());
        let instead = rule.instead.iter().map(|it| format!("{} is inflicted instead", it.name()));
        let deeds =
            rule.deeds.iter().map(|deed| self.deed(deed)).chain(instead).chain(self.makes());
        let deeds = Some(listed(deeds, "and")).filter(|it| !it.is_empty());
        let mut words = deeds.unwrap_or_else(|| "nothing happens".into());
        words.extend(
            rule.save.iter().map(|it| format!(", if {} makes {}", self.subject(), save(it))),
        );
        words.extend(
            rule.unless.iter().map(|it| format!(", unless {} makes {}", parties.target, save(it))),
        );
        words
    }

    /// `once a turn, for its reaction`, if anything holds it back.
    fn terms(&self) -> Option<String> {
        let once = self.rule.once.map(|once| match once {
            Once::Turn => "once a turn".to_owned(),
            Once::Round => "once a round".into(),
            Once::Battle => "once a battle".into(),
            Once::Rest => "once between rests".into(),
        });
        let uses = self.rule.uses.map(|uses| counted(uses, "use"));
        let price = self.price().map(|price| format!("costs {price}"));
        Some(Vec::from_iter([once, uses, price].into_iter().flatten()).join(", "))
            .filter(|it| !it.is_empty())
    }

    /// `its reaction and a spell slot`.
    pub fn price(&self) -> Option<String> {
        (!self.rule.spends.is_empty()).then(|| listed(self.rule.spends.iter().map(cost), "and"))
    }

    /// The one whom the moment is about, once the moment has been named.
    fn subject(&self) -> &'static str {
        match self.rule.on.whose {
            Whose::Own => "it",
            Whose::Ally => "that ally",
            Whose::OwnOrAlly => "that one",
            Whose::Enemy => "that enemy",
        }
    }

    fn parties(&self) -> Parties {
        use Moment::*;
        let On { whose, moment } = self.rule.on;
        let target = match (whose, moment) {
            (Whose::Enemy, _) => "that enemy",
            (_, IsAttacked | WouldBeHit | IsHit | IsMissed) => "the attacker",
            (_, FacesDamage | TakesDamage | WouldFall | IsHurt | Falls) => "the attacker",
            (_, Saves | WouldFailSave | FailsSave | PassesSave | WouldGet) => "the enemy",
            _ => "the target",
        };
        Parties {
            own: "it",
            ally: if whose == Whose::Own { "an ally" } else { self.subject() },
            target,
        }
    }

    fn makes(&self) -> Option<String> {
        let made = self.rule.makes.as_ref()?;
        let name = Some(made.name()).filter(|name| !name.is_empty() && *name != self.rule.name);
        Some(match (made, name) {
            (Step::Row(row), None) => match row.act().and_then(act::in_brief) {
                Some(brief) => format!("it {brief}"),
                None => format!("it makes a move ({})", effect_notes(row, None).join(", ")),
            },
            (Step::Row(row), Some(name)) => {
                format!("it uses {name} ({})", effect_notes(row, None).join(", "))
            }
            (Step::Own(_), Some(name)) => format!("it uses {name}"),
            (Step::Own(_), None) => "it makes this move".into(),
        })
    }

    fn deed(&self, deed: &Deed) -> String {
        let (who, moment) = (self.subject(), self.rule.on.moment);
        let amount = if moment == Moment::Heals { "healing" } else { "damage" };
        let defender = if moment == Moment::Attacks { "the target" } else { who };
        let healed = if self.rule.on.whose == Whose::Enemy { "it" } else { who };
        match deed {
            Deed::Verb(verb) => self.verb(*verb, amount),
            Deed::Bonus(dice) => match dice.to_string().strip_prefix('-') {
                Some(less) => format!("{less} is taken off the roll"),
                None => format!("{dice} is added to the roll"),
            },
            Deed::Ac(shift) => format!("{defender} has {shift:+} armor class"),
            Deed::AcAtLeast(ac) => format!("{defender} has an armor class of at least {ac}"),
            Deed::CritOn(die) => format!("a die of {die} or more is critical"),
            Deed::Add(part) => format!("{part} is added to the {amount}"),
            Deed::Deal(200) => "the damage is doubled".into(),
            Deed::Deal(percent @ 101..) => format!("the damage is {}% more", percent - 100),
            Deed::Deal(percent) => format!("the damage is {}% less", 100 - percent),
            Deed::Defend(Defence::Resist, of) => format!("{who} takes half of {}", elements(of)),
            Deed::Defend(Defence::Immune, of) => format!("{who} is immune to {}", elements(of)),
            Deed::Defend(Defence::Vulnerable, of) => {
                format!("{who} takes double from {}", elements(of))
            }
            Deed::Defend(Defence::Absorb, of) => format!("{who} is healed by {}", elements(of)),
            Deed::Defend(Defence::Unresisted, of) => {
                format!("no resistance to {} counts", elements(of))
            }
            Deed::Reduce(dice) => format!("the damage is {dice} less"),
            Deed::AtMost(most) => format!("the damage is at most {most}"),
            Deed::StayAt(left) => format!("{who} stays at {}", counted(*left, "hit point")),
            Deed::Heal(dice) if dice.fixed() == Some(1) => format!("{healed} regains 1 hit point"),
            Deed::Heal(dice) => format!("{healed} regains {dice} hit points"),
            Deed::Regain(own) => format!("it regains {}", points(own)),
            Deed::End(None) => "this ends".into(),
            Deed::End(Some(name)) if is_a_state(name) => format!("{who} is no longer {name}"),
            Deed::End(Some(name)) => format!("{who} loses {name}"),
            Deed::Skip(rule) => format!("it misses its next {rule}"),
        }
    }

    fn verb(&self, verb: Verb, amount: &str) -> String {
        let moment = self.rule.on.moment;
        let words = match verb {
            Verb::Advantage => "the roll has advantage",
            Verb::Disadvantage => "the roll has disadvantage",
            Verb::NoAdvantage => "the roll cannot have advantage",
            Verb::Critical => "the hit is critical",
            Verb::NoCritical => "the hit is not critical",
            Verb::Reroll => "the d20 is rolled again",
            Verb::Succeed if moment == Moment::WouldMiss => "the attack hits instead",
            Verb::Succeed => "the save succeeds instead",
            Verb::Fail => "the attack misses instead",
            Verb::Magical => "the damage is magical",
            Verb::Maximum => return format!("the dice of the {amount} show their most"),
            Verb::RollTwice => "the damage is rolled twice for the higher",
            Verb::Evade => "a save for half leaves none, and a failed one half",
            Verb::Halve => "the damage is halved",
            Verb::LowerMaximum => "the hit points lost cannot be regained until a long rest",
            Verb::Cancel if moment == Moment::WouldGet => "the condition is prevented",
            Verb::Cancel if moment == Moment::Casts => "the spell comes to nothing",
            Verb::Cancel => "the move comes to nothing",
            Verb::Recharge => "its moves that wait for a recharge are ready again",
            Verb::Divert if self.rule.on.whose == Whose::Own => {
                "an ally beside it is attacked instead"
            }
            Verb::Divert => "it is attacked instead, if it stands beside that ally",
            Verb::Fell => "the blow leaves its target at 0 hit points",
            Verb::EndConcentration => return format!("{} loses its concentration", self.subject()),
            Verb::EndWorst => return format!("{} loses its worst condition", self.subject()),
            Verb::Forbid => "it may not make that move",
            Verb::ActAgain => return format!("{} makes another main move", self.subject()),
        };
        words.into()
    }
}
