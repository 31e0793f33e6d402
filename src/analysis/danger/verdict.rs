//! How deadly a fight is, in a word.

use super::toll::Toll;
use crate::analysis::odds::Odds;
use crate::domain::model::member::Member;
use crate::domain::model::scenario::{Scenario, Side};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Trivial,
    Easy,
    Risky,
    Hard,
    Deadly,
    Overwhelming,
    Stalemate,
}

/// Something that can go wrong for the party.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    Draws,
    /// It loses, draws or flees.
    Fails,
    Dies,
    Drops,
    Costs,
}

/// The verdict is that of the first row whose percent is reached.
const BARS: [(Verdict, Ground, f64); 10] = [
    (Verdict::Stalemate, Ground::Draws, 50.0),
    (Verdict::Overwhelming, Ground::Fails, 50.0),
    (Verdict::Deadly, Ground::Dies, 20.0),
    (Verdict::Hard, Ground::Dies, 5.0),
    (Verdict::Hard, Ground::Fails, 5.0),
    (Verdict::Risky, Ground::Drops, 25.0),
    (Verdict::Risky, Ground::Fails, 2.0),
    (Verdict::Easy, Ground::Drops, 2.0),
    (Verdict::Easy, Ground::Fails, 0.5),
    (Verdict::Easy, Ground::Costs, 33.0),
];

impl Ground {
    fn is_reached(self, percent: f64, odds: &Odds, toll: &Toll) -> bool {
        let share = match self {
            Self::Fails => return odds.party_wins.chance() < (100.0 - percent) / 100.0,
            Self::Draws => odds.draw.chance(),
            Self::Dies => odds.anyone_dies.chance(),
            Self::Drops => odds.anyone_drops.chance().max(toll.helpless),
            Self::Costs => toll.cost(),
        };
        share >= percent / 100.0
    }

    fn rule(self, percent: f64) -> String {
        match self {
            Self::Draws => format!("a draw {percent}% or more"),
            Self::Fails => format!("party wins under {}%", 100.0 - percent),
            Self::Dies => format!("anyone dies {percent}% or more"),
            Self::Drops => format!("anyone drops {percent}% or more"),
            Self::Costs => format!("it costs {percent}% of the hit points or best spells"),
        }
    }
}

/// Whether the margins of these odds leave room for more than one verdict.
pub fn is_in_doubt(odds: &Odds) -> bool {
    let (mildest, worst) = within_margins(odds);
    mildest != worst
}

/// The mildest and the worst verdict that the margins of these odds leave room for.
fn within_margins(odds: &Odds) -> (Verdict, Verdict) {
    let at = |end: fn((f64, f64)) -> f64| {
        let (least_wins, most_wins) = odds.party_wins.interval();
        let reached = BARS.iter().find(|(_, ground, percent)| {
            let interval = match ground {
                Ground::Draws => odds.draw.interval(),
                Ground::Fails => (1.0 - most_wins, 1.0 - least_wins),
                Ground::Dies => odds.anyone_dies.interval(),
                Ground::Drops => odds.anyone_drops.interval(),
                Ground::Costs => return false,
            };
            end(interval) >= percent / 100.0
        });
        reached.map_or(Verdict::Trivial, |bar| bar.0)
    };
    (at(|(low, _)| low), at(|(_, high)| high))
}

impl Verdict {
    pub const WORST_FIRST: [Self; 7] = [
        Self::Stalemate,
        Self::Overwhelming,
        Self::Deadly,
        Self::Hard,
        Self::Risky,
        Self::Easy,
        Self::Trivial,
    ];

