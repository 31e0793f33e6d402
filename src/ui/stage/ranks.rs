//! Who stands where. A crowd folds into ranks until all fit.

use crate::view::{Beat, Figure, Gauge, Posture, Size, StageView};

/// The columns that a name and a gauge want, and the fewest that they can do with.
const SLOT: u16 = 12;
const NARROWEST_SLOT: u16 = 9;
/// The least open ground between the sides.
const FIELD: u16 = 4;

/// One figure, or several that stand behind one another.
pub struct Rank<'a> {
    pub side: usize,
    pub members: Vec<&'a Figure>,
    /// The member that is drawn whole.
    pub front: &'a Figure,
    pub left: u16,
    pub width: u16,
    /// The column that its figure stands on.
    pub centre: i32,
    pub size: Size,
    /// How many pixels further back it stands, so that wide neighbours do not hide each other.
    pub depth: i32,
}

impl Rank<'_> {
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
        self.members.iter().all(|member| member.kind == self.front.kind)
    }

    /// The gauges of all its members as one.
    pub fn gauge(&self) -> Gauge {
        let sum = |part: fn(&Gauge) -> u32| self.members.iter().map(|one| part(&one.gauge)).sum();
        Gauge {
            hit_points: sum(|gauge| gauge.hit_points),
            max_hit_points: sum(|gauge| gauge.max_hit_points),
            armor: sum(|gauge| gauge.armor),
            max_armor: sum(|gauge| gauge.max_armor),
            draining: self.members.iter().map(|member| member.gauge.draining).sum(),
        }
    }
}

type Groups<'a> = [Vec<Vec<&'a Figure>>; 2];

/// Folds the most numerous kind first. If that is not enough, the rear of a side is one rank.
fn fold(view: &StageView, room: u16) -> Groups<'_> {
    let mut kinds: Groups<'_> = Default::default();
    for (kinds, figures) in kinds.iter_mut().zip(&view.sides) {
        for figure in figures {
            match kinds.last_mut().filter(|kind| kind[0].kind == figure.kind) {
                Some(kind) => kind.push(figure),
                None => kinds.push(vec![figure]),
            }
        }
    }
    let mut lengths: Vec<usize> = kinds.iter().flatten().map(Vec::len).collect();
    lengths.sort_unstable();
    let (mut count, mut folded_from) = (lengths.iter().sum::<usize>(), usize::MAX);
    while count > usize::from(room / SLOT)
        && let Some(length) = lengths.pop()
    {
        (count, folded_from) = (count + 1 - length, length);
    }
    let mut groups = kinds.map(|kinds| {
        let ranks = |kind: Vec<_>| match kind.len() >= folded_from {
            true => vec![kind],
            false => kind.into_iter().map(|figure| vec![figure]).collect(),
        };
        kinds.into_iter().flat_map(ranks).collect::<Vec<_>>()
    });
    while groups[0].len() + groups[1].len() > usize::from(room / NARROWEST_SLOT).max(2) {
        let longer = &mut groups[usize::from(groups[1].len() >= groups[0].len())];
        let last = longer.pop().unwrap_or_default();
        longer.last_mut().into_iter().for_each(|rear| rear.extend(&last));
    }
    groups
}

/// Whoever is in the thick of it, or else the first who stands.
fn front<'a>(members: &[&'a Figure], beat: Option<&Beat>) -> &'a Figure {
    let is_involved = |id: usize| {
        beat.is_some_and(|beat| {
            beat.progress < 1.0
                && (beat.actor == id || beat.impacts.iter().any(|impact| impact.target == id))
        })
    };
    let weight = |one: &&&Figure| (!is_involved(one.id), one.posture, one.attention.is_none());
    members.iter().min_by_key(weight).unwrap_or(&members[0])
}

/// The ranks of both sides across `width` columns, with figures of at most `height` pixels.
pub fn arrange(view: &StageView, width: u16, height: u16, may_overlap: bool) -> Vec<Rank<'_>> {
    let room = width.saturating_sub(FIELD);
    let mut groups = fold(view, room);
    // In halves of a slot, of which a boss takes three where there is room.
    let count = (groups[0].len() + groups[1].len()).max(1) as u16;
    let has_boss = |members: &&Vec<&Figure>| members.iter().any(|member| member.is_boss);
    let bosses = groups.iter().flatten().filter(has_boss).count() as u16;
    let extra = u16::from(room * 2 / (count * 2 + bosses) >= SLOT);
    let halves = count * 2 + bosses * extra;
    let largest = |slot: u16| {
        let widest = if may_overlap { slot + slot / 4 } else { slot + 3 };
        let fits = |size: &Size| size.side() <= height.min(widest);
        [Size::Large, Size::Medium].into_iter().find(fits).unwrap_or(Size::Small)
    };
    let size = largest(room * 2 / halves);
    let slot = (room * 2 / halves).min((size.side() + 4).max(22));
    let slot_of = |members: &Vec<&Figure>| slot + slot / 2 * extra * u16::from(has_boss(&members));
    let taken: u16 = groups.iter().flatten().map(slot_of).sum();
    let field = width.saturating_sub(taken).min(FIELD.max(width / 5));
    let mut left = width.saturating_sub(taken + field).div_ceil(2);

    // The first listed of each side stands nearest to the enemy.
    groups[0].reverse();
    let (mut ranks, last_column) = (Vec::new(), width);
    for (side, groups) in groups.into_iter().enumerate() {
        for members in groups {
            let (front, width) = (front(&members, view.beat.as_ref()), slot_of(&members));
            let size =
                if front.is_boss { largest(width + 3 * u16::from(may_overlap)) } else { size };
            let back = (size.side() / 5).min(height.saturating_sub(size.side()));
            let is_behind = size.side() > width + 2 && ranks.len() % 2 == 1;
            let depth = if is_behind { back.into() } else { 0 };
            let half = size.side() / 2;
            let centre = (left + width / 2).min(last_column.saturating_sub(half)).max(half).into();
            ranks.push(Rank { side, members, front, left, width, centre, size, depth });
            left += width;
        }
        left += field;
    }
    ranks
}
