//! The form that begins a hunt.

use std::sync::Arc;

use super::end::{reach, to_unlock};
use crate::app::context::Context;
use crate::app::errand::HuntFiles;
use crate::app::form::{Form, Inputs, Reading, Row, Section, Sheet, Slot, read_seed};
use crate::app::screen::{Origin, Screen};
use crate::app::start::HuntOptions;
use crate::art;
use crate::domain::hunt::{Kit, Outset, Record, Rulebook, Unlock, highest_moon, known_moves};
use crate::domain::model::player::Player;
use crate::domain::text::{check_new_name, same_name};
use crate::narration::hunt::armor_line;
use crate::view::{Card, Text, Tone};

const BUILD: Slot = Slot::Labelled("Build");
const COLOURS: Slot = Slot::Labelled("Colours");
const MOON: Slot = Slot::Labelled("Moon");
const TRAIL: Slot = Slot::Labelled("Trail");

/// Asks for whatever `options` leave open.
pub fn begin<S: Screen>(
    files: &HuntFiles,
    options: HuntOptions,
    cx: &mut Context<'_, S>,
    then: impl FnOnce(Outset) -> S::Command + 'static,
) {
    let (rules, scores) = (Arc::clone(&files.rules), files.scores.clone());
    let open = highest_moon(&scores, rules.moons.len());
    let is_locked = options.moon > Some(open);
    let locked = Vec::from_iter(rules.locked(&scores).iter().map(|(it, _)| it.name.clone()));
    let is_wished = |name: &str| options.build.as_deref().is_some_and(|it| same_name(it, name));
    let barred =
        rules.locked(&scores).into_iter().find(|(it, _)| is_wished(&it.name)).map(to_unlock);
    let seeds = [cx.fresh_seed(), files.seed_of_today];
    let heroes = files.roster.iter().filter_map(|entry| entry.member.hero());
    let heroes = heroes.filter(|it| rules.kit(it.fighter().class().name()).is_some());
    let heroes = heroes.cloned().collect();
    cx.ask(Form::new(HuntSheet { rules, scores, heroes, options, open, locked, seeds }), then);
    if is_locked {
        cx.warn(format!("That moon is still locked: win under moon {open} first."));
    }
    barred.into_iter().for_each(|how| cx.warn(how));
}

struct HuntSheet {
    rules: Arc<Rulebook>,
    scores: Vec<Record>,
    /// Those of the roster whose class has a kit.
    heroes: Vec<Player>,
    options: HuntOptions,
    /// The hardest moon that is unlocked.
    open: u32,
    /// The builds and relics that are not.
    locked: Vec<String>,
    /// For a hunt that is given none, and for the hunt of the day.
    seeds: [u64; 2],
}

fn offer<'a>(inputs: &mut Inputs, slot: Slot, names: Vec<&'a str>, wish: Option<&'a str>) {
    let wished = names.iter().position(|name| wish.is_some_and(|wish| same_name(name, wish)));
    inputs.offer(slot, names, wished.unwrap_or(0));
}

impl HuntSheet {
    fn kit(&self, inputs: &Inputs) -> Option<&Kit> {
        self.rules.kits.get(inputs.chosen(Slot::Class))
    }

    fn is_daily(inputs: &Inputs) -> bool {
        inputs.chosen(TRAIL) == 1
    }

    fn moon_guide(&self, inputs: &Inputs) -> String {
        let moons = self.rules.moons_up_to(inputs.chosen(MOON) as u32 + 1);
        let hardships = moons.skip(inputs.chosen(MOON).min(1)).map(|moon| moon.about.as_str());
        let next = self.rules.moons.get(self.open as usize);
        let next =
            next.map(|it| format!(" A win under moon {} unlocks the {}.", self.open, it.name));
        Vec::from_iter(hardships).join(" ") + &next.unwrap_or_default()
    }
}

impl Sheet for HuntSheet {
    type Value = Outset;

    fn title(&self) -> String {
        "The Hunt".into()
    }

    fn origin(&self) -> Origin {
        Origin::NewHunt
    }

    fn defaults(&self) -> Inputs {
        let (mut inputs, Self { rules, options, .. }) = (Inputs::default(), self);
        let wished = options.class.as_deref().and_then(|class| rules.kit(class));
        let classes = rules.kits.iter().map(Kit::class_name).collect();
        offer(&mut inputs, Slot::Class, classes, wished.map(Kit::class_name));
        self.follow(Slot::Class, &mut inputs);
        let armors = rules.first_armors.iter().map(|armor| armor.kind()).collect();
        offer(&mut inputs, Slot::ArmorType, armors, None);
        inputs.offer_optional(COLOURS, "its own", art::palette_names(), None);
        let moons = (1..).zip(rules.moons_up_to(self.open));
        let moons = moons.map(|(number, moon)| format!("{number}, {}", moon.name));
        inputs.offer(
            MOON,
            moons,
            options.moon.unwrap_or(1).clamp(1, self.open.max(1)) as usize - 1,
        );
        inputs.offer(TRAIL, ["from a seed", "hunt of the day"], options.daily.into());
        inputs.suggest(Slot::Seed, options.seed.map(|seed| seed.to_string()).unwrap_or_default());
        inputs
    }

