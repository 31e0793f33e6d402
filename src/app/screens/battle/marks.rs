//! The gauge and the marks of a combatant, and what each mark and name means.

use super::BattleScreen;
use super::script::Moment;
use crate::domain::classic::class::Blow;
use crate::domain::engine::{Id, Life, State, WeaponPosition, conditions_in};
use crate::domain::model::battlefield::Rank;
use crate::domain::model::creature::Creature;
use crate::domain::model::moves::MoveSpec;
use crate::domain::model::rules;
use crate::domain::sorting::Order as _;
use crate::narration::explain::{MoveText, condition_sentence, rule_sentences};
use crate::view::{Gauge, Icon, Tag, Text, Tone};

const MARKS: [(Tone, Icon, &str, &str); 12] = [
    (Tone::Bad, Icon::Raised, "raised", "Its next attack uses its weapon, and hits harder"),
    (Tone::Armor, Icon::Guard, "guard", "Blows are halved, and any attack gives an opening"),
    (Tone::Good, Icon::Opening, "opening", "Its next attack deals its damage for the vulnerable"),
    (Tone::Warning, Icon::Exposed, "exposed", "Vulnerable for the rest of the battle"),
    (Tone::Magic, Icon::Spell, "spell", "Ready, and never avoided. Without it: vulnerable"),
    (Tone::Good, Icon::Potion, "potions", "Each gives back 25 hit points"),
    (Tone::Magic, Icon::Ward, "ward", "Takes damage before armor does"),
    (Tone::Warning, Icon::Ring, "condition", "With its turns left; i says what it does"),
    (Tone::Armor, Icon::Back, "back", "Out of reach of melee while its front holds"),
    (Tone::Armor, Icon::Aloft, "aloft", "Out of reach of melee, but for a flyer's"),
    (Tone::Magic, Icon::Prepare, "concentrating", "Holds up a spell, which damage may end"),
    (
        Tone::Bad,
        Icon::Warning,
        "up to",
        "The most damage coming at this hero; a dagger if it could fall",
    ),
];

pub fn glossary() -> Vec<(Text, &'static str)> {
    let figures = Text::new(Tone::Strong, "60").then(Tone::Armor, "+16");
    let marks = MARKS.map(|(tone, icon, word, meaning)| (Text::badge(tone, icon, word), meaning));
    marks.into_iter().chain([(figures, "Hit points, and the armor that is lost first")]).collect()
}

fn tag(tone: Tone, icon: Icon, word: &str, figure: Option<u32>) -> Tag {
    Tag { tone, icon, word: word.into(), figure, otherwise: None }
}

impl BattleScreen {
    pub(super) fn gauge(&self, id: Id, moment: &Moment<'_>) -> Gauge {
        let now = &self.shown(moment)[id];
        Gauge {
            hit_points: now.hit_points,
            max_hit_points: now.max_hit_points,
            armor: now.durability,
            max_armor: self.battle.cast().lineup().fresh()[id.index()].durability,
            draining: moment.sting(id).draining(),
        }
    }

    /// The most telling first.
    pub(super) fn tags(&self, id: Id, moment: &Moment<'_>) -> Vec<Tag> {
        let (cast, state) = (self.battle.cast(), self.shown(moment));
        let (lineup, now) = (cast.lineup(), &state[id]);
        match now.life {
            Life::Dead => return vec![tag(Tone::Muted, Icon::Death, "dead", None)],
            Life::Stable => return vec![tag(Tone::Warning, Icon::Death, "stable", None)],
            Life::Down => return vec![tag(Tone::Bad, Icon::Death, "down", None)],
            Life::Gone => return vec![tag(Tone::Muted, Icon::Back, "fled", None)],
            Life::Coming => {
                let round = format!("round {}", lineup[id].footing.arrives);
                return vec![tag(Tone::Warning, Icon::Opening, &round, None)];
            }
            Life::Standing | Life::Waiting | Life::Out => {}
        }
        let outlook = self.outlook.as_ref().filter(|_| moment.state.is_none());
        let incoming = outlook.and_then(|outlook| outlook.incoming.get(&id).copied());
        let mut conditions = Vec::from_iter(conditions_in(now.conditions));
        conditions.order_by_key(|it| {
            let row = &lineup.condition(*it).row;
            (!row.loses_turn, row.harm.is_none())
        });
        let conditions = conditions.into_iter().map(|condition| {
            let (name, stacks) =
                (lineup.condition(condition).row.name(), state.stacks(lineup, id, condition));
            // Two figures side by side would be taken for one another.
            match stacks {
                1 => tag(Tone::Warning, Icon::Ring, name, state.turns_left(lineup, id, condition)),
                _ => tag(Tone::Warning, Icon::Ring, &format!("{name} x{stacks}"), None),
            }
        });
        let otherwise = outlook.and_then(|outlook| outlook.threat.incoming.get(&id).copied());
        let withstands = now.toughness().saturating_add(now.ward);
        let mut tags = Vec::from_iter(incoming.map(|most| {
            let icon = if most >= withstands { Icon::Death } else { Icon::Warning };
            let otherwise = otherwise.filter(|it| *it != most);
            Tag { otherwise, ..tag(Tone::Bad, icon, "up to", incoming) }
        }));
        let mut add = |holds: bool, tone, icon, word, figure| {
            tags.extend(holds.then(|| tag(tone, icon, word, figure)));
        };
        add(now.ward > 0, Tone::Magic, Icon::Ward, "ward", Some(now.ward));
        let raised = lineup[id].dice(Blow::Strong).fixed().filter(|_| outlook.is_none());
        add(now.weapon == WeaponPosition::Raised, Tone::Bad, Icon::Raised, "raised", raised);
        add(now.opening, Tone::Good, Icon::Opening, "opening", None);
        // A guard ends as its hero's turn starts.
        let is_choosing = outlook.is_some() && state.actor() == id;
        add(now.guarding && !is_choosing, Tone::Armor, Icon::Guard, "guard", None);
        add(now.spell_prepared, Tone::Magic, Icon::Spell, "spell", None);
        add(now.exposed, Tone::Warning, Icon::Exposed, "exposed", None);
        add(
            now.potions > 0,
            Tone::Good,
            Icon::Potion,
            if now.potions == 1 { "potion" } else { "potions" },
            Some(now.potions.into()),
        );
        add(
            cast[id].creature().is_some_and(Creature::is_boss),
            Tone::Warning,
            Icon::Star,
            "boss",
            None,
        );
        add(state.is_surprised(lineup, id), Tone::Warning, Icon::Warning, "surprised", None);
        add(now.aloft, Tone::Armor, Icon::Aloft, "aloft", None);
        add(now.rank == Rank::Back, Tone::Armor, Icon::Back, "back", None);
        add(state.is_concentrating(lineup, id), Tone::Magic, Icon::Prepare, "concentrating", None);
        let urgent = usize::from(incoming.is_some()) + usize::from(now.ward > 0);
        tags.splice(urgent..urgent, conditions.chain(self.powers(id, state)));
        tags
    }

