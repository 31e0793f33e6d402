//! Each kind of job stops when it is cancelled. Left alone, the long ones here would run for hours.

use std::cell::Cell;
use std::sync::{Arc, Mutex};

use crate::analysis::{
    Axis, BATTLE_LIMIT, Cancel, Coach, Difficulty, Forecaster, Knob, Method, OddsOptions, Patience,
    Play,
};
use crate::app::{Job, Reply};
use crate::domain::battle::Battle;
use crate::domain::model::scenario::Scenario;
use crate::storage::bundled;
use crate::terminal::jobs::perform;

fn raid() -> Scenario {
    Scenario::bundled("night-raid").unwrap()
}

/// The jobs that send news before they are done.
fn long_jobs() -> Vec<Job> {
    let endless = OddsOptions::default().method(Method::Sample).battles(BATTLE_LIMIT).threads(8);
    let duel = Scenario::bundled("dragon-duel").unwrap();
    let knob = Knob::find(&duel, "Dragon.health").unwrap();
    vec![
        Job::Odds(raid(), endless),
        Job::Chances(vec![duel.clone(), raid()]),
        Job::Sweep(
            duel.clone(),
            vec![Axis::around(knob, &duel, 200)],
            Play::Auto,
            Default::default(),
        ),
        Job::Balance {
            scenario: duel.clone(),
            knob,
            span: None,
            target: 0.5,
            play: Play::Auto,
            question: Default::default(),
        },
        Job::Sensitivity(duel),
    ]
}

fn short_jobs() -> Vec<Job> {
    let mut battle = Battle::new(&raid(), 1);
    let (cast, state) = (Arc::clone(battle.cast()), battle.state().clone());
    while battle.play_turn().is_some() {}
    let forecaster = Arc::new(Mutex::new(Forecaster::new(Arc::clone(&cast))));
    let families = bundled::content().families.to_vec();
    vec![
        Job::Forecast(forecaster, vec![(0, state.clone())]),
        Job::Advise(Arc::new(Mutex::new(Coach::new(cast, Patience::ASKED))), Box::new(state)),
        Job::Review(Box::new(battle)),
        Job::Showcase(raid()),
        Job::Opponent {
            party: raid().to_builder(),
            families,
            difficulty: Difficulty::Fair,
            seed: 1,
        },
    ]
}

/// Whether the job gave its last answer, though it was cancelled by its first reply at the latest.
fn finishes(job: Job, cancel: &Cancel) -> bool {
    let has_finished = Cell::new(false);
    perform(job, cancel, |reply| {
        cancel.cancel();
        has_finished.set(matches!(reply, Reply::Finished(_) | Reply::Failed(_)));
    });
    has_finished.get()
}

#[test]
fn a_job_cancelled_before_it_begins_gives_no_answer() {
    let cancel = Cancel::default();
    cancel.cancel();
    for (place, job) in long_jobs().into_iter().chain(short_jobs()).enumerate() {
        assert!(!finishes(job, &cancel), "job {place}");
    }
}

#[test]
fn a_job_cancelled_under_way_gives_no_answer() {
    for (place, job) in long_jobs().into_iter().enumerate() {
        assert!(!finishes(job, &Cancel::default()), "job {place}");
    }
}
