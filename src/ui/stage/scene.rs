//! Where each group is at one instant, and how it holds itself.

use std::f32::consts::PI;

use super::groups::{Group, ease};
use crate::view::{Beat, Delivery, Impact, Occasion, Posture, Reaction, StageView, Tone};

/// The progress of a beat at which its wind-up ends, and at which all are back in their places.
pub const RELEASE: f32 = 0.16;
pub const RECOVERY: f32 = 0.85;
/// The progress of an entrance at which the boss hits the ground.
pub const LANDING: f32 = 0.3;

/// How far `progress` has come from `start` to `end`, from 0 to 1.
pub fn between(progress: f32, start: f32, end: f32) -> f32 {
    ((progress - start) / (end - start)).clamp(0.0, 1.0)
}

/// Up to 1 in the middle, and down again.
pub fn arch(share: f32) -> f32 {
    (share * PI).sin().max(0.0)
}

/// A place in pixels, of which a cell has one across and two down.
#[derive(Debug, Clone, Copy)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub fn moved(self, x: f32, y: f32) -> Self {
        Self { x: self.x + x, y: self.y + y }
    }

    pub fn towards(self, other: Self, share: f32) -> Self {
        self.moved((other.x - self.x) * share, (other.y - self.y) * share)
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Pose {
    /// Pixels towards the enemy, and off the ground.
    pub advance: f32,
    pub leap: f32,
    pub tint: Option<(Tone, f32)>,
    /// Each from 0 to 1.
    pub kneel: f32,
    pub fade: f32,
    /// Whether it faces away from the enemy.
    pub is_turned: bool,
}

pub struct Scene<'a> {
    pub view: &'a StageView,
    pub groups: Vec<Group<'a>>,
    pub width: u16,
    pub height: u16,
    /// The row of pixels under the nearest feet.
    pub floor: i32,
}