    /// An elite's or a boss's power, any rule that has yet to keep a creature from falling, and one that caps blows.
    fn powers(&self, id: Id, state: &State) -> impl Iterator<Item = Tag> {
        let lineup = self.battle.cast().lineup();
        let reprieves = lineup[id].kit.rules.iter().filter(move |it| {
            let is_limited = it.condition.is_none() && (it.once.is_some() || it.uses.is_some());
            !lineup[id].is_hero && it.on.moment == rules::Moment::WouldFall && is_limited
        });
        let own = &self.battle.cast()[id];
        let is_boss = self.hunt.is_some() && own.creature().is_some_and(Creature::is_boss);
        let signature = own.traits().rules.first().filter(|_| is_boss).map(|it| &it.name);
        let elite = self.elite(id).map(|power| &power.name).or(signature);
        let elite = elite.filter(|name| reprieves.clone().all(|it| it.name != **name));
        let unspent = reprieves.filter(move |it| state.can_pay(lineup, id, it).is_some());
        let names = unspent.map(|it| &it.name).chain(elite);
        let caps = lineup[id].kit.rules.iter().filter(|it| {
            let caps = it.row.deeds.iter().any(|it| matches!(it, rules::Deed::AtMost(_)));
            caps && it.condition.is_none()
        });
        names.chain(caps.map(|it| &it.name)).map(|name| tag(Tone::Foes, Icon::Ring, name, None))
    }

    /// Those that it lists, of which the basic ones are only names.
    pub(super) fn moves_of(&self, id: Id) -> &[MoveSpec] {
        self.battle.cast()[id].traits().moves.as_deref().unwrap_or_default()
    }

    /// Each move, pool and condition of those on stage, and a sentence about it.
    pub(super) fn names_explained(&self) -> Vec<(String, String)> {
        let (lineup, mut names) = (self.battle.cast().lineup(), Vec::new());
        for id in self.present() {
            let moves = self.moves_of(id);
            for (spec, _) in
                moves.iter().zip(lineup[id].kit.listed()).filter(|(_, own)| own.basic.is_none())
            {
                let text =
                    MoveText::new(spec, moves).attacking_with(Some(lineup[id].dice(Blow::Plain)));
                // One who plays it by hand has no use for the habits of automatic play.
                let by_hand =
                    [Some(text.effect()), text.limits(), text.means()].into_iter().flatten();
                let about = match lineup[id].is_played && self.hand.sides[lineup[id].side as usize]
                {
                    true => Vec::from_iter(by_hand).join(" "),
                    false => text.paragraph(),
                };
                names.push((text.name().to_owned(), about));
                let conditions = text.conditions().into_iter();
                names.extend(conditions.map(|it| (it.name().to_owned(), condition_sentence(it))));
            }
            names.extend(self.elite(id).map(|it| (it.name.clone(), it.about.clone())));
            names.extend(rule_sentences(self.battle.cast()[id].traits()));
            let pools = lineup[id].kit.pools.iter();
            names
                .extend(pools.map(|pool| {
                    (pool.name.clone(), "Points that some of its moves spend.".into())
                }));
        }
        // The longer first, so that Fire Breath is not taken for Fire.
        names.order_by(|(one, _), (other, _)| (other.len(), other).cmp(&(one.len(), one)));
        names.dedup_by(|(one, _), (other, _)| one == other);
        names
    }
}
