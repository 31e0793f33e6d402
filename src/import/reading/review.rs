//! Faults of a reading that show only once its whole entry is read.

use super::draft::{Blow, Draft, Standing, State, Victims};
use super::effects::is_deadly;
use super::prose::Prose;
use crate::domain::model::moves::{Clause, EndsOn, Whom};
use crate::domain::model::rules::{Deed, Defence, Moment, On, Verb, Whose};

use crate::import::lexer::has_word;
use crate::import::wording::{Bearing, Call, Feature, Gate, Meaning, Phrase, Subject};

/// The state of a creature while the trait in hand does not work.
const DISRUPTED: &str = "disrupted";
/// What the 2024 rules have one take who starts burning.
const BURNING: &str = "1d4 fire";

impl Prose {
    pub fn review(&mut self, text: &str, phrases: &[Phrase]) {
        let words = |phrase: &Phrase| &text[phrase.span.clone()];
        for sentence in phrases.split(|it| it.meaning == Meaning::Stop) {
            if let Some(word) = unknown_state(text, sentence) {
                self.faults.push(format!("no rule for being {}", words(word)));
            }
        }
        let has_death =
            phrases.iter().any(|it| it.meaning == Meaning::Slay && it.subject == Subject::Target);
        let withering = phrases.iter().find(|it| it.meaning == Meaning::Wither).map_or("", words);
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
        for draft in &mut self.drafts {
            let fires = draft.blows.iter_mut().flat_map(|it| &mut it.states);
            for state in
                fires.filter(|it| it.has("burning") && it.harm.is_empty() && it.toll.is_empty())
            {
                state.harm.extend(BURNING.parse().ok().filter(|_| text.contains("starts burning")));
            }
            if let Some(fault) = aim_boons(draft, text) {
                self.faults.push(format!("as it was read, {fault}"));
                draft.standing.clear();
                draft.blows.iter_mut().for_each(|it| {
                    it.states.retain(|it| {
                        it.is_boon().is_none()
                            || it.is_boon() == Some(false) && draft.attack.is_some()
                    })
                });
            }
            let is_own_hold = |it: &Blow| {
                let is_hold = |it: &State| it.has("grappled") || it.has("swallowed");
                it.subject == Subject::Itself && it.states.iter().any(is_hold)
            };
            if draft.blows.iter().any(is_own_hold) {
                self.faults.push("as it was read, it would grapple itself".into());
                *draft = Draft::default();
            }
            if has_word(text, &["healing", "healed", "restores"])
                && draft.states().any(|it| {
                    !it.harm.is_empty()
                        && !it.bearings.contains(&Bearing::NoHealing)
                        && it.rules.iter().all(|it| it.on.moment != Moment::IsHealed)
                })
            {
                self.faults.push("no rule lets healing end its ongoing damage".into());
            }
            for blow in &mut draft.blows {
                let held = blow.states.iter_mut().filter(|it| it.has("grappled") && !it.is_timed);
                for (state, save) in held.zip(&blow.save).filter(|it| it.0.escape.is_none()) {
                    state.escape = format!("str or dex {}", save.difficulty).parse().ok();
                    self.notes.push("it gives no escape DC, so that of its save is taken".into());
                }
            }
            let inside = draft.blows.iter_mut().flat_map(|it| &mut it.states).find(|it| {
                it.has("engulfed") && it.escape.is_none() && text.contains("no longer grappled")
            });
            if let Some(state) = inside.filter(|_| !has_word(text, &["escape", "free"])) {
                (state.escape, state.is_timed) = ("con 40".parse().ok(), true);
                self.notes.push(
                    "the engulfed can still be attacked, and get out only when it falls".into(),
                );
            }
            if draft.guard.gate == Some(Gate::TwoHits)
                && !draft.calls.is_empty()
                && draft.on.is_none()
            {
                self.faults.push("no rule for what follows two hits".into());
            }
            let is_sure_blow = |it: &Blow| it.save.is_none() && !it.damage.is_empty();
            if draft.attack.is_none()
                && draft.on.is_none()
                && draft.blows.first().is_some_and(is_sure_blow)
                && phrases.iter().all(|it| it.meaning != Meaning::Subject(Subject::Target))
            {
                self.faults.push("it does not say who takes its damage".into());
                *draft = Draft::default();
            }
            // The words that were not read may be all that limits such a blow.
            let is_free = draft.attack.is_none() && draft.on.is_none() && draft.guard.is_empty();
            if is_free
                && !self.unread.is_empty()
                && draft.calls.is_empty()
                && draft.blows.iter().all(|it| it.save.is_none())
                && draft.blows.first().is_some_and(is_sure_blow)
            {
                *draft = Draft::default();
            }
            let is_by_five = |it: &&Blow| it.guard.tests.contains(&Clause::By(5));
            if draft.blows.iter().filter(is_by_five).flat_map(|it| &it.states).any(|it| it.repeats)
            {
                self.faults
                    .push("no rule repeats the save for what only a bad failure brings".into());
            }
            let has_save = draft.blows.iter().any(|it| it.save.is_some());
            if !has_save && draft.states().any(|it| it.repeats && it.escape.is_none()) {
                self.faults.push("it repeats a save that it never asked for".into());
            }
            let is_of_enemy = |it: &Clause| matches!(it, Clause::IsA(Whom::Target, _));
            if draft.on.is_some_and(|it| it.moment == Moment::StartsTurn && it.whose == Whose::Own)
                && draft.guard.tests.iter().flat_map(Clause::leaves).any(is_of_enemy)
                && draft.blows.iter().any(|it| it.subject == Subject::Ally)
            {
                self.faults.push("no rule picks allies by their type there".into());
            }
            let is_woken = |it: &State| {
                it.has("unconscious") && it.has("poisoned") && it.ends_on == Some(EndsOn::Damaged)
            };
            if draft.states().any(is_woken) {
                self.notes.push("one who is woken is no longer poisoned either".into());
            }
            // Where it may go depends on the ground.
            if phrases
                .iter()
                .any(|it| matches!(&it.meaning, Meaning::Void(why) if why.contains("ground")))
            {
                draft.features.retain(|it| *it != Feature::Slips);
            }
            let on_each_turn = On { whose: Whose::Enemy, moment: Moment::StartsTurn };
            if draft.on == Some(on_each_turn) && !has_word(text, &["until", "for", "while", "long"])
            {
                let states = draft.blows.iter_mut().flat_map(|it| &mut it.states);
                for state in states.filter(|it| it.is_endless()) {
                    (state.turns, state.is_timed) = (Some(1), true);
                    self.notes.push("it gives no duration, so that is taken as one turn".into());
                }
            }
            for state in draft.states() {
                if state.toll_save.is_some() && state.toll.is_empty()
                    || !state.toll.is_empty() && !state.worse.is_empty()
                {
                    self.faults.push("no rule for what its later saves bring".into());
                }
                let is_held = state.has("grappled") || state.has("restrained");
                let is_aura = draft.on.is_some_and(|on| on.whose == Whose::Enemy);
                if state.is_endless() && (is_aura || state.stuns_for_good()) {
                    self.faults.push("it does not say how long its effect lasts".into());
                } else if is_held
                    && state.escape.is_none()
                    && !state.rules.iter().any(|it| it.deed == Deed::End(None))
                    && !state.is_timed
                    && state.worse.is_empty()
                {
                    self.faults.push("it does not say how to get free".into());
                }
            }
            if matches!(draft.span, Some(Meaning::Until(..)))
                && draft.blows.iter().any(|it| it.ward.is_some())
            {
                self.faults.push("no rule takes its temporary hit points away again".into());
            }
            let is_unbounded = matches!(
                draft.victims,
                Victims { is_each: true, count: None, area: None, near: None, .. }
            );
            if is_unbounded
                && draft.has_effects()
                && draft.on.is_none()
                && !["space", "reach", "grappl"].iter().any(|it| text.contains(it))
            {
                self.faults.push("it does not say how many it catches".into());
            }
            let is_bare = |blow: &Blow| blow.save.is_some() && !blow.does_something();
            if draft.has_effects()
                && (draft.blows.last().is_some_and(is_bare)
                    || draft.attack.is_some() && draft.blows.iter().any(is_bare))
                && self.idle.is_none()
                && self.unread.is_empty()
            {
                self.faults.push("it does not say what a failed save does".into());
            }
            if draft.blows.iter().any(|it| {
                it.withers && it.damage.is_empty() && it.save.is_some() && !it.states.is_empty()
            }) {
                self.faults.push("no rule has one save decide a lower maximum and more".into());
            }
            for blow in draft.blows.iter_mut().filter(|it| it.damage.len() > 1) {
                let mut elements = blow.damage.iter().filter_map(|it| it.element.clone());
                let Some(named) =
                    elements.find(|it| withering.to_lowercase().contains(it.as_str()))
                else {
                    continue;
                };
                self.notes
                    .push(format!("all its damage lowers the maximum, and not only the {named}"));
                if let Some((_, element @ None)) = &mut blow.drain {
                    *element = Some(named);
                }
            }
            // The words that were not read may say how it ends.
            let states = draft.blows.iter_mut().filter(|it| it.subject == Subject::Target);
            for state in states.flat_map(|it| &mut it.states).filter(|it| it.has_no_end()) {
                state.turns = (!self.unread.is_empty()).then_some(1);
            }
            // The words that were not read may say whom it can kill.
            if has_death && !(self.unread.is_empty() && self.faults.is_empty()) {
                spare(draft);
            }
        }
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
    fn is_endless(&self) -> bool {
        !self.has("prone") && !self.is_timed && self.worse.is_empty()
    }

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

    /// Whether all that it does helps its bearer. Of one that does nothing, that cannot be said.
    fn is_boon(&self) -> Option<bool> {
        let is_good = |name: &String| ["invisible", "enlarged"].contains(&name.as_str());
        let known = self
            .names
            .iter()
            .filter(|it| is_good(it) || super::conditions::built_in(it).is_some())
            .map(is_good);
        let harms = (!self.harm.is_empty() || !self.toll.is_empty() || !self.bearings.is_empty())
            .then_some(false);
        let all = Vec::from_iter(
            self.rules
                .iter()
                .filter(|it| it.deed != Deed::End(None))
                .map(Standing::helps)
                .chain(known)
                .chain(harms),
        );
        all.first().copied().filter(|first| all.iter().all(|it| it == first))
    }
}

/// Has a boon that nobody resists go to allies. Gives what cannot be so, if anything.
fn aim_boons(draft: &mut Draft, text: &str) -> Option<&'static str> {
    let has_many = draft.is_for_allies
        || draft.victims.is_each
        || draft.victims.count.is_some()
        || draft.victims.near.is_some();
    let is_chosen = draft.on.is_none() && draft.attack.is_none() && draft.calls.is_empty();
    let is_free = draft.guard.is_empty() && !draft.victims.is_each;
    let is_hostile = has_word(text, &["marks", "curses", "hexes", "enemy", "quarry"]);
    let is_lone = draft.blows.len() == 1;
    // One who chooses the creatures can choose itself.
    let may_be_itself = has_word(text, &["choice", "chooses"]) && !has_word(text, &["other"]);
    let friends = if may_be_itself { Whose::OwnOrAlly } else { Whose::Ally };
    for rule in draft
        .standing
        .iter_mut()
        .filter(|it| it.on.whose == Whose::Enemy && it.on.moment != Moment::Casts)
    {
        rule.on.whose = if rule.helps() { friends } else { Whose::Enemy };
    }
    for blow in &mut draft.blows {
        let is = |kind| {
            !blow.states.is_empty() && blow.states.iter().all(|it| it.is_boon() == Some(kind))
        };
        let is_bare = blow.damage.is_empty() && blow.heal.is_none() && blow.ward.is_none();
        match blow.subject {
            Subject::Target
                if is(true)
                    && blow.damage.is_empty()
                    && blow.save.is_none()
                    && has_many
                    && !is_hostile
                    && is_chosen =>
            {
                blow.subject = Subject::Ally
            }
            Subject::Target
                if is_chosen
                    && is_lone
                    && blow.save.is_none()
                    && is(false)
                    && is_bare
                    && is_free =>
            {
                return Some("it would harm an enemy with no roll");
            }
            Subject::Target if is(true) => return Some("it would help its enemy"),
            Subject::Ally if is(false) => return Some("it would harm its own side"),
            Subject::Itself if is(false) && is_bare && is_chosen && is_lone => {
                return Some("it would only harm its own side");
            }
            _ => {}
        }
    }
    None
}

impl Standing {
    /// Whether it is good for the one whom its moment is about.
    fn helps(&self) -> bool {
        let Self { on, deed, .. } = self;
        let is_against =
            matches!(on.moment, Moment::IsAttacked | Moment::WouldBeHit | Moment::TakesDamage);
        match deed {
            Deed::Verb(Verb::Forbid) if on.whose == Whose::Enemy => false,
            Deed::Verb(Verb::Advantage) => !is_against,
            Deed::Verb(Verb::Disadvantage | Verb::NoAdvantage | Verb::Forbid) => is_against,
            Deed::Bonus(dice) => (dice.highest() > 0) != is_against,
            Deed::Deal(percent) => (*percent > 100) != is_against,
            Deed::Ac(shift) => *shift > 0,
            Deed::Defend(defence, _) => *defence != Defence::Vulnerable,
            _ => true,
        }
    }
}
