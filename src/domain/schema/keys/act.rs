//! The keys of what a move does to its targets, and of its rider.

use super::words::*;
use crate::domain::model::battlefield::{Range, Reposition};
use crate::domain::model::moves::{
    Act, Aim, Check, Condition, DamagePart, Exploit, Infliction, OnSave, Rider, Save, Summons,
    Until, Worsening,
};

/// What a move and its rider both have.
trait Blow: 'static {
    fn save(&self) -> Option<&Save>;

    fn set_save(&mut self, save: Option<Save>);

    fn parts(&self) -> (&Vec<DamagePart>, &Option<Infliction>);

    fn parts_mut(&mut self) -> (&mut Vec<DamagePart>, &mut Option<Infliction>);
}

impl Blow for Act {
    fn save(&self) -> Option<&Save> {
        if let Check::Save(save) = &self.check { Some(save) } else { None }
    }

    fn set_save(&mut self, save: Option<Save>) {
        if save.is_some() || self.save().is_some() {
            self.check = save.map_or(Check::Avoid, Check::Save);
        }
    }

    fn parts(&self) -> (&Vec<DamagePart>, &Option<Infliction>) {
        (&self.damage, &self.inflicts)
    }

    fn parts_mut(&mut self) -> (&mut Vec<DamagePart>, &mut Option<Infliction>) {
        (&mut self.damage, &mut self.inflicts)
    }
}

impl Blow for Rider {
    fn save(&self) -> Option<&Save> {
        self.save.as_ref()
    }

    fn set_save(&mut self, save: Option<Save>) {
        self.save = save;
    }

    fn parts(&self) -> (&Vec<DamagePart>, &Option<Infliction>) {
        (&self.damage, &self.inflicts)
    }

    fn parts_mut(&mut self) -> (&mut Vec<DamagePart>, &mut Option<Infliction>) {
        (&mut self.damage, &mut self.inflicts)
    }
}

fn harming<T: Blow>() -> Vec<Key<T>> {
    keys! { T:
        "save" {
            |it| it.save().map(|own| Save { on_save: OnSave::None, ..own.clone() }),
            |it, save| {
                let on_save = it.save().map(|old| old.on_save).unwrap_or_default();
                it.set_save(save.map(|save| Save { on_save, ..save }));
            }
        }: SAVE, "The save's name, and what the target's d20 and bonus must reach: dex 13.",
            one_of("check");
        "on_save" {
            |it| it.save().map(|own| own.on_save),
            |it, on_save| it.set_save(it.save().zip(on_save).map(|(own, on_save)| Save { on_save, ..own.clone() }))
        }: choice::<OnSave>(), "What a target takes if it saves.", usually(OnSave::None),
            needs("save", |it| it.save().is_some()), called("on a success"),
            worded(&["no damage", "half damage"]);
        "damage" { |it| it.parts().0.clone(), |it, parts| *it.parts_mut().0 = parts }:
            list(Shape::Phrase(Grammar::DamagePart), PARTS),
            "Dice and perhaps an element, in one part or several: 1d8+3 piercing, 2d6 fire.";
    }
}

fn worse(it: &Infliction, how: Worsening) -> Option<Condition> {
    it.worsens.as_ref().filter(|own| own.0 == how).map(|own| own.1.clone())
}

fn worsen(it: &mut Infliction, how: Worsening, worse: Option<Condition>) {
    it.worsens = worse.map(|own| (how, own)).or(it.worsens.take().filter(|own| own.0 != how));
}

