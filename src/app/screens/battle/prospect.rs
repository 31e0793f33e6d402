//! What each action in the menu would do.

use std::ops::RangeInclusive;

use super::BattleScreen;
use crate::domain::class::Blow;
use crate::domain::engine::{Action, Forecast, Id, Lethality, conditions_in};
use crate::view::{Icon, Text, Tone};

fn span(range: &RangeInclusive<u32>) -> String {
    match (range.start(), range.end()) {
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least}-{most}"),
    }
}

impl BattleScreen {
    pub(super) fn prospect(&self, hero: Id, action: Action) -> Text {
        let lineup = self.battle.cast().lineup();
        match action {
            Action::Prepare => {
                Text::muted(format!("then a sure {}", lineup[hero].dice(Blow::Spell)))
            }
            Action::Expose(_) => {
                Text::muted(format!("then hit for {}", lineup[hero].dice(Blow::Strong)))
            }
            Action::Guard => self.guard_prospect(hero),
            Action::Wait => Text::muted("no move is ready"),
            Action::Attack(_) | Action::Drink | Action::Use { .. } => {
                let forecast = self
                    .state
                    .forecast(lineup, action)
                    .first()
                    .map(|it| self.forecast_text(hero, it));
                let quick =
                    self.state.is_quick(lineup, action).then(|| Text::new(Tone::Magic, "quick "));
                quick.unwrap_or_default().append(forecast.unwrap_or_default())
            }
        }
    }

    fn forecast_text(&self, actor: Id, forecast: &Forecast) -> Text {
        let lineup = self.battle.cast().lineup();
        let mut text = Text::default();
        if lineup[forecast.target].side != lineup[actor].side {
            text = Text::plain(format!("{}%", forecast.hit_percent)).then(Tone::Muted, " hit, ");
        }
        if *forecast.damage.end() > 0 || forecast.blows > 0 && forecast.inflicts == 0 {
            text = text.then(Tone::Accent, span(&forecast.damage)).then(Tone::Plain, " ");
        }
        if *forecast.healing.end() > 0 {
            text = text
                .then(Tone::Good, format!("+{}", span(&forecast.healing)))
                .then(Tone::Muted, " hit points ");
        }
        if *forecast.ward.end() > 0 {
            text = text
                .then(Tone::Muted, "ward ")
                .then(Tone::Armor, format!("{} ", span(&forecast.ward)));
        }
        for condition in conditions_in(forecast.inflicts) {
            text = text.then(Tone::Warning, format!("{} ", lineup.condition(condition).row.name()));
        }
        for condition in conditions_in(forecast.cures) {
            text =
                text.then(Tone::Good, format!("cures {} ", lineup.condition(condition).row.name()));
        }
        text.append(match forecast.lethality {
            Lethality::Never => Text::default(),
            Lethality::Possible => Text::badge(Tone::Warning, Icon::Death, "may kill"),
            Lethality::Certain => Text::badge(Tone::Bad, Icon::Death, "kills"),
        })
    }

    /// What a guard does to the hardest blow that is coming, and whether an opening is of any use.
    fn guard_prospect(&self, hero: Id) -> Text {
        let lineup = self.battle.cast().lineup();
        let [open, guarded] =
            [Action::Wait, Action::Guard].map(|action| self.state.worst_blow(lineup, action));
        let gains = lineup[hero].dice(Blow::Plain) != lineup[hero].dice(Blow::Strong);
        let opening = gains
            .then(|| Text::plain(" ").append(Text::badge(Tone::Good, Icon::Opening, "opening")));
        let blow = Text::muted(format!("blow {open} → ")).then(Tone::Armor, guarded);
        blow.append(opening.unwrap_or_default())
    }
}
