//! What each action in the menu would do.

use std::ops::RangeInclusive;

use super::BattleScreen;
use crate::domain::classic::class::Blow;
use crate::domain::engine::{Action, CompiledMove, Forecast, Id, Lethality, Lineup, conditions_in};
use crate::domain::model::battlefield::Range;
use crate::narration::explain::pool_points;
use crate::view::{Icon, Text, Tone};

pub fn span(range: &RangeInclusive<u32>) -> String {
    match (range.start(), range.end()) {
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least}-{most}"),
    }
}

/// The gist of a forecast, to stand on its target.
pub fn gist(lineup: &Lineup, forecast: &Forecast) -> Text {
    let amount = |tone, sign, range: &RangeInclusive<u32>| {
        (*range.end() > 0).then(|| Text::new(tone, format!("{sign}{}", span(range))))
    };
    let condition = conditions_in(forecast.inflicts)
        .next()
        .map(|it| Text::new(Tone::Warning, lineup.condition(it).row.name()));
    let gist = amount(Tone::Accent, "", &forecast.damage)
        .or(amount(Tone::Good, "+", &forecast.healing))
        .or(amount(Tone::Magic, "ward ", &forecast.ward))
        .or(condition)
        .unwrap_or_default();
    match forecast.lethality {
        Lethality::Never => gist,
        Lethality::Possible => {
            gist.then(Tone::Plain, " ").icon(Tone::Warning, Icon::Death).then(Tone::Warning, "?")
        }
        Lethality::Certain => gist.then(Tone::Plain, " ").icon(Tone::Bad, Icon::Death),
    }
}

impl BattleScreen {
    pub(super) fn prospect(&self, hero: Id, action: Action) -> Text {
        let lineup = self.battle.cast().lineup();
        match action {
            Action::Prepare => {
                Text::muted(format!("next Attack: a sure {}", lineup[hero].dice(Blow::Spell)))
            }
            Action::Expose(_) => {
                Text::muted(format!("your Attack becomes {}", lineup[hero].dice(Blow::Strong)))
            }
            Action::Guard => self.guard_prospect(hero),
            Action::Wait => Text::muted("end your turn"),
            Action::FallBack => Text::muted("to the back rank, and you still act"),
            Action::BreakThrough => {
                let holder =
                    self.state.line_holder(lineup, hero).map(|id| self.wardrobe.brief_name(id));
                let blow = holder
                    .map(|name| Text::muted("; ").append(name).then(Tone::Bad, " strikes you"));
                Text::muted("reach their back, and still act").append(blow.unwrap_or_default())
            }
            Action::Attack(_) | Action::Drink | Action::Own { .. } => {
                let forecasts = self.state.forecast(lineup, action);
                let side = |forecast: &Forecast| lineup[forecast.target].side;
                let forecast = forecasts.first().map(|first| {
                    let reach = forecasts.iter().filter(|it| side(it) == side(first)).count();
                    let reach = (reach > 1).then(|| Text::muted(format!("{reach} targets, ")));
                    reach.unwrap_or_default().append(self.forecast_text(hero, first))
                });
                let heals = match action {
                    Action::Own { index: slot, .. } => {
                        lineup[hero].kit.moves[usize::from(slot)].aid.heals
                    }
                    _ => action == Action::Drink,
                };
                let forecast = forecast
                    .filter(|text| !text.is_empty())
                    .or_else(|| heals.then(|| Text::muted("nothing to heal")));
                let quick =
                    self.state.is_quick(lineup, action).then(|| Text::new(Tone::Magic, "quick "));
                let gain = quick.unwrap_or_default().append(forecast.unwrap_or_default());
                let is_shot = |own: &CompiledMove| {
                    own.nature.range == Some(Range::Ranged) && own.nature.is_attack
                };
                let is_pressed = self.own_move(action).is_some_and(is_shot)
                    && self.state.is_pressed(lineup, hero);
                gain.then(Tone::Warning, if is_pressed { " pressed " } else { "" })
                    .append(self.price(hero, action))
            }
        }
    }

    /// The damage that it sets off against its own side, and the points that it spends.
    fn price(&self, hero: Id, action: Action) -> Text {
        let lineup = self.battle.cast().lineup();
        let blows = self.state.backlash(lineup, action);
        let damage = blows.iter().fold(0_u32, |sum, (_, damage)| sum.saturating_add(*damage));
        let who =
            if blows.iter().all(|(who, _)| *who == hero) { "you take" } else { "your side takes" };
        let mut price = match damage {
            0 => Text::default(),
            damage => Text::new(Tone::Bad, format!(" {who} {damage} in return ")),
        };
        if let Action::Own { index: slot, .. } = action
            && let Some(cost) = lineup[hero].own_move(slot).spends
        {
            let pool = &lineup[hero].kit.pools[usize::from(cost.pool)].name;
            let paid = pool_points(cost.points.into(), pool);
            // A spell's row is the longest, and "level 2 slot" says enough.
            let paid = paid.strip_prefix("a ").map_or(format!("costs {paid}"), str::to_owned);
            price = price.then(Tone::Magic, format!(" {paid}"));
        }
        price
    }

    fn forecast_text(&self, actor: Id, forecast: &Forecast) -> Text {
        let lineup = self.battle.cast().lineup();
        let mut text = Text::default();
        if lineup[forecast.target].side != lineup[actor].side && forecast.hit_percent < 100 {
            text = Text::plain(format!("{}%", forecast.hit_percent)).then(Tone::Muted, " hit, ");
        }
        if *forecast.damage.end() > 0 || forecast.blows > 0 && forecast.inflicts == 0 {
            text = text.then(Tone::Accent, span(&forecast.damage)).then(Tone::Muted, " damage ");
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

    /// What a guard does to all that is coming, and whether an opening is of any use.
    fn guard_prospect(&self, hero: Id) -> Text {
        let lineup = self.battle.cast().lineup();
        let Some(outlook) = &self.outlook else { return Text::default() };
        let (open, guarded) = (outlook.threat.most, outlook.threat.most_guarded);
        if open == 0 {
            return Text::muted("no blow is aimed at you");
        }
        let gains = lineup[hero].dice(Blow::Plain) != lineup[hero].dice(Blow::Strong);
        let opening = gains
            .then(|| Text::plain(" ").append(Text::badge(Tone::Good, Icon::Opening, "opening")));
        let blow = match open <= guarded {
            true => Text::muted("saves no damage now"),
            false => Text::muted("take ")
                .then(Tone::Armor, guarded)
                .then(Tone::Muted, format!(", not {open}")),
        };
        blow.append(opening.unwrap_or_default())
    }
}
