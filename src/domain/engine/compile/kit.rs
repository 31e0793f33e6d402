//! Compiles all that the copies of one member share.

use super::rules::Holder;
use super::{Compiler, Tables};
use crate::domain::engine::compiled::{CompiledMove, CompiledRule, Does, RuleId, RulesAt, Slot};
use crate::domain::engine::profile::{Affinity, Kit, Pool};
use crate::domain::model::battlefield::Range;
use crate::domain::model::member::Member;
use crate::domain::model::moves::{BasicMove, Fact, save_name};
use crate::domain::model::repertoire::Repertoire;
use crate::domain::model::rules::{Moment, Once, Whose};
use crate::domain::text::same_name;

impl Kit {
    /// All but what [`Kit::finish`] adds.
    pub(in crate::domain::engine) fn of(member: &Member, tables: &mut Tables) -> Self {
        let (traits, own) = (member.traits(), member.moves());
        let is_among = |names: &[String], name: &str| names.iter().any(|it| same_name(it, name));
        let (mut block, stated_pools) = (tables.layout.clone(), traits.all_pools());
        let pools = Vec::from_iter(stated_pools.iter().map(|pool| Pool {
            name: pool.pool.clone(),
            size: pool.points as u16,
            counter: block.add_full(pool.points),
            refreshes: is_among(&traits.refreshes, &pool.pool),
        }));
        let summons = Repertoire::of(member).summons().into_iter().map(|it| it.0).collect();
        let (unlisted, marked) = Default::default();
        let mut compiler =
            Compiler { tables, own: &own, pools: stated_pools, summons, block, unlisted, marked };
        let listed = own.iter().zip(0..).map(|(spec, slot)| compiler.compile(spec, |_| slot));
        let mut moves = Vec::from_iter(listed);
        let rules = compiler.rules(member);
        let Compiler { tables, block, unlisted, .. } = compiler;
        moves.extend(unlisted);

        let slots = |holds: &dyn Fn(&CompiledMove) -> bool| -> Vec<Slot> {
            moves.iter().zip(0..).filter(|(one, _)| holds(one)).map(|(_, slot)| slot).collect()
        };
        let named_pools = pools.iter().map(|pool| (&pool.name, Some(pool.counter)));
        let named = named_pools.chain(moves.iter().map(|one| (&one.name, one.uses)));
        let named = named.chain(rules.iter().map(|rule| (&rule.name, rule.uses)));
        let regained = named.filter(|(name, _)| is_among(&traits.regains, name));
        let once = |span| {
            let limits = rules.iter().filter_map(|rule| rule.once);
            limits.filter(|(_, its)| *its == span).map(|(counter, _)| counter).collect()
        };
        if rules.iter().any(|rule| rule.price.quick) {
            tables.asked_of_turn.ask_about(Fact::Quick);
        }
        let tags = traits.tags.iter().chain(&traits.kind).map(|word| tables.words.add(word));
        Self {
            tags: tags.collect(),
            listed: own.len(),
            tried: [true, false].map(|quick| {
                slots(&|it| it.is_chosen && it.variant.is_none() && it.quick == quick)
            }),
            lists: BasicMove::ALL.map(|basic| moves.iter().any(|one| one.basic == Some(basic))),
            timed: slots(&|it| {
                it.variant.is_none() && (it.cooldown.is_some() || it.recharge.is_some())
            }),
            regains: regained.filter_map(|(_, it)| it).collect(),
            once: Once::ALL.map(once),
            rules_at: by_moment(&rules),
            parting_blow: parting_blow(&moves[..own.len()]),
            initiative: traits.initiative,
            challenge: traits.challenge.map(|it| it.number() as u32),
            immune: tables.named(&traits.immune),
            resists: tables.named(&traits.resists),
            is_alert: is_among(&traits.immune, "surprised"),
            death_saves: traits.death_saves,
            concentrates: tables.anyone_may_concentrate
                || moves.iter().any(|one| one.concentration),
            saves: Vec::new(),
            elements: Vec::new(),
            moves,
            rules,
            pools,
            block,
        }
    }