fn inflicting<T: Blow>() -> Vec<Key<T>> {
    let mut all = keys! { T:
        "inflicts" {
            |it| it.parts().1.as_ref().map(|own| own.condition.clone()),
            |it, condition| {
                let own = it.parts_mut().1;
                *own = condition.map(|condition| match own.take() {
                    Some(old) => Infliction { condition, ..old },
                    None => condition.into(),
                });
            }
        }: Shape::Condition, "A condition for the target.";
    };
    let lasting = keys! { Infliction:
        "turns" (turns): count(TURNS), "How many of its bearer's turns it lasts.", or_else("no end");
    };
    let repeating = keys! { Infliction:
        "until_save" (until_save): FLAG,
            "Its bearer repeats the save as each of its turns ends, to be rid of it.",
            usually(false), one_of("repeat"), called("until a save");
    };
    let ending = keys! { Infliction:
        "escape" (escape): SAVE,
            "A save, such as str 13, that its bearer tries each turn to be rid of it. It then also \
             ends when its maker falls.", one_of("repeat");
        "until" (until): choice::<Until>(),
            "It ends as its maker's next turn starts or ends, or with this turn.", or_else("no end");
    };
    let worsening = keys! { Infliction:
        "on_failing_by_5" {
            |it| worse(it, Worsening::ByFive), |it, own| worsen(it, Worsening::ByFive, own)
        }: Shape::Condition,
            "A condition that takes its place if the save fails by 5 or more. No save ends that.",
            one_of("worse"), called("failing by 5");
        "on_second_failure" {
            |it| worse(it, Worsening::SecondFailure),
            |it, own| worsen(it, Worsening::SecondFailure, own)
        }: Shape::Condition,
            "A condition that takes its place if the repeated save fails. No save ends that.",
            one_of("worse"), needs("until_save", |it| it.until_save), called("failing twice");
    };
    let lift = |key: Key<Infliction>| {
        key.lifted(("", "inflicts"), |it: &T| it.parts().1.as_ref(), |it| it.parts_mut().1.as_mut())
    };
    let saved = |key| lift(key).needs("a save to repeat", |it| it.save().is_some());
    all.extend(lasting.into_iter().map(lift).chain(repeating.into_iter().map(saved)));
    all.extend(ending.into_iter().map(lift).chain(worsening.into_iter().map(saved)));
    all
}

fn to_hit(act: &Act) -> Option<(i32, u32)> {
    if let Check::ToHit { bonus, crit_on } = act.check { Some((bonus, crit_on)) } else { None }
}

/// Takes `new`, or else gives up the check that it `had`.
fn set_check(act: &mut Act, had: bool, new: Option<Check>) {
    if new.is_some() || had {
        act.check = new.unwrap_or_default();
    }
}

fn set_to_hit(act: &mut Act, new: Option<(i32, u32)>) {
    let new = new.map(|(bonus, crit_on)| Check::ToHit { bonus, crit_on });
    set_check(act, to_hit(act).is_some(), new);
}

fn reaching() -> Vec<Key<Act>> {
    let targets = Shape::Either([Shape::Choice(vec!["all"]), count(TARGETS)].into());
    keys! { Act:
        "aim" (aim): choice::<Aim>(),
            "An ally may be itself. A move at an ally or at itself always lands.",
            called("aims at"), worded(&["an enemy", "an ally", "itself", "another enemy"]);
        "targets" (targets): targets,
            "A number, or all: the one picked, and then the next in listed order.";
        "range" (range): choice::<Range>(),
            "Melee must get past the enemy's line. Ranged has disadvantage while its maker is pressed.",
            or_else("anyone"), on(Topic::Further);
        "area" (area): FLAG,
            "It covers ground, as a breath does: it catches those of one rank first, and the down too.",
            on(Topic::Further);
        "to_hit" {
            |it| to_hit(it).map(|own| own.0),
            |it, bonus| set_to_hit(it, bonus.map(|own| (own, to_hit(it).map_or(20, |old| old.1))))
        }: d20(BONUS), "Makes it a d20 attack against armor class, and is added to the d20.",
            one_of("check");
        "crit_on" {
            |it| to_hit(it).map(|own| own.1),
            |it, die| set_to_hit(it, to_hit(it).map(|own| own.0).zip(die))
        }: d20(CRIT_ON), "The lowest die that rolls the damage dice twice; at 21 none does.",
            usually(20_u32), needs("to_hit", |it| to_hit(it).is_some()), called("critical on");
        "sure" {
            |it| it.check == Check::Sure,
            |it, is_sure| set_check(it, it.check == Check::Sure, is_sure.then_some(Check::Sure))
        }: FLAG, "It always lands. With none of to_hit, save and sure, it is avoided as Attack is.",
            one_of("check");
    }
}

fn exploit(act: &mut Act) -> &mut Exploit {
    act.exploits.get_or_insert(Exploit { condition: String::new(), percent: 200 })
}

