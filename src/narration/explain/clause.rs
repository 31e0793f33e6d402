//! The tests of moves and rules, in words.

use super::phrase::{is_a_state, listed, points, with_article};
use crate::domain::model::moves::{Clause, Fact, Posture, Whom};

/// What the words of a clause call the owner, the ally and the other party.
#[derive(Debug, Clone, Copy)]
pub struct Parties {
    pub own: &'static str,
    pub ally: &'static str,
    pub target: &'static str,
}

impl Parties {
    pub const OF_A_MOVE: Self =
        Self { own: "its maker", ally: "the neediest ally", target: "the target" };

    fn name(self, whom: Whom) -> &'static str {
        match whom {
            Whom::Itself => self.own,
            Whom::Ally => self.ally,
            Whom::Target => self.target,
        }
    }
}

fn fact(fact: Fact, holds: bool, Parties { own, target, .. }: Parties) -> String {
    let (is, has) = if holds { ("is", "has") } else { ("is not", "has not") };
    let (an, with) = if holds { ("an", "has") } else { ("no", "has no") };
    match fact {
        Fact::AllyStands => format!("{an} ally stands"),
        Fact::AllyInFront => format!("{an} ally fights in front"),
        Fact::OwnTurn => format!("the turn {is} its own"),
        Fact::AfterQuickSpell => format!("{own} {has} cast a quick spell this turn"),
        Fact::AfterSlot => format!("{own} {has} spent a slot this turn"),
        Fact::AfterAttack => format!("{own} {has} attacked this turn"),
        Fact::Melee => format!("the move {is} melee"),
        Fact::Ranged => format!("the move {is} ranged"),
        Fact::Area => format!("the move {is} an area"),
        Fact::Quick => format!("the move {is} quick"),
        Fact::Attack => format!("the move {is} an attack"),
        Fact::Magical => format!("the move {is} magical"),
        Fact::Advantage => format!("the roll {with} advantage"),
        Fact::Disadvantage => format!("the roll {with} disadvantage"),
        Fact::Critical => format!("the hit {is} critical"),
        Fact::RolledOne => format!("the d20 {is} a 1"),
        Fact::Concentration => format!("the save {is} to keep concentrating"),
        Fact::SourceAble => format!("the one who inflicted this {is} able to act"),
        Fact::SourceStands => format!("the one who inflicted this {is} standing"),
        Fact::BySource => format!("{target} {is} the one who inflicted this"),
    }
}

fn posture(posture: Posture) -> &'static str {
    match posture {
        Posture::Front => "in front",
        Posture::Back => "at the back",
        Posture::Aloft => "in the air",
        Posture::Warded => "warded",
        Posture::Able => "able to act",
        Posture::Concentrating => "concentrating",
        Posture::Surprised => "surprised",
        Posture::Recharging => "waiting for a move to recharge",
        Posture::Itself => "itself",
    }
}

/// That `clause` holds, or that it does not.
fn stated(clause: &Clause, holds: bool, parties: Parties) -> String {
    let either = |yes: &'static str, no: &'static str| if holds { yes } else { no };
    let (is, who) = (either("is", "is not"), |whom: &Whom| parties.name(*whom));
    match clause {
        Clause::Not(inner) => stated(inner, !holds, parties),
        Clause::Any(choices) => {
            listed(choices.iter().map(|it| stated(it, holds, parties)), either("or", "and"))
        }
        Clause::Lacks(whom, name) => stated(&Clause::Has(*whom, name.clone()), !holds, parties),
        Clause::Has(whom, name) if is_a_state(name) => format!("{} {is} {name}", who(whom)),
        Clause::Has(whom, name) => format!("{} {} {name}", who(whom), either("has", "lacks")),
        Clause::Below(whom, 100) => format!("{} {is} hurt", who(whom)),
        Clause::Below(whom, percent) => format!("{} {is} below {percent}%", who(whom)),
        Clause::Under(whom, least) => {
            format!("{} has {} {least} hit points", who(whom), either("under", "at least"))
        }
        Clause::Is(whom, how) => format!("{} {is} {}", who(whom), posture(*how)),
        Clause::IsA(whom, word) => format!("{} {is} {word}", who(whom)),
        Clause::Challenge(whom, least) => {
            format!("{} {is} of challenge {least} or more", who(whom))
        }
        Clause::AllyDown => format!("{} ally is down", either("an", "no")),
        Clause::Enemies(1) => format!("{} enemy stands", either("an", "no")),
        Clause::Enemies(count) if holds => format!("{count} or more enemies stand"),
        Clause::Enemies(count) => format!("fewer than {count} enemies stand"),
        Clause::Round(round) => format!("round {round} has {}come", either("", "not ")),
        Clause::Left(left) => {
            format!("{} has {}{} left", parties.own, either("", "less than "), points(left))
        }
        Clause::Fact(own) => fact(*own, holds, parties),
        Clause::Spell(0) => format!("the move {is} a spell"),
        Clause::Spell(level) => format!("the move {is} a spell of level {level} or higher"),
        Clause::With(name) if name.starts_with(char::is_uppercase) => {
            format!("the move {is} {name}")
        }
        Clause::With(tag) => format!("the move {is} {} move", with_article(tag)),
        Clause::Deals(element) => format!("the damage {is} {element}"),
        Clause::By(margin) if holds => format!("the roll succeeds or fails by {margin} or more"),
        Clause::By(margin) => format!("the roll succeeds or fails by less than {margin}"),
        Clause::Damage(least) if holds => format!("the damage is {least} or more"),
        Clause::Damage(least) => format!("the damage is {} or less", least.saturating_sub(1)),
        Clause::Save(name) => format!("the save {is} {name}"),
        Clause::Against(name) if is_a_state(name) => format!("the threat {is} being {name}"),
        Clause::Against(name) => format!("the threat {is} {name}"),
        Clause::Never => either("never", "always").into(),
    }
}

/// `the target is prone and an ally stands`.
pub fn clauses(all: &[Clause], parties: Parties) -> String {
    let words = all.iter().map(|clause| match clause {
        Clause::Any(_) if all.len() > 1 => format!("either {}", stated(clause, true, parties)),
        _ => stated(clause, true, parties),
    });
    listed(words, "and")
}

/// `only while raging`, `only if the target is prone`.
pub fn need(clause: &Clause) -> String {
    match clause {
        Clause::Has(Whom::Itself, name) if is_a_state(name) => format!("only while {name}"),
        Clause::Has(Whom::Itself, name) => format!("only with {name}"),
        Clause::Lacks(Whom::Itself, name) if is_a_state(name) => format!("not while {name}"),
        Clause::Lacks(Whom::Itself, name) => format!("not with {name}"),
        _ => format!("only if {}", stated(clause, true, Parties::OF_A_MOVE)),
    }
}