impl<'a> Scene<'a> {
    pub fn group_of(&self, id: usize) -> Option<&Group<'a>> {
        self.groups.iter().find(|group| group.has(id))
    }

    /// Whether words over a figure would hide too much of it.
    pub fn is_small(&self) -> bool {
        self.height < 26
    }

    /// The column of the line between each side's front and back.
    pub fn lanes(&self) -> impl Iterator<Item = u16> {
        let is_lane = |pair: &&[Group<'_>]| {
            pair[0].side == pair[1].side && pair[0].station.is_back != pair[1].station.is_back
        };
        self.groups.windows(2).filter(is_lane).map(|pair| pair[1].left.saturating_sub(1))
    }

    /// Where its shadow lies.
    pub fn ground(&self, group: &Group<'_>) -> Point {
        Point { x: group.centre as f32, y: (self.floor - group.depth) as f32 }
    }

    pub fn feet(&self, group: &Group<'_>) -> Point {
        self.ground(group).moved(0.0, -group.lift)
    }

    pub fn chest(&self, group: &Group<'_>) -> Point {
        self.feet(group).moved(0.0, -0.45 * f32::from(group.height))
    }

    pub fn crown(&self, group: &Group<'_>) -> Point {
        self.feet(group).moved(0.0, -f32::from(group.height))
    }

    /// The beat, while anything in it still moves.
    pub fn moving(&self) -> Option<&'a Beat> {
        self.view.beat.as_ref().filter(|beat| beat.progress < 1.0)
    }

    /// Whether it is on its way to another station.
    fn is_moving(&self, group: &Group<'_>) -> bool {
        self.view.shift < 1.0 && group.head.station != group.head.former_station
    }

    /// The furthest first, and last of all whoever acts.
    pub fn back_to_front(&self) -> Vec<&Group<'a>> {
        let is_seen = |it: &&Group<'_>| !it.station.is_away || self.is_moving(it);
        let mut groups = Vec::from_iter(self.groups.iter().filter(is_seen));
        let acts = |group: &Group<'_>| self.moving().is_some_and(|beat| group.has(beat.actor));
        groups
            .sort_by_key(|group| (acts(group), group.head.posture != Posture::Dead, -group.depth));
        groups
    }

    /// Pixels by which the whole scene is jolted sideways.
    pub fn shake(&self) -> i32 {
        let reels = |beat: &&Beat| beat.impacts.iter().any(|it| it.reaction == Reaction::Reel);
        let blow = self.moving().filter(reels).map(|beat| beat.progress - Beat::IMPACT);
        let entrance = self.view.banner.as_ref();
        let entrance = entrance.filter(|banner| matches!(banner.occasion, Occasion::Entrance(_)));
        match blow.or(entrance.map(|banner| banner.progress - LANDING)) {
            Some(since @ 0.0..0.16) => [2, -2, 1, -1][(since * 25.0) as usize % 4],
            _ => 0,
        }
    }

    pub fn pose(&self, group: &Group<'_>) -> Pose {
        let posture = group.head.posture;
        let mut pose = Pose {
            kneel: f32::from(posture != Posture::Standing),
            fade: f32::from(posture == Posture::Dead),
            ..Pose::default()
        };
        if let Some(beat) = self.moving() {
            if group.head.id == beat.actor {
                self.act(&mut pose, group, beat);
            }
            if let Some(impact) = beat.impacts.iter().find(|it| it.target == group.head.id) {
                react(&mut pose, group, impact, beat.progress);
            }
        }
        if self.is_moving(group) {
            pose.leap += f32::from(group.height) / 10.0 * arch((self.view.shift * 3.0).fract());
            pose.is_turned = group.station.is_away;
        }
        self.mark_the_occasion(&mut pose, group);
        pose
    }

    fn act(&self, pose: &mut Pose, group: &Group<'_>, beat: &Beat) {
        let (unit, progress) = (f32::from(group.height) / 10.0, beat.progress);
        let wind_up = between(progress, 0.0, RELEASE);
        let out = between(progress, RELEASE, Beat::IMPACT);
        let back = between(progress, Beat::IMPACT + 0.12, RECOVERY);
        match beat.delivery {
            Delivery::Lunge => {
                let target = beat
                    .impacts
                    .iter()
                    .filter_map(|impact| self.group_of(impact.target))
                    .find(|other| other.side != group.side);
                let reach = target.map_or(0.0, |target| {
                    let apart = ((target.centre - group.centre) * group.forward()) as f32;
                    (apart - 0.36 * f32::from(group.height + target.height)).max(0.0)
                });
                let dash = -unit * wind_up + (reach + unit) * out * out;
                pose.advance = dash * (1.0 - ease(back));
                let climb = target.map_or(0.0, |target| target.lift - group.lift);
                pose.leap = unit * (1.2 * arch(out) + arch(back)) + climb * out * (1.0 - back);
            }
            Delivery::Arrow | Delivery::Bolt | Delivery::Breath => {
                pose.advance = (2.0 * unit * ease(wind_up) - unit * arch(out)) * (1.0 - back);
                let glow = 0.4 * arch(between(progress, 0.0, Beat::IMPACT));
                pose.tint =
                    (beat.delivery != Delivery::Arrow).then_some((Tone::Of(beat.element), glow));
            }
            Delivery::Aura => pose.leap = unit * arch(between(progress, 0.0, Beat::IMPACT)),
            Delivery::Unseen => {}
        }
    }

    fn mark_the_occasion(&self, pose: &mut Pose, group: &Group<'_>) {
        let Some(banner) = self.view.banner.as_ref().filter(|it| it.progress < 1.0) else { return };
        let (progress, unit) = (banner.progress, f32::from(group.height) / 10.0);
        match banner.occasion {
            Occasion::Entrance(boss) if group.has(boss) => {
                let fall = between(progress, LANDING / 2.0, LANDING);
                pose.leap = f32::from(self.height) * (1.0 - fall * fall);
                pose.kneel = 0.6 * arch(between(progress, LANDING, LANDING + 0.15));
            }
            Occasion::Arrival | Occasion::Entrance(_) if group.side == 1 => {
                let walk = between(progress, 0.0, 0.6);
                pose.advance = -f32::from(self.width) / 2.0 * (1.0 - ease(walk));
                pose.leap = unit * arch((walk * 4.0).fract()) * (1.0 - walk);
            }
            Occasion::Ending(Some(side)) if side == group.side && group.standing() > 0 => {
                let lag = f32::from(group.left / group.width.max(1) % 3) * 0.07;
                let cheer = between(progress, lag, 0.75 + lag);
                pose.leap = 2.0 * unit * arch((cheer * 3.0).fract());
            }
            _ => {}
        }
    }
}

fn react(pose: &mut Pose, group: &Group<'_>, impact: &Impact, progress: f32) {
    let unit = f32::from(group.height) / 10.0;
    let after = between(progress, Beat::IMPACT, RECOVERY);
    let jolt = if progress < Beat::IMPACT { 0.0 } else { (1.0 - after).powi(2) };
    let (push, tint) = match impact.reaction {
        Reaction::Flinch => {
            (2.0 * jolt, (if after < 0.2 { Tone::Strong } else { Tone::Bad }, jolt))
        }
        Reaction::Reel => (3.5 * jolt, (if after < 0.3 { Tone::Strong } else { Tone::Bad }, jolt)),
        Reaction::Block => (0.6 * jolt, (Tone::Armor, 0.7 * jolt)),
        Reaction::Glow(tone) => (0.0, (tone, 0.6 * arch(between(progress, RELEASE, RECOVERY)))),
        Reaction::Sidestep => {
            let step = arch(between(progress, Beat::IMPACT - 0.14, RECOVERY - 0.1));
            pose.leap += 1.2 * unit * step;
            (4.0 * step, (Tone::Plain, 0.0))
        }
    };
    pose.advance -= push * unit;
    pose.tint = Some(tint).filter(|(_, share)| *share > 0.0).or(pose.tint);
    if impact.falls {
        pose.kneel *= ease(after);
        pose.fade *= between(progress, Beat::IMPACT + 0.15, 1.0);
    }
}
