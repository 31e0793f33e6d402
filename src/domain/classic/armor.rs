//! Armor, its special properties, and how it takes a blow.

use std::fmt;

use crate::domain::text::same_name;

/// The most special properties on one armor.
pub const PROPERTY_LIMIT: usize = 32;
/// What one property may add to the chance to avoid.
pub const COVER: std::ops::RangeInclusive<i64> = 0..=100;

/// A special property of armor, in free text.
///
/// Some give cover, and one that has the name of a creature's weakness strikes that weakness.
///
/// ```
/// use skirmish::Property;
///
/// assert_eq!(Property::from("invisibility").cover(), 15);
/// assert_eq!(Property::from("Walk on water").cover(), 0);
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Property {
    pub(crate) name: String,
    pub(crate) cover: u32,
}

impl Property {
    /// Its text.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it adds to the armor class while the armor holds.
    pub fn cover(&self) -> u32 {
        self.cover
    }
}

/// What a hero wears. It takes damage before hit points do. The default is empty and 0.
///
/// ```
/// use skirmish::Armor;
///
/// let mut robe = Armor::new("enhanced robe", 40, 200, ["Invisibility", "Flight"]);
/// assert_eq!(robe.cover(), 65);
/// assert_eq!(robe.take_damage(97), 103);
/// assert_eq!(Armor::default().durability(), 0);
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Armor {
    kind: String,
    armor_class: u32,
    durability: u32,
    properties: Vec<Property>,
}

/// Takes `damage` off `durability`, and gives what is left over for the wearer.
#[inline(always)]
pub fn absorb(durability: &mut u32, damage: u32) -> u32 {
    let absorbed = damage.min(*durability);
    *durability -= absorbed;
    damage - absorbed
}

/// Damage goes to durability first and then to hit points. Neither falls below 0.
#[inline(always)]
pub fn wound(durability: &mut u32, hit_points: &mut u32, damage: u32) {
    *hit_points = hit_points.saturating_sub(absorb(durability, damage));
}

/// Armor covers its wearer only while it has durability.
#[inline(always)]
pub fn cover_at(durability: u32, full_cover: u32) -> u32 {
    // A test for 0 would become a branch, which the sampler's processor often guesses wrong.
    u64::from(full_cover).min(u64::from(durability) << u32::BITS) as u32
}

impl Armor {
    /// Armor of type `kind`.
    pub fn new(
        kind: impl Into<String>,
        armor_class: u32,
        durability: u32,
        properties: impl IntoIterator<Item = impl Into<Property>>,
    ) -> Self {
        let properties = properties.into_iter().map(Into::into).collect();
        Self { kind: kind.into(), armor_class, durability, properties }
    }

    /// Its type, such as "plate mail". This is only a label.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// Sets its type.
    pub fn set_kind(&mut self, kind: impl Into<String>) {
        self.kind = kind.into();
    }

    /// The percent chance to avoid a blow that it gives while it holds.
    pub fn armor_class(&self) -> u32 {
        self.armor_class
    }

    /// Sets its armor class.
    pub fn set_armor_class(&mut self, armor_class: u32) {
        self.armor_class = armor_class;
    }

    /// The damage that it can still take.
    pub fn durability(&self) -> u32 {
        self.durability
    }

    /// Sets its durability.
    pub fn set_durability(&mut self, durability: u32) {
        self.durability = durability;
    }

    /// Its special properties, as they were listed.
    pub fn properties(&self) -> &[Property] {
        &self.properties
    }

    /// Replaces its special properties.
    pub fn set_properties(&mut self, properties: impl IntoIterator<Item = impl Into<Property>>) {
        self.properties = properties.into_iter().map(Into::into).collect();
    }

    /// Adds a special property.
    pub fn add_property(&mut self, property: impl Into<Property>) {
        self.properties.push(property.into());
    }

    /// Whether it has a property of this name, in any letter case.
    pub(crate) fn has_property(&self, name: &str) -> bool {
        self.properties.iter().any(|property| same_name(&property.name, name))
    }

    /// Its armor class plus its properties' cover, or 0 once its durability is gone.
    pub fn cover(&self) -> u32 {
        cover_at(self.durability, self.full_cover())
    }

    /// Takes a blow, and gives the durability left.
    pub fn take_damage(&mut self, damage: u32) -> u32 {
        absorb(&mut self.durability, damage);
        self.durability
    }

    /// Its cover while it holds. A property counts once however often it is listed.
    pub(crate) fn full_cover(&self) -> u32 {
        let is_first = |(place, property): &(usize, &Property)| {
            !self.properties[..*place].iter().any(|other| same_name(&other.name, &property.name))
        };
        let distinct = self.properties.iter().enumerate().filter(is_first);
        distinct.fold(self.armor_class, |sum, (_, property)| sum.saturating_add(property.cover))
    }

    /// Cover without durability is legal, but does nothing and so is likely a mistake.
    pub(crate) fn has_idle_cover(&self) -> bool {
        self.durability == 0 && self.full_cover() > 0
    }
}

impl fmt::Display for Armor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Armor - type = {}, armorClass = {}, durability = {}, specialProperties =",
            self.kind, self.armor_class, self.durability
        )?;
        self.properties.iter().try_for_each(|property| write!(f, "\n{}", property.name))
    }
}
