//! Why the coach recommends a move, in the figures of that moment.

use std::ops::RangeInclusive;

use super::cast::{action_label, action_name, creature_title};
use super::explain::condition_summary;
use super::explain::listed;
use crate::domain::battle::Cast;
use crate::domain::classic::class::Blow;
use crate::domain::engine::{
    Action, Certainty, Conditions, Forecast, Id, Intent, Lethality, State, conditions_in,
};
use crate::domain::text::counted;

/// `Guard: the Dragon's 18 is aimed at you, and you have 15`. The actor must be allowed `action`.
pub fn advice(cast: &Cast, state: &State, action: Action) -> String {
    plan(cast, state, action, &[], None)
}

/// `Shove on the Troll, then Hew on the Hag: the Hag is to fall first`. `then` has the moves that are
/// to follow, each with who makes it, and `first` the enemy that is to fall before the others.
pub fn plan(
    cast: &Cast,
    state: &State,
    action: Action,
    then: &[(Id, Action)],
    first: Option<Id>,
) -> String {
    let (lineup, hero) = (cast.lineup(), state.actor());
    let moment = Moment { cast, state, hero, first, intents: state.intents(lineup, None) };
    let reason = match action {
        Action::FallBack => "the line then stands between you and them".into(),
        Action::BreakThrough => "you can then reach their back rank".into(),
        Action::Guard => moment.danger_to(hero).unwrap_or_else(|| {
            format!("no blow is coming at you, and you keep your {}", moment.has(hero))
        }),
        Action::Prepare => format!(
            "your next Attack is then a spell of {}, which cannot be avoided",
            lineup[hero].dice(Blow::Spell)
        ),
        Action::Expose(target) => format!(
            "you then deal {} in place of {}, and it has {}",
            lineup[hero].dice(Blow::Strong),
            lineup[hero].dice(Blow::Plain),
            moment.has(target)
        ),
        Action::Wait => "no main move can be made".into(),
        Action::Attack(_) | Action::Drink | Action::Own { .. } => {
            moment.effect(&state.forecast(lineup, action))
        }
    };
    let mut steps = vec![action_label(cast, hero, action)];
    let before = [(hero, action)].into_iter().chain(then.iter().copied());
    steps.extend(before.zip(then).map(|((_, last), &(who, next))| {
        let whose = if who == hero { String::new() } else { format!("{}'s ", cast[who].name) };
        match next.target() == last.target() {
            true => format!("{whose}{}", action_name(cast, who, next)),
            false => format!("{whose}{}", action_label(cast, who, next)),
        }
    }));
    let is_open = then.is_empty() && state.is_quick(lineup, action);
    let more = if is_open { "; your main move follows" } else { "" };
    format!("{}: {reason}{more}", steps.join(", then "))
}

fn amount(range: &RangeInclusive<u32>) -> String {
    match (range.start(), range.end()) {
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least}-{most}"),
    }
}

/// What one enemy's next turn would deal to one of the hero's side.
struct Threat {
    enemy: Id,
    victim: Id,
    damage: RangeInclusive<u32>,
    is_certain: bool,
}

struct Moment<'a> {
    cast: &'a Cast,
    state: &'a State,
    hero: Id,
    /// The enemy that is to fall before the others.
    first: Option<Id>,
    intents: Vec<Intent>,
}

