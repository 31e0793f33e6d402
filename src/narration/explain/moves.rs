//! A whole move: what it does, what it costs, and when it is made.

use super::clause::{Parties, clauses, need};
use super::notes::{basic_move, effect_notes, runs};
use super::phrase::{listed, mean_figure, points, pool_points, sentence};
use super::rule::RuleText;
use super::{act, inflicted};
use crate::domain::dice::Dice;
use crate::domain::model::moves::{BasicMove, Clause, Condition, MoveKind, MoveSpec, Targets};
use crate::domain::model::rules::slot_pool;
use crate::domain::text::counted;

/// A move in words, long or short.
#[derive(Debug, Clone, Copy)]
pub struct MoveText<'a> {
    spec: &'a MoveSpec,
    /// Its owner's moves, which its steps may name.
    own: &'a [MoveSpec],
    attack: Option<&'a Dice>,
}

impl<'a> MoveText<'a> {
    /// `own` are the moves of its owner, if it has one.
    pub fn new(spec: &'a MoveSpec, own: &'a [MoveSpec]) -> Self {
        Self { spec, own, attack: None }
    }

    /// With the dice of its owner's Attack, if those are known.
    pub fn attacking_with(self, attack: Option<&'a Dice>) -> Self {
        Self { attack, ..self }
    }

