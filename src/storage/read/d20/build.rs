//! Builds a hero: its draft is read as any combatant's entry is, and its spells are added.

use std::sync::Arc;

use crate::domain::classic::armor::{Armor, Property};
use crate::domain::d20::{ChoiceFault, ChoiceKey, D20Hero, Draft, HeroChoices, carry_over, draft};
use crate::domain::model::content::Content;
use crate::domain::model::member::{Member, Who};
use crate::domain::model::moves::MoveSpec;
use crate::domain::model::rules::Rule;
use crate::domain::model::spell::Spell;
use crate::domain::model::traits::Traits;
use crate::domain::schema::keys::TRAITS;
use crate::storage::files::Source;
use crate::storage::read::entry_files::member;

/// What a hero's spells give it.
#[derive(Default)]
struct Magic {
    spells: Vec<MoveSpec>,
    cantrips: Vec<MoveSpec>,
    rules: Vec<Rule>,
    /// Above that of its draft.
    ac: u32,
}

fn magic(draft: &Draft<'_>, content: &Content) -> Result<Magic, ChoiceFault> {
    let mut all = Magic::default();
    for cast in &draft.casts {
        let refusal = |why| ChoiceKey::Spells.fault(&cast.spell.name, why);
        let mut casting = cast.spell.cast(&cast.caster, content).map_err(refusal)?;
        if let Some(least) = casting.least_ac {
            let gain = draft.unarmored.map_or(0, |own| least - own).max(0) as u32;
            if gain <= all.ac {
                continue;
            }
            all.ac = gain;
        }
        if cast.is_second_way {
            casting.moves.truncate(1);
            casting.rules.retain(Rule::has_a_price);
            let names = casting.moves.iter_mut().map(|it| &mut it.name);
            names
                .chain(casting.rules.iter_mut().map(|it| &mut it.name))
                .for_each(|it| *it += " (free)");
        }
        if cast.spell.level == 0 { &mut all.cantrips } else { &mut all.spells }
            .extend(casting.moves);
        all.rules.extend(casting.rules);
    }
    Ok(all)
}

/// Reads the draft with its first `count` features.
fn read(draft: &Draft<'_>, count: usize, base: &Content) -> Result<Member, String> {
    let (conditions, entry) = draft.entry(count);
    let conditions = Vec::from_iter(conditions.iter().map(ToString::to_string)).join(", ");
    let source = Source::new("", format!("condition = [{conditions}]\nmember = {entry}"));
    member(&source, base).map(|file| file.member).map_err(|error| error.cause.to_string())
}

/// The fault of the first feature that cannot be read.
fn blame(draft: &Draft<'_>, base: &Content, why: String) -> ChoiceFault {
    let failed = (1..=draft.parts.len()).find_map(|n| Some((n, read(draft, n, base).err()?)));
    let Some((count, why)) = failed else { return ChoiceKey::Class.fault("", why) };
    let (_, fault) = &draft.parts[count - 1];
    ChoiceFault { message: format!("{fault}{why}"), ..fault.clone() }
}

impl HeroChoices {
    /// The hero that these choices make, by the rows of `content` and the built-in ones.
    pub fn build(&self, content: &Content) -> Result<Member, ChoiceFault> {
        let book = content.rulebook(self.edition);
        let draft = draft(&book, self)?;
        // The Hunt's moves and conditions have names that a class might use for its own.
        let mut base =
            Content { moves: Arc::default(), move_sets: Arc::default(), ..content.clone() };
        let Magic { spells, cantrips, rules, ac } = magic(&draft, &base)?;
        let moves = Some([&spells[..], &cantrips].concat());
        let of_spells = Traits { moves, rules, ..Traits::default() };
        for condition in TRAITS.conditions_in(&of_spells).0 {
            base.conditions.extend(base.condition(condition.name()).is_none().then_some(condition));
        }
        let mut member =
            read(&draft, draft.parts.len(), &base).map_err(|why| blame(&draft, &base, why))?;
        let traits = member.traits_mut();
        traits.set_ac(traits.ac().unwrap_or(1) + ac);
        traits.rules.extend(of_spells.rules);
        let moves = traits.moves.get_or_insert_default();
        let weapons = moves.split_off(moves.len() - draft.weapon_move_count());
        moves.extend(spells);
        let last =
            if draft.cantrips_before_weapons { [cantrips, weapons] } else { [weapons, cantrips] };
        moves.extend(last.into_iter().flatten());
        let is_cast = |own: &&Spell| draft.casts.iter().any(|cast| cast.spell == *own);
        let own_spells = Vec::from_iter(content.own_spells.iter().filter(is_cast).cloned());
        let mut own_conditions = Vec::new();
        if !draft.own_rows.is_empty() || !own_spells.is_empty() {
            own_conditions = TRAITS.conditions_in(member.traits()).0;
            own_conditions.retain(|held| content.condition(held.name()) == Some(held));
        }
        if let Who::Hero(hero) = &mut member.who {
            hero.set_name(if self.name.is_empty() {
                draft.sheet.chosen.career()
            } else {
                self.name.clone()
            });
            hero.set_armor(Armor::new(draft.armor, 0, 0, Vec::<Property>::new()));
            let mut sheet = draft.sheet;
            sheet.chosen.name.clear();
            hero.set_d20(Some(D20Hero {
                choices: Self { name: String::new(), ..self.clone() },
                sheet,
                hit_points: hero.max_hit_points(),
                traits: hero.traits().clone(),
                own_rows: draft.own_rows,
                own_spells,
                own_conditions,
            }));
        }
        member.check().map_err(|fault| ChoiceKey::Class.fault("", fault.to_string()))?;
        Ok(member)
    }

    /// Whether a hero can make all of these choices. It is quicker than building that hero.
    pub fn is_possible(&self, content: &Content) -> bool {
        draft(&content.rulebook(self.edition), self).is_ok()
    }

    /// `old` with these choices in place of its own, and all that it has besides those.
    pub fn rebuild(&self, old: &Member, content: &Content) -> Result<Member, ChoiceFault> {
        let mut new = self.build(&content.with_rows_of(old))?;
        carry_over(old, &mut new);
        Ok(new)
    }
}

impl Content {
    /// With the rows that a d20 hero brought from its own file.
    pub fn with_rows_of(&self, member: &Member) -> Self {
        let mut content = self.clone();
        if let Some(d20) = member.hero().and_then(|hero| hero.d20()) {
            content.extend(&self.lacking_for(d20));
        }
        content
    }

    /// The rows of other files that the hero is built from, and that this content does not have.
    pub fn lacking_for(&self, hero: &D20Hero) -> Self {
        fn lacking<T: Clone + PartialEq>(own: &[T], known: &[T]) -> Vec<T> {
            own.iter().filter(|row| !known.contains(row)).cloned().collect()
        }
        Self {
            d20_rows: lacking(&hero.own_rows, &self.d20_rows).into(),
            own_spells: lacking(&hero.own_spells, &self.own_spells).into(),
            conditions: lacking(&hero.own_conditions, &self.conditions),
            ..Self::default()
        }
    }
}
