//! The live chances of a win and of a death, and what would mend them. No entry waits for these.

use super::TableScreen;
use crate::analysis::{Estimate, Mend, OddsOptions, Remedy};
use crate::app::context::Context;
use crate::app::describe::LiveOdds;
use crate::app::errand::{Job, Lane, Reply};
use crate::domain::model::member::Member;
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::sorting::Order as _;
use crate::narration::explain::listed;
use crate::table::Journal;
use crate::view::{Passage, Text, Tone};

#[derive(Default)]
pub struct Chances {
    /// What they are of.
    fight: Option<Scenario>,
    odds: LiveOdds,
    /// None until they are found, or if none is called for.
    mends: Option<Vec<Mend>>,
    /// The party, unhurt, for when the roster has nobody who could come to help.
    party: Vec<Member>,
}

/// People, one for each challenge, from the lowest.
fn helpers(guests: &[Member]) -> Vec<Member> {
    let is_a_person = |it: &&Member| {
        let traits = it.traits();
        traits.challenge.is_some()
            && traits.kind.as_ref().is_some_and(|kind| kind.starts_with("humanoid"))
    };
    let mut all = Vec::from_iter(guests.iter().filter(is_a_person));
    // Of one challenge, the likeliest to be on the party's side.
    let is_friendly = |it: &Member| {
        ["Guard", "Knight", "Priest", "Scout", "Veteran"]
            .iter()
            .any(|word| it.name().contains(word))
    };
    all.order_by_key(|it| (it.traits().challenge, !is_friendly(it)));
    all.dedup_by_key(|it| it.traits().challenge);
    all.into_iter().cloned().collect()
}

impl Chances {
    pub fn follow(&mut self, journal: &Journal, cx: &mut Context<'_, TableScreen>) {
        let is_over = journal.now().clock.is_over;
        let fight = if is_over { Err("The fight has ended.".into()) } else { journal.fight() };
        if fight.is_ok() && fight.as_ref().ok() == self.fight.as_ref() {
            return;
        }
        cx.cancel(Lane::Study);
        self.odds = match &fight {
            Ok(fight) => LiveOdds::ask(fight, OddsOptions::quick(), cx),
            Err(why) => {
                cx.cancel(Lane::Odds);
                LiveOdds::Absent(why.clone())
            }
        };
        (self.fight, self.mends) = (fight.ok(), None);
        self.party =
            journal.scenario().members(Side::Party).iter().take(1).map(Member::rested).collect();
    }

    pub fn receive(&mut self, reply: Reply, guests: &[Member], cx: &mut Context<'_, TableScreen>) {
        match reply {
            Reply::Odds(odds) => self.odds = LiveOdds::Known(odds),
            Reply::Finished(Lane::Odds) if self.odds.known().is_some_and(Mend::is_called_for) => {
                let helpers = Some(helpers(guests)).filter(|all| !all.is_empty());
                let helpers = helpers.unwrap_or_else(|| self.party.clone());
                self.fight.iter().for_each(|it| cx.compute(Job::Mend(it.clone(), helpers.clone())));
            }
            Reply::Mends(mends) => self.mends = Some(mends),
            _ => {}
        }
    }

    /// The entry that makes the change of this number.
    pub fn entry(&self, number: &str) -> Result<String, String> {
        let mends =
            self.mends.as_deref().filter(|all| !all.is_empty()).ok_or("No change is on offer.")?;
        let mend =
            number.parse::<usize>().ok().and_then(|number| mends.get(number.checked_sub(1)?));
        Ok(match &mend.ok_or(format!("mend takes a number from 1 to {}.", mends.len()))?.remedy {
            Remedy::Weaken(_, all) => {
                Vec::from_iter(all.iter().map(|(name, left)| format!("{name} ={left}"))).join("; ")
            }
            Remedy::Flee(names) => format!("{} flees", names.join(", ")),
            Remedy::Help(name, count) => format!("add {count} {name} ally"),
        })
    }

    pub fn passage(&self) -> Passage {
        let line = |label: &str, tone, chance: Option<Estimate>| {
            let (filled, figure) =
                chance.map_or((0.0, "…".into()), |it| (it.chance(), it.with_margin()));
            Text::muted(label).meter(tone, filled, 8).then(Tone::Strong, format!(" {figure}"))
        };
        let known = self.odds.known();
        let mut lines = match &self.odds {
            LiveOdds::Absent(why) => vec![Text::muted(why)],
            _ => vec![
                line("a win   ", Tone::Party, known.map(|it| it.party_wins)),
                line("a death ", Tone::Foes, known.map(|it| it.anyone_dies)),
            ],
        };
        let offer = |(mend, number): (&Mend, u32)| {
            let change = match &mend.remedy {
                Remedy::Weaken(percent, _) => format!("foes lose {percent}% hp"),
                Remedy::Flee(names) if names.len() == 1 => format!("{} flees", names[0]),
                Remedy::Flee(names) => format!("{} flee", listed(names, "and")),
                Remedy::Help(name, 1) => format!("{name} helps"),
                Remedy::Help(name, count) => format!("{name} x{count} help"),
            };
            let chances = format!(" {:.0}/{:.0}", 100.0 * mend.wins, 100.0 * mend.death);
            Text::new(Tone::Accent, format!("{number}:"))
                .then(Tone::Plain, format!(" {change}"))
                .then(Tone::Muted, chances)
        };
        match self.mends.as_deref() {
            None => {}
            Some([]) => lines.push(Text::new(Tone::Warning, "No small change mends it.")),
            Some(mends) => {
                lines.push(
                    Text::new(Tone::Warning, "Type mend N").then(Tone::Muted, " (win/death %)"),
                );
                lines.extend(mends.iter().zip(1..).map(offer));
            }
        }
        Passage { title: Text::new(Tone::Strong, "Chances"), lines }
    }
}
