//! The player form and the armor form.

use super::inputs::{Inputs, Slot};
use super::sheet::{Button, Reading, Row, Section, Sheet};
use super::traits::{self, TraitFields};
use super::{Kept, looks};
use crate::app::binding::Binding;
use crate::app::context::Context;
use crate::app::describe::{armor_effect, class_effect, member_card, property_effect};
use crate::app::errand::FileTask;
use crate::app::screen::{Origin, Screen};
use crate::domain::classic::armor::{Armor, PROPERTY_LIMIT, Property};
use crate::domain::classic::class::Class;
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::model::player::Player;
use crate::domain::schema::field::Field;
use crate::domain::text::{check_label, check_name, nearest, same_name};
use crate::storage::EntryId;
use crate::view::Card;

const NUMBERS: [Field; 4] =
    [Field::HitPoints, Field::Potions, Field::ArmorClass, Field::Durability];

pub struct HeroSheet {
    /// With the hero's own class and properties, which may be from a file long gone.
    content: Content,
    start: Player,
    traits: TraitFields,
    id: Option<EntryId>,
}

impl HeroSheet {
    pub fn new(content: &Content, start: Player, id: Option<EntryId>) -> Self {
        let mut content = content.clone();
        let differs = |own: &&Property| content.property(own.name()) != **own;
        let properties = start.armor().properties().iter().filter(differs).cloned().collect();
        let classes =
            Vec::from_iter(Some(start.fighter().class().clone()).filter(|own| !own.is_none()));
        content.extend(&Content { classes, properties, ..Content::default() });
        looks::add_own_drawing(&mut content, start.traits());
        Self { traits: TraitFields::new(&content, start.clone().into()), content, start, id }
    }

    /// The class that the typed one names. A hero that fights as another keeps doing so.
    fn named_class(&self, inputs: &Inputs) -> Option<&Class> {
        let typed = inputs.text(Slot::Class);
        let is_unchanged = same_name(typed, self.start.class_name());
        self.content
            .class(typed)
            .filter(|class| !is_unchanged || *class == self.start.fighter().class())
    }

    /// The last option is to have no class.
    fn class(&self, inputs: &Inputs) -> Class {
        let chosen = self.content.classes.get(inputs.chosen(Slot::FightsAs));
        self.named_class(inputs).or(chosen).cloned().unwrap_or_else(Class::none)
    }

    fn player_rows(&self, inputs: &Inputs) -> Vec<Row> {
        let class = self.class(inputs);
        let mut rows = vec![
            Row::new(Slot::Name, "Name", "Up to 64 characters, in any script."),
            Row::new(
                Slot::Class,
                "Class",
                "One of these, or any of your own. Ctrl-T gives it a set of moves.",
            ),
        ];
        if self.named_class(inputs).is_none() {
            let guide = match &class {
                none if none.is_none() => "It has no Attack, Prepare or Expose.".into(),
                class => format!("Whose rules it fights by: {}.", class_effect(class)),
            };
            rows.push(Row::new(Slot::FightsAs, "Fights as", guide));
        }
        rows.extend([Field::HitPoints, Field::Potions].map(Row::of_field));
        let spell = Row::new(Slot::SpellPrepared, "Spell ready", "Whether it starts prepared.");
        rows.extend(self.traits.rows(inputs, false, Vec::from_iter(class.spell().map(|_| spell))));
        rows.push(self.traits.moves_row());
        rows.extend(looks::rows("its class's"));
        rows
    }

    fn armor_rows(inputs: &Inputs) -> Vec<Row> {
        let mut rows = vec![
            Row::new(Slot::ArmorType, "Type", "Any text. A preset fills in the rest.")
                .or_empty("none"),
            Row::of_field(Field::ArmorClass),
            Row::of_field(Field::Durability),
        ];
        let last =
            (0..PROPERTY_LIMIT).rfind(|place| !inputs.text(Slot::Property(*place)).is_empty());
        let count = last.map_or(1, |last| last + 2).min(PROPERTY_LIMIT);
        rows.extend((0..count).map(|place| {
            let guide = "Any text. Leave it empty to finish.";
            Row::new(Slot::Property(place), format!("Property {}", place + 1), guide)
                .or_empty("none")
        }));
        rows
    }

    /// Those that do something: they give cover, or strike a weakness.
    fn known_properties(&self) -> impl Iterator<Item = &str> {
        let weaknesses = self.content.families.iter().flat_map(|family| family.weaknesses());
        self.content.properties.iter().map(Property::name).chain(weaknesses)
    }

    fn read_armor(&self, inputs: &Inputs, reading: &mut Reading) -> Armor {
        let mut armor = Armor::default();
        armor.set_kind(reading.text(inputs, Slot::ArmorType, check_label).unwrap_or_default());
        for place in 0..PROPERTY_LIMIT {
            let slot = Slot::Property(place);
            let name = reading.text(inputs, slot, check_label).filter(|name| !name.is_empty());
            let Some(name) = name else { continue };
            if armor.has_property(name) {
                reading.warn(slot, "Listed twice, it counts once");
            } else if name.contains(',') {
                reading.warn(slot, "This is one property: give each a line of its own");
            } else if let Some(meant) =
                nearest(name, self.known_properties()).filter(|meant| !same_name(meant, name))
            {
                reading.warn(slot, format!("This has no effect. Did you mean {meant}?"));
            }
            let own = self.start.armor().properties().get(place).filter(|own| own.name() == name);
            armor.add_property(own.cloned().unwrap_or_else(|| self.content.property(name)));
        }
        armor
    }
}

fn fill_armor(inputs: &mut Inputs, armor: &Armor) {
    inputs.suggest(Slot::Number(Field::ArmorClass), armor.armor_class());
    inputs.suggest(Slot::Number(Field::Durability), armor.durability());
    for place in 0..PROPERTY_LIMIT {
        inputs.suggest(
            Slot::Property(place),
            armor.properties().get(place).map_or("", |own| own.name()),
        );
    }
}