impl Moment<'_> {
    /// `you`, `Mira`, `the Dragon`.
    fn name(&self, id: Id) -> String {
        let name = &self.cast[id].name;
        match self.cast[id].creature() {
            _ if id == self.hero => "you".into(),
            Some(creature) if creature_title(creature) == *name => format!("the {name}"),
            _ => name.clone(),
        }
    }

    /// The damage that fells it.
    fn has(&self, id: Id) -> u32 {
        self.state[id].toughness() + self.state[id].ward
    }

    /// `you have 15`, `Mira has 6`.
    fn stock(&self, id: Id) -> String {
        let verb = if id == self.hero { "have" } else { "has" };
        format!("{} {verb} {}", self.name(id), self.has(id))
    }

    fn threats(&self) -> impl Iterator<Item = Threat> {
        let own = self.state.standing(self.cast[self.hero].side);
        let pairs = self.intents.iter().flat_map(move |it| own.iter().map(move |id| (it, *id)));
        let threat = |(intent, victim): (&Intent, Id)| {
            let blows = intent.moves.iter().flat_map(|(_, forecasts)| forecasts);
            let (least, most) = blows
                .filter(|blow| blow.target == victim)
                .fold((0, 0), |sum, blow| (sum.0 + blow.damage.start(), sum.1 + blow.damage.end()));
            let is_certain = intent.certainty == Certainty::Certain;
            Threat { enemy: intent.enemy, victim, damage: least..=most, is_certain }
        };
        pairs.map(threat).filter(|threat| *threat.damage.end() > 0)
    }

    /// `the Dragon's 18 is aimed at you, and you have 15`.
    fn danger_to(&self, id: Id) -> Option<String> {
        let threats = Vec::from_iter(self.threats().filter(|threat| threat.victim == id));
        let blows = match &threats[..] {
            [] => return None,
            [one] => format!("{}'s {}", self.name(one.enemy), amount(&one.damage)),
            all => {
                let most: u32 = all.iter().map(|threat| threat.damage.end()).sum();
                format!("up to {most} from {} enemies", all.len())
            }
        };
        let verb = if threats.iter().all(|threat| threat.is_certain) { "is" } else { "may be" };
        Some(format!("{blows} {verb} aimed at {}, and {}", self.name(id), self.stock(id)))
    }

    /// `, before it deals 18 to Mira`.
    fn before_blow_of(&self, enemy: Id) -> String {
        let own = self.threats().filter(|threat| threat.enemy == enemy);
        own.max_by_key(|threat| *threat.damage.end()).map_or_else(String::new, |threat| {
            format!(", before it deals {} to {}", amount(&threat.damage), self.name(threat.victim))
        })
    }

    /// `the Hag is to fall first, as it deals 18 to Mira`.
    fn order_of_felling(&self) -> Option<String> {
        let first = self.first?;
        let why = self.before_blow_of(first).replace(", before", ", as");
        Some(format!("{} is to fall first{why}", self.name(first)))
    }

    fn conditions(&self, set: Conditions) -> String {
        let lineup = self.cast.lineup();
        listed(conditions_in(set).map(|condition| &lineup.condition(condition).row.name), "and")
    }

    fn effect(&self, forecasts: &[Forecast]) -> String {
        let side = self.cast[self.hero].side;
        let (on_friends, on_enemies): (Vec<_>, Vec<_>) =
            forecasts.iter().partition(|forecast| self.cast[forecast.target].side == side);
        match (&on_enemies[..], on_friends.first()) {
            ([one], _) => self.harm(one),
            ([first, ..], _) => self.harm_to_several(first, &on_enemies),
            ([], Some(one)) => self.help(one),
            ([], None) => self
                .order_of_felling()
                .unwrap_or_else(|| "it makes ready for the turns to come".into()),
        }
    }

    fn harm(&self, blow: &Forecast) -> String {
        let (name, has, percent) =
            (self.name(blow.target), self.has(blow.target), blow.hit_percent);
        let (damage, before) = (amount(&blow.damage), self.before_blow_of(blow.target));
        let deals = if percent == 100 { "it deals".into() } else { format!("{percent}% to deal") };
        let leaves =
            if percent == 100 { "it leaves".into() } else { format!("{percent}% to leave") };
        match blow.lethality {
            Lethality::Certain if percent == 100 => format!("it fells {name}{before}"),
            Lethality::Certain if blow.blows == 1 => format!("{percent}% to fell {name}{before}"),
            Lethality::Certain | Lethality::Possible => {
                format!("{deals} {damage}, which may fell it at {has}{before}")
            }
            Lethality::Never if blow.inflicts != 0 => {
                let lineup = self.cast.lineup();
                let stops = blow.inflicts & lineup.sets().loses_turn != 0;
                let means = conditions_in(blow.inflicts)
                    .map(|it| condition_summary(&lineup.condition(it).row));
                let gain =
                    if stops { before } else { format!(" ({})", Vec::from_iter(means).join("; ")) };
                format!("{leaves} {name} {}{gain}", self.conditions(blow.inflicts))
            }
            Lethality::Never => self.order_of_felling().unwrap_or_else(|| {
                let mean = (blow.damage.start() + blow.damage.end()).div_ceil(2).max(1);
                format!("about {} like it fell {name}", counted(has.div_ceil(mean), "blow"))
            }),
        }
    }

    fn harm_to_several(&self, first: &Forecast, all: &[&Forecast]) -> String {
        let falling = all.iter().filter(|blow| blow.lethality != Lethality::Never).count();
        let parts = [
            Some(format!("it reaches {} enemies", all.len())),
            (falling > 0).then(|| format!("may fell {falling}")),
            (falling == 0 && first.inflicts != 0)
                .then(|| format!("may leave them {}", self.conditions(first.inflicts))),
        ];
        listed(parts.into_iter().flatten(), "and")
    }

    fn help(&self, aid: &Forecast) -> String {
        let name = self.name(aid.target);
        if self.state[aid.target].is_down() {
            return format!("{name} is down, and it brings them up with {}", amount(&aid.healing));
        }
        let parts = [
            (*aid.healing.end() > 0).then(|| format!("restores {}", amount(&aid.healing))),
            (*aid.ward.end() > 0).then(|| format!("wards off {}", amount(&aid.ward))),
            (aid.cures != 0).then(|| format!("ends {}", self.conditions(aid.cures))),
            (aid.inflicts != 0).then(|| format!("leaves {name} {}", self.conditions(aid.inflicts))),
        ];
        let need = self.danger_to(aid.target).unwrap_or_else(|| self.stock(aid.target));
        match listed(parts.into_iter().flatten(), "and") {
            does if does.is_empty() => need,
            does => format!("it {does}; {need}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::battle::Battle;
    use crate::domain::model::scenario::Scenario;

    #[test]
    fn a_reason_has_the_figures_that_make_the_move_good() {
        let scenario = Scenario::from_toml(
            "first = 'party'\n\
             [[party]]\nhit_points = 15\nmoves = [\n\
             { name = 'Jab', sure = true, damage = '4' },\n\
             { name = 'Bolt', to_hit = 0, damage = '30' },\n\
             { name = 'Daze', save = 'con 11', inflicts = 'stunned', turns = 1 },\n\
             { name = 'Shell', aim = 'self', quick = true, ward = '6' }, 'Guard']\n\
             [[foes]]\nname = 'Ogre'\ncreature = 'Other'\nhealth = 20\nac = 9\ndamage = 18",
        );
        let battle = Battle::new(&scenario.unwrap(), 1);
        let legal = battle.state().legal_actions(battle.cast().lineup());
        assert_eq!(
            Vec::from_iter(legal.map(|action| advice(battle.cast(), battle.state(), action))),
            [
                "Jab on Ogre: about 5 blows like it fell Ogre",
                "Bolt on Ogre: 60% to fell Ogre, before it deals 18 to you",
                "Daze on Ogre: 50% to leave Ogre stunned, before it deals 18 to you",
                "Shell: it wards off 6; Ogre's 18 is aimed at you, and you have 15; \
                 your main move follows",
                "Guard: Ogre's 18 is aimed at you, and you have 15",
            ]
        );
    }
}
