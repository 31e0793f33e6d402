//! Who stands where. A crowd folds into groups until all fit.

use crate::ui::painter::cells;
use crate::ui::typeset::text_width;
use crate::view::{Attention, Beat, Figure, Gauge, Posture, Size, StageView, Station};

/// Fast at first, and then slowing.
pub fn ease(share: f32) -> f32 {
    1.0 - (1.0 - share).powi(3)
}

/// The columns that a name and its figures want, and the fewest that they can do with.
const SLOT: u16 = 12;
const NARROWEST_SLOT: u16 = 9;
const WIDEST_SLOT: u16 = 22;
/// The least open ground between the sides.
const FIELD: u16 = 3;
/// Between a side's front and its back.
const LANE: u16 = 2;

/// One figure, or several that stand behind one another.
pub struct Group<'a> {
    pub side: usize,
    pub members: Vec<&'a Figure>,
    /// The member that is drawn whole.
    pub head: &'a Figure,
    pub station: Station,
    pub left: u16,
    pub width: u16,
    /// The column that its figure stands on.
    pub centre: i32,
    /// Its picture, and the pixels each way at which that is drawn.
    pub size: Size,
    pub height: u16,
    /// How many pixels further back it stands, so that wide neighbours do not hide each other.
    pub depth: i32,
    /// Pixels above the ground.
    pub lift: f32,
}

/// What the figures have to fit in.
#[derive(Clone, Copy)]
pub struct Room {
    pub width: u16,
    /// The pixels above the ground, and how many of them intents would like.
    pub height: u16,
    pub headroom: u16,
    /// Line art has no large size, and cannot overlap or be scaled.
    pub is_line_art: bool,
}

impl Group<'_> {
    /// 1 for those who face right, and -1 for the others.
    pub fn forward(&self) -> i32 {
        if self.side == 0 { 1 } else { -1 }
    }

    pub fn has(&self, id: usize) -> bool {
        self.members.iter().any(|member| member.id == id)
    }

    pub fn standing(&self) -> usize {
        self.members.iter().filter(|member| member.posture == Posture::Standing).count()
    }

    pub fn is_of_one_kind(&self) -> bool {
        self.members.iter().all(|member| member.kind == self.head.kind)
    }

    /// The gauge of the member that it shows by name, or else those of all as one.
    pub fn gauge(&self) -> Gauge {
        if self.is_singled_out() {
            return self.head.gauge;
        }
        let sum = |part: fn(&Gauge) -> u32| self.members.iter().map(|one| part(&one.gauge)).sum();
        Gauge {
            hit_points: sum(|gauge| gauge.hit_points),
            max_hit_points: sum(|gauge| gauge.max_hit_points),
            armor: sum(|gauge| gauge.armor),
            max_armor: sum(|gauge| gauge.max_armor),
            draining: self.members.iter().map(|member| member.gauge.draining).sum(),
        }
    }

    pub fn gauge_width(&self) -> u16 {
        self.width.saturating_sub(1).min(self.height.max(10) + 2)
    }

    pub fn is_singled_out(&self) -> bool {
        self.members.len() == 1 || self.head.attention > Some(Attention::Acting)
    }

    /// Whether whom it shows is dead or elsewhere.
    pub fn is_gone(&self) -> bool {
        let is_dead = self.head.posture == Posture::Dead;
        self.station.is_away || is_dead && (self.is_singled_out() || self.standing() == 0)
    }
}

type Sides<'a> = [Vec<Vec<&'a Figure>>; 2];
type StationOf = fn(&Figure) -> Station;