    pub fn word(self) -> &'static str {
        ["Trivial", "Easy", "Risky", "Hard", "Deadly", "Overwhelming", "Stalemate"][self as usize]
    }

    /// The percent at which `ground` gives it, if it ever does.
    pub fn bar(self, ground: Ground) -> Option<f64> {
        BARS.iter().find(|bar| (bar.0, bar.1) == (self, ground)).map(|bar| bar.2)
    }

    /// `anyone dies 5% or more, or party wins under 95%`.
    pub fn rule(self) -> String {
        let rules = BARS.iter().filter(|bar| bar.0 == self).map(|bar| bar.1.rule(bar.2));
        rules.reduce(|all, next| format!("{all}, or {next}")).unwrap_or("less than that".into())
    }
}

/// A verdict and what it rests on, or why there is none.
#[derive(Debug, Clone, PartialEq)]
pub struct Ruling {
    pub verdict: Option<Verdict>,
    /// The bar that was reached.
    pub rule: Option<String>,
    /// In a sentence or two.
    pub meaning: String,
}

/// A foe about whose danger nothing is known. One that only helps its allies, or only stands
/// there, is meant so if nothing of it is left out and another attacks.
fn unjudged(scenario: &Scenario) -> Option<&Member> {
    let foes = || scenario.sided_entries().filter(|it| it.0 == Side::Foes).map(|it| it.1);
    let is_meant = |foe: &Member| {
        let does_something = !foe.moves().is_empty() || !foe.traits().rules.is_empty();
        does_something && foe.traits().left_out.is_empty() && foes().any(Member::has_an_attack)
    };
    foes().find(|foe| !foe.has_an_attack() && foe.traits().challenge.is_none() && !is_meant(foe))
}

impl Ruling {
    pub fn of(scenario: &Scenario, odds: &Odds, toll: &Toll) -> Self {
        if let Some(foe) = unjudged(scenario) {
            let meaning = format!(
                "{} has no attack, and no challenge to go by. Add a move with damage, or its \
                 challenge (0 if it is harmless).",
                foe.name()
            );
            return Self { verdict: None, rule: None, meaning };
        }
        let reached = BARS.iter().find(|(_, ground, bar)| ground.is_reached(*bar, odds, toll));
        let Some(&(verdict, ground, percent)) = reached else {
            let meaning = "Hardly anyone is ever in danger, and it costs little.".into();
            return Self { verdict: Some(Verdict::Trivial), rule: None, meaning };
        };
        let meaning = match (verdict, ground) {
            (_, Ground::Costs) => &format!("Hardly anyone drops, but it {}.", toll.dearest()),
            (_, Ground::Drops) if odds.anyone_drops.chance() < percent / 100.0 => {
                "Someone may be left unable to act."
            }
            (Verdict::Stalemate, _) => "Neither side is likely to finish the other.",
            (Verdict::Overwhelming, _) => "The party is likelier to fail than to win.",
            (Verdict::Hard, Ground::Fails) => "The party may well fail to win.",
            (_, Ground::Fails) => "With bad luck the party fails to win.",
            (Verdict::Deadly, _) => "Be ready for a death.",
            (Verdict::Hard, _) => "A death is a real risk.",
            (Verdict::Risky, _) => "Someone may well drop, but a death is rare.",
            _ => "Someone may drop, with bad luck.",
        };
        let mut meaning = meaning.to_owned();
        if odds.draw.chance() >= 0.005 {
            meaning += &format!(" {} of battles are a draw.", odds.draw);
        }
        let (mildest, worst) = within_margins(odds);
        // The margins know nothing of cost, or of those who are left helpless.
        if mildest < worst && verdict <= worst && ground != Ground::Costs {
            let (mildest, worst) = (mildest.word(), worst.word());
            meaning += &format!(" It is a close call: the margins allow {mildest} to {worst}.");
        }
        Self { verdict: Some(verdict), rule: Some(ground.rule(percent)), meaning }
    }

    pub fn word(&self) -> &'static str {
        self.verdict.map_or("No verdict", Verdict::word)
    }

    /// For JSON.
    pub fn key(&self) -> Option<String> {
        self.verdict.map(|verdict| verdict.word().to_lowercase())
    }
}
