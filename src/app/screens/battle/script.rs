//! A turn's effects as cues for the stage. What shows is a function of these and of the time alone.

use rustc_hash::FxHashMap;

use super::wardrobe::station;
use super::{delivery, impacts};
use crate::app::pace::Sting;
use crate::domain::battle::{Battle, Cast, Change};
use crate::domain::engine::{Action, Effect, Healing, Id, Outcome, State};
use crate::domain::model::creature::Creature;
use crate::domain::model::scenario::Side;
use crate::domain::text::counted;
use crate::narration::{action_name, creature_title};
use crate::view::{Banner, Beat, Delivery, Element, Occasion, Text, Tone};

enum Show {
    Beat(Beat),
    Banner(Banner),
    /// Figures change their stations.
    Shift,
}

struct Cue {
    show: Show,
    before: State,
    after: State,
}

/// The last turn before the cursor, or at the start the arrival of the foes.
pub struct Script {
    /// How things stood before it.
    pub start: State,
    cues: Vec<Cue>,
}

/// One instant of a script.
pub struct Moment<'a> {
    pub beat: Option<Beat>,
    pub banner: Option<Banner>,
    /// How things stood before figures began to change their stations, and how far they have come.
    pub shift: Option<(&'a State, f32)>,
    /// None once all is still.
    pub state: Option<&'a State>,
    /// How things stood before the blow that is fading, and its age.
    fading: Option<(&'a State, f32)>,
    /// Whether nothing of the turn has landed yet.
    pub is_untold: bool,
}

impl Cue {
    fn is_blank(&self) -> bool {
        matches!(&self.show, Show::Beat(beat) if beat.impacts.is_empty())
    }

    fn beats(&self) -> f32 {
        match &self.show {
            Show::Beat(_) | Show::Banner(Banner { occasion: Occasion::Arrival, .. }) => 1.0,
            Show::Banner(_) => 2.0,
            Show::Shift => 0.7,
        }
    }
}

impl Moment<'_> {
    pub fn sting(&self, id: Id) -> Sting {
        let sting = |((before, age), after): ((&State, f32), &State)| Sting {
            lost: before[id].toughness().saturating_sub(after[id].toughness()),
            age,
        };
        self.fading.zip(self.state).map(sting).unwrap_or_default()
    }
}

fn beat(actor: Id, title: &str, (delivery, element): (Delivery, Element)) -> Beat {
    let title = Text::new(Tone::Strong, title);
    Beat { actor: actor.index(), title, delivery, element, impacts: Vec::new(), progress: 0.0 }
}

/// The beat that `effect` begins, if it begins a move or a step.
fn begun_by(cast: &Cast, effect: &Effect) -> Option<Beat> {
    let (who, slot, step) = match *effect {
        Effect::Chose { who, action: Action::Own { index: slot, .. } }
        | Effect::Reacted { who, slot } => (who, slot, 0),
        Effect::Step { who, slot, step } => (who, slot, step),
        Effect::Chose { who, action: Action::Attack(_) } => {
            return Some(beat(who, "", delivery::of_attack(cast, who)));
        }
        Effect::Chose { who, action } => {
            return Some(beat(
                who,
                action_name(cast, who, action),
                (Delivery::Aura, Element::Arcane),
            ));
        }
        _ => return None,
    };
    let step = cast.lineup()[who].own_move(slot).steps.get(usize::from(step))?;
    let look = step.does.act().map(|act| delivery::of_act(cast, who, &step.name, act));
    Some(beat(who, &step.name, look.unwrap_or_else(|| delivery::of_attack(cast, who))))
}

/// The one to whom `effect` happens without anybody's doing.
fn befalls(effect: &Effect) -> Option<Id> {
    match *effect {
        Effect::DeathSave { who, .. }
        | Effect::Harm { who, .. }
        | Effect::TurnLost { who }
        | Effect::Healed { who, by: Healing::Rule, .. } => Some(who),
        _ => None,
    }
}

/// Those who move at one time share a cue. A move that was under way goes on afterwards.
fn add_shift(cues: &mut Vec<Cue>, before: State, after: &State) {
    let under_way = match cues.last().map(|cue| &cue.show) {
        Some(Show::Beat(beat)) => Some(Beat { impacts: Vec::new(), ..beat.clone() }),
        _ => None,
    };
    cues.pop_if(|cue| cue.is_blank());
    let before =
        cues.pop_if(|cue| matches!(cue.show, Show::Shift)).map_or(before, |cue| cue.before);
    cues.push(Cue { show: Show::Shift, before, after: after.clone() });
    cues.extend(under_way.map(|beat| Cue {
        show: Show::Beat(beat),
        before: after.clone(),
        after: after.clone(),
    }));
}

fn arrival(cast: &Cast, state: &State) -> Banner {
    let is_boss = |id: &Id| cast[*id].creature().is_some_and(Creature::is_boss);
    let wave = (cast.lineup().wave_count() > 1).then(|| format!("Wave {}", state.wave() + 1));
    let (occasion, title, caption) = match state
        .present(cast.lineup(), Side::Foes)
        .filter(|id| state[*id].stands())
        .find(is_boss)
    {
        Some(boss) => {
            let kind = cast[boss].creature().map(creature_title).unwrap_or_default();
            let caption =
                Text::muted(wave.unwrap_or_default()).and(Text::plain(format!("{kind} boss")));
            (Occasion::Entrance(boss.index()), cast[boss].name.clone(), caption)
        }
        None => (Occasion::Arrival, wave.unwrap_or_default(), Text::default()),
    };
    Banner { occasion, title, tone: Tone::Bad, caption, progress: 0.0 }
}

