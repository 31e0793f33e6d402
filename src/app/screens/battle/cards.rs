//! The panels of a battle: the sides, and the fighter, creature and weapon in focus.

use super::BattleScreen;
use super::script::Moment;
use crate::app::describe::{side_title, side_tone};
use crate::app::pace::Sting;
use crate::art;
use crate::domain::battle::Figure;
use crate::domain::classic::class::Blow;
use crate::domain::engine::{Id, State, WeaponPosition, conditions_in};
use crate::domain::hunt::Quirk;
use crate::domain::model::creature::Creature;
use crate::domain::model::moves::{BasicMove, Check, MoveSpec};
use crate::domain::model::player::Player;
use crate::domain::model::rules::slot_pool;
use crate::domain::model::scenario::Side;
use crate::domain::sorting::Order as _;
use crate::domain::text::counted;
use crate::narration::explain::{MoveText, condition_summary};
use crate::narration::hunt::{elite_power, foe_notes, weak_to, weakness_of};
use crate::narration::{creature_title, strength_in_words, trait_notes};
use crate::view::{Card, CombatantRow, Icon, Intent, Mood, SideView, Text, Tone};

/// How far back to look for whoever last acted or was hit on a side.
const MEMORY: usize = 64;

impl BattleScreen {
    /// Who is acting: the hero who must choose, or else whoever just did.
    fn protagonist(&self) -> Option<Id> {
        let last = self.battle.events()[..self.cursor].last().map(|event| event.actor);
        self.chooser().or(last)
    }

    /// The member of `side` that the panels follow.
    fn in_focus(&self, side: Side) -> Id {
        let cast = self.battle.cast();
        let recent = self.battle.events()[..self.cursor].iter().rev().take(MEMORY);
        let recent = recent.flat_map(|event| [Some(event.actor), event.target()]);
        let aimed_at = self.selected_action().and_then(|action| action.target());
        let asked = self.asking.as_ref().map(|asking| asking.pending.question.who);
        let candidates =
            [self.inspected, asked, self.chooser(), aimed_at].into_iter().chain(recent);
        let present = self.state.present(cast.lineup(), side);
        let found = candidates
            .flatten()
            .chain(present.clone())
            .find(|id| present.clone().any(|one| one == *id));
        found.unwrap_or(Id(0))
    }

    /// What is left in each of its pools.
    pub(super) fn pools(&self, id: Id, state: &State) -> impl Iterator<Item = Text> {
        let lineup = self.battle.cast().lineup();
        let (mut slots, mut others) = (Vec::new(), Vec::new());
        for (pool, place) in lineup[id].kit.pools.iter().zip(0..).filter(|(pool, _)| pool.size > 0)
        {
            let points = state.pool_points(lineup, id, place);
            match (1..=9).find(|level| slot_pool(*level) == pool.name) {
                Some(level) => {
                    slots.resize(slots.len().max(level as usize), "-".to_owned());
                    slots[level as usize - 1] = points.to_string();
                }
                None => others.push(
                    Text::muted(format!("{} ", pool.name))
                        .then(Tone::Magic, format!("{points}/{}", pool.size)),
                ),
            }
        }
        let slots = (!slots.is_empty())
            .then(|| Text::muted("spell slots ").then(Tone::Magic, slots.join("/")));
        slots.into_iter().chain(others)
    }

    fn intent(&self, id: Id, moment: &Moment<'_>) -> Option<&Intent> {
        self.outlook.as_ref().filter(|_| moment.state.is_none())?.intents.get(&id)
    }

    fn mood(&self, id: Id, moment: &Moment<'_>) -> Mood {
        // On the stage it is the figure that flashes.
        let sting = if self.preferences.compact { moment.sting(id) } else { Sting::default() };
        sting.mood(self.shown(moment)[id].is_alive())
    }

    pub(super) fn side(&self, side: Side, moment: &Moment<'_>) -> SideView {
        let (cast, protagonist) = (self.battle.cast(), self.protagonist());
        let row = |id: Id| CombatantRow {
            id: id.index(),
            intent: self.intent(id, moment).cloned(),
            marker: match id {
                _ if Some(id) == self.inspected => Text::default().icon(Tone::Accent, Icon::Bullet),
                _ if Some(id) == protagonist => Text::default().icon(Tone::Accent, Icon::Pointer),
                _ => Text::default(),
            },
            name: cast[id].name.clone(),
            gauge: self.gauge(id, moment),
            mood: self.mood(id, moment),
            tags: self.tags(id, moment),
        };
        let focus = self.in_focus(side);
        let control = if self.hand.sides[side as usize] { "by hand" } else { "" };
        SideView {
            title: side_title(side).and(Text::muted(control)),
            tone: side_tone(side),
            rows: self.in_sight(&self.state, side).into_iter().map(row).collect(),
            focus: self.in_sight(&self.state, side).iter().position(|id| *id == focus).unwrap_or(0),
        }
    }