    fn sections(&self, inputs: &Inputs) -> Vec<Section> {
        let class = self.kit(inputs).map_or("", |kit| &kit.about);
        let build = self.rules.content.move_set(inputs.text(BUILD)).map_or("", |set| &set.about);
        let armor = self.rules.content.armor(inputs.text(Slot::ArmorType)).map(armor_line);
        let is_of_class =
            |it: &Unlock| it.class.as_deref() == self.kit(inputs).map(Kit::class_name);
        let more = self.rules.locked(&self.scores).into_iter().find(|(it, _)| is_of_class(it));
        let more = more.map_or("You can learn the other moves on the way.".into(), to_unlock);
        let scores = if self.scores.is_empty() { "" } else { " The best scores:" };
        let mut rows = vec![
            Row::new(Slot::Class, "Class", format!("{class} Seven nights lead to the boss.")),
            Row::new(BUILD, "Build", format!("{build} {more}")),
            Row::new(
                Slot::Name,
                "Name",
                "Any name. One of your roster brings its class and colours.",
            ),
            Row::new(
                Slot::ArmorType,
                "Armor",
                format!("It is whole again each night: {}.", armor.unwrap_or_default()),
            ),
            Row::new(COLOURS, "Colours", "They change nothing but the picture."),
            Row::new(MOON, "Moon", self.moon_guide(inputs)),
            Row::new(TRAIL, "Trail", "The hunt of the day is the same for everyone today."),
        ];
        let about_seed = format!("The same seed gives everyone the same trail.{scores}");
        let seed = Row::new(Slot::Seed, "Seed", about_seed).or_empty("a fresh one");
        rows.extend((!Self::is_daily(inputs)).then_some(seed));
        vec![Section { title: "Who goes out?", rows, button: "Set out" }]
    }

    fn read(&self, inputs: &Inputs, reading: &mut Reading) -> Outset {
        let text = |slot| inputs.text(slot).to_owned();
        let [fresh, today] = self.seeds;
        Outset {
            class: text(Slot::Class),
            name: reading.text(inputs, Slot::Name, check_new_name).map(str::to_owned),
            build: Some(text(BUILD)),
            armor: Some(text(Slot::ArmorType)),
            palette: inputs.chosen_optional(COLOURS).map(|_| text(COLOURS)),
            locked: self.locked.clone(),
            moon: inputs.chosen(MOON) as u32 + 1,
            seed: match Self::is_daily(inputs) {
                true => today,
                false => read_seed(inputs, reading).unwrap_or(fresh),
            },
        }
    }

    fn preview(&self, outset: &Outset) -> Card {
        let Ok(hero) = outset.hero(&self.rules) else { return Card::default() };
        let pools = hero.traits().pools.iter().map(|it| Text::labelled(&it.pool, it.points));
        let numbers = Text::labelled("hit points", hero.max_hit_points());
        let moves = known_moves(&hero).map(|spec| {
            let notes = self.rules.kit_move(spec.name()).map_or("", |it| &it.about);
            Text::new(Tone::Strong, spec.name()).then(Tone::Muted, format!(" {notes}"))
        });
        let with = outset.companion(&self.rules).map(|it| format!(" with {}", it.hero.name()));
        Card {
            title: Text::new(Tone::Party, hero.name()).then(Tone::Muted, with.unwrap_or_default()),
            portrait: Some(art::hero(&hero)),
            lines: [pools.fold(numbers, Text::and)].into_iter().chain(moves).collect(),
            ..Card::default()
        }
    }

    fn suggestions(&self, slot: Slot, _: &Inputs) -> Vec<(String, String)> {
        let line = |it: &Record| {
            (it.seed.to_string(), format!("{} by {}, {}", it.score, it.name, reach(it)))
        };
        let hero = |it: &Player| (it.name().to_owned(), it.class_name().to_owned());
        match slot {
            Slot::Seed => self.scores.iter().map(line).collect(),
            Slot::Name => self.heroes.iter().map(hero).collect(),
            _ => Vec::new(),
        }
    }

    fn follow(&self, changed: Slot, inputs: &mut Inputs) {
        let named = self.heroes.iter().find(|hero| same_name(hero.name(), inputs.text(Slot::Name)));
        if let Some(hero) = named.filter(|_| changed == Slot::Name) {
            let classes = self.rules.kits.iter().map(Kit::class_name).collect();
            let class = hero.fighter().class().name();
            if inputs.text(Slot::Class) != class {
                offer(inputs, Slot::Class, classes, Some(class));
                inputs.touch(Slot::Name);
                self.follow(Slot::Class, inputs);
            }
            let palette = hero.traits().palette.as_deref().unwrap_or_default();
            let chosen = art::palette_names().position(|name| same_name(name, palette));
            inputs.offer_optional(COLOURS, "its own", art::palette_names(), chosen);
        }
        if let Some(kit) = self.kit(inputs).filter(|_| changed == Slot::Class) {
            inputs.suggest(Slot::Name, self.options.name.as_deref().unwrap_or(kit.hero.name()));
            let builds = self.rules.builds(kit).into_iter().map(|set| set.name());
            let builds = builds.filter(|name| !self.locked.iter().any(|it| it == name)).collect();
            offer(inputs, BUILD, builds, self.options.build.as_deref());
        }
    }
}
