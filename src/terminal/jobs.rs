//! The app's analyses, done off the thread that draws.

use std::sync::mpsc::SyncSender;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Wake;
use crate::analysis::{self, Cancel, OddsError, OddsOptions, Progress, Subject, TuningError};
use crate::app::{Job, Message, Reply, Ticket};
use crate::domain::model::scenario::Side;
use crate::report::Findings;

/// News of work in progress is sent no more often than a person can follow it.
const BETWEEN_NEWS: Duration = Duration::from_millis(50);

pub trait Workers {
    fn start(&mut self, ticket: Ticket, job: Job);
    fn cancel(&mut self, ticket: Ticket);
}

/// A thread for each job.
pub struct Threads {
    sender: SyncSender<Wake>,
    running: Vec<(Ticket, Cancel, JoinHandle<()>)>,
}

impl Threads {
    pub(super) fn new(sender: SyncSender<Wake>) -> Self {
        Self { sender, running: Vec::new() }
    }
}

impl Workers for Threads {
    fn start(&mut self, ticket: Ticket, job: Job) {
        self.running.retain(|(.., thread)| !thread.is_finished());
        let (cancel, sender) = (Cancel::default(), self.sender.clone());
        let flag = cancel.clone();
        let thread = thread::spawn(move || {
            // The loop may have ended, and then nobody wants the answer.
            let send = |message| drop(sender.send(Wake::Message(message)));
            perform(job, &cancel, |reply| send(Message::Reply(ticket, reply)));
            send(Message::Done(ticket));
        });
        self.running.push((ticket, flag, thread));
    }

    fn cancel(&mut self, ticket: Ticket) {
        self.running
            .iter()
            .filter(|(own, ..)| *own == ticket)
            .for_each(|(_, cancel, _)| cancel.cancel());
    }
}

/// Does a job here and now, with each of its replies passed to `reply`.
pub fn perform(job: Job, cancel: &Cancel, reply: impl Fn(Reply)) {
    let lane = job.lane();
    match answer(job, cancel, &mut Reporter { reply: &reply, last_news: None }) {
        Ok(last) => last.into_iter().chain([Reply::Finished(lane)]).for_each(reply),
        Err(TuningError::Odds(OddsError::Cancelled)) => {}
        Err(error) => reply(Reply::Failed(error.to_string())),
    }
}

struct Reporter<'a> {
    reply: &'a dyn Fn(Reply),
    last_news: Option<Instant>,
}

impl Reporter<'_> {
    fn news(&mut self, done: f64, so_far: impl FnOnce() -> Option<Reply>) {
        if self.last_news.is_none_or(|last| last.elapsed() >= BETWEEN_NEWS) {
            self.last_news = Some(Instant::now());
            so_far().into_iter().chain([Reply::Progress(done)]).for_each(self.reply);
        }
    }
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn answer(
    job: Job,
    cancel: &Cancel,
    reporter: &mut Reporter<'_>,
) -> Result<Option<Reply>, TuningError> {
    let per_point = &OddsOptions::per_point();
    let progress = |done| reporter.news(done, || None);
    Ok(Some(match job {
        Job::Odds(scenario, options) => {
            let mut is_first_sample = true;
            Reply::Odds(analysis::odds(&scenario.into(), &options, cancel, |news| match news {
                Progress::Solving(done) | Progress::Studying(done) => reporter.news(done, || None),
                Progress::EarlySample(odds) => (reporter.reply)(Reply::Odds(odds)),
                Progress::Sampling(done, odds) => {
                    if std::mem::take(&mut is_first_sample) {
                        reporter.last_news = None;
                    }
                    reporter.news(done, || Some(Reply::Odds(odds)));
                }
            })?)
        }
        Job::Chances(scenarios) => {
            for (place, scenario) in scenarios.into_iter().enumerate() {
                let odds =
                    analysis::odds(&Subject::from(scenario), &OddsOptions::quick(), cancel, drop)?;
                (reporter.reply)(Reply::Chance(place, odds));
            }
            return Ok(None);
        }
        Job::Forecast(forecaster, states) => {
            let mut forecaster = locked(&forecaster);
            let chances =
                states.iter().map(|(turns, state)| Ok((*turns, forecaster.chance(state, cancel)?)));
            Reply::Forecast(chances.collect::<Result<_, TuningError>>()?)
        }
        Job::Advise(coach, state) => {
            let so_far = |advice| (reporter.reply)(Reply::Advice(advice));
            return Ok(locked(&coach).advise_aloud(&state, cancel, so_far)?.map(Reply::Advice));
        }
        Job::Review(battle) => {
            Reply::Review(analysis::review(&battle, &Side::BOTH, cancel, progress)?)
        }
        Job::Mend(fight, helpers) => Reply::Mends(analysis::mends(&fight, &helpers, cancel)?),
        Job::Showcase(scenario) => Reply::Showcase(analysis::showcase(&scenario, cancel)?),
        Job::Opponent { party, families, difficulty, seed } => {
            Reply::Opponent(analysis::roll_opponent(&party, &families, difficulty, seed, cancel)?)
        }
        Job::Sweep(scenario, axes, play, question) => Reply::Sweep(analysis::sweep(
            &scenario,
            &axes,
            &per_point.play(play).asking(question),
            cancel,
            |so_far| {
                let done = so_far.points.len() as f64 / so_far.total() as f64;
                reporter.news(done, || Some(Reply::Sweep(so_far.clone())));
            },
        )?),
        Job::Balance { scenario, knob, span, target, play, question } => {
            Reply::Balance(Box::new(analysis::balance(
                &scenario,
                knob,
                span,
                target,
                &per_point.play(play).asking(question),
                cancel,
                progress,
            )?))
        }
        Job::Danger(scenario) => Reply::Danger(
            analysis::danger(&scenario, &OddsOptions::quick(), cancel, progress)?.into(),
        ),
        Job::Encounter(wish, creatures, seed) => {
            let options = OddsOptions::quick().seed(seed);
            Reply::Encounter(analysis::encounter(&wish, &creatures, &options, cancel, progress)?)
        }
        Job::Matchups(table, play, question) => {
            Reply::Matchups(table.odds(&per_point.play(play).asking(question), cancel, progress)?)
        }
        Job::Builds(terms, content) => Reply::Builds(terms.measure(&content, cancel, progress)?),
        Job::Report(scenario, path, format, audience) => {
            let options = [OddsOptions::default(), *per_point];
            let text = Findings::of(scenario, audience, &options, cancel, progress)?.render(format);
            text.map_or_else(|error| Reply::Failed(error.to_string()), |it| Reply::Report(path, it))
        }
        Job::Sensitivity(scenario) => {
            Reply::Sensitivity(analysis::sensitivity(&scenario, per_point, cancel, progress)?)
        }
    }))
}