    pub(super) fn cards(&self, moment: &Moment<'_>) -> [Card; 3] {
        let [party, foe] = Side::BOTH.map(|side| self.in_focus(side));
        // While a hero chooses, the weapon that matters is the one it faces.
        let faced = self.chooser().map(|hero| if hero == party { foe } else { party });
        let armed = self.inspected.or(faced).or(self.protagonist()).unwrap_or(foe);
        [
            self.card(party, moment),
            self.card(foe, moment),
            self.weapon_card(armed, self.shown(moment)),
        ]
    }

    /// The power of the one who leads a hunt's deadly quarry.
    pub(super) fn elite(&self, id: Id) -> Option<&Quirk> {
        let is_leader = || self.battle.cast().lineup().side(Side::Foes).next() == Some(id);
        let hunt = self.hunt.as_ref().filter(|_| is_leader())?;
        elite_power(hunt.rules(), hunt.visits().last()?.0.quarry()?)
    }

    /// What a hunt's rules say of one of its creatures, and of its power if it is an elite.
    pub(super) fn habits(&self, id: Id) -> Option<String> {
        let (about, _) =
            foe_notes(self.hunt.as_ref()?.rules(), self.battle.cast()[id].creature()?)?;
        let power = self.elite(id).map(|it| format!(" {}: {}", it.name, it.about));
        Some(format!("{about}{}", power.unwrap_or_default()))
    }

    /// What a hunt's rules say to do about it.
    pub(super) fn counter(&self, id: Id) -> Text {
        let creature = self.hunt.as_ref().zip(self.battle.cast()[id].creature());
        let notes = creature.and_then(|(hunt, creature)| foe_notes(hunt.rules(), creature));
        Text::new(Tone::Good, notes.map_or("", |(_, counter)| counter))
    }

    fn card(&self, id: Id, moment: &Moment<'_>) -> Card {
        let (combatant, state) = (&self.battle.cast()[id], self.shown(moment));
        let (kind, mut lines) = match &combatant.figure {
            Figure::Hero(hero) => ("Fighter", self.hero_lines(id, hero, state)),
            Figure::Creature(creature) => ("Creature", self.creature_lines(id, creature, state)),
        };
        if let Some(habits) = self.habits(id) {
            // A hunt's creature does what its own row says, whatever its family would.
            let weak = combatant.creature().and_then(weakness_of).map(weak_to);
            lines = vec![
                Text::plain(habits).then(Tone::Plain, " ").append(self.counter(id)),
                Text::muted(weak.unwrap_or_default()).and(self.avoids(id, state)),
            ];
        }
        if let Some(intent) = self.intent(id, moment) {
            lines.insert(0, Text::muted("next: ").append(intent.in_full()).and(intent.why.clone()));
        }
        let lineup = self.battle.cast().lineup();
        let marks = conditions_in(state[id].conditions).map(|it| {
            let row = &lineup.condition(it).row;
            let meaning =
                (self.inspected == Some(id)).then(|| format!(": {}", condition_summary(row)));
            Text::badge(Tone::Warning, Icon::Ring, row.name())
                .then(Tone::Muted, meaning.unwrap_or_default())
        });
        // An earlier line has told how hard it is to hit.
        let traits = trait_notes(combatant.traits()).into_iter().map(Text::muted);
        let notes = [Vec::from_iter(marks.chain(self.pools(id, state))), traits.collect()];
        let notes = notes.map(|parts| parts.into_iter().fold(Text::default(), Text::and));
        lines.extend(notes.into_iter().filter(|line| !line.is_empty()));
        Card {
            title: Text::muted(kind).and(self.wardrobe.brief_name(id)),
            portrait: Some(self.wardrobe.portrait(id)),
            mood: self.mood(id, moment),
            lines,
            gauge: Some(self.gauge(id, moment)),
            focused: self.inspected == Some(id),
        }
    }

    /// Of each enemy on stage, whether it attacks with a d20.
    fn d20s_against(&self, id: Id, state: &State) -> Vec<bool> {
        let lineup = self.battle.cast().lineup();
        let rolls = |enemy| {
            let mut acts = self.moves_of(enemy).iter().filter_map(MoveSpec::act);
            acts.any(|act| matches!(act.check, Check::ToHit { .. }))
        };
        state.present(lineup, lineup[id].side.enemy()).map(rolls).collect()
    }

    /// How hard it is to hit, in the terms of the attacks that it faces.
    fn avoids(&self, id: Id, state: &State) -> Text {
        let (lineup, d20s) = (self.battle.cast().lineup(), self.d20s_against(id, state));
        let ac = Text::labelled("ac", state.armor_class(lineup, id));
        let avoid = Text::labelled("avoid", format!("{}%", state.avoid_chance(lineup, id)));
        match (d20s.contains(&true), d20s.contains(&false)) {
            (true, true) => ac.and(avoid),
            (true, false) => ac,
            (false, _) => avoid,
        }
    }