fn helping() -> Vec<Key<Act>> {
    let harms = |it: &Act| !it.damage.is_empty();
    keys! { Act:
        "exploits" { |it| it.exploits.is_some(), |it, _| it.exploits = None }:
            Shape::Table("exploits"), "It deals more to the bearers of a condition.",
            on(Topic::Apart);
        "exploits.condition" {
            |it| it.exploits.as_ref().map(|own| own.condition.clone()),
            |it, name| match name {
                Some(name) => exploit(it).condition = name,
                None => it.exploits = None,
            }
        }: Shape::Name(Naming::Condition), "A condition whose bearers take more of its damage.",
            required(), called("exploits"), on(Topic::Further);
        "exploits.deals" {
            |it| it.exploits.as_ref().map(|own| own.percent),
            |it, percent| percent.into_iter().for_each(|own| exploit(it).percent = own)
        }: percent(PERCENT), "The percent of its damage that they take.", required(),
            needs("exploits", |it| it.exploits.is_some()), called("  percent"), on(Topic::Further);
        "drain" (drain): percent(PERCENT),
            "The percent of the hit points lost to its damage that its maker regains.",
            idle_without("damage", harms), on(Topic::Further);
        "withers" (withers): Shape::Either([FLAG, SAVE].into()),
            "The hit points lost to its damage cannot be regained until a long rest: yes, or a \
             save that spares the target that, such as con 13.",
            idle_without("damage", harms), on(Topic::Further);
        "heal" (heal): DICE,
            "Dice of hit points, up to the target's maximum. It brings the down to their feet.",
            called("heals");
        "ward" (ward): DICE,
            "Dice of points that take damage before armor does. Of two wards the higher stays.",
            on(Topic::Further);
        "cures" (cures): names(Naming::Condition), "Conditions that end.", on(Topic::Further);
    }
}

fn lingering() -> Vec<Key<Act>> {
    let gains =
        Shape::Numbers { range: POINTS, names: Naming::Pool, limit: 1, example: "mana = 1" };
    keys! { Act:
        "reposition" (reposition): choice::<Reposition>(),
            "Push sends its target to the back, pull brings it to the front and the ground, and swap \
             changes places with an ally.";
        "summons" {
            |it| it.summons.as_ref().map(|own| own.creature.clone()),
            |it, creature| {
                let count = it.summons.as_ref().map_or(1, |old| old.count);
                it.summons = creature.map(|creature| Summons { creature, count });
            }
        }: Shape::Member, "Who joins its maker's side, once a battle.";
        "summons_count" {
            |it| it.summons.as_ref().map(|own| own.count),
            |it, count| it.summons.iter_mut().for_each(|own| own.count = count.unwrap_or(1))
        }: count(SUMMONS), "How many join.", usually(1_u32),
            needs("summons", |it| it.summons.is_some()), called("  how many");
        "splits" (splits): FLAG,
            "A copy of its maker joins its side with half of its hit points, up to three times.";
        "gains" { |it| Vec::from_iter(it.gains.clone()), |it, mut gains| it.gains = gains.pop() }:
            gains, "Points of a pool that its maker regains, whatever comes of the move: mana 1.";
        "concentration" (concentration): FLAG,
            "What it inflicts or summons ends when its maker falls, makes another such move, or is \
             hurt and fails a con save.";
    }
}

fn rider() -> Vec<Key<Act>> {
    let mut all = keys! { Act:
        "rider" { |it| it.rider.is_some(), |it, has| it.rider = has.then(Rider::default) }:
            Shape::Table("a rider"),
            "A second effect on each target that the move lands on, such as a bite's poison.";
    };
    all.extend(harming::<Rider>().into_iter().chain(inflicting()).map(|key| {
        let key = key.defaulting_to(&Rider::default());
        key.lifted(("rider", "rider"), |it: &Act| it.rider.as_ref(), |it| it.rider.as_mut())
    }));
    all
}

pub(super) fn all() -> impl Iterator<Item = Key<Act>> {
    let further = rider().into_iter().chain(lingering()).map(|key| key.on(Topic::Further));
    let main = [reaching(), harming(), helping(), inflicting()].into_iter().flatten();
    main.chain(further).map(|key| key.defaulting_to(&Act::default()))
}
