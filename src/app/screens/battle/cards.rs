//! The panels of a battle: the sides, and the fighter, creature and weapon in focus.

use super::BattleScreen;
use crate::app::describe::{side_title, side_tone};
use crate::art;
use crate::domain::battle::Figure;
use crate::domain::class::Blow;
use crate::domain::creature::Creature;
use crate::domain::engine::{Id, WeaponPosition};
use crate::domain::player::Player;
use crate::domain::scenario::Side;
use crate::domain::text::counted;
use crate::narration::{creature_title, trait_notes};
use crate::view::{Card, CombatantRow, Gauge, Icon, SideView, Tag, Text, Tone};

/// How far back to look for whoever last acted or was hit on a side.
const MEMORY: usize = 64;

const MARKS: [(Tone, Icon, &str, &str); 6] = [
    (Tone::Bad, Icon::Raised, "raised", "Its next attack uses its weapon, and hits harder"),
    (Tone::Armor, Icon::Guard, "guard", "Blows are halved, and any attack gives an opening"),
    (Tone::Good, Icon::Opening, "opening", "Its next attack deals its damage for the vulnerable"),
    (Tone::Warning, Icon::Exposed, "exposed", "Vulnerable for the rest of the battle"),
    (Tone::Magic, Icon::Spell, "spell", "Ready, and never avoided. Without it: vulnerable"),
    (Tone::Good, Icon::Potion, "potions", "Each gives back 25 hit points"),
];