    fn hero_lines(&self, id: Id, hero: &Player, state: &State) -> Vec<Text> {
        let (armor, now) = (hero.armor(), &state[id]);
        let kind = if armor.kind().is_empty() { "armor" } else { armor.kind() };
        let mut lines = vec![
            Text::new(Tone::Strong, hero.class_name()),
            match (armor.durability(), now.durability) {
                (0, _) if armor.kind().is_empty() => Text::muted("no armor"),
                (0, _) => Text::new(Tone::Armor, kind),
                (_, 0) => Text::muted(format!("broken {kind}")),
                (full, left) => Text::new(Tone::Armor, format!("{left}/{full} {kind}")),
            },
            self.avoids(id, state),
        ];
        let properties: Vec<&str> =
            armor.properties().iter().map(|property| property.name()).collect();
        lines.extend((!properties.is_empty()).then(|| Text::plain(properties.join(", "))));
        let potions = Text::badge(Tone::Good, Icon::Potion, counted(now.potions, "potion"));
        lines.extend((now.potions > 0).then_some(potions));
        lines
    }

    fn creature_lines(&self, id: Id, creature: &Creature, state: &State) -> Vec<Text> {
        let Some((stats, weakness)) = creature.stats().zip(creature.weakness()) else {
            return vec![self.avoids(id, state)];
        };
        let boss = stats.boss.then(|| Text::badge(Tone::Warning, Icon::Star, "boss"));
        vec![
            Text::new(Tone::Strong, creature_title(creature)).and(boss.unwrap_or_default()),
            Text::plain(strength_in_words(&stats, false)),
            Text::labelled("weak to", weakness),
            Text::labelled("size", stats.size).and(self.avoids(id, state)),
        ]
    }

    fn weapon_card(&self, id: Id, state: &State) -> Card {
        let (cast, now) = (self.battle.cast(), &state[id]);
        let profile = &cast.lineup()[id];
        let [plain, strong, spell] = Blow::ALL.map(|blow| profile.dice(blow));
        let weapon =
            cast[id].creature().and_then(Creature::weapon).filter(|_| profile.tosses_for_weapon);
        let mut lines = Vec::new();
        let specs = self.moves_of(id);
        let mut own_moves = Vec::from_iter(profile.kit.listed().iter().zip(specs));
        own_moves.retain(|(own, _)| own.basic.is_none());
        let is_ready = |own| state.is_ready(cast.lineup(), id, own);
        // A small card has room only for the first few, which should be those it can make next.
        own_moves.order_by_key(|(own, _)| (!own.is_chosen, !is_ready(own), !own.needs.is_empty()));
        if let Some(weapon) = weapon {
            lines.push(Text::new(Tone::Strong, weapon.name()));
            lines.push(match now.weapon {
                WeaponPosition::Raised => {
                    Text::badge(Tone::Bad, Icon::Raised, format!("raised: {strong}"))
                }
                _ => Text::labelled("lowered:", plain),
            });
            lines.push(Text::labelled("weapon strength", weapon.strength()));
        } else if profile.kit.lists[BasicMove::Attack as usize] {
            lines.push(Text::labelled("damage", plain));
            lines.extend((plain != strong).then(|| Text::muted(format!("{strong} if vulnerable"))));
            lines.extend(profile.has_spell.then(|| match now.spell_prepared {
                true => Text::badge(Tone::Magic, Icon::Spell, format!("spell ready {spell}")),
                false => Text::muted(format!("spell {spell}, unready")),
            }));
            lines.extend(now.opening.then(|| Text::badge(Tone::Good, Icon::Opening, "an opening")));
        }
        lines.extend(own_moves.into_iter().map(|(own, spec)| {
            let notes = MoveText::new(spec, specs).attacking_with(Some(plain)).effect_notes();
            let (tone, rest) = if is_ready(own) {
                (Tone::Strong, Tone::Plain)
            } else {
                (Tone::Muted, Tone::Muted)
            };
            let mut notes = notes.into_iter().map(|it| Text::new(rest, it));
            let head =
                Text::joined([Text::new(tone, &own.name)].into_iter().chain(notes.next()), " ");
            let waits = (!is_ready(own)).then(|| Text::muted("not ready"));
            waits.into_iter().chain(notes.take(2)).fold(head, Text::and)
        }));
        Card {
            title: Text::muted("Weapon").and(self.wardrobe.brief_name(id)),
            portrait: art::weapon(&cast[id].figure),
            lines,
            ..Card::default()
        }
    }
}
