//! What a move does to its targets. Each key replaces what the move had, so `like` needs no more.

use super::reader::Reader;
use super::values::{at_most_one, only_with, phrase, pools, set};
use super::{conditions, hints};
use crate::domain::model::moves::{
    Act, Aim, Check, DamagePart, Exploit, Infliction, OnSave, Rider, Save, Targets, Withers,
    Worsening, limits,
};
use crate::domain::text::same_name;
use crate::storage::toml::{Fault, Table, Value};

pub const ACT_KEYS: &[&str] = &[
    "aim",
    "targets",
    "to_hit",
    "crit_on",
    "save",
    "on_save",
    "sure",
    "damage",
    "exploits",
    "drain",
    "withers",
    "heal",
    "ward",
    "cures",
    "inflicts",
    "turns",
    "until_save",
    "escape",
    "on_failing_by_5",
    "on_second_failure",
    "rider",
    "gains",
    "concentration",
];
const RIDER_KEYS: &[&str] = &[
    "save",
    "on_save",
    "damage",
    "inflicts",
    "turns",
    "until_save",
    "escape",
    "on_failing_by_5",
    "on_second_failure",
];

impl Reader {
    pub(super) fn act(&self, table: &Table<'_>, mut act: Act) -> Result<Act, Fault> {
        set(&mut act.aim, table, "aim", |value| value.choice(&Aim::ALL, Aim::key))?;
        set(&mut act.targets, table, "targets", targets)?;
        act.check = check(table, act.check)?;
        set(&mut act.damage, table, "damage", parts)?;
        set(&mut act.exploits, table, "exploits", |value| self.exploit(value).map(Some))?;
        set(&mut act.drain, table, "drain", |value| value.amount(limits::PERCENT))?;
        set(&mut act.withers, table, "withers", |value| match value.flag() {
            Ok(withers) => Ok(withers.then(Withers::default)),
            Err(_) => Ok(Some(Withers { save: Some(phrase(value)?) })),
        })?;
        set(&mut act.heal, table, "heal", |value| value.dice().map(Some))?;
        set(&mut act.ward, table, "ward", |value| value.dice().map(Some))?;
        set(&mut act.cures, table, "cures", |value| {
            value.one_or_more(limits::WORDS)?.into_iter().map(|one| self.mention(one)).collect()
        })?;
        let has_save = matches!(act.check, Check::Save(_));
        act.inflicts = self.infliction(table, act.inflicts, has_save)?;
        set(&mut act.rider, table, "rider", |value| self.rider(value).map(Some))?;
        set(&mut act.gains, table, "gains", |value| match &pools(value)?[..] {
            [gains] => Ok(Some(gains.clone())),
            _ => Err(value.fault("gains must name one pool, as in { mana = 1 }")),
        })?;
        set(&mut act.concentration, table, "concentration", Value::flag)?;
        Ok(act)
    }

    fn rider(&self, value: Value<'_>) -> Result<Rider, Fault> {
        let table = hints::open(value, "a rider", &[RIDER_KEYS], hints::for_move)?;
        let save = match check(&table, Check::Sure)? {
            Check::Save(save) => Some(save),
            _ => None,
        };
        Ok(Rider {
            damage: table.optional("damage", parts)?.unwrap_or_default(),
            inflicts: self.infliction(&table, None, save.is_some())?,
            save,
        })
    }

    pub fn exploit(&self, value: Value<'_>) -> Result<Exploit, Fault> {
        if !value.is_table() {
            return Err(
                value.wrong("must be a table, such as { condition = \"prone\", deals = 200 }")
            );
        }
        let table = value.table("exploits", &[&["condition", "deals"]])?;
        Ok(Exploit {
            condition: self.mention(table.require("condition")?)?,
            percent: table.require("deals")?.amount(limits::PERCENT)?,
        })
    }

