//! The form for how a battle is joined, and for where the selected one stands in it.

use std::ops::RangeInclusive;

use super::rows::Group;
use crate::app::form::{Inputs, Reading, Row, Section, Sheet, Slot};
use crate::app::screen::Origin;
use crate::domain::model::battlefield::{Circumstances, Cover, Rank, SurpriseRule};
use crate::domain::model::scenario::{ScenarioBuilder, Side};
use crate::domain::model::traits::{Tactic, Traits};
use crate::domain::schema::field::{parse_whole, range_rule};
use crate::domain::text::counted;
use crate::narration::explain::field_facts;
use crate::view::{Card, Text, Tone};

const ORDER: &str = "Order of turns";
const SURPRISED: &str = "Surprised";
const SURPRISE_COSTS: &str = "Surprise costs";
const DISTANCE: &str = "Distance";
const INDOORS: &str = "Indoors";
const MORALE: &str = "Morale %";
const TACTICS: [&str; 2] = ["Party's tactic", "Foes' tactic"];
const RANK: &str = "Its rank";
const ARRIVES: &str = "It arrives in";
const FLEES: &str = "It flees below %";
const FLIES: &str = "It flies";
const SLIPS: &str = "It slips";
const HOLDS: &str = "It holds back";
const COVER: &str = "Its cover";

pub struct FieldSheet {
    pub scenario: ScenarioBuilder,
    /// The first is 0.
    pub wave: usize,
    pub selected: Option<(Group, usize)>,
}

/// As they hold in `wave`, with what carries over from the first.
fn circumstances(scenario: &ScenarioBuilder, wave: usize) -> Circumstances {
    match wave.checked_sub(1) {
        Some(later) => scenario.waves[later].circumstances.after(scenario.circumstances),
        None => scenario.circumstances,
    }
}

/// `foes surprised`, `indoors`: those that are not the usual.
fn circumstance_notes(own: Circumstances) -> Vec<String> {
    let notes = [
        own.surprised.map(|side| format!("{} surprised", side.key())),
        (own.distance > 0).then(|| format!("{} apart", counted(own.distance, "round"))),
        (own.indoors == Some(true)).then(|| "indoors".into()),
        own.morale.map(|percent| format!("foes flee at {percent}% lost")),
    ];
    notes.into_iter().flatten().collect()
}

fn place_of<T: PartialEq>(all: &[T], own: Option<T>) -> Option<usize> {
    all.iter().position(|it| Some(it) == own.as_ref())
}

fn row(label: &'static str, guide: &str) -> Row {
    Row::new(Slot::Labelled(label), label, guide)
}

/// Reads the fields by their labels.
struct Answers<'a>(&'a Inputs, &'a mut Reading);

impl Answers<'_> {
    fn chosen(&self, label: &'static str) -> usize {
        self.0.chosen(Slot::Labelled(label))
    }

    /// The first option stands for none of `all`.
    fn optional<T: Copy>(&self, label: &'static str, all: &[T]) -> Option<T> {
        all.get(self.chosen(label).checked_sub(1)?).copied()
    }

    /// None if it is empty or wrong.
    fn number(&mut self, label: &'static str, range: RangeInclusive<i64>) -> Option<u32> {
        let text = Some(self.0.text(Slot::Labelled(label))).filter(|text| !text.is_empty())?;
        let number = parse_whole(text.trim_end_matches('%')).filter(|it| range.contains(it));
        self.1
            .accept(Slot::Labelled(label), number.ok_or_else(|| range_rule(&range)))
            .map(|it| it as u32)
    }
}

impl FieldSheet {
    fn groups(&self) -> [Group; 2] {
        [Group::Party, Group::Wave(self.wave)]
    }

    /// The one that all of a group have, if they agree.
    fn shared_tactic(&self, group: Group) -> Option<Tactic> {
        let mut all = group.of(&self.scenario).iter().map(|member| member.traits().tactic);
        all.next().filter(|first| all.all(|other| other == *first))
    }

