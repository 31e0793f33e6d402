//! Those whom a move can bring onto the field. Each has its place in the scenario from the start.

use super::member::Member;
use super::repertoire::Repertoire;
use super::side::SIDE_LIMIT;
use super::under_way::SoFar;

/// How many copies can split from one combatant, and from those copies.
const COPIES: u32 = 3;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reserve {
    pub member: Member,
    /// The place, among the combatants of its side and wave, of the one who can call it.
    pub caller: u16,
    pub call: Call,
    /// It leaves when its caller stops concentrating.
    pub is_held: bool,
}

/// What brings a reserve.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Call {
    /// By its place among [`Repertoire::summons`].
    Summons(u16),
    Split,
}

/// The reserves of one side of one wave, as far as the side has room for them.
pub fn reserves_of(members: &[Member]) -> Vec<Reserve> {
    let taken: u64 = members.iter().map(Member::turns_per_round).sum();
    let mut room = u64::from(SIDE_LIMIT).saturating_sub(taken);
    let (mut reserves, mut callers) = (Vec::new(), 0..);
    for member in members {
        let repertoire = Repertoire::of(member);
        let summons = repertoire.summons().into_iter().zip(0..);
        let summons = summons
            .map(|((it, is_held), place)| (&*it.creature, it.count, Call::Summons(place), is_held));
        let splits = repertoire.acts.iter().any(|act| act.splits);
        let groups =
            Vec::from_iter(summons.chain(splits.then_some((member, COPIES, Call::Split, false))));
        for caller in callers.by_ref().take(member.count() as usize) {
            for &(called, count, call, is_held) in &groups {
                let mut member = called.clone().times(1);
                let traits = member.traits_mut();
                (traits.summoned, traits.arrives, traits.so_far) = (true, 1, SoFar::default());
                let count = u64::from(count).min(room / member.turns_per_round());
                room -= count * member.turns_per_round();
                if count > 0 {
                    reserves.push(Reserve {
                        member: member.times(count as u32),
                        caller,
                        call,
                        is_held,
                    });
                }
            }
        }
    }
    reserves
}
