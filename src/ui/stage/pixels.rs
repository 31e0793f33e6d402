//! The scene in pixels: backdrop, shadows, figures and sparks.

use std::cell::RefCell;

use super::canvas::Canvas;
use super::groups::Group;
use super::scene::{Point, Pose, Scene, arch, between};
use super::sparks::{Spark, noise, sparks};
use crate::ui::palette::{Background, Colours, NIGHT, WHITE, hex};
use crate::ui::theme::Theme;
use crate::view::{Attention, Backdrop, Figure, Lighting, Occasion, Posture, Rgb, Size, Tone};

const GHOST: Rgb = hex(0x8f8ca3);
/// The most of a group that are drawn behind its front.
const MOST_BEHIND: usize = 3;

/// What a painted backdrop was made from.
type Setting = (Backdrop, [u16; 3], Background, f32);

thread_local! {
    /// Painting a backdrop takes longer than all the rest of a frame.
    static PAINTED: RefCell<Option<(Setting, Canvas)>> = const { RefCell::new(None) };
}

/// Whatever shines on the stage has the dark theme's colours, since it is light and not ink.
pub fn light(tone: Tone) -> Rgb {
    Background::Dark.ink(tone)
}

fn backdrop(scene: &Scene<'_>, theme: Theme) -> Canvas {
    let (width, height) = (scene.width, scene.height);
    if theme.colours == Colours::Palette {
        let is_ground = |y: u16| i32::from(y) == scene.floor;
        return Canvas::from_fn(width, height, |_, y| is_ground(y).then_some(hex(0x606060)));
    }
    let behind = |group: &Group<'_>| group.depth + 1 + i32::from(group.height / 7);
    let horizon = (scene.floor - scene.groups.iter().map(behind).max().unwrap_or(0)).max(0) as u16;
    // The smaller the figures, the less the scenery may compete with them.
    let haze = if scene.is_small() { 0.62 } else { 0.35 };
    painted(&scene.view.backdrop, [width, height, horizon], theme.background, haze)
}

/// A backdrop of this width and height, with its horizon at this row of pixels, behind so much haze.
pub fn painted(backdrop: &Backdrop, shape: [u16; 3], background: Background, haze: f32) -> Canvas {
    let (setting, [width, height, horizon]) = ((backdrop.clone(), shape, background, haze), shape);
    PAINTED.with_borrow_mut(|painted| {
        let kept = painted.take().filter(|(own, _)| *own == setting);
        let paint = || {
            let (lighting, air) = match background {
                Background::Dark => (Lighting::Dark, hex(0x1b1a30)),
                Background::Light => (Lighting::Light, hex(0xdfe6ee)),
            };
            let sprite = backdrop.paint(width, height, horizon, lighting);
            (
                setting,
                Canvas::from_fn(width, height, |x, y| Some(sprite.get(x, y)?.towards(air, haze))),
            )
        };
        painted.insert(kept.unwrap_or_else(paint)).1.clone()
    })
}

/// How much a banner darkens the backdrop.
fn gloom(scene: &Scene<'_>) -> f32 {
    scene.view.banner.as_ref().map_or(0.0, |banner| match banner.occasion {
        Occasion::Entrance(_) => (1.5 * arch(banner.progress)).min(0.65),
        Occasion::Ending(Some(0)) | Occasion::Arrival => 0.0,
        Occasion::Ending(_) => 0.45 * between(banner.progress, 0.0, 0.5),
    })
}

pub fn paint(scene: &Scene<'_>, theme: Theme) -> Canvas {
    let mut canvas = backdrop(scene, theme);
    canvas.rim = if theme.background == Background::Dark { NIGHT } else { WHITE };
    for column in scene.lanes() {
        for y in (scene.floor - i32::from(scene.height) / 3..scene.height.into()).step_by(2) {
            canvas.blend(column.into(), y, GHOST, 0.55);
        }
    }
    if gloom(scene) > 0.0 {
        canvas.wash(NIGHT, gloom(scene));
    }
    let placed = scene.back_to_front().into_iter().map(|group| {
        let pose = scene.pose(group);
        let shift = pose.advance * group.forward() as f32 + scene.shake() as f32;
        (group, pose, scene.feet(group).moved(shift, 0.0))
    });
    let placed: Vec<_> = placed.collect();
    for (group, pose, feet) in &placed {
        let (colour, strength) = match group.head.attention {
            Some(Attention::Acting | Attention::Inspected) => (light(Tone::Accent), 0.55),
            Some(Attention::Aimed) => (light(Tone::Bad), 0.7),
            None => (NIGHT, 0.35 * (1.0 - pose.fade)),
        };
        // Under a flyer a strong light would be taken for a pedestal.
        let strength = if group.station.is_aloft { strength / 2.0 } else { strength };
        canvas.pool(feet.moved(0.0, group.lift), f32::from(group.height) * 0.4, colour, strength);
    }
    // The rear of every group comes first, so that it hides nobody's front.
    for (group, ..) in &placed {
        let stands = |one: &&&Figure| one.posture == Posture::Standing;
        let others = group.members.iter().filter(stands).filter(|one| one.id != group.head.id);
        let behind: Vec<_> = others.take(MOST_BEHIND).zip(1..).collect();
        for (figure, place) in behind.into_iter().rev() {
            let step = f32::from(group.height) / 10.0 * place as f32;
            let at = scene.feet(group).moved(-1.8 * step * group.forward() as f32, -0.5 * step);
            canvas.figure(figure, group, at, &Pose::default(), 0.15 + 0.15 * place as f32);
        }
    }
    for (group, pose, feet) in placed {
        let shade = if group.head.is_beyond_reach { 0.3 } else { 0.0 };
        canvas.figure(group.head, group, feet.moved(0.0, -pose.leap), &pose, shade);
    }
    sparks(scene).into_iter().for_each(|spark| canvas.spark(spark));
    canvas
}

