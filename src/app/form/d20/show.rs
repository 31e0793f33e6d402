//! The d20 hero's form as a view.

use super::card::sheet_card;
use super::fields::Field;
use super::{Builder, Picking};
use crate::app::describe::page;
use crate::domain::d20::ChoiceKey;
use crate::domain::d20::words::{changed_figures, unchosen};
use crate::view::{Body, BuilderView, Card, Icon, List, Page, Text, Tone};

impl Builder {
    pub(super) fn page(&self) -> Page {
        let would_be = self.picking.as_ref().and_then(|it| it.would_be.as_ref()?.as_ref().ok());
        let (member, damage) =
            would_be.map_or((&self.member, self.damage), |(it, damage)| (it, *damage));
        let (list, about) = match &self.picking {
            Some(picking) => (self.options(picking), self.about_option(picking)),
            None => (self.rows(), self.about_field()),
        };
        let typed = self.picking.as_ref().map(|it| &it.filter).filter(|it| !it.text().is_empty());
        let view = BuilderView {
            list,
            filter: typed.map(|filter| filter.view(true)),
            about,
            sheet: sheet_card(member, damage.map(|mean| (self.ac, mean))).unwrap_or_default(),
        };
        page("Hero", Text::default(), Body::Builder(view.into()))
    }

    fn rows(&self) -> List {
        let fields = self.fields();
        let row = |place: usize| {
            let value = self.hero().map(|(hero, d20)| fields[place].value(hero, d20));
            vec![Text::plain(fields[place].label()), value.unwrap_or_default()]
        };
        let selected = fields.iter().position(|field| *field == self.focus).unwrap_or(0);
        List::new(fields.len(), selected, row).titled("Choices")
    }

    fn about_field(&self) -> Card {
        let mut lines = vec![Text::muted(self.focus.guide())];
        if let (Field::Listed(key), Some((hero, d20))) = (self.focus, self.hero()) {
            let open =
                Some(unchosen(&d20.sheet)).filter(|it| key == ChoiceKey::Choices && !it.is_empty());
            let open = open.map(|open| Text::new(Tone::Good, format!("free: {}", open.join(", "))));
            lines.push(self.focus.value(hero, d20).and(open.unwrap_or_default()));
        }
        let title = self.focus.label().trim_matches(['[', ']', ' ']);
        Card { title: Text::new(Tone::Strong, title), lines, ..Card::default() }
    }

    fn options(&self, picking: &Picking) -> List {
        let row = |place: usize| {
            let entry = &picking.entries[place];
            let (tone, icon) = if entry.is_chosen {
                (Tone::Good, Icon::Bullet)
            } else {
                (Tone::Muted, Icon::Ring)
            };
            let name =
                Text::default().icon(tone, icon).then(Tone::Plain, format!(" {}", entry.name));
            vec![name, Text::muted(&entry.note)]
        };
        let list = List::new(picking.entries.len(), picking.selected, row);
        list.titled(self.focus.label()).or_else_say("Nothing fits.")
    }

    /// The selected option's sentence, and what taking it or giving it up would change.
    fn about_option(&self, picking: &Picking) -> Card {
        let Some(entry) = picking.entries.get(picking.selected) else { return Card::default() };
        let verb =
            if entry.is_chosen && self.takes_several() { "Without it: " } else { "With it: " };
        let effect = match &picking.would_be {
            Some(Ok((new, damage))) => {
                let figures =
                    self.member.hero().zip(new.hero()).map(|(old, new)| changed_figures(old, new));
                let gain = damage
                    .zip(self.damage)
                    .map(|(new, old)| new - old)
                    .filter(|it| it.abs() >= 0.15);
                let gain = gain.map(|it| {
                    Text::new(
                        if it > 0.0 { Tone::Good } else { Tone::Bad },
                        format!("{it:+.1} a round"),
                    )
                });
                let all = gain.into_iter().chain(figures.into_iter().flatten().map(Text::plain));
                let all = all.fold(Text::default(), Text::and);
                (!all.is_empty()).then(|| Text::muted(verb).append(all))
            }
            Some(Err(why)) => Some(Text::badge(Tone::Warning, Icon::Warning, why)),
            None => None,
        };
        let lines = [Text::plain(&entry.about)].into_iter().chain(effect).collect();
        Card { title: Text::new(Tone::Strong, &entry.name), lines, ..Card::default() }
    }
}