/// Folds the most numerous kind first. If that is not enough, the rear of a line is one group.
fn fold(view: &StageView, room: u16, station: StationOf) -> Sides<'_> {
    let mut kinds: Sides<'_> = Default::default();
    for (kinds, figures) in kinds.iter_mut().zip(&view.sides) {
        let mut figures = Vec::from_iter(figures);
        figures.sort_by_key(|figure| (station(figure).is_back, !figure.is_boss, figure.id));
        for figure in figures {
            let is_like = |one: &Figure| one.kind == figure.kind && station(one) == station(figure);
            match kinds.last_mut().filter(|kind| is_like(kind[0])) {
                Some(kind) => kind.push(figure),
                None => kinds.push(vec![figure]),
            }
        }
    }
    let mut lengths: Vec<usize> = kinds.iter().flatten().map(Vec::len).collect();
    lengths.sort_unstable();
    let (mut count, mut folded_from) = (lengths.iter().sum::<usize>(), usize::MAX);
    // One who chooses a target must see each one's hit points.
    let slot = if view.has_intents { NARROWEST_SLOT } else { SLOT };
    while count > usize::from(room / slot)
        && let Some(length) = lengths.pop()
    {
        (count, folded_from) = (count + 1 - length, length);
    }
    let mut sides = kinds.map(|kinds| {
        let groups = |kind: Vec<_>| match kind.len() >= folded_from {
            true => vec![kind],
            false => kind.into_iter().map(|figure| vec![figure]).collect(),
        };
        kinds.into_iter().flat_map(groups).collect::<Vec<_>>()
    });
    while sides[0].len() + sides[1].len() > usize::from(room / NARROWEST_SLOT).max(2) {
        let longer = &mut sides[usize::from(sides[1].len() >= sides[0].len())];
        let is_in_line =
            |at: &usize| station(longer[*at - 1][0]).is_back == station(longer[*at][0]).is_back;
        let at = (1..longer.len()).rev().find(is_in_line).unwrap_or(longer.len() - 1);
        let rear = longer.remove(at);
        longer[at - 1].extend(rear);
    }
    sides
}

/// Whoever is in the thick of it, or else the first who stands.
fn head<'a>(members: &[&'a Figure], beat: Option<&Beat>) -> &'a Figure {
    let is_involved = |id: usize| {
        beat.is_some_and(|beat| {
            beat.progress < 1.0
                && (beat.actor == id || beat.impacts.iter().any(|impact| impact.target == id))
        })
    };
    let weight = |one: &&&Figure| {
        (!is_involved(one.id), one.station.is_away, one.posture, one.attention.is_none())
    };
    members.iter().min_by_key(weight).unwrap_or(&members[0])
}

/// The picture and its pixels, for a common figure and for a boss. A boss looms by a quarter or more.
fn statures(room: Room, slot: u16, has_boss: bool, has_flyer: bool) -> [(Size, u16); 2] {
    let widest = if room.is_line_art { slot + 3 } else { slot + slot / 4 };
    let fits = |size: &Size| {
        let spare = room.headroom.max(u16::from(has_boss || has_flyer) * size.side() / 4);
        size.side() + spare <= room.height && size.side() <= widest
    };
    let sizes = [Size::Large, Size::Medium].into_iter();
    let skipped = usize::from(has_boss) + usize::from(room.is_line_art);
    // Where the line is close, the figures make way for a boss and for intents.
    let closest = if has_boss {
        Size::Small.side() - 1
    } else if room.headroom > 0 {
        NARROWEST_SLOT + 1
    } else {
        0
    };
    let is_cramped = !room.is_line_art && slot < closest;
    let least = if is_cramped { Size::Tiny } else { Size::Small };
    let common = sizes.skip(skipped).find(fits).unwrap_or(least);
    let larger = if common <= Size::Small { Size::Medium } else { Size::Large };
    let boss = match larger.side().min(room.height).min(widest * 3 / 2) {
        pixels if room.is_line_art && pixels < larger.side() => (common, common.side()),
        pixels @ 15.. => (larger, pixels),
        _ => (common, common.side()),
    };
    [(common, common.side()), boss]
}

/// Evens out `widths` until they fill `room` as far as `widest`. Each keeps its head start.
fn share_out(widths: &mut [(u16, u16)], room: u16, widest: u16) {
    let taken = |widths: &[(u16, u16)]| widths.iter().map(|(width, _)| width).sum::<u16>();
    let level = |(width, start): &&mut (u16, u16)| width.saturating_sub(*start);
    while taken(widths) > room
        && let Some((width, _)) = widths.iter_mut().filter(|it| it.0 > 1).max_by_key(level)
    {
        *width -= 1;
    }
    while taken(widths) < room
        && let Some((width, _)) =
            widths.iter_mut().filter(|it| level(it) < widest).min_by_key(level)
    {
        *width += 1;
    }
}

