//! Ability scores, hit points and saves.

use super::plan::{Checked, Plan};
use crate::domain::model::d20::{Ability, ChoiceKey, SCORES, Stat};

/// The kind of pick that raises abilities while no feat fills it.
pub const FEAT: &str = "feat";
const POINTS_OF_AN_INCREASE: i32 = 2;
const HIGHEST_BY_INCREASES: u32 = 20;
const LEAST_TO_MULTICLASS: u32 = 13;

impl Plan<'_> {
    pub fn take_scores(&mut self) -> Checked {
        let typical = self.typical_scores();
        for ability in Ability::ALL {
            let stated = self.stated.abilities[ability as usize];
            if let Some(score) = stated.filter(|it| !SCORES.contains(&i64::from(*it))) {
                let message = format!("{} must be from 1 to 30, not {score}", ability.key());
                return Err(ChoiceKey::Abilities.fault(ability.key(), message));
            }
            self.scores[ability as usize] = stated.unwrap_or(typical[ability as usize]);
        }
        self.check_multiclass()?;
        let own = self.scores;
        self.scores = Ability::ALL.map(|ability| {
            let (stat, score) = (Stat::Score(ability), own[ability as usize] as i32);
            // A stated score has every increase in it, but an item may still set a higher one.
            let is_final = self.stated.abilities[ability as usize].is_some();
            let raised = if is_final { self.at_least(stat, score) } else { self.stat(stat, score) };
            raised.clamp(1, 30) as u32
        });
        self.chosen.abilities = self.scores.map(Some);
        Ok(())
    }

    fn typical_scores(&self) -> [u32; 6] {
        let mut order = self.main().class.typical.abilities.clone();
        if let Some(wanted) = self.ability_that_the_weapon_calls_for() {
            let place = |ability| order.iter().position(|(own, _)| *own == ability);
            if let Some((str, dex)) = place(Ability::Str).zip(place(Ability::Dex))
                && (wanted == Ability::Str) == (dex < str)
                && str.min(dex) == 0
            {
                (order[str].0, order[dex].0) = (Ability::Dex, Ability::Str);
            }
        }
        let mut scores = [10; 6];
        order.iter().for_each(|(ability, score)| scores[*ability as usize] = *score);
        for group in self.multiclass_needs() {
            if let Some(best) = group.iter().max_by_key(|it| scores[**it as usize]) {
                scores[*best as usize] = scores[*best as usize].max(LEAST_TO_MULTICLASS);
            }
        }
        let unspent = self.picks.iter().filter(|it| it.kind == FEAT && it.feat.is_none()).count();
        let mut points = self.stat(Stat::Increases, unspent as i32 * POINTS_OF_AN_INCREASE).max(0);
        for (ability, _) in order {
            let score = &mut scores[ability as usize];
            let spent = points.min(HIGHEST_BY_INCREASES.saturating_sub(*score) as i32);
            (*score, points) = (*score + spent as u32, points - spent);
        }
        scores
    }

    fn multiclass_needs(&self) -> impl Iterator<Item = &Vec<Ability>> {
        let several = self.classes.iter().filter(|_| self.classes.len() > 1);
        several.flat_map(|taken| &taken.class.primary)
    }

    fn check_multiclass(&self) -> Checked {
        let is_low = |ability: &Ability| self.scores[*ability as usize] < LEAST_TO_MULTICLASS;
        let Some(group) = self.multiclass_needs().find(|group| group.iter().all(is_low)) else {
            return Ok(());
        };
        let keys = Vec::from_iter(group.iter().map(|ability| ability.key()));
        let message = format!("a {} needs 13 in {}", self.chosen.career(), keys.join(" or "));
        Err(ChoiceKey::Abilities.fault(keys.first().unwrap_or(&""), message))
    }

    /// The whole die at level 1, and then its mean rounded up.
    pub fn hit_points(&self) -> u32 {
        let con = self.modifier(Ability::Con);
        let gain = |die: u32| (die as i32 / 2 + 1 + con).max(1);
        let all: i32 = self.classes.iter().map(|it| gain(it.class.hit_die) * it.level as i32).sum();
        let first = self.classes[0].class.hit_die;
        self.stat(Stat::HitPoints, all - gain(first) + (first as i32 + con).max(1)).max(1) as u32
    }

    pub fn save(&self, ability: Ability) -> i32 {
        let is_trained = self.classes[0].class.saves.contains(&ability)
            || self.is_trained(&format!("{} saves", ability.key()));
        let trained = if is_trained { self.proficiency() } else { 0 };
        self.stat(Stat::Saves, self.modifier(ability) + trained)
    }
}
