//! What one recorded battle cost the party.

use crate::domain::battle::Battle;
use crate::domain::engine::{Action, Effect, Id, Life, Lineup, State, Status, conditions_in};
use crate::domain::model::scenario::Side;

/// What brought someone to 0 hit points.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Blame {
    /// The striker's own name, without its number, if it is known.
    pub by: Option<String>,
    /// The move or the condition.
    pub with: String,
}

/// How a death came.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Death {
    Outright,
    FailedSaves,
    /// It was down when the last of the party fell.
    PartyFell,
    /// A condition took it out, and was never cured.
    TakenOut,
}

#[derive(Debug, Clone, Default)]
pub struct Fortune {
    /// What dropped it, each time.
    pub drops: Vec<Blame>,
    pub death: Option<Death>,
}

pub struct Trace {
    pub seed: u64,
    pub rounds: u32,
    pub winner: Option<Side>,
    /// For each of the party.
    pub fortunes: Vec<Fortune>,
    /// After each wave that was won, how much of each of the party's [`supplies`] was left.
    pub left: Vec<Vec<u32>>,
    /// The share of its hit points that the party kept, less that which the foes did.
    pub lead: f64,
    /// A condition that left one of the party on its feet, and never to act again.
    pub helpless_by: Option<String>,
}

/// Something that a day wears down.
pub struct Supply {
    pub owner: Id,
    pub name: String,
    pub amount: u32,
}

/// The hit points, armor, potions, pools and limited moves of each of the party.
pub fn supplies(lineup: &Lineup, state: &State, mut each: impl FnMut(Id, &str, u32)) {
    for id in lineup.side(Side::Party) {
        let (fresh, now, kit) = (lineup.fresh()[id.index()], state[id], &lineup[id].kit);
        each(id, "hit points", if now.life == Life::Out { 0 } else { now.hit_points });
        if fresh.durability > 0 {
            each(id, "armor", now.durability);
        }
        if fresh.potions > 0 {
            each(id, "potions", now.potions.into());
        }
        let pools = kit.pools.iter().filter(|pool| !pool.refreshes);
        let uses = kit.moves.iter().filter_map(|own| Some((&own.name, own.uses?)));
        for (name, counter) in pools.map(|pool| (&pool.name, pool.counter)).chain(uses) {
            each(id, name, state.counter(lineup, id, counter).into());
        }
    }
}

pub fn supplies_at_the_start(battle: &Battle) -> Vec<Supply> {
    let (lineup, mut all) = (battle.cast().lineup(), Vec::new());
    supplies(lineup, &battle.state_at(0), |owner, name, amount| {
        all.push(Supply { owner, name: name.to_owned(), amount });
    });
    all
}

fn amounts(lineup: &Lineup, state: &State) -> Vec<u32> {
    let mut amounts = Vec::new();
    supplies(lineup, state, |_, _, amount| amounts.push(amount));
    amounts
}

/// The move or the step that an effect begins, and whose it is.
fn begun<'a>(lineup: &'a Lineup, effect: &Effect) -> Option<(Id, &'a str)> {
    Some(match *effect {
        Effect::Chose { who, action: Action::Own { index: slot, .. } }
        | Effect::Reacted { who, slot } => (who, lineup[who].own_move(slot).name.as_str()),
        Effect::Chose { who, action } => (who, action.basic()?.name()),
        Effect::Step { who, slot, step } => {
            (who, lineup[who].own_move(slot).steps[usize::from(step)].name.as_str())
        }
        _ => return None,
    })
}

/// The conditions that harm it or take it out.
fn afflictions(lineup: &Lineup, status: &Status) -> String {
    let rows = conditions_in(status.conditions).map(|id| &lineup.condition(id).row);
    let rows = rows.filter(|row| row.harm.is_some() || row.takes_out);
    Vec::from_iter(rows.map(|row| row.name())).join(" and ")
}

fn helpless_for_good(lineup: &Lineup, state: &State) -> Option<String> {
    lineup.side(Side::Party).find_map(|id| {
        let helpless = conditions_in(state[id].conditions & lineup.sets().loses_turn);
        let lasting = helpless.map(|it| lineup.condition(it)).find(|rules| {
            let mut ends = rules.counters().map(|counter| state.counter(lineup, id, counter));
            rules.row.ends_on.is_none() && ends.all(|end| end == 0)
        });
        lasting.map(|rules| rules.row.name().to_owned())
    })
}