/// The groups of both sides from the left, with each figure at the `station` that is asked for.
fn place(view: &StageView, room: Room, station: StationOf) -> Vec<Group<'_>> {
    let has_back = |side: &&Vec<Figure>| side.iter().any(|figure| station(figure).is_back);
    let lanes = LANE * cells(view.sides.iter().filter(has_back).count());
    let across = room.width.saturating_sub(FIELD + lanes);
    let mut sides = fold(view, across, station);
    // The first listed of each side stands nearest to the enemy.
    sides[0].reverse();
    let all = || view.sides.iter().flatten();
    let (has_boss, has_flyer) = (all().any(|it| it.is_boss), all().any(|it| it.flies));
    let slot = across / cells(sides[0].len() + sides[1].len()).max(1);
    let [common, boss] = statures(room, slot, has_boss, has_flyer);

    let wanted = |side: usize, members: &Vec<&Figure>| {
        let start = match members[0].is_boss {
            true => boss.1.saturating_sub(common.1.max(Size::Small.side())).max(3),
            false => 3 * u16::from(view.has_intents && side == 1),
        };
        let name = cells(text_width(&members[0].kind.in_full())) + 4;
        (name.clamp(SLOT + start, WIDEST_SLOT + start), start)
    };
    let listed =
        sides.iter().enumerate().flat_map(|(side, all)| all.iter().map(move |it| (side, it)));
    let mut widths = Vec::from_iter(listed.map(|(side, members)| wanted(side, members)));
    let widest = (common.1 + 4).max(WIDEST_SLOT.min(room.width / 4));
    share_out(&mut widths, across, widest);
    let taken = lanes + widths.iter().map(|(width, _)| width).sum::<u16>();
    let field = room.width.saturating_sub(taken).min(FIELD.max(room.width / 5));
    let mut left = room.width.saturating_sub(taken + field).div_ceil(2);

    let (mut groups, mut widths) = (Vec::<Group<'_>>::new(), widths.into_iter());
    for (side, all) in sides.into_iter().enumerate() {
        for (members, (width, _)) in all.into_iter().zip(widths.by_ref()) {
            let head = head(&members, view.beat.as_ref());
            let station = Station { is_back: station(members[0]).is_back, ..station(head) };
            let before = groups.last().filter(|it| it.side == side);
            left +=
                LANE * u16::from(before.is_some_and(|it| it.station.is_back != station.is_back));
            let (size, height) = if head.is_boss { boss } else { common };
            let spare = room.height.saturating_sub(height);
            let is_behind = height > width + 2 && groups.len() % 2 == 1;
            let depth = if is_behind && !station.is_aloft { (height / 5).min(spare) } else { 0 };
            let half = height / 2;
            let centre = (left + width / 2).min(room.width.saturating_sub(half)).max(half).into();
            let lift = if station.is_aloft { spare.max(2).min(height * 2 / 3).into() } else { 0.0 };
            let depth = depth.into();
            groups.push(Group {
                side,
                members,
                head,
                station,
                left,
                width,
                centre,
                size,
                height,
                depth,
                lift,
            });
            left += width;
        }
        left += field;
    }
    groups
}

/// The groups at this instant. Those who change their stations are on their way.
pub fn arrange(view: &StageView, room: Room) -> Vec<Group<'_>> {
    let mut groups = place(view, room, |figure| figure.station);
    if view.shift < 1.0 {
        let earlier = place(view, room, |figure| figure.former_station);
        let share = ease(view.shift);
        for group in &mut groups {
            let Some(was) = earlier.iter().find(|it| it.has(group.head.id)) else { continue };
            let wings = i32::from(room.width / 2) - group.forward() * i32::from(room.width * 2 / 3);
            let column = |it: &Group<'_>| if it.station.is_away { wings } else { it.centre } as f32;
            let (from, to) = (column(was), column(group));
            group.centre = (from + (to - from) * share).round() as i32;
            group.lift = was.lift + (group.lift - was.lift) * share;
        }
    }
    groups
}
