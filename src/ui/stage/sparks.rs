//! Whatever flies across the stage, as points of light. Each is a function of progress alone.

use std::f32::consts::{PI, TAU};

use super::groups::Group;
use super::groups::ease;
use super::scene::{LANDING, Point, RECOVERY, RELEASE, Scene, arch, between};
use crate::view::{Attention, Beat, Delivery, Element, Impact, Occasion, Posture, Reaction, Tone};

#[derive(Debug, Clone, Copy)]
pub struct Spark {
    pub at: Point,
    /// Under 1 it is a single pixel. From there on it has a white core and a halo.
    pub radius: f32,
    pub tone: Tone,
    pub strength: f32,
}

/// A number from 0 to 1 that looks random, and is always the same for the same two.
pub fn noise(first: u32, second: u32) -> f32 {
    let mixed =
        (first.wrapping_mul(0x9e37_79b1) ^ second.wrapping_mul(0x85eb_ca6b)).wrapping_add(7);
    let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d);
    ((mixed ^ (mixed >> 13)) & 0xffff) as f32 / 65536.0
}

#[derive(Default)]
struct Sparks(Vec<Spark>);

impl Sparks {
    fn dot(&mut self, at: Point, tone: Tone, strength: f32) {
        self.orb(at, 0.0, tone, strength);
    }

    fn orb(&mut self, at: Point, radius: f32, tone: Tone, strength: f32) {
        self.0.extend((strength > 0.0).then_some(Spark { at, radius, tone, strength }));
    }

    /// Points thrown outward from `at`, which then fall.
    fn burst(&mut self, at: Point, reach: f32, tone: Tone, share: f32) {
        for n in 0..(reach * 1.6) as u32 {
            let (angle, far) = (noise(n, 1) * TAU, reach * (0.4 + 0.6 * noise(n, 2)) * ease(share));
            let fall = reach * 0.5 * share * share;
            self.dot(
                at.moved(angle.cos() * far, angle.sin() * far + fall),
                tone,
                2.0 - 2.0 * share,
            );
        }
    }

    /// Part of a circle that bulges `forward`, drawn from its top as far as `share`.
    fn crescent(
        &mut self,
        at: Point,
        radius: f32,
        forward: f32,
        tone: Tone,
        share: f32,
        strength: f32,
    ) {
        let steps = (radius * 5.0) as u32;
        for n in 0..(steps as f32 * share) as u32 {
            let along = n as f32 / steps as f32;
            let angle = (along - 0.5) * PI * 0.8;
            for inset in 0..=(arch(along) * radius / 6.0) as u32 {
                let x = (angle.cos() - 0.5) * radius - inset as f32;
                self.dot(at.moved(x * forward, angle.sin() * radius), tone, strength);
            }
        }
    }

    fn travel(&mut self, beat: &Beat, from: Point, to: Point, unit: f32) {
        let (tone, progress) = (Tone::Of(beat.element), beat.progress);
        let flight = between(progress, RELEASE, Beat::IMPACT);
        let length = (to.x - from.x).abs().max(1.0);
        let lobbed =
            |share: f32, height: f32| from.towards(to, share).moved(0.0, -height * arch(share));
        match (beat.delivery, beat.element) {
            (Delivery::Arrow, _) if flight > 0.0 && flight < 1.0 => {
                for back in 0..(4.0 * unit) as u32 {
                    let at = lobbed((flight - back as f32 / length).max(0.0), 2.0 * unit);
                    self.dot(at, if back < 2 { tone } else { Tone::Warning }, 1.0);
                }
            }
            (Delivery::Bolt | Delivery::Breath, Element::Lightning) if flight > 0.6 => {
                let (flicker, left) =
                    ((progress * 20.0) as u32, 1.0 - between(progress, 0.5, 0.62));
                for n in 0..length as u32 * 2 {
                    let (share, joint) = (n as f32 / length / 2.0, n as f32 / 10.0);
                    let [a, b] = [0, 1].map(|next| noise(joint as u32 + next, flicker) - 0.5);
                    let jag = (a + (b - a) * joint.fract()) * 4.0 * unit * arch(share).sqrt();
                    let at = from.towards(to, share).moved(0.0, jag);
                    self.dot(at.moved(0.0, 1.0), tone, left);
                    self.dot(at, Tone::Strong, left);
                }
            }
            (Delivery::Bolt, element) if flight < 1.0 => {
                let flight = if element == Element::Lightning { 0.0 } else { flight };
                for n in 0..(10.0 * unit) as u32 {
                    let behind = noise(n, 3);
                    let at = lobbed((flight - behind * 9.0 * unit / length).max(0.0), unit);
                    self.dot(at.moved(0.0, (noise(n, 4) - 0.5) * 2.5 * unit), tone, 1.2 - behind);
                }
                let size = 1.3 * unit * between(progress, 0.0, RELEASE);
                self.orb(lobbed(flight, unit), size, tone, 1.0);
            }
            (Delivery::Breath, element) if element != Element::Lightning => {
                for n in 0..(length * unit * 0.6) as u32 {
                    let start = RELEASE + 0.3 * noise(n, 5);
                    let share = (progress - start) / (Beat::IMPACT - RELEASE);
                    let spread = (noise(n, 6) - 0.5) * 6.0 * unit * share;
                    if (0.0..1.15).contains(&share) {
                        let at = from.towards(to, share).moved(0.0, spread);
                        self.orb(at, unit * noise(n, 7).powi(2) * (0.3 + 0.4 * share), tone, 0.9);
                    }
                }
            }
            _ => {}
        }
    }

