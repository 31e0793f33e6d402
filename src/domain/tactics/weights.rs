//! The weights of the prices that no rule fixes.
//!
//! They were fitted together, by search: the first lot to the wins of a level 5 party in even
//! fights, and the rest to what a party keeps in battles of the Hunt. The odds and hunt benchmarks
//! show on other fights what a change is worth.

/// The share of a burst that is ready which counts in a threat.
pub const BURST: f32 = 0.25;
/// The urgency of an enemy who loses its turns, against one who acts.
pub const HELD_QUARRY: f32 = 0.31;
/// The same for one whose fall sends all the rest away.
pub const LEADER: f32 = 1.65;
/// Of the threat that a blow would wake.
pub const WAKING: f32 = 0.84;
/// For each ally who acts before an enemy does, and might fell it.
pub const ALLY_GETS_THERE_FIRST: f32 = 0.44;
/// How far the price of a point on any enemy moves towards the mean.
pub const STRAY_DAMAGE: f32 = 0.35;
/// Rounds of an enemy's threat that felling it before its turn is worth.
pub const FELLING: f32 = 3.34;
/// Of the damage that a condition which ends on a blow prevents.
pub const SLEEP: f32 = 1.62;
/// The same for any other condition: its bearer is often felled before it pays.
pub const HINDERING: f32 = 0.25;
/// Of the time saved because its bearer takes more damage.
pub const EXPOSING: f32 = 0.32;
/// Of the damage that a boon prevents, or that an aura deals.
pub const DEFENCE: f32 = 0.39;
/// For each point that gets an ally up.
pub const HEALING_THE_DOWN: f32 = 2.04;
/// Of the damage that would have fallen on that ally.
pub const RESCUE: f32 = 0.77;
/// For each point of other healing, times the share of hit points lost...
pub const HEALING_BY_WOUNDS: f32 = 3.06;
/// ...less this, so that scratches wait.
pub const HEALING_FLOOR: f32 = 0.33;
/// For each point of a ward that is likely to be used.
pub const WARD: f32 = 1.27;
/// How many more enemies the line must hold than it faces, for one to leave it.
pub const SPARE_HOLD: f32 = 0.59;
/// The discount on a move for emptying its pool.
pub const POOL: f32 = 0.049;
/// The rounds left at which a slot is sure of a later use.
pub const LONG_BATTLE: f32 = 7.09;
/// Points of damage that a slot would buy then, for the square of its level.
pub const SLOT: f32 = 0.24;
/// Of what an area does to others than its target.
pub const CROWD: f32 = 1.85;

/// Of the damage that a boon adds.
pub const BOOST: f32 = 1.3;
/// Of the healing of a potion, which does not come back.
pub const DRINK: f32 = 0.5;
/// Of what a pool's points would buy: for gaining them, for spending them, and for that from a full pool.
pub const GAINING: f32 = 0.35;
pub const SPENDING: f32 = 0.22;
pub const SPENDING_FULL: f32 = 0.16;
/// Points of damage that a quick move is worth keeping ready for.
pub const COOLDOWN: f32 = 0.36;
/// How much sooner an enemy falls whose weakness the actor's armor strikes.
pub const STRUCK: f32 = 1.55;
/// Rounds of an enemy's threat that pulling it into reach is worth, and more if it is to fall first.
pub const PULL: f32 = 0.24;
pub const PULL_FIRST: f32 = 0.15;
/// Of the damage that it then loses, out of its own rank.
pub const PULL_SPOILS: f32 = 0.88;

// The rest count only where the enemy's next blows can be told.

/// Rounds of an ally's threat that its fall costs.
pub const FALL: f32 = 2.2;
/// The cube of the share of its hit points which a round must threaten, for half of that price.
pub const NEAR_FALL: f32 = 0.85;
/// The further share of a burst that counts in a threat.
pub const LISTED_BURST: f32 = 0.19;
/// How far a threat moves towards the next blow.
pub const NEXT_BLOW: f32 = 0.26;
/// Of a next blow that is broken off.
pub const SPOILING: f32 = 1.15;
/// In place of [`FELLING`]: of the next blow, and rounds of the threat.
pub const FELLING_NEXT: f32 = 0.63;
pub const FELLING_LATER: f32 = 1.05;
/// In place of [`HINDERING`]: of the next blow, and of later ones.
pub const HINDERING_NEXT: f32 = 0.65;
pub const HINDERING_LATER: f32 = 0.61;
/// The least chance that an enemy lives to make its next blow.
pub const STILL_THERE: f32 = 0.3;
/// In place of [`EXPOSING`] and [`CROWD`].
pub const EXPOSING_SEEN: f32 = 0.98;
pub const CROWD_SEEN: f32 = 0.82;
/// Of what is kept off an ally in this round: by a boon, by Guard, and by a ward.
pub const DEFENCE_NEXT: f32 = 0.65;
pub const GUARD: f32 = 0.58;
pub const WARD_NEXT: f32 = 0.21;
/// Of the risk of a fall that is taken away: by healing or a ward, by a taunt, and by falling back.
pub const BOLSTERING: f32 = 0.98;
pub const TAUNT: f32 = 1.03;
pub const RETREAT: f32 = 1.25;
/// The least gain for which one leaves the line.
pub const RETREAT_FLOOR: f32 = 2.5;