    fn infliction(
        &self,
        table: &Table<'_>,
        old: Option<Infliction>,
        has_save: bool,
    ) -> Result<Option<Infliction>, Fault> {
        let condition = |value: Value<'_>| match value.is_table() {
            true => conditions::condition(value),
            false => self.condition_named(value, value.name()?).cloned(),
        };
        let stated = table.optional("inflicts", condition)?;
        let (mut escape, mut worsens) =
            old.as_ref().map_or((None, None), |old| (old.escape.clone(), old.worsens.clone()));
        set(&mut escape, table, "escape", |value| phrase(value).map(Some))?;
        at_most_one(Worsening::ALL.into_iter().filter_map(|how| table.get(how.key())))?;
        for how in Worsening::ALL {
            set(&mut worsens, table, how.key(), |value| Ok(Some((how, condition(value)?))))?;
        }
        let (mut turns, mut until_save) =
            old.as_ref().map_or((None, false), |old| (old.turns, old.until_save));
        set(&mut turns, table, "turns", |value| value.amount(limits::TURNS).map(Some))?;
        set(&mut until_save, table, "until_save", Value::flag)?;
        let Some(condition) = stated.or(old.map(|old| old.condition)) else {
            for key in ["turns", "escape"].into_iter().chain(Worsening::ALL.map(Worsening::key)) {
                only_with(table, key, "inflicts")?;
            }
            return if until_save { only_with(table, "until_save", "inflicts") } else { Ok(()) }
                .map(|()| None);
        };
        if until_save && !has_save {
            only_with(table, "until_save", "a save to repeat")?;
        }
        Ok(Some(Infliction { condition, turns, until: None, until_save, escape, worsens }))
    }
}

fn parts(value: Value<'_>) -> Result<Vec<DamagePart>, Fault> {
    value.one_or_more(limits::PARTS)?.into_iter().map(phrase).collect()
}

fn targets(value: Value<'_>) -> Result<Targets, Fault> {
    if value.text().is_ok_and(|text| same_name(text, "all")) {
        return Ok(Targets::All);
    }
    if let Ok(aim) = value.choice(&Aim::ALL, Aim::key) {
        let aim = aim.key();
        return Err(value.fault(format!("targets says how many; for whom, write aim = \"{aim}\"")));
    }
    let most = limits::TARGETS.end().to_owned();
    let rule = || value.wrong(format!("must be \"all\" or a whole number from 1 to {most}"));
    value.amount(limits::TARGETS).map(Targets::UpTo).map_err(|_| rule())
}

fn check(table: &Table<'_>, old: Check) -> Result<Check, Fault> {
    let is_sure = table.optional("sure", Value::flag)?;
    let sure = table.get("sure").filter(|_| is_sure == Some(true));
    at_most_one([table.get("to_hit"), table.get("save"), sure].into_iter().flatten())?;
    let bonus = table.optional("to_hit", |value| value.whole(limits::BONUS))?;
    let save = table.optional("save", phrase::<Save>)?;
    let mut check = match (bonus.map(|bonus| bonus as i32), save, is_sure, old) {
        (Some(bonus), _, _, Check::ToHit { crit_on, .. }) => Check::ToHit { bonus, crit_on },
        (Some(bonus), ..) => Check::ToHit { bonus, crit_on: 20 },
        (_, Some(save), _, Check::Save(Save { on_save, .. })) => {
            Check::Save(Save { on_save, ..save })
        }
        (_, Some(save), ..) => Check::Save(save),
        (_, _, Some(true), _) => Check::Sure,
        (_, _, Some(false), Check::Sure) => Check::Avoid,
        (.., old) => old,
    };
    match &mut check {
        Check::ToHit { crit_on, .. } => {
            set(crit_on, table, "crit_on", |value| value.amount(limits::CRIT_ON))?;
        }
        _ => only_with(table, "crit_on", "to_hit")?,
    }
    match &mut check {
        Check::Save(Save { on_save, .. }) => {
            set(on_save, table, "on_save", |value| value.choice(&OnSave::ALL, OnSave::key))?;
        }
        _ => only_with(table, "on_save", "save")?,
    }
    Ok(check)
}