impl Trace {
    /// Follows a finished battle.
    pub fn of(battle: &Battle) -> Self {
        let (lineup, scenario) = (battle.cast().lineup(), battle.cast().scenario());
        let names = Vec::from_iter(scenario.combatants().map(|(_, member)| member.name()));
        let listed: u32 = scenario.members(Side::Party).iter().map(|one| one.count()).sum();
        let mut fortunes = vec![Fortune::default(); listed as usize];
        // The foe whose move is being made, and for each of the party the last such to afflict it.
        let (mut mover, mut afflicters) = (None, vec![None; fortunes.len()]);
        let (mut state, mut making, mut left) = (State::new(lineup), vec![""; names.len()], vec![]);
        let mut helpless_by = None;
        let played = battle.events().iter().flat_map(|event| battle.effects_of(event));
        for (place, effect) in battle.opening().iter().chain(played).enumerate() {
            if place > 0 && matches!(effect, Effect::WaveBegan) {
                left.push(amounts(lineup, &state));
                helpless_by = helpless_by.or_else(|| helpless_for_good(lineup, &state));
            }
            if let Some((who, name)) = begun(lineup, effect) {
                making[who.index()] = name;
                mover = (lineup[who].side == Side::Foes).then_some((who, name));
            } else if matches!(effect, Effect::TurnBegan { .. }) {
                mover = None;
            }
            let subject = effect.subject().filter(|id| id.index() < fortunes.len());
            let before = subject.map(|id| state[id]);
            state.apply(lineup, effect);
            let Some((id, before)) = subject.zip(before) else { continue };
            let (after, fortune) = (state[id], &mut fortunes[id.index()]);
            let afflicter = &mut afflicters[id.index()];
            if matches!(effect, Effect::Inflicted { .. }) {
                *afflicter = mover.or(*afflicter);
            }
            if before.stands() && !after.stands() && after.life != Life::Gone {
                let (by, with) = match (effect.striker(), effect, *afflicter) {
                    (Some(by), ..) => (Some(by), making[by.index()].to_owned()),
                    (_, &Effect::Harm { by, .. }, _) => (by, afflictions(lineup, &before)),
                    (.., Some((by, with))) if after.life == Life::Out => (Some(by), with.into()),
                    _ if after.life == Life::Out => (None, afflictions(lineup, &after)),
                    _ => mover
                        .map_or((None, "a drained maximum".into()), |it| (Some(it.0), it.1.into())),
                };
                fortune.drops.push(Blame { by: by.map(|by| names[by.index()].to_owned()), with });
            }
            let is_last_to_fall = state.winner().is_some() && lineup[id].kit.death_saves;
            if before.is_alive() && !after.is_alive() && !is_last_to_fall {
                let death = if before.stands() { Death::Outright } else { Death::FailedSaves };
                fortune.death = Some(death);
            }
        }
        for (fortune, status) in fortunes.iter_mut().zip(state.statuses()) {
            let manner = if status.life == Life::Out { Death::TakenOut } else { Death::PartyFell };
            fortune.death = fortune.death.or((!status.survives()).then_some(manner));
        }
        let winner = state.winner();
        left.extend((winner == Some(Side::Party)).then(|| amounts(lineup, &state)));
        let [party, foes] = Side::BOTH.map(|side| {
            let sum = |of: fn(&Status) -> u32| {
                lineup.side(side).map(|id| f64::from(of(&state[id]))).sum::<f64>()
            };
            sum(|it| it.hit_points) / sum(|it| it.max_hit_points).max(1.0)
        });
        let rounds = battle.outcome().map_or(0, |outcome| outcome.rounds);
        let helpless_by = helpless_by.or_else(|| helpless_for_good(lineup, &state));
        Self {
            seed: battle.seed(),
            rounds,
            winner,
            fortunes,
            left,
            lead: party - foes,
            helpless_by,
        }
    }

    pub fn dropped(&self) -> usize {
        self.fortunes.iter().filter(|fortune| !fortune.drops.is_empty()).count()
    }

    pub fn dead(&self) -> usize {
        self.fortunes.iter().filter(|fortune| fortune.death.is_some()).count()
    }
}