    fn traits<'a>(&self, scenario: &'a ScenarioBuilder) -> Option<(&'a str, &'a Traits)> {
        let member = self.selected.map(|(group, place)| &group.of(scenario)[place])?;
        Some((member.name(), member.traits()))
    }

    fn read_circumstances(&self, answers: &mut Answers<'_>, scenario: &mut ScenarioBuilder) {
        let shown = circumstances(scenario, self.wave);
        let own = match self.wave.checked_sub(1) {
            Some(later) => &mut scenario.waves[later].circumstances,
            None => &mut scenario.circumstances,
        };
        own.surprised = answers.optional(SURPRISED, &Side::BOTH);
        own.distance = answers.number(DISTANCE, 0..=99).unwrap_or(0);
        // What is left as it was stays unstated, and goes on following the first wave.
        let (is_indoors, morale) = (answers.chosen(INDOORS) == 1, answers.number(MORALE, 1..=100));
        let rule = SurpriseRule::ALL[answers.chosen(SURPRISE_COSTS)];
        if is_indoors != shown.indoors.unwrap_or(false) {
            own.indoors = Some(is_indoors);
        }
        if rule != shown.surprise_rule.unwrap_or_default() {
            own.surprise_rule = Some(rule);
        }
        if morale != shown.morale {
            own.morale = morale;
        }
    }
}

impl Sheet for FieldSheet {
    type Value = ScenarioBuilder;

    fn title(&self) -> String {
        match self.scenario.waves.is_empty() {
            true => "The field".into(),
            false => format!("The field of wave {}", self.wave + 1),
        }
    }

    fn origin(&self) -> Origin {
        Origin::NeverShelved
    }

    fn defaults(&self) -> Inputs {
        let (mut inputs, own, at) =
            (Inputs::default(), circumstances(&self.scenario, self.wave), Slot::Labelled);
        let stated = |number: u32| if number == 0 { String::new() } else { number.to_string() };
        let no_or_yes = ["no", "yes"];
        inputs.suggest(at(ORDER), self.scenario.start.order.join(", "));
        inputs.offer_optional(
            at(SURPRISED),
            "nobody",
            Side::BOTH.map(Side::key),
            own.surprised.map(|it| it as usize),
        );
        inputs.offer(
            at(SURPRISE_COSTS),
            ["round 1", "initiative"],
            own.surprise_rule.unwrap_or_default() as usize,
        );
        inputs.suggest(at(DISTANCE), own.distance);
        inputs.offer(at(INDOORS), no_or_yes, own.indoors.unwrap_or(false).into());
        inputs.suggest(at(MORALE), stated(own.morale.unwrap_or(0)));
        for (label, group) in TACTICS.into_iter().zip(self.groups()) {
            let shared = place_of(&Tactic::ALL, self.shared_tactic(group));
            inputs.offer_optional(at(label), "each its own", Tactic::ALL.map(Tactic::key), shared);
        }
        if let Some((_, traits)) = self.traits(&self.scenario) {
            inputs.offer(at(RANK), Rank::ALL.map(Rank::key), traits.rank as usize);
            inputs.suggest(at(ARRIVES), traits.arrives);
            inputs.suggest(at(FLEES), stated(traits.flees_below));
            inputs.offer(at(FLIES), no_or_yes, traits.flies.into());
            inputs.offer(at(SLIPS), no_or_yes, traits.slips.into());
            inputs.suggest(at(HOLDS), traits.holds);
            inputs.offer_optional(
                at(COVER),
                "none",
                Cover::ALL.map(Cover::key),
                place_of(&Cover::ALL, traits.behind_cover),
            );
        }
        inputs
    }

