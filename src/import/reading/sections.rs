//! Puts an entry in the section that its wording belongs to.

use super::account::is_duration;
use super::limits::Limit;
use super::parts::Part;
use super::voids::lingers;
use crate::domain::model::rules::Moment;
use crate::import::block::Section;
use crate::import::lexer::has_word;
use crate::import::wording::{Call, Meaning, Phrase};

impl Part<'_> {
    /// Some sources have a breath among the traits, or an aura among the actions.
    pub fn refile(&mut self, phrases: &[Phrase]) {
        use Meaning::*;
        let is_telling = |it: &&Phrase| {
            matches!(
                it.meaning,
                On(_)
                    | EachTurn { .. }
                    | Pace(_)
                    | Gate(_)
                    | Opener
                    | Save { .. }
                    | Bonus(_)
                    | Call(self::Call::Own { has_verb: true, .. })
            ) || is_duration(&it.meaning)
        };
        let first = phrases.iter().find(is_telling).map(|it| &it.meaning);
        match (self.section, first) {
            (Section::Trait, Some(Save { .. })) if self.limit.recharge.is_some() => {
                self.section = Section::Action
            }
            (Section::Action, Some(On(on)))
                if self.limit == Limit::default()
                    && self.option_of.is_none()
                    && on.moment != Moment::Kills
                    && !lingers(phrases, self)
                    && !has_word(self.text, &["concentration", "lasts"]) =>
            {
                self.section = Section::Trait
            }
            _ => {}
        }
    }
}