pub fn glossary() -> Vec<(Text, &'static str)> {
    let figures = Text::new(Tone::Strong, "60").then(Tone::Armor, "+16");
    let marks = MARKS.map(|(tone, icon, word, meaning)| (Text::badge(tone, icon, word), meaning));
    marks.into_iter().chain([(figures, "Hit points, and the armor that is lost first")]).collect()
}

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
        let candidates = [self.inspected, self.chooser(), aimed_at].into_iter().chain(recent);
        let present = self.state.present(cast.lineup(), side);
        let found = candidates
            .flatten()
            .chain(present.clone())
            .find(|id| present.clone().any(|one| one == *id));
        found.unwrap_or(Id(0))
    }

    fn gauge(&self, id: Id) -> Gauge {
        let cast = self.battle.cast();
        Gauge {
            hit_points: self.state[id].hit_points,
            max_hit_points: cast[id].max_hit_points(),
            armor: self.state[id].durability,
            max_armor: cast.lineup().fresh()[id.index()].durability,
            draining: self.pace.draining(id),
        }
    }

    fn tags(&self, id: Id) -> Vec<Tag> {
        let (cast, now) = (self.battle.cast(), &self.state[id]);
        let tag = |tone, icon, word| Tag { tone, icon, word, figure: None };
        if !now.is_alive() {
            return vec![tag(Tone::Muted, Icon::Death, "dead")];
        }
        if now.is_down() {
            return vec![tag(Tone::Warning, Icon::Death, "down")];
        }
        let figure = cast.lineup()[id].dice(Blow::Strong).fixed();
        let potions = Tag { figure: Some(now.potions.into()), ..tag(Tone::Good, Icon::Potion, "") };
        let tags = [
            (
                now.weapon == WeaponPosition::Raised,
                Tag { figure, ..tag(Tone::Bad, Icon::Raised, "raised") },
            ),
            (now.opening, tag(Tone::Good, Icon::Opening, "opening")),
            // A guard ends as its hero's turn starts.
            (now.guarding && self.chooser() != Some(id), tag(Tone::Armor, Icon::Guard, "guard")),
            (now.spell_prepared, tag(Tone::Magic, Icon::Spell, "spell")),
            (now.exposed, tag(Tone::Warning, Icon::Exposed, "exposed")),
            (now.potions > 0, potions),
            (
                cast[id].creature().is_some_and(Creature::is_boss),
                tag(Tone::Warning, Icon::Star, "boss"),
            ),
        ];
        tags.into_iter().filter_map(|(holds, tag)| holds.then_some(tag)).collect()
    }

    pub(super) fn side(&self, side: Side) -> SideView {
        let (cast, protagonist) = (self.battle.cast(), self.protagonist());
        let row = |id: Id| CombatantRow {
            marker: match id {
                _ if Some(id) == self.inspected => Text::default().icon(Tone::Accent, Icon::Bullet),
                _ if Some(id) == protagonist => Text::default().icon(Tone::Accent, Icon::Pointer),
                _ => Text::default(),
            },
            name: cast[id].name.clone(),
            gauge: self.gauge(id),
            mood: self.pace.mood(id, self.state[id].is_alive()),
            tags: self.tags(id),
        };
        let focus = self.in_focus(side);
        let control = if self.hand.sides[side as usize] { "by hand" } else { "" };
        SideView {
            title: side_title(side).and(Text::muted(control)),
            tone: side_tone(side),
            rows: self.state.present(cast.lineup(), side).map(row).collect(),
            focus: self.state.present(cast.lineup(), side).position(|id| id == focus).unwrap_or(0),
        }
    }

    pub(super) fn cards(&self) -> [Card; 3] {
        let [party, foe] = Side::BOTH.map(|side| self.in_focus(side));
        // While a hero chooses, the weapon that matters is the one it faces.
        let faced = self.chooser().map(|hero| if hero == party { foe } else { party });
        let armed = self.inspected.or(faced).or(self.protagonist()).unwrap_or(foe);
        [self.card(party), self.card(foe), self.weapon_card(armed)]
    }

    fn card(&self, id: Id) -> Card {
        let combatant = &self.battle.cast()[id];
        let (kind, mut lines) = match &combatant.figure {
            Figure::Hero(hero) => ("Fighter", self.hero_lines(id, hero)),
            Figure::Creature(creature) => ("Creature", self.creature_lines(id, creature)),
        };
        lines.extend(trait_notes(combatant.traits()).into_iter().map(Text::muted));
        Card {
            title: Text::muted(kind).and(Text::new(side_tone(combatant.side), &combatant.name)),
            portrait: Some(art::combatant(combatant)),
            mood: self.pace.mood(id, self.state[id].is_alive()),
            lines,
            gauge: Some(self.gauge(id)),
            focused: self.inspected == Some(id),
        }
    }

    fn avoids(&self, id: Id) -> Text {
        let chance = self.state.avoid_chance(self.battle.cast().lineup(), id);
        Text::labelled("avoids", format!("{chance}%"))
    }

    fn hero_lines(&self, id: Id, hero: &Player) -> Vec<Text> {
        let (armor, now) = (hero.armor(), &self.state[id]);
        let kind = if armor.kind().is_empty() { "armor" } else { armor.kind() };
        let mut lines = vec![
            Text::new(Tone::Strong, hero.class_name()),
            match (armor.durability(), now.durability) {
                (0, _) if armor.kind().is_empty() => Text::muted("no armor"),
                (_, 0) => Text::muted(format!("broken {kind}")),
                (full, left) => Text::new(Tone::Armor, format!("{left}/{full} {kind}")),
            },
            self.avoids(id),
        ];
        let properties: Vec<&str> =
            armor.properties().iter().map(|property| property.name()).collect();
        lines.extend((!properties.is_empty()).then(|| Text::plain(properties.join(", "))));
        let potions = Text::badge(Tone::Good, Icon::Potion, counted(now.potions, "potion"));
        lines.extend((now.potions > 0).then_some(potions));
        lines
    }

    fn creature_lines(&self, id: Id, creature: &Creature) -> Vec<Text> {
        let Some((stats, weakness)) = creature.stats().zip(creature.weakness()) else {
            return vec![self.avoids(id)];
        };
        let boss = stats.boss.then(|| Text::badge(Tone::Warning, Icon::Star, "boss"));
        vec![
            Text::new(Tone::Strong, creature_title(creature)).and(boss.unwrap_or_default()),
            Text::labelled("strength", stats.attack_strength)
                .and(Text::labelled("tier", stats.tier())),
            Text::labelled("weak to", weakness),
            Text::labelled("size", stats.size).and(self.avoids(id)),
        ]
    }

    fn weapon_card(&self, id: Id) -> Card {
        let (cast, now) = (self.battle.cast(), &self.state[id]);
        let profile = &cast.lineup()[id];
        let [plain, strong, spell] = Blow::ALL.map(|blow| profile.dice(blow));
        let weapon =
            cast[id].creature().and_then(Creature::weapon).filter(|_| profile.tosses_for_weapon);
        let mut lines = vec![Text::new(side_tone(profile.side), &cast[id].name)];
        if let Some(weapon) = weapon {
            lines.extend([
                Text::new(Tone::Strong, weapon.name()),
                Text::labelled("strength", weapon.strength()),
            ]);
            lines.push(match now.weapon {
                WeaponPosition::Raised => {
                    Text::badge(Tone::Bad, Icon::Raised, format!("raised: {strong}"))
                }
                _ => Text::labelled("lowered:", plain),
            });
        } else {
            lines.push(Text::labelled("hits", plain));
            lines.extend((plain != strong).then(|| Text::labelled("vulnerable", strong)));
            lines.extend(profile.has_spell.then(|| match now.spell_prepared {
                true => Text::badge(Tone::Magic, Icon::Spell, format!("spell ready {spell}")),
                false => Text::muted(format!("spell {spell}, unready")),
            }));
            lines.extend(now.opening.then(|| Text::badge(Tone::Good, Icon::Opening, "an opening")));
        }
        Card {
            title: Text::muted("Weapon"),
            portrait: art::weapon(&cast[id].figure),
            lines,
            ..Card::default()
        }
    }
}
