//! The creature form.

use super::inputs::{Inputs, Slot};
use super::sheet::{Button, Reading, Row, Section, Sheet};
use super::traits::{self, OWN_DAMAGE, TraitFields};
use super::{Kept, looks};
use crate::app::binding::Binding;
use crate::app::context::Context;
use crate::app::describe::member_card;
use crate::app::errand::FileTask;
use crate::app::screen::{Origin, Screen};
use crate::domain::dice::{Dice, DiceError};
use crate::domain::model::content::Content;
use crate::domain::model::creature::{CreatureSpec, Family, OTHER_FAMILY};
use crate::domain::model::fault::MemberFault;
use crate::domain::model::member::Member;
use crate::domain::model::traits::Traits;
use crate::domain::schema::field::{Field, parse_whole};
use crate::domain::schema::keys::FAMILY;
use crate::domain::text::check_label;
use crate::storage::EntryId;
use crate::view::Card;

const ROLLED: &str = "rolled";
const HEALTH: Slot = Slot::Number(Field::Health);
const STATS: [Field; 3] = [Field::AttackStrength, Field::WeaponStrength, Field::Size];

pub struct CreatureSheet {
    /// With the creature's own family, which may be from a file long gone.
    content: Content,
    start: CreatureSpec,
    traits: TraitFields,
    id: Option<EntryId>,
}

fn read_health(text: &str) -> Result<Dice, String> {
    let rule = format!("{}, or dice such as 5d8", Field::Health.range_rule());
    let health = match (parse_whole(text), text.parse::<Dice>()) {
        (Some(whole), _) => Dice::of_amount(whole.try_into().unwrap_or(0)),
        (None, Ok(dice)) => dice,
        (None, Err(DiceError::Malformed)) => return Err(rule),
        (None, Err(error)) => return Err(error.to_string()),
    };
    Field::Health.check(health.highest().into()).map(|_| health).map_err(|_| rule)
}

/// Of the family Other, with neither damage nor moves.
fn has_no_blow(member: &Member) -> bool {
    let Traits { damage, moves, .. } = member.traits();
    member.creature().is_some_and(|own| own.family.is_none()) && damage.is_none() && moves.is_none()
}

impl CreatureSheet {
    pub fn new(content: &Content, start: CreatureSpec, id: Option<EntryId>) -> Self {
        let mut content = content.clone();
        let families = start.family().into_iter().cloned().collect();
        content.extend(&Content { families, ..Content::default() });
        looks::add_own_drawing(&mut content, start.traits());
        Self { traits: TraitFields::new(&content, start.clone().into()), content, start, id }
    }

    /// `None` is Other, the last option.
    fn family(&self, inputs: &Inputs) -> Option<&Family> {
        self.content.families.get(inputs.chosen(Slot::Family))
    }

    fn offer_kinds(&self, inputs: &mut Inputs) {
        let Some(family) = self.family(inputs) else { return };
        let stated = Some(self.start.stated).filter(|_| Some(family) == self.start.family());
        inputs.offer_optional(Slot::Kind, ROLLED, family.types(), stated.and_then(|own| own.kind));
        let weakness = stated.and_then(|own| own.weakness);
        inputs.offer_optional(Slot::Weakness, ROLLED, family.weaknesses(), weakness);
    }

    fn family_rows() -> [Row; 7] {
        let choice =
            |slot, label, path| Row::new(slot, label, FAMILY.find(path).map_or("", |it| it.help));
        let [attack, weapon, size] = STATS.map(|field| Row::of_field(field).or_empty(ROLLED));
        let health = "Rolled, it is 40 to 100. State dice such as 5d8, or a number:";
        [
            choice(Slot::Kind, "Type", "type"),
            choice(Slot::Weakness, "Weakness", "weakness"),
            choice(Slot::Boss, "Boss", "boss"),
            attack,
            weapon,
            size,
            Row::number(Field::Health, health).or_empty(ROLLED),
        ]
    }
}

impl Sheet for CreatureSheet {
    type Value = Kept;

    fn title(&self) -> String {
        "Creature".into()
    }

    fn origin(&self) -> Origin {
        Origin::Member(Box::new(self.start.clone().into()), self.id.clone())
    }

