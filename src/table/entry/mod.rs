//! The language of entries: who, and then what happened to them.

mod about;
mod completion;
mod guests;
mod uses;
mod words;

pub use self::completion::complete;
use self::words::{TypedLine, fit};
use super::answers::Answer;
use super::clerk::{Clerk, Done, Refusal, Surroundings};
use super::situation::{NoteKind, Presence};
use crate::domain::model::scenario::{ROUND_LIMITS, Side};
use crate::domain::text::is_control;

/// The most characters in one entry.
const LENGTH_LIMIT: usize = 1_000;

/// An example of each kind of entry, and what it does.
pub const ENTRIES: [(&str, &str); 27] = [
    ("ogre 2 -14 fire", "Damage, less what it resists"),
    ("ogre -14 half", "Also crit and magical, and dice: -2d6"),
    ("o2, mira -9", "Short names; party, foes, all wolf"),
    ("mira +7", "Healing"),
    ("mira =20", "Corrects its hit points"),
    ("mira max 40", "Also temp, ac, init, armor, fails, passes"),
    ("ogre prone 2", "A condition, for 2 turns"),
    ("ogre prone conc", "Also save con 14, until next, until end, by mira"),
    ("ogre is hexed", "A condition of your own"),
    ("ogre no prone", "Ends it; no conc ends a concentration"),
    ("fireball at 4", "Pays for a move of the one whose turn it is"),
    ("bolt on o1 -28", "With its damage, saves and conditions"),
    ("mira slot 2", "Spends one; also ki -2, ki +1, ki =3"),
    ("mira conc bless", "Begins a concentration"),
    ("14, y, n, skip", "Answers what is due; mira 14 out of turn"),
    ("roll", "Rolls what is due, or the suggested move"),
    ("o1 roll on mira", "Or roll club on mira; saves are left to their owners"),
    ("ogre dead", "Also down, stable, up, flees, returns, remove"),
    ("mira back", "Its rank; also front"),
    ("mira turn", "Its turn; also mira after ogre, and round 3"),
    ("add 2 wolf", "From the roster; add knight ally"),
    ("add Guard hp 11", "Made up: go on with deals 1d6, and perhaps ac 16, hit 3"),
    ("mend 1", "Takes up a change that is offered"),
    ("note TEXT", "A line for the log"),
    ("a; b", "Several entries as one"),
    ("wave, save", "The next wave; keep this moment as a scenario"),
    ("end", "Ends the fight, and writes its log"),
];

impl Clerk {
    pub fn enter(&mut self, line: &str, around: Surroundings<'_>) -> Done {
        if line.chars().count() > LENGTH_LIMIT || line.contains(is_control) {
            return Err(format!("An entry is one line of at most {LENGTH_LIMIT} characters."));
        }
        let mut words = TypedLine::new(line);
        if words.take("note") {
            let text = Some(words.text_until(|_| false)).filter(|text| !text.is_empty());
            self.announce(NoteKind::Plain, text.ok_or("Type the note after \"note\".")?);
            return Ok(());
        }
        if line.trim().is_empty() {
            self.next_turn()?;
            self.drop_idle_dues();
        }
        for part in line.split(';').filter(|part| !part.trim().is_empty()) {
            self.enter_one(&mut TypedLine::new(part), around)?;
            self.drop_idle_dues();
        }
        if self.notes.is_empty() { Err("That says nothing.".into()) } else { Ok(()) }
    }

    fn enter_one(&mut self, words: &mut TypedLine<'_>, around: Surroundings<'_>) -> Done {
        let is_alone = words.rest().len() == 1;
        let has_dues = !self.now.dues.is_empty();
        if let Some(answer) = answer(&mut words.clone()).filter(|_| is_alone) {
            let idle = "No roll is due. For damage, type a name and then -14.";
            return if has_dues { self.answer(0, answer) } else { Err(idle.into()) };
        }
        match words.peek().unwrap_or_default() {
            "next" if is_alone => self.next_turn(),
            "roll" | "r" if is_alone && has_dues => self.roll_due(0),
            "wave" if is_alone => self.next_wave(),
            "end" if is_alone => {
                self.now.clock.is_over = true;
                self.now.dues.clear();
                self.announce(NoteKind::Round, "The fight ends.");
                Ok(())
            }
            "round" if words.rest().len() == 2 => {
                words.place += 1;
                let round = words.number("round", ROUND_LIMITS)?;
                self.start_round(round);
                Ok(())
            }
            "add" => self.enter_guests(words, around),
            _ => self.enter_about(words, around),
        }
    }