    /// Adds what needs all the saves and elements of the scenario to be known.
    pub(in crate::domain::engine) fn finish(&mut self, member: &Member, tables: &Tables) {
        let traits = member.traits();
        self.block.most[..tables.layout.most.len()].copy_from_slice(&tables.layout.most);
        let cover = traits.behind_cover.map_or(0, |cover| cover.bonus());
        let bonus = |name: &str| {
            let own = traits.saves.iter().find(|(own, _)| same_name(own, name));
            own.map(|it| it.1).unwrap_or(0) + if same_name(name, "dex") { cover } else { 0 }
        };
        // One who may choose between two saves takes the better.
        let best = |name: &String| match traits.saves.iter().any(|(own, _)| same_name(own, name)) {
            true => bonus(name),
            false => name.split(" or ").map(|it| bonus(&save_name(it))).max().unwrap_or(0),
        };
        self.saves = tables.saves.all().iter().map(best).collect();
        let among = |names: &[String], name: &str| names.iter().any(|it| same_name(it, name));
        let affinity = |name: &String| Affinity {
            immune: among(&traits.immune, name) && !traits.yields(name),
            resists: among(&traits.resists, name) && !traits.yields(name),
            vulnerable: among(&traits.vulnerable_to, name),
        };
        self.elements = tables.elements.all().iter().map(affinity).collect();
    }
}

impl Compiler<'_> {
    /// Its own, then those of each condition that it may come to bear, then those of its moves.
    fn rules(&mut self, member: &Member) -> Vec<CompiledRule> {
        let mut all = Vec::new();
        for rule in member.traits().all_rules() {
            self.add_rule(&rule, Holder::Combatant, &mut all);
        }
        for (spec, slot) in self.own.iter().zip(0..) {
            if let Some(rule) = spec.trigger_rule() {
                self.add_rule(&rule, Holder::Trigger(slot), &mut all);
            }
        }
        for place in 0..self.tables.conditions.len() {
            let row = &self.tables.conditions[place].row;
            let (name, rules) = (row.name.clone(), row.rules.clone());
            for rule in &rules {
                self.add_rule(rule, Holder::Condition(place as u8, &name), &mut all);
            }
        }
        // A rule may make a move that has rules too.
        let mut done = 0;
        while let Some((spec, mark)) = self.marked.get(done).cloned() {
            for rule in spec.all_rules() {
                self.add_rule(&rule, Holder::Move(mark, &spec.name), &mut all);
            }
            done += 1;
        }
        self.allow_skips(&mut all);
        self.weigh_auras(&mut all);
        all
    }
}

fn by_moment(rules: &[CompiledRule]) -> Vec<RulesAt> {
    let mut by_moment =
        vec![RulesAt::default(); if rules.is_empty() { 0 } else { Moment::ALL.len() }];
    for (rule, id) in rules.iter().zip(0 as RuleId..) {
        if matches!(rule.on.whose, Whose::Own | Whose::OwnOrAlly) {
            let at = &mut by_moment[rule.on.moment as usize];
            at.rules.push(id);
            match rule.condition {
                Some(condition) => at.conditions |= 1 << condition,
                None => at.always = true,
            }
        }
    }
    by_moment
}

/// The hardest single melee attack that costs nothing.
fn parting_blow(moves: &[CompiledMove]) -> Option<(Slot, u8)> {
    let free = moves
        .iter()
        .zip(0..)
        .filter(|(it, _)| it.is_chosen && !it.has_limits && it.needs.is_empty());
    let steps = free
        .flat_map(|(it, slot)| it.steps.iter().zip(0..).map(move |(step, at)| (step, (slot, at))));
    let worth = |does: &Does| match does {
        Does::Basic(basic) => (*basic == BasicMove::Attack).then_some(0.0),
        Does::Act(act) => (act.nature.range.map_or(act.is_attack(), |it| it == Range::Melee))
            .then(|| act.damage.iter().map(|part| part.dice.mean()).sum::<f64>()),
    };
    let plain = steps.filter(|(step, _)| step.pays.is_none() && step.needs.is_empty());
    let attacks = plain.filter_map(|(step, at)| Some((worth(&step.does)?, at)));
    attacks.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, at)| at)
}
