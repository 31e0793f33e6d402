//! Faults of a reading that show only once its whole entry is read.

use super::boons::aim_boons;
use super::defaults::fill_in;
use super::draft::{Blow, Draft, State, Victims};
use super::effects::is_deadly;
use super::prose::Prose;
use crate::domain::model::moves::{Clause, Whom};
use crate::domain::model::rules::{Deed, Moment, On, Whose};
use crate::import::lexer::has_word;
use crate::import::wording::{Bearing, Call, Gate, Meaning, Phrase, Subject};

/// The state of a creature while the trait in hand does not work.
const DISRUPTED: &str = "disrupted";

impl Prose {
    pub fn review(&mut self, text: &str, phrases: &[Phrase]) {
        for sentence in phrases.split(|it| it.meaning == Meaning::Stop) {
            if let Some(word) = unknown_state(text, sentence) {
                self.faults.push(format!("no rule for being {}", &text[word.span.clone()]));
            }
        }
        self.suspend_while_disrupted();
        let has_death =
            phrases.iter().any(|it| it.meaning == Meaning::Slay && it.subject == Subject::Target);
        let is_all_read = self.unread.is_empty();
        for draft in &mut self.drafts {
            fill_in(draft, text, phrases, &mut self.notes);
            drop_nonsense(draft, text, phrases, &mut self.faults);
            if !is_all_read {
                weaken(draft);
            }
            let faults = faults(draft, text, is_all_read && self.idle.is_none());
            self.faults.extend(faults.map(String::from));
            // The words that were not read may say whom it can kill.
            if has_death && !(is_all_read && self.faults.is_empty()) {
                spare(draft);
            }
        }
    }

    fn suspend_while_disrupted(&mut self) {
        let is_disrupted = |draft: &Draft| draft.states().any(|it| it.has(DISRUPTED));
        if self.drafts.iter().any(is_disrupted) {
            let works = Clause::Lacks(Whom::Itself, DISRUPTED.into());
            for draft in &mut self.drafts {
                draft.standing.iter_mut().for_each(|it| it.guard.tests.push(works.clone()));
                if !is_disrupted(draft) {
                    draft.guard.tests.push(works.clone());
                }
                if !draft.features.is_empty() {
                    self.faults.push("no rule suspends that".into());
                }
            }
        }
    }
}

/// Whether it starts with damage that no roll or moment stands before.
fn is_sure_blow(draft: &Draft) -> bool {
    draft.attack.is_none()
        && draft.on.is_none()
        && draft.blows.first().is_some_and(|it| it.save.is_none() && !it.damage.is_empty())
}

/// Takes out what no block can mean.
fn drop_nonsense(draft: &mut Draft, text: &str, phrases: &[Phrase], faults: &mut Vec<String>) {
    if let Some(fault) = aim_boons(draft, text) {
        faults.push(format!("as it was read, {fault}"));
        draft.standing.clear();
        draft.blows.iter_mut().for_each(|it| {
            it.states.retain(|it| {
                it.is_boon().is_none() || it.is_boon() == Some(false) && draft.attack.is_some()
            })
        });
    }
    let is_own_hold = |it: &Blow| {
        let is_hold = |it: &State| it.has("grappled") || it.has("swallowed");
        it.subject == Subject::Itself && it.states.iter().any(is_hold)
    };
    if draft.blows.iter().any(is_own_hold) {
        faults.push("as it was read, it would grapple itself".into());
        *draft = Draft::default();
    }
    if is_sure_blow(draft)
        && phrases.iter().all(|it| it.meaning != Meaning::Subject(Subject::Target))
    {
        faults.push("it does not say who takes its damage".into());
        *draft = Draft::default();
    }
}