fn ending(cast: &Cast, outcome: Outcome) -> Banner {
    let is_duel =
        cast.lineup().size() == 2 && cast.combatants().iter().all(|it| it.hero().is_some());
    let (title, tone) = match outcome.winner {
        Some(side) if is_duel => {
            (format!("{} wins", cast[Id::at(side as usize)].name), Tone::Accent)
        }
        Some(Side::Party) => ("Victory".into(), Tone::Accent),
        Some(Side::Foes) => ("Defeat".into(), Tone::Bad),
        None => ("Draw".into(), Tone::Plain),
    };
    let occasion = Occasion::Ending(outcome.winner.map(|side| side as usize));
    let caption = Text::muted(format!("after {}", counted(outcome.rounds, "round")));
    Banner { occasion, title, tone, caption, progress: 0.0 }
}

impl Script {
    /// Of the turn that leads up to `cursor`.
    pub fn of(battle: &Battle, cursor: usize) -> Self {
        let (cast, start) = (battle.cast(), battle.state_at(cursor.saturating_sub(1)));
        let effects = battle.events()[..cursor].last().map_or(&[][..], |it| battle.effects_of(it));
        let (mut state, mut cues) = (start.clone(), Vec::<Cue>::new());
        // A reaction comes in the middle of another's move, which then goes on.
        let mut moves = FxHashMap::default();
        for effect in effects {
            let is_under_way = |who: Id| matches!(cues.last(), Some(Cue { show: Show::Beat(beat), .. }) if beat.actor == who.index());
            let begun = begun_by(cast, effect).inspect(|it| _ = moves.insert(it.actor, it.clone()));
            let unseen =
                befalls(effect).map(|who| beat(who, "", (Delivery::Unseen, Element::Poison)));
            let resumed = effect.striker().filter(|who| !is_under_way(*who));
            if let Some(beat) =
                begun.or(unseen).or(resumed.and_then(|who| moves.get(&who.index()).cloned()))
            {
                cues.push(Cue {
                    show: Show::Beat(beat),
                    before: state.clone(),
                    after: state.clone(),
                });
            }
            let before = cast.lineup().has_field().then(|| state.clone());
            let before = before.or_else(|| {
                matches!(effect, Effect::Arrived { .. } | Effect::Left { .. })
                    .then(|| state.clone())
            });
            let change = Change::of(*effect, cast.lineup(), &mut state);
            if let Some(Cue { show: Show::Beat(beat), after, .. }) = cues.last_mut() {
                impacts::note(beat, cast, &change);
                after.copy_from(&state);
            }
            let has_moved = change.after.stands() || matches!(effect, Effect::Left { .. });
            if let Some(before) =
                before.filter(|_| has_moved && station(&change.before) != station(&change.after))
            {
                add_shift(&mut cues, before, &state);
            }
        }
        cues.retain(|cue| !cue.is_blank());

        let banner = |banner, state: &State| Cue {
            show: Show::Banner(banner),
            before: state.clone(),
            after: state.clone(),
        };
        if cursor == 0 || effects.first() == Some(&Effect::WaveBegan) {
            let arrived = cues.first().map_or(&state, |cue| &cue.before);
            cues.insert(0, banner(arrival(cast, &state), arrived));
        }
        cues.extend(
            state.outcome(cast.lineup()).map(|outcome| banner(ending(cast, outcome), &state)),
        );
        Self { start, cues }
    }

    /// For the compact view, which has nowhere to show them.
    pub fn drop_banners(&mut self) {
        self.cues.retain(|cue| matches!(cue.show, Show::Beat(_)));
    }

    pub fn beats(&self) -> f32 {
        self.cues.iter().map(Cue::beats).sum()
    }

    /// The moment `beats` into it. `lead` is the share of each move's start that is left out.
    pub fn at(&self, beats: Option<f32>, lead: f32) -> Moment<'_> {
        let Some(mut beats) = beats else { return self.at_rest() };
        for (place, cue) in self.cues.iter().enumerate() {
            let progress = beats / cue.beats();
            beats -= cue.beats();
            let mut moment = Moment {
                beat: None,
                banner: None,
                shift: None,
                state: Some(&cue.after),
                fading: None,
                is_untold: false,
            };
            match &cue.show {
                _ if progress >= 1.0 => continue,
                Show::Banner(banner) => moment.banner = Some(Banner { progress, ..banner.clone() }),
                Show::Shift => moment.shift = Some((&cue.before, progress)),
                Show::Beat(beat) => {
                    let progress = lead + progress * (1.0 - lead);
                    moment.beat = Some(Beat { progress, ..beat.clone() });
                    if progress < Beat::IMPACT {
                        (moment.state, moment.is_untold) = (Some(&cue.before), place == 0);
                    } else {
                        moment.fading = Some((&cue.before, progress - Beat::IMPACT));
                    }
                }
            }
            return moment;
        }
        self.at_rest()
    }

    /// What is left: the numbers of all its moves, or the ending.
    fn at_rest(&self) -> Moment<'_> {
        let (mut whole, mut ending) = (None::<Beat>, None);
        for cue in &self.cues {
            match (&cue.show, &mut whole) {
                (Show::Beat(beat), Some(whole)) => {
                    whole.impacts.extend(beat.impacts.iter().cloned())
                }
                (Show::Beat(beat), None) => whole = Some(Beat { progress: 1.0, ..beat.clone() }),
                (Show::Banner(banner @ Banner { occasion: Occasion::Ending(_), .. }), _) => {
                    (whole, ending) = (None, Some(Banner { progress: 1.0, ..banner.clone() }));
                }
                (Show::Banner(_) | Show::Shift, _) => {}
            }
        }
        Moment {
            beat: whole,
            banner: ending,
            shift: None,
            state: None,
            fading: None,
            is_untold: false,
        }
    }
}
