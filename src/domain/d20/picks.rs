//! Feats, fighting styles, invocations and the like: the places for them, and what fills those.

use std::sync::Arc;

use super::plan::{Checked, Plan};
use crate::domain::model::d20::{ChoiceKey, Details, Need, Pick, Row, RowKind};
use crate::domain::sorting::Order as _;
use crate::domain::text::counted;

/// The kind of feat that takes no place: a game master's gift, or a rule from another book.
const GIFT: &str = "gift";

/// For each of a plan's picks, the class that gave it.
type Givers = Vec<Option<usize>>;

impl<'a> Plan<'a> {
    pub fn take_choices(&mut self) -> Checked {
        let (mut givers, mut taken) = (Givers::new(), Vec::new());
        for held in Vec::from_iter(self.working().copied()) {
            for (kind, count) in &held.feature.picks {
                for _ in 0..self.whole(count, &held)?.min(20) {
                    self.picks.push(Pick { kind: kind.clone(), feat: None });
                    givers.push(held.class);
                }
            }
        }
        if let Some(stated) = &self.stated.choices {
            let mut rows = Vec::new();
            for name in stated {
                let row = self.book.require(RowKind::Feat, name, (ChoiceKey::Choices, name))?;
                rows.push((name, row));
                taken.push(row.name().to_owned());
            }
            // Those that fit the fewest places go first, so that the order of the list is free.
            rows.order_by_key(|(_, row)| (row.kinds().len(), std::cmp::Reverse(row.head.level)));
            for (name, row) in &rows {
                self.place(row, &givers).map_err(|why| ChoiceKey::Choices.fault(name, why))?;
            }
            for (name, row) in rows {
                if let Some(needed) = self.lacks_for(row) {
                    let message = format!("{} needs {needed} too", row.name());
                    return Err(ChoiceKey::Choices.fault(name, message));
                }
            }
        } else {
            let typical = self.classes.iter().flat_map(|taken| &taken.class.typical.choices);
            for row in Vec::from_iter(typical.filter_map(|it| self.book.find(RowKind::Feat, it))) {
                if self.is_typical(row) && self.place(row, &givers).is_ok() {
                    taken.push(row.name().to_owned());
                }
            }
        }
        self.chosen.choices = Some(taken);
        Ok(())
    }

    /// Whether it suits the hero's weapon, and has a place of its own kind.
    fn is_typical(&self, row: &Row) -> bool {
        let Details::Feat { kinds, suits } = &row.details else { return false };
        let is_free = |pick: &Pick| pick.feat.is_none() && kinds.contains(&pick.kind);
        let has_place = self.picks.iter().filter(|it| is_free(it)).any(|pick| {
            // A typical hero raises its abilities rather than take a feat in their place.
            pick.kind != super::scores::FEAT
        });
        let suits_weapon = suits.as_ref().is_none_or(|tag| self.first_weapon_has(tag));
        has_place && suits_weapon && self.lacks_for(row).is_none()
    }

    /// Another feat that this one builds on, and the hero lacks.
    fn lacks_for(&self, row: &'a Row) -> Option<&'a str> {
        row.head.only_if.iter().find_map(|need| match need {
            Need::Has(name) if self.book.find(RowKind::Feat, name).is_some() && !self.has(name) => {
                Some(name.as_str())
            }
            _ => None,
        })
    }

    fn place(&mut self, row: &'a Arc<Row>, givers: &Givers) -> Result<(), String> {
        let (name, career) = (row.name(), self.chosen.career());
        if self.rows.iter().any(|earlier| Arc::ptr_eq(earlier, row)) {
            return Err(format!("this hero has {name} already"));
        }
        if row.kinds().iter().any(|kind| kind == GIFT) {
            self.hold(row, None, 1);
            return Ok(());
        }
        let of_kind = |kind: &String| {
            Vec::from_iter((0..self.picks.len()).filter(|place| self.picks[*place].kind == *kind))
        };
        let places = Vec::from_iter(row.kinds().iter().flat_map(of_kind));
        let kind = row.kinds().first().map_or("feat", String::as_str);
        let level = |place: usize| match self.picks[place].kind == super::scores::FEAT {
            true => self.level(None),
            false => self.level(givers[place]),
        };
        let is_due = |place: &usize| level(*place) >= row.head.level;
        let free = places.iter().copied().filter(is_due).find(|it| self.picks[*it].feat.is_none());
        let Some(place) = free else {
            return Err(match places.len() {
                0 => format!("a {career} has no {kind} to choose, so it cannot take {name}"),
                _ if !places.iter().any(is_due) => format!("{name} needs level {}", row.head.level),
                count => format!(
                    "a {career} chooses only {}, so {name} is one too many",
                    counted(count as u64, kind)
                ),
            });
        };
        let class = givers[place].filter(|_| self.picks[place].kind != super::scores::FEAT);
        self.picks[place].feat = Some(name.to_owned());
        self.hold(row, class, 1);
        Ok(())
    }
}