    fn arrive(&mut self, scene: &Scene<'_>, beat: &Beat, impact: &Impact, group: &Group<'_>) {
        let (chest, side) = (scene.chest(group), f32::from(group.height));
        let (forward, tone) = (group.forward() as f32, Tone::Of(beat.element));
        if let Reaction::Glow(tone) = impact.reaction {
            for n in 0..group.height.into() {
                let start = RELEASE + 0.35 * noise(n, 8);
                let rise = between(beat.progress, start, start + 0.45);
                let at = scene.feet(group).moved((noise(n, 9) - 0.5) * side * 0.8, -rise * side);
                self.dot(at, tone, 1.5 * arch(rise) - 0.1);
            }
        }
        if !(Beat::IMPACT..RECOVERY).contains(&beat.progress) {
            return;
        }
        let after = between(beat.progress, Beat::IMPACT, RECOVERY);
        if beat.delivery == Delivery::Lunge && !group.has(beat.actor) {
            let at = chest.moved(forward * side * 0.15, 0.0);
            self.crescent(
                at,
                side * 0.45,
                -forward,
                tone,
                (0.4 + after * 6.0).min(1.0),
                1.3 - 3.0 * after,
            );
        }
        match impact.reaction {
            Reaction::Flinch => self.burst(chest, side * 0.55, tone, after),
            Reaction::Reel => self.burst(chest, side, Tone::Accent, after),
            Reaction::Block => {
                let at = chest.moved(forward * side * 0.3, 0.0);
                self.crescent(at, side * 0.5, forward, Tone::Armor, 1.0, 1.5 - 1.5 * after);
            }
            Reaction::Sidestep | Reaction::Glow(_) => {}
        }
        if impact.breaks_armor {
            self.burst(chest.moved(0.0, -side * 0.1), side * 0.9, Tone::Armor, after);
        }
    }

    /// A dotted arc from each foe that means to strike the hero who is choosing.
    fn threats(&mut self, scene: &Scene<'_>) {
        let is_acting = |group: &&Group<'_>| group.head.attention == Some(Attention::Acting);
        for group in &scene.groups {
            let threatened = group.head.intent.iter().flat_map(|intent| &intent.threatened);
            for target in threatened.filter_map(|id| scene.group_of(*id)).filter(is_acting).take(1)
            {
                let (from, to) = (scene.crown(group), scene.crown(target).moved(0.0, 1.0));
                let length = (to.x - from.x).abs();
                let height = (length / 7.0).min(from.y.min(to.y) - 1.0);
                for n in (0..length as u32).step_by(3).filter(|_| height >= 3.0) {
                    let share = n as f32 / length;
                    let at = from.towards(to, share).moved(0.0, -height * arch(share));
                    self.dot(at, Tone::Bad, 0.15 + 0.6 * share);
                }
            }
        }
    }

    fn occasion(&mut self, scene: &Scene<'_>, occasion: Occasion, progress: f32) {
        match occasion {
            Occasion::Entrance(boss) if progress > LANDING => {
                let Some(group) = scene.group_of(boss) else { return };
                let (reach, share) =
                    (1.5 * f32::from(group.height), between(progress, LANDING, 0.7));
                self.burst(scene.feet(group), reach, Tone::Of(Element::Fire), share);
            }
            Occasion::Ending(Some(0)) => {
                for n in 0..u32::from(scene.width) * u32::from(scene.height) / 70 {
                    let start = 0.5 * noise(n, 10);
                    let fall = between(progress, start, start + 0.5);
                    let x = noise(n, 11) * f32::from(scene.width) + 2.0 * (fall * 9.0).sin();
                    let tone = [Tone::Accent, Tone::Party, Tone::Strong][n as usize % 3];
                    let at = Point { x, y: fall * f32::from(scene.height) };
                    self.dot(at, tone, 3.0 * arch(fall) - 0.1);
                }
            }
            _ => {}
        }
    }
}

pub fn sparks(scene: &Scene<'_>) -> Vec<Spark> {
    let mut sparks = Sparks::default();
    for group in &scene.groups {
        if group.head.is_guarding && group.head.posture == Posture::Standing {
            let (side, forward) = (f32::from(group.height), group.forward() as f32);
            let at = scene.chest(group).moved(forward * side * 0.3, 0.0);
            sparks.crescent(at, side * 0.5, forward, Tone::Armor, 1.0, 0.3);
        }
    }
    match scene.moving() {
        Some(beat) => {
            // A group is struck once, however many of its members are.
            for group in &scene.groups {
                let Some(impact) = beat.impacts.iter().find(|it| group.has(it.target)) else {
                    continue;
                };
                if let Some(actor) = scene.group_of(beat.actor).filter(|it| it.side != group.side) {
                    let unit = f32::from(actor.height) / 10.0;
                    let hand = scene.chest(actor).moved(actor.forward() as f32 * 6.0 * unit, -unit);
                    sparks.travel(beat, hand, scene.chest(group), unit);
                }
                sparks.arrive(scene, beat, impact, group);
            }
        }
        None => sparks.threats(scene),
    }
    if let Some(banner) = &scene.view.banner {
        sparks.occasion(scene, banner.occasion, banner.progress);
    }
    sparks.0
}