/// `is_plain` says that every word was read, and none was harmless.
fn faults(draft: &Draft, text: &str, is_plain: bool) -> impl Iterator<Item = &'static str> {
    let any_state = |test: &dyn Fn(&State) -> bool| draft.states().any(test);
    let any_blow = |test: &dyn Fn(&Blow) -> bool| draft.blows.iter().any(test);
    let outlasts_healing = |it: &State| {
        !it.harm.is_empty()
            && !it.bearings.contains(&Bearing::NoHealing)
            && it.rules.iter().all(|it| it.on.moment != Moment::IsHealed)
    };
    let has_odd_toll = |it: &State| {
        it.toll_save.is_some() && it.toll.is_empty() || !it.toll.is_empty() && !it.worse.is_empty()
    };
    let is_aura = draft.on.is_some_and(|on| on.whose == Whose::Enemy);
    let lacks_duration = |it: &State| it.is_endless() && (is_aura || it.stuns_for_good());
    let holds_for_good = |it: &State| {
        (it.has("grappled") || it.has("restrained"))
            && it.escape.is_none()
            && it.rules.iter().all(|it| it.deed != Deed::End(None))
            && !it.is_timed
            && it.worse.is_empty()
            && !lacks_duration(it)
    };
    let is_of_enemy = |it: &Clause| matches!(it, Clause::IsA(Whom::Target, _));
    let is_unbounded =
        matches!(draft.victims, Victims { is_each: true, count: None, area: None, near: None, .. });
    let is_bare = |blow: &Blow| blow.save.is_some() && !blow.does_something();
    let all = [
        (
            any_state(&outlasts_healing) && has_word(text, &["healing", "healed", "restores"]),
            "no rule lets healing end its ongoing damage",
        ),
        (
            draft.guard.gate == Some(Gate::TwoHits)
                && !draft.calls.is_empty()
                && draft.on.is_none(),
            "no rule for what follows two hits",
        ),
        (
            any_blow(&|it| {
                it.guard.tests.contains(&Clause::By(5)) && it.states.iter().any(|it| it.repeats)
            }),
            "no rule repeats the save for what only a bad failure brings",
        ),
        (
            !any_blow(&|it| it.save.is_some())
                && any_state(&|it| it.repeats && it.escape.is_none()),
            "it repeats a save that it never asked for",
        ),
        (
            draft.on == Some(On { whose: Whose::Own, moment: Moment::StartsTurn })
                && draft.guard.tests.iter().flat_map(Clause::leaves).any(is_of_enemy)
                && any_blow(&|it| it.subject == Subject::Ally),
            "no rule picks allies by their type there",
        ),
        (any_state(&has_odd_toll), "no rule for what its later saves bring"),
        (any_state(&lacks_duration), "it does not say how long its effect lasts"),
        (any_state(&holds_for_good), "it does not say how to get free"),
        (
            matches!(draft.span, Some(Meaning::Until(..))) && any_blow(&|it| it.ward.is_some()),
            "no rule takes its temporary hit points away again",
        ),
        (
            is_unbounded
                && draft.has_effects()
                && draft.on.is_none()
                && !["space", "reach", "grappl"].iter().any(|it| text.contains(it)),
            "it does not say how many it catches",
        ),
        (
            is_plain
                && draft.has_effects()
                && (draft.blows.last().is_some_and(is_bare)
                    || draft.attack.is_some() && any_blow(&is_bare)),
            "it does not say what a failed save does",
        ),
        (
            any_blow(&|it| {
                it.withers && it.damage.is_empty() && it.save.is_some() && !it.states.is_empty()
            }),
            "no rule has one save decide a lower maximum and more",
        ),
    ];
    all.into_iter().filter_map(|(holds, fault)| holds.then_some(fault))
}

/// The words that were not read may be all that limits a sure blow, or ends a condition.
fn weaken(draft: &mut Draft) {
    if is_sure_blow(draft)
        && draft.guard.is_empty()
        && draft.calls.is_empty()
        && draft.blows.iter().all(|it| it.save.is_none())
    {
        *draft = Draft::default();
    }
    let blows = draft.blows.iter_mut().filter(|it| it.subject == Subject::Target);
    for state in blows.flat_map(|it| &mut it.states).filter(|it| it.has_no_end()) {
        state.turns = Some(1);
    }
}

/// The last word of "takes 5 damage and is choking".
fn unknown_state<'a>(text: &str, sentence: &'a [Phrase]) -> Option<&'a Phrase> {
    let damage = sentence.iter().position(|it| matches!(it.meaning, Meaning::Damage(_)))?;
    let is_idle = sentence.iter().any(|it| matches!(it.meaning, Meaning::Idle(_)));
    let found = sentence[damage..].windows(2).find(|pair| {
        let between = text.get(pair[0].span.end..pair[1].span.start);
        pair[0].meaning == Meaning::Call(Call::And)
            && pair[1].meaning == Meaning::Loose
            && between.is_some_and(|it| matches!(it.trim(), "is" | "becomes"))
    })?;
    (!is_idle).then_some(&found[1])
}

/// Takes out the kill, and with it all but an attack or a save's own damage.
fn spare(draft: &mut Draft) {
    let is_harmful = |blow: &Blow| blow.save.is_some() && !blow.damage.iter().all(is_deadly);
    if draft.attack.is_none() && !draft.blows.iter().any(is_harmful) {
        *draft = Draft::default();
    }
    for blow in &mut draft.blows {
        blow.damage.retain(|it| !is_deadly(it));
        blow.states.iter_mut().for_each(|state| state.harm.retain(|it| !is_deadly(it)));
    }
}

impl State {
    fn has_no_end(&self) -> bool {
        self.is_endless()
            && !self.repeats
            && self.escape.is_none()
            && self.rules.iter().all(|it| it.deed != Deed::End(None))
    }

    /// No block means that, so its end is in words that were passed over.
    fn stuns_for_good(&self) -> bool {
        let is_grave = |name: &str| ["stunned", "paralyzed", "frightened"].contains(&name);
        self.has_no_end() && matches!(&self.names[..], [name] if is_grave(name))
    }
}