    fn defaults(&self) -> Inputs {
        let (mut inputs, families) = (Inputs::default(), &self.content.families);
        let member = Member::from(self.start.clone());
        inputs.suggest(Slot::Name, self.start.name.as_deref().unwrap_or_default());
        let own = families.iter().position(|family| Some(family) == self.start.family());
        let names = families.iter().map(Family::name).chain([OTHER_FAMILY]);
        inputs.offer(Slot::Family, names, own.unwrap_or(families.len()));
        self.offer_kinds(&mut inputs);
        inputs.offer_optional(
            Slot::Boss,
            ROLLED,
            ["no", "yes"],
            self.start.stated.boss.map(usize::from),
        );
        let health = self.start.health.as_ref().map(Dice::to_string);
        inputs.suggest(HEALTH, health.unwrap_or_default());
        for field in STATS {
            let stated = field.get(&member).map(|value| value.to_string());
            inputs.suggest(Slot::Number(field), stated.unwrap_or_default());
        }
        looks::fill(&mut inputs, self.traits.traits());
        self.traits.fill(&mut inputs);
        inputs
    }

    fn sections(&self, inputs: &Inputs) -> Vec<Section> {
        let has_family = self.family(inputs).is_some();
        let mut rows = vec![
            Row::new(Slot::Name, "Name", "Up to 64 characters, in any script.")
                .or_empty("its family's"),
            Row::new(
                Slot::Family,
                "Family",
                "Other has only health and damage, for your own games.",
            ),
        ];
        if has_family {
            rows.extend(Self::family_rows());
        } else {
            let guide = "The damage that it can take: dice such as 5d8, or a number:";
            rows.push(Row::number(Field::Health, guide));
        }
        rows.extend(self.traits.rows(inputs, !has_family, Vec::new()));
        rows.push(self.traits.moves_row());
        rows.extend(looks::rows("by its type or name"));
        vec![Section { title: "Creature", rows, button: "Done" }]
    }

    fn read(&self, inputs: &Inputs, reading: &mut Reading) -> Kept {
        let mut spec = CreatureSpec::blank(self.family(inputs).cloned());
        let name = reading.text(inputs, Slot::Name, check_label).filter(|name| !name.is_empty());
        spec.name = name.map(str::to_owned);
        let has_family = spec.family.is_some();
        if has_family {
            spec.stated.kind = inputs.chosen_optional(Slot::Kind);
            spec.stated.weakness = inputs.chosen_optional(Slot::Weakness);
            spec.stated.boss = inputs.chosen_optional(Slot::Boss).map(|chosen| chosen == 1);
        }
        if !(has_family && inputs.text(HEALTH).is_empty()) {
            spec.health = reading.accept(HEALTH, read_health(inputs.text(HEALTH)));
        }
        let mut member = Member::from(spec);
        for field in STATS {
            if has_family && !inputs.text(Slot::Number(field)).is_empty() {
                reading.number(inputs, field, &mut member);
            }
        }
        self.traits.read(inputs, reading, &mut member);
        looks::read(inputs, &self.content, reading, member.traits_mut());
        if member.creature().is_some_and(|spec| spec.stated.is_weak_boss()) {
            reading.refuse(Slot::Number(Field::AttackStrength), MemberFault::WeakBoss);
        }
        if has_no_blow(&member) {
            reading.refuse(OWN_DAMAGE, "state its damage, or give it moves with Ctrl-O");
        }
        traits::check_moves(reading, &member);
        Kept::unsaved(member)
    }

    fn preview(&self, kept: &Kept) -> Card {
        member_card(&kept.member, &self.content)
    }

    fn suggestions(&self, slot: Slot, _: &Inputs) -> Vec<(String, String)> {
        if slot == Slot::Portrait {
            looks::suggestions(&self.content)
        } else {
            self.traits.suggestions(slot)
        }
    }

    fn follow(&self, changed: Slot, inputs: &mut Inputs) {
        self.traits.follow(changed, inputs);
        if changed == Slot::Family {
            self.offer_kinds(inputs);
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
        let mut member = self.read(inputs, &mut Reading::default()).member;
        // It has no Attack to list.
        if has_no_blow(&member) {
            member.traits_mut().moves = Some(Vec::new());
        }
        self.traits.act(action, (&self.content, member), inputs, cx);
    }

    fn task(&self, kept: &Kept) -> Option<FileTask> {
        Some(FileTask::SaveMember(self.id.clone(), Box::new(kept.member.clone())))
    }

    fn saved_as(kept: &mut Kept, id: EntryId) {
        kept.id = Some(id);
    }
}
