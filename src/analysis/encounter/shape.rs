//! What makes some foes a group: their shape, and what they have in common.

use crate::domain::model::battlefield::Rank;
use crate::domain::model::member::Member;
use crate::domain::text::{fold, same_name};

/// More are a chore to run.
pub const HANDFUL: u32 = 6;
/// A leader is at least so many times as strong as a follower.
pub const LEADS_BY: f64 = 2.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Boss,
    Leader,
    Pack,
    Line,
    Horde,
    /// What kept foes may come to.
    Band,
}

/// How many of them there are, and their sums.
#[derive(Debug, Clone, Copy, Default)]
pub struct Might {
    count: u32,
    damage: f64,
    staying_power: f64,
}

impl Might {
    pub fn of(one: &Member) -> Self {
        Self { count: 1, damage: one.damage_a_round().max(0.5), staying_power: one.staying_power() }
    }

    pub fn of_all(foes: &[Member]) -> Self {
        foes.iter().fold(Self::default(), |sum, foe| sum.with(Self::of(foe), foe.count()))
    }

    pub fn with(self, one: Self, count: u32) -> Self {
        Self {
            count: self.count + count,
            damage: self.damage + one.damage * f64::from(count),
            staying_power: self.staying_power + one.staying_power * f64::from(count),
        }
    }

    pub fn count(self) -> u32 {
        self.count
    }

    /// What they deal before they have all fallen, one by one. It only says which groups to try.
    pub fn strength(self) -> f64 {
        let count = f64::from(self.count.max(1));
        self.damage * self.staying_power * (count + 1.0) / (2.0 * count)
    }
}

pub fn is_in_front(foe: &Member) -> bool {
    foe.traits().rank == Rank::Front
}

impl Shape {
    pub fn of(foes: &[Member]) -> Self {
        let count = |is_meant: fn(&&Member) -> bool| {
            foes.iter().filter(is_meant).map(Member::count).sum::<u32>()
        };
        let (all, front) = (count(|_| true), count(|foe| is_in_front(foe)));
        let strength = |foe| Might::of(foe).strength();
        let leads = |one: &Member| {
            let mut others = foes.iter().filter(|other| other.name() != one.name());
            one.count() == 1
                && others.all(|it| strength(it) * LEADS_BY <= Might::of(one).strength())
        };
        match foes {
            _ if all == 1 => Self::Boss,
            [_] if all > HANDFUL => Self::Horde,
            [_] => Self::Pack,
            _ if foes.iter().any(leads) => Self::Leader,
            _ if front > 0 && front < all => Self::Line,
            _ => Self::Band,
        }
    }

    pub fn key(self) -> &'static str {
        ["boss", "leader", "pack", "line", "horde", "band"][self as usize]
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Boss => "a lone boss",
            Self::Leader => "a leader with followers",
            Self::Pack => "a pack",
            Self::Line => "a front line with archers",
            Self::Horde => "a horde",
            Self::Band => "a mixed band",
        }
    }
}

/// The kind and the habitat that all of them share.
fn in_common<'a>(foes: &[&'a Member]) -> (Option<&'a str>, Option<&'a str>) {
    let Some(first) = foes.first() else { return (None, None) };
    let lives_in =
        |foe: &Member, place: &str| foe.traits().habitats.iter().any(|it| same_name(it, place));
    let mut places = first.traits().habitats.iter().map(String::as_str);
    (
        Some(first.kind()).filter(|kind| foes.iter().all(|foe| same_name(foe.kind(), kind))),
        places.find(|place| foes.iter().all(|foe| lives_in(foe, place))),
    )
}

/// `undead, swamp`: what holds them together.
pub fn theme(foes: &[Member]) -> Option<String> {
    let (kind, habitat) = in_common(&Vec::from_iter(foes));
    let kind = kind.filter(|_| {
        foes[0].creature().is_some_and(|it| it.family().is_some() || it.traits().kind.is_some())
    });
    Some(Vec::from_iter(kind.into_iter().chain(habitat)).join(", ")).filter(|it| !it.is_empty())
}

/// How odd it is to meet these two together, from 0, unless they have nothing in common.
pub fn oddness(one: &Member, other: &Member) -> Option<f64> {
    let live_apart = [one, other].iter().all(|it| !it.traits().habitats.is_empty());
    let oddness = match in_common(&[one, other]) {
        (Some(_), Some(_)) => 0.2,
        (Some(_), None) if !live_apart => 0.3,
        (None, Some(_)) => 0.6,
        _ => return None,
    };
    // A Goblin Boss and a Goblin, but not a Giant Rat and a Giant Owl.
    let (own, theirs) = (fold(one.name()), fold(other.name()));
    let is_telling =
        |word: &&str| !["giant", "swarm", "of", "young", "adult", "ancient"].contains(word);
    let are_kin =
        own.split(' ').filter(is_telling).any(|word| theirs.split(' ').any(|it| it == word));
    Some(if are_kin { 0.0 } else { oddness })
}