impl Sheet for HeroSheet {
    type Value = Kept;

    fn title(&self) -> String {
        "Hero".into()
    }

    fn origin(&self) -> Origin {
        Origin::Member(Box::new(self.start.clone().into()), self.id.clone())
    }

    fn defaults(&self) -> Inputs {
        let (mut inputs, hero, classes) = (Inputs::default(), &self.start, &self.content.classes);
        inputs.suggest(Slot::Name, hero.name());
        inputs.suggest(Slot::Class, hero.class_name());
        let own = classes.iter().position(|class| class == hero.fighter().class());
        let options = classes.iter().map(Class::name).chain(["its moves alone"]);
        inputs.offer(Slot::FightsAs, options, own.unwrap_or(classes.len()));
        inputs.suggest(Slot::Number(Field::HitPoints), hero.max_hit_points());
        inputs.suggest(Slot::Number(Field::Potions), hero.potions());
        inputs.offer(
            Slot::SpellPrepared,
            ["no", "yes"],
            hero.fighter().has_spell_prepared().into(),
        );
        inputs.suggest(Slot::ArmorType, hero.armor().kind());
        fill_armor(&mut inputs, hero.armor());
        looks::fill(&mut inputs, self.traits.traits());
        self.traits.fill(&mut inputs);
        inputs
    }

    fn sections(&self, inputs: &Inputs) -> Vec<Section> {
        vec![
            Section { title: "Player", rows: self.player_rows(inputs), button: "On to the armor" },
            Section { title: "Armor", rows: Self::armor_rows(inputs), button: "Done" },
        ]
    }

    fn read(&self, inputs: &Inputs, reading: &mut Reading) -> Kept {
        let name = reading.text(inputs, Slot::Name, check_name).unwrap_or("?");
        let class_name = reading.text(inputs, Slot::Class, check_name).unwrap_or("?");
        let known = self.content.classes.iter().flat_map(Class::names);
        if let Some(meant) =
            nearest(class_name, known).filter(|_| self.content.class(class_name).is_none())
        {
            reading.warn(Slot::Class, format!("A class of your own, or {meant}?"));
        }
        let class = self.class(inputs);
        if class.is_none() && self.traits.traits().moves.is_none() {
            reading.refuse(Slot::FightsAs, "it has no moves yet: press Ctrl-O, or choose a class");
        }
        let mut hero = Player::fighting_as(name, class_name, class, self.start.max_hit_points());
        hero.set_hit_points_left(self.start.hit_points());
        hero.set_armor(self.read_armor(inputs, reading));
        if inputs.chosen(Slot::SpellPrepared) == 1 {
            hero.prepare_spell();
        }
        let mut member = Member::from(hero);
        NUMBERS.into_iter().for_each(|field| reading.number(inputs, field, &mut member));
        self.traits.read(inputs, reading, &mut member);
        looks::read(inputs, &self.content, reading, member.traits_mut());
        traits::check_moves(reading, &member);
        if member.hero().is_some_and(|hero| hero.armor().has_idle_cover()) {
            let warning = "At 0 the armor is broken, and avoids nothing. For a lasting chance to avoid, use the dodge trait";
            reading.warn(Slot::Number(Field::Durability), warning);
        }
        Kept::unsaved(member)
    }

    fn preview(&self, kept: &Kept) -> Card {
        member_card(&kept.member, &self.content)
    }

    fn suggestions(&self, slot: Slot, _: &Inputs) -> Vec<(String, String)> {
        let content = &self.content;
        match slot {
            Slot::Class => {
                let own =
                    content.classes.iter().map(|class| (class.name.clone(), class_effect(class)));
                let aliases = content.classes.iter().flat_map(|class| {
                    class
                        .also_called
                        .iter()
                        .map(|alias| (alias.clone(), format!("a {}", class.name)))
                });
                own.chain(aliases).collect()
            }
            Slot::Portrait => looks::suggestions(content),
            Slot::ArmorType => content
                .armors
                .iter()
                .map(|armor| (armor.kind().into(), armor_effect(armor)))
                .collect(),
            Slot::Property(_) => {
                let mut known: Vec<(String, String)> = Vec::new();
                for name in self.known_properties() {
                    if !known.iter().any(|(other, _)| same_name(other, name)) {
                        known
                            .push((name.into(), property_effect(&content.property(name), content)));
                    }
                }
                known
            }
            _ => self.traits.suggestions(slot),
        }
    }

    fn follow(&self, changed: Slot, inputs: &mut Inputs) {
        self.traits.follow(changed, inputs);
        if changed == Slot::ArmorType {
            let kind = inputs.text(Slot::ArmorType);
            let is_own = same_name(kind, self.start.armor().kind());
            let preset = self.content.armor(kind).filter(|_| !is_own);
            fill_armor(inputs, preset.unwrap_or(self.start.armor()));
        }
    }

    fn actions(&self, _: Slot, _: &Inputs) -> Vec<Binding<Button>> {
        traits::keys()
    }

    fn act<F: Screen<Command: From<Button>>>(
        &mut self,
        action: Button,
        inputs: &mut Inputs,
        cx: &mut Context<'_, F>,
    ) {
        let member = self.read(inputs, &mut Reading::default()).member;
        self.traits.act(action, (&self.content, member), inputs, cx);
    }

    fn task(&self, kept: &Kept) -> Option<FileTask> {
        Some(FileTask::SaveMember(self.id.clone(), Box::new(kept.member.clone())))
    }

    fn saved_as(kept: &mut Kept, id: EntryId) {
        kept.id = Some(id);
    }
}