    fn seat_names(&self) -> impl Iterator<Item = (usize, String)> {
        self.now.order.iter().map(|who| (*who, self.name(*who).to_owned()))
    }

    /// One by name. Where that fits several, those who are out of the fight give way.
    fn one_seat(&self, words: &mut TypedLine<'_>) -> Result<Option<usize>, Refusal> {
        let (mut all, count) = words.best(self.seat_names());
        if all.iter().any(|it| self.of(it.0).presence.is_present()) {
            all.retain(|it| self.of(it.0).presence.is_present());
        }
        let number =
            words.rest().get(count).filter(|it| it.text.bytes().all(|it| it.is_ascii_digit()));
        let is_numbered = |name: &str| name.ends_with(|c: char| c.is_ascii_digit());
        if let Some((number, (_, name))) = number.zip(all.first())
            && is_numbered(name)
            && !is_numbered(&words.rest()[count - 1].text)
        {
            let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
            return Err(format!("There is no {stem}{}.", number.text));
        }
        words.only(all, count)
    }

    /// Names with commas between them, or none.
    fn some_seats(&self, words: &mut TypedLine<'_>) -> Result<Vec<usize>, Refusal> {
        let is_present = |who: &usize| self.of(*who).presence.is_present();
        let mut seats = Vec::new();
        loop {
            let more: Vec<usize> = if words.take("party") {
                self.side(Side::Party).filter(is_present).collect()
            } else if words.take("foes") {
                self.side(Side::Foes).filter(is_present).collect()
            } else if words.take("all") {
                let fitting = |it: &(usize, String)| fit(words.rest(), &it.1).map(|fit| fit.words);
                let most = self.seat_names().filter_map(|it| fitting(&it)).max();
                let all = self.seat_names().filter(|it| fitting(it) == most).map(|it| it.0);
                let all = all.filter(is_present).collect();
                words.place += most.unwrap_or(0);
                all
            } else {
                match self.one_seat(words)? {
                    Some(who) => vec![who],
                    None if seats.is_empty() => return Ok(seats),
                    None => return Err(self.nobody(words)),
                }
            };
            if more.is_empty() {
                return Err("None of those is in the fight.".into());
            }
            seats.extend(Vec::from_iter(more.into_iter().filter(|who| !seats.contains(who))));
            if !words.take(", and") {
                return Ok(seats);
            }
        }
    }

    fn nobody(&self, words: &TypedLine<'_>) -> Refusal {
        let shown = self.seat_names().filter(|it| self.of(it.0).presence != Presence::Removed);
        words.unknown("anyone at the table", shown.map(|it| it.1))
    }

    /// Those after `on`, if that follows.
    fn targets(&self, words: &mut TypedLine<'_>) -> Result<Vec<usize>, Refusal> {
        if !words.take("on") {
            return Ok(Vec::new());
        }
        let targets = self.some_seats(words)?;
        if targets.is_empty() { Err(self.nobody(words)) } else { Ok(targets) }
    }
}

fn answer(words: &mut TypedLine<'_>) -> Option<Answer> {
    const LARGEST: i64 = 1_000_000;
    let all = [
        ("y yes pass", Answer::Yes),
        ("n no fail", Answer::No),
        ("resist", Answer::Resist),
        ("skip", Answer::Skip),
    ];
    let said = all.into_iter().find(|it| words.take(it.0)).map(|it| it.1);
    said.or_else(|| words.plain_number().map(|number| Answer::Number(number.min(LARGEST) as i32)))
}