impl Canvas {
    /// An oval of shadow or of light on the ground.
    fn pool(&mut self, at: Point, radius: f32, colour: Rgb, strength: f32) {
        let deep = (radius / 6.0).max(1.0);
        for y in -(deep as i32)..=deep as i32 {
            let half = radius * (1.0 - (y as f32 / (deep + 0.5)).powi(2)).sqrt();
            for x in -(half as i32)..half as i32 {
                self.blend(at.x.round() as i32 + x, at.y as i32 + y - 1, colour, strength);
            }
        }
    }

    /// `shade` darkens one who stands behind others.
    fn figure(&mut self, figure: &Figure, group: &Group<'_>, feet: Point, pose: &Pose, shade: f32) {
        let sprite = figure.portrait.sprite(group.size);
        let (width, height) = (i32::from(group.height), i32::from(group.height));
        // To fit, it first gives up the clear margin of its canvas, and only then is reduced.
        let (side, excess) = (group.size.side(), group.size.side() - group.height);
        let is_clear = |margin: &u16| {
            let is_cut = |x, y| y < *margin || x < margin / 2 || x >= side - margin.div_ceil(2);
            (0..side).all(|y| (0..side).all(|x| !is_cut(x, y) || sprite.get(x, y).is_none()))
        };
        let margin = (1..=excess).rfind(is_clear).unwrap_or(0);
        let scaled = |at: i32| ((2 * at + 1) * i32::from(side - margin) / (2 * height)) as u16;
        let mut pixels = Vec::new();
        let (left, bottom) = (feet.x.round() as i32 - width / 2, feet.y.round() as i32);
        // To kneel, the legs fold away and the body leans forward.
        let sunk = (pose.kneel * height as f32 * 0.28) as i32;
        for y in 0..height - sunk {
            let from_feet = height - sunk - y;
            let source = if from_feet <= height / 8 { y + sunk } else { y };
            let lean = (pose.kneel * from_feet as f32 / 5.0) as i32;
            for x in 0..width {
                let Some(mut colour) = sprite.get(margin / 2 + scaled(x), margin + scaled(source))
                else {
                    continue;
                };
                colour = colour.towards(NIGHT, shade + 0.25 * pose.kneel);
                if let Some((tone, share)) = pose.tint {
                    colour = colour.towards(light(tone), share);
                }
                let gone = (pose.fade * 2.0 - noise(x as u32, y as u32)).clamp(0.0, 1.0);
                let faces_right = (group.side == 0) != pose.is_turned;
                let across = if faces_right { x + lean } else { width - 1 - x - lean };
                let colour = colour.towards(GHOST, 0.6 * gone);
                pixels.push((left + across, bottom - from_feet, colour, 1.0 - 0.7 * gone));
            }
        }
        // The large pictures have an outline of their own.
        for (x, y, ..) in pixels.iter().filter(|_| group.size < Size::Large && pose.fade == 0.0) {
            for (across, down) in [(-1, 0), (1, 0), (0, -1)] {
                self.blend(x + across, y + down, self.rim, 0.44);
            }
        }
        pixels.into_iter().for_each(|(x, y, colour, strength)| self.blend(x, y, colour, strength));
    }

    fn spark(&mut self, Spark { at, radius, tone, strength }: Spark) {
        let (x, y, colour) = (at.x.round() as i32, at.y.round() as i32, light(tone));
        if radius < 1.0 {
            return self.blend(x, y, colour, strength);
        }
        let reach = (radius * 2.0) as i32;
        for (dx, dy) in (-reach..=reach).flat_map(|dx| (-reach..=reach).map(move |dy| (dx, dy))) {
            let out = ((dx * dx + dy * dy) as f32).sqrt() / radius;
            let (colour, share) = match out {
                ..=1.0 => (WHITE.towards(colour, (out + 0.25).min(1.0)), 1.0),
                _ => (colour, 0.4 * (2.0 - out)),
            };
            self.blend(x + dx, y + dy, colour, share * strength);
        }
    }
}