    fn sections(&self, _: &Inputs) -> Vec<Section> {
        let tactics = "standard goes down its list, careless hits whoever is at hand, sensible plays \
                       as a practised table does, and ruthless plays to kill.";
        let mut rows = vec![
            row(SURPRISED, "The side that is caught unready."),
            row(
                SURPRISE_COSTS,
                "Its turns and reactions in round 1, as in the 2014 rules, or only disadvantage on initiative, as in 2024's.",
            ),
            row(DISTANCE, "Nobody can make a melee move in this many first rounds."),
            row(INDOORS, "Indoors, nobody is in the air."),
            row(MORALE, "The foes all leave once this percent of them has fallen.")
                .or_empty("they fight on"),
            row(TACTICS[0], tactics),
            row(TACTICS[1], tactics),
        ];
        let order = row(ORDER, "Everyone's name, with commas, in the order in which they act.");
        rows.extend((self.wave == 0).then(|| order.or_empty("by the terms")));
        if let Some((name, _)) = self.traits(&self.scenario) {
            let of = |label, guide: &str| row(label, &format!("{name} {guide}"));
            rows.extend([
                of(
                    RANK,
                    "starts here. Melee reaches the back only once the front cannot hold it off.",
                ),
                of(ARRIVES, "takes no part until this round starts."),
                of(FLEES, "leaves if its turn starts under this percent of its hit points.")
                    .or_empty("never"),
                of(FLIES, "is out of reach of melee, but for when it has dived to strike."),
                of(SLIPS, "is held by no line, and stays in the air as it strikes."),
                of(HOLDS, "keeps this many enemies from its back rank, while it stands in front."),
                of(COVER, "has +2 or +5 against ranged attacks, and on dex saves."),
            ]);
        }
        vec![Section { title: "Field", rows, button: "Done" }]
    }

    fn read(&self, inputs: &Inputs, reading: &mut Reading) -> ScenarioBuilder {
        let (mut scenario, mut answers) = (self.scenario.clone(), Answers(inputs, reading));
        self.read_circumstances(&mut answers, &mut scenario);
        for (label, group) in TACTICS.into_iter().zip(self.groups()) {
            if let Some(tactic) = answers.optional(label, &Tactic::ALL) {
                group
                    .of_mut(&mut scenario)
                    .iter_mut()
                    .for_each(|it| it.traits_mut().tactic = tactic);
            }
        }
        if let Some((group, place)) = self.selected {
            let traits = group.of_mut(&mut scenario)[place].traits_mut();
            traits.rank = Rank::ALL[answers.chosen(RANK)];
            traits.arrives = answers.number(ARRIVES, 1..=99).unwrap_or(1);
            traits.flees_below = answers.number(FLEES, 1..=100).unwrap_or(0);
            (traits.flies, traits.slips) = (answers.chosen(FLIES) == 1, answers.chosen(SLIPS) == 1);
            traits.holds = answers.number(HOLDS, 0..=100).unwrap_or(Traits::default().holds);
            traits.behind_cover = answers.optional(COVER, &Cover::ALL);
        }
        scenario.start.order.clear();
        let is_sound = scenario.check().is_ok();
        let names = inputs.text(Slot::Labelled(ORDER)).split(',').map(str::trim);
        scenario.start.order = names.filter(|name| !name.is_empty()).map(str::to_owned).collect();
        if is_sound {
            reading.accept(Slot::Labelled(ORDER), scenario.check());
        }
        scenario
    }

    fn preview(&self, scenario: &ScenarioBuilder) -> Card {
        let mut lines = Vec::from_iter(
            circumstance_notes(circumstances(scenario, self.wave)).into_iter().map(Text::plain),
        );
        for (group, tone) in self.groups().into_iter().zip([Tone::Party, Tone::Foes]) {
            lines.extend(group.of(scenario).iter().map(|member| {
                let facts = Vec::from_iter(field_facts(member.traits())).join(", ");
                Text::new(tone, member.name()).and(Text::muted(facts))
            }));
        }
        Card { title: Text::new(Tone::Strong, "As it stands"), lines, ..Card::default() }
    }
}
