//! The form that begins a hunt.

use super::end::reach;
use crate::app::context::Context;
use crate::app::describe::member_card;
use crate::app::effect::HuntFiles;
use crate::app::form::{Form, Inputs, Reading, Row, Section, Sheet, Slot, read_seed};
use crate::app::screen::{Origin, Screen};
use crate::app::start::HuntOptions;
use crate::domain::content::Content;
use crate::domain::hunt::{Hunt, Kit, Record, Rules};
use crate::domain::text::check_name;
use crate::view::Card;

/// Asks for whatever `options` leave open. The saved hunt goes only once the new one is made.
pub fn begin<S: Screen>(
    files: &HuntFiles,
    options: HuntOptions,
    cx: &mut Context<'_, S>,
    then: impl FnOnce(Option<Hunt>) -> S::Command + 'static,
) {
    let sheet = HuntSheet {
        rules: files.rules,
        scores: files.scores.clone(),
        options,
        seed: cx.fresh_seed(),
    };
    cx.ask(Form::new(sheet), then);
}

struct HuntSheet {
    rules: &'static Rules,
    scores: Vec<Record>,
    options: HuntOptions,
    /// For a hunt that is given none.
    seed: u64,
}

impl HuntSheet {
    fn kit(&self, inputs: &Inputs) -> Option<&Kit> {
        self.rules.kits.get(inputs.chosen(Slot::Class))
    }
}

impl Sheet for HuntSheet {
    type Value = Option<Hunt>;

    fn title(&self) -> String {
        "The Hunt".into()
    }

    fn origin(&self) -> Origin {
        Origin::NewHunt
    }

    fn defaults(&self) -> Inputs {
        let mut inputs = Inputs::default();
        let wished = self.options.class.as_deref().and_then(|class| self.rules.kit(class));
        let chosen = self.rules.kits.iter().position(|kit| Some(kit) == wished);
        inputs.offer(Slot::Class, self.rules.kits.iter().map(Kit::class_name), chosen.unwrap_or(0));
        self.follow(Slot::Class, &mut inputs);
        inputs.suggest(
            Slot::Seed,
            self.options.seed.map(|seed| seed.to_string()).unwrap_or_default(),
        );
        inputs
    }

    fn sections(&self, inputs: &Inputs) -> Vec<Section> {
        let about = "Seven nights. Each night you choose a quarry, and the harder pays better. \
                     Wounds carry over, and the boss comes last.";
        let blurb = self.kit(inputs).map_or("", |kit| &kit.blurb);
        let best =
            self.scores.first().map(|best| format!(" The best score is {}: see Seed.", best.score));
        let scores = if best.is_some() { " The best scores:" } else { "" };
        let rows = vec![
            Row::new(Slot::Class, "Class", format!("{blurb} {about}{}", best.unwrap_or_default())),
            Row::new(Slot::Name, "Name", "Up to 64 characters, in any script."),
            Row::new(
                Slot::Seed,
                "Seed",
                format!("The same seed gives everyone the same hunt.{scores}"),
            )
            .or_empty("a fresh one"),
        ];
        vec![Section { title: "Who goes out?", rows, button: "Set out" }]
    }

    fn read(&self, inputs: &Inputs, reading: &mut Reading) -> Option<Hunt> {
        let name = reading.text(inputs, Slot::Name, check_name);
        let seed = read_seed(inputs, reading).unwrap_or(self.seed);
        reading.accept(Slot::Class, Hunt::new(self.rules, name, inputs.text(Slot::Class), seed))
    }

    fn preview(&self, hunt: &Option<Hunt>) -> Card {
        let card = |hunt: &Hunt| member_card(&hunt.hero().clone().into(), &Content::default());
        hunt.as_ref().map(card).unwrap_or_default()
    }

    fn suggestions(&self, slot: Slot) -> Vec<(String, String)> {
        let line = |record: &Record| {
            (
                record.seed.to_string(),
                format!("{} by {}, {}", record.score, record.name, reach(record)),
            )
        };
        self.scores.iter().filter(|_| slot == Slot::Seed).map(line).collect()
    }

    fn follow(&self, changed: Slot, inputs: &mut Inputs) {
        if let Some(kit) = self.kit(inputs).filter(|_| changed == Slot::Class) {
            inputs.suggest(Slot::Name, self.options.name.as_deref().unwrap_or(kit.hero.name()));
        }
    }
}