    pub fn name(&self) -> &'a str {
        self.spec.name()
    }

    /// Those that it inflicts, each once.
    pub fn conditions(&self) -> Vec<&'a Condition> {
        inflicted::by_move(self.spec, self.own)
    }

    /// Everything, as one paragraph.
    pub fn paragraph(&self) -> String {
        let all = [Some(self.effect()), self.limits(), Some(self.habit()), self.means()];
        all.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// What it does.
    pub fn effect(&self) -> String {
        let main = match &self.spec.kind {
            MoveKind::Basic(basic) => basic_move(*basic, self.attack).0,
            MoveKind::Act(act) => act::sentences(act).collect::<Vec<_>>().join(" "),
            MoveKind::Steps(steps) if steps.is_empty() => "Has no steps.".into(),
            MoveKind::Steps(steps) => format!("Makes {}.", runs(steps).join(", then ")),
        };
        let rules = self.spec.all_rules();
        let rules = rules.iter().map(|rule| RuleText::new(rule, self.own).paragraph());
        rules.chain(growth(self.spec)).fold(main, |all, more| format!("{all} {more}"))
    }

    /// What it costs and needs, if anything.
    pub fn limits(&self) -> Option<String> {
        let (spec, limits) = (self.spec, &self.spec.limits);
        let turns = |count: u32| (count > 0).then(|| counted(count, "turn"));
        let all = [
            spec.quick.then(|| "is quick, so a main move follows".into()),
            limits.uses.map(|uses| format!("has {}", counted(uses, "use"))),
            limits.spends.as_ref().map(|cost| format!("spends {}", points(cost))),
            spec.spell_level.map(|level| match (level, spec.slot_level()) {
                (0, _) => "is a cantrip".into(),
                (_, Some(_)) => format!("takes a slot of level {level} or higher"),
                (_, None) => format!("is a level {level} spell that takes no slot"),
            }),
            turns(limits.ready_in).map(|turns| format!("is first ready after {turns}")),
            turns(limits.cooldown).map(|turns| format!("cools down for {turns}")),
            limits.recharge.map(|least| format!("recharges on a d6 of {}", at_least(least))),
            (!spec.needs.is_empty()).then(|| {
                format!("can be made only if {}", clauses(&spec.needs, Parties::OF_A_MOVE))
            }),
        ];
        let all: Vec<String> = all.into_iter().flatten().collect();
        (!all.is_empty()).then(|| format!("It {}.", all.join("; it ")))
    }

    /// When it is made with nobody to choose it.
    pub fn habit(&self) -> String {
        let when = self.spec.when.as_deref();
        let is_never = when.is_some_and(|when| when.contains(&Clause::Never));
        let holds = when.filter(|when| !when.is_empty()).map(|it| clauses(it, Parties::OF_A_MOVE));
        let is_heal = self.spec.act().is_some_and(|act| act.heal.is_some());
        let words = match (self.spec.trigger_rule(), holds, &self.spec.kind) {
            _ if is_never => "never makes it".into(),
            (Some(rule), holds, _) => {
                let holds = holds.map(|holds| format!(", if {holds}")).unwrap_or_default();
                let when = RuleText::new(&rule, self.own).summary();
                return format!("Its maker does not choose it: {when}{holds}.");
            }
            (None, Some(holds), _) => format!("makes it when {holds}"),
            (.., MoveKind::Basic(BasicMove::Guard)) if when.is_none() => "never makes it".into(),
            (.., MoveKind::Basic(BasicMove::Drink)) if when.is_none() => {
                "makes it when down to a quarter".into()
            }
            _ if is_heal => "makes it when its target is hurt".into(),
            _ => "makes it whenever it can".into(),
        };
        format!("Automatic play {words}.")
    }

    /// Its mean damage and healing, if it has any.
    pub fn means(&self) -> Option<String> {
        let heals = self.acts().filter_map(|spec| spec.act()?.heal.as_ref()).map(Dice::mean);
        let means = [("damage", self.mean_damage()), ("healing", heals.reduce(|a, b| a + b))];
        let means = means.into_iter().filter_map(|(what, mean)| Some((what, mean_figure(mean?))));
        let means = listed(means.map(|(what, mean)| format!("mean {what} {mean}")), "and");
        let is_wide = self.acts().filter_map(MoveSpec::act).any(|a| a.targets != Targets::UpTo(1));
        let each = if is_wide { " a target" } else { "" };
        (!means.is_empty()).then(|| sentence(&format!("{means}{each}")))
    }

    /// On one target, if all of it lands and nothing is critical. There is none for a move without
    /// damage, or with an Attack whose dice are unknown.
    pub fn mean_damage(&self) -> Option<f64> {
        let of_step = |spec: &MoveSpec| match &spec.kind {
            MoveKind::Basic(BasicMove::Attack) => self.attack.map(Dice::mean),
            MoveKind::Act(act) => Some(act::mean_damage(act)),
            _ => Some(0.0),
        };
        self.acts().map(of_step).sum::<Option<f64>>().filter(|mean| *mean > 0.0)
    }

    /// What it does and then what it costs, as one line for a menu.
    pub fn summary(&self) -> String {
        [self.effect_notes(), self.limit_notes()].concat().join(", ")
    }

    /// `2d6 fire`, `every enemy`, `dex 13 for half`.
    pub fn effect_notes(&self) -> Vec<String> {
        effect_notes(self.spec, self.attack)
    }

    /// `quick`, `1 use`, `recharge 5+`.
    pub fn limit_notes(&self) -> Vec<String> {
        let (spec, limits) = (self.spec, &self.spec.limits);
        let notes = [
            spec.trigger_rule().map(|rule| {
                RuleText::new(&rule, self.own).occasion().replace("when it is ", "when ")
            }),
            spec.quick.then(|| "quick".into()),
            limits.uses.map(|uses| counted(uses, "use")),
            limits.spends.as_ref().map(points),
            spec.slot_level().map(|level| pool_points(1, &slot_pool(level))),
            (limits.cooldown > 0).then(|| format!("cooldown {}", limits.cooldown)),
            (limits.ready_in > 0).then(|| format!("ready in {}", limits.ready_in)),
            limits.recharge.map(|least| format!("recharge {least}+")),
        ];
        let needs = spec.needs.iter().map(need);
        notes.into_iter().flatten().chain(needs).collect()
    }

    fn acts(&self) -> impl Iterator<Item = &'a MoveSpec> + use<'a> {
        self.spec.steps_among(self.own).into_iter()
    }
}

fn at_least(face: u32) -> String {
    if face == 6 { "6".into() } else { format!("{face} or more") }
}

/// `each higher level of slot adds 1d6 damage and 1 target`.
fn growth(spec: &MoveSpec) -> Option<String> {
    let grows = spec.grows.as_ref()?;
    let more = |count: u32, noun| (count > 0).then(|| counted(count, noun));
    let gains = [
        grows.damage.as_ref().map(|dice| format!("{dice} damage")),
        grows.heal.as_ref().map(|dice| format!("{dice} healing")),
        grows.ward.as_ref().map(|dice| format!("{dice} ward")),
        more(grows.targets, "target"),
        more(grows.steps, "blow"),
    ];
    let each = match &spec.limits.spends {
        Some(cost) if cost.points == 1 => format!("each further point of {}", cost.pool),
        Some(cost) => format!("each further {}", points(cost)),
        None => "each higher level of slot".into(),
    };
    Some(sentence(&format!("{each} adds {}", listed(gains.into_iter().flatten(), "and"))))
}
