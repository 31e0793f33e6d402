use super::files::{ARMORS, BACKDROPS, CROWN, HELD, HEROES, ITEMS, figures};
use super::look::Look;
use super::palette::PALETTES;
use super::*;
use crate::domain::chance::Roller;
use crate::view::{Facing, Lighting, Size};
use crate::{Armor, Battle, Family, Scenario, Side};

const SIZES: [(Size, &str); 4] = [
    (Size::Tiny, "tiny"),
    (Size::Small, "small"),
    (Size::Medium, "medium"),
    (Size::Large, "large"),
];

fn other(name: &str) -> CreatureSpec {
    CreatureSpec::other(name, 10, "1d6".parse().unwrap())
}

fn wearing(class: &str, armor: &str) -> Player {
    Player::new("Wren", class, 30).with_armor(Armor::new(armor, 10, 10, ["Flight"]))
}

fn assert_all_differ(portraits: &[Portrait], in_line_art: bool) {
    for (place, one) in portraits.iter().enumerate() {
        for (other, (size, _)) in portraits[..place].iter().flat_map(|it| SIZES.map(|s| (it, s))) {
            assert!(one.sprite(size) != other.sprite(size), "{place} at {size:?}");
            let lines = |it: &Portrait| it.line_art(size, Facing::Right);
            assert!(!in_line_art || lines(one) != lines(other), "{place} at {size:?}");
        }
    }
}

#[test]
fn every_file_is_listed_and_fills_each_canvas_with_letters_that_have_a_colour() {
    let assets = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    let count = |folder| assets.join(folder).read_dir().unwrap().count();
    assert_eq!(
        ["portraits", "armors", "items", "backdrops", "held"].map(count),
        [figures().count(), ARMORS.len(), ITEMS.len(), BACKDROPS.len(), HELD.len()]
    );
    for sheet in figures().chain(&*ARMORS).chain(&*ITEMS).chain(&*HELD) {
        let inks = sheet.inks(&sheet.dyes());
        for (size, name) in SIZES {
            let (side, rows) = (usize::from(size.side()), sheet.section(name));
            let at = format!("{} {name}", sheet.name);
            assert_eq!(rows.len(), side, "{at}");
            for row in rows.iter().chain(sheet.section(&format!("{name} behind"))) {
                assert_eq!(row.len(), side, "{at}");
                assert!(row.bytes().all(|it| it == b'.' || inks.of(it).is_some()), "{at}");
            }
            let text = sheet.section(&format!("text {name}"));
            assert!(size == Size::Large || (1..=side / 2).contains(&text.len()), "{at}");
            assert!(text.iter().all(|line| line.is_ascii() && line.len() <= side), "{at}");
        }
    }
    assert!(SIZES.iter().all(|(_, name)| !CROWN.section(name).is_empty()));
}

#[test]
fn what_a_figure_refers_to_exists_and_no_word_suggests_two() {
    for sheet in figures() {
        let look = Look::plain(sheet);
        let home = sheet.about("home");
        assert!(BACKDROPS.iter().any(|it| Some(it.name) == home), "{}", sheet.name);
        assert_eq!(look.armor.is_some(), HEROES.contains(sheet), "{}", sheet.name);
        assert_eq!(look.weapon().is_some(), HEROES.contains(sheet), "{}", sheet.name);
        for word in sheet.section("words").iter().flat_map(|line| line.split(' ')) {
            assert_eq!(figures().filter(|it| it.answers_to(word)).count(), 1, "{word}");
        }
    }
}

#[test]
fn the_twelve_types_and_their_bosses_all_differ() {
    let (mut portraits, roller) = (Vec::new(), &mut Roller::new(1));
    for family in [Family::zombie(), Family::vampire(), Family::monster(), Family::witch()] {
        for (kind, boss) in family.types().flat_map(|kind| [(kind, false), (kind, true)]) {
            let (mut one, _) = Creature::of_kind(family.clone(), kind, roller);
            one.set_boss(boss);
            assert!(files::TYPES.contains(Look::of_creature(&one).figure), "{kind}");
            portraits.push(creature(&one));
        }
    }
    assert_eq!(portraits.len(), 24);
    assert_all_differ(&portraits, true);
}

#[test]
fn a_heros_class_armor_and_palette_each_show_at_every_size() {
    let classes = ["Warrior", "Wizard", "Hunter", "Cleric", "Thief"];
    let armors = ["plate mail", "chain mail", "leather", "enhanced robe", "none"];
    let heroes = classes.iter().flat_map(|class| armors.map(|armor| hero(&wearing(class, armor))));
    assert_all_differ(&Vec::from_iter(heroes), true);

    let in_palette = |name: &str| {
        let mut wren = wearing("Warrior", "plate");
        wren.traits_mut().palette = Some(name.into());
        hero(&wren)
    };
    assert_all_differ(&Vec::from_iter(PALETTES.iter().map(|it| in_palette(it.name))), false);
    assert_eq!(in_palette("Blue"), in_palette("azure"));
}

#[test]
fn each_d20_class_looks_like_itself_in_its_armor_and_with_its_weapon() {
    use crate::domain::d20::{Edition, HeroChoices, RowKind};
    let content = crate::storage::bundled::content();
    let book = content.rulebook(Edition::Y2024);
    let look =
        |choices: HeroChoices| Look::of_hero(choices.build(content).unwrap().hero().unwrap());
    let typical = |class: &str| HeroChoices::new("Wren", class, 5);
    let looks = Vec::from_iter(book.all(RowKind::Class).iter().map(|it| look(typical(it.name()))));
    let figures = std::collections::BTreeSet::from_iter(looks.iter().map(|it| it.figure.name));
    assert_eq!(figures.len(), 12);
    assert_all_differ(&Vec::from_iter(looks.into_iter().map(Look::portrait)), true);

    let name = |sheet: Option<&'static Sheet>| sheet.map_or("", |it| it.name);
    for (class, weapons, armor, shield, seen) in [
        ("Fighter", "greatsword", "plate", false, ["plate", "greatsword", ""]),
        ("Fighter", "+1 longbow", "studded leather", false, ["leather", "bow", ""]),
        ("Fighter", "scimitar,dagger", "chain shirt", false, ["chain", "sword", "knife"]),
        ("Cleric", "light hammer", "scale mail", true, ["chain", "hammer", "shield"]),
        ("Barbarian", "greataxe", "none", false, ["furs", "greataxe", ""]),
        ("Wizard", "quarterstaff", "none", false, ["robe", "staff", ""]),
        ("Warlock", "light crossbow", "none", false, ["robe", "crossbow", "orb"]),
        ("Monk", "unarmed strike", "none", false, ["clothes", "fist", ""]),
    ] {
        let weapons = Some(weapons.split(',').map(String::from).collect());
        let (armor, shield) = (Some(armor.into()), Some(shield));
        let look = look(HeroChoices { weapons, armor, shield, ..typical(class) });
        assert_eq!([look.armor, look.held, look.off_hand].map(name), seen);
    }
    for weapon in book.all(RowKind::Weapon) {
        assert!(look::suggested(&HELD, weapon.name()).is_some(), "{}", weapon.name());
    }
}

#[test]
fn armor_is_drawn_by_its_words() {
    for (kind, worn) in [
        ("plate mail", "plate"),
        ("Half-Plate", "plate"),
        ("mail", "chain"),
        ("chain shirt", "chain"),
        ("scale mail", "chain"),
        ("Robes of the Iron Mage", "robe"),
        ("shadow cloak", "robe"),
        ("hunter's coat", "leather"),
        ("something odd", "leather"),
    ] {
        assert_eq!(Look::of_hero(&wearing("Warrior", kind)).armor.unwrap().name, worn, "{kind}");
    }
    assert_eq!(Look::of_hero(&Player::new("Wren", "Wizard", 9)).armor.unwrap().name, "clothes");
}

#[test]
fn a_name_suggests_a_figure_and_its_colours_unless_they_are_picked() {
    let seen = |spec: &CreatureSpec| {
        let look = Look::of_spec(spec);
        (look.figure.name, look.palette.map_or("", |it| it.name))
    };
    for (name, figure, palette) in [
        ("Giant Spider", "spider", ""),
        ("Hill Giant", "giant", ""),
        ("Goblin Archer", "goblin", ""),
        ("Archer", "hunter", ""),
        ("Swarm of Ravens", "swarm", ""),
        ("Adult Green Dragon", "dragon", "emerald"),
        ("WOLVES", "wolf", ""),
        ("Water Elemental", "elemental", "azure"),
        ("Skeletons", "undead", ""),
        ("Zzyzx", "stranger", ""),
    ] {
        assert_eq!(seen(&other(name)), (figure, palette), "{name}");
    }
    let mut picked = other("Green Dragon");
    picked.traits_mut().portrait = Some("Psychic Vampire".into());
    picked.traits_mut().palette = Some("gold".into());
    assert_eq!(seen(&picked), ("psychic-vampire", "gold"));
}

#[test]
fn a_backdrop_suits_the_toughest_foe_and_is_opaque_at_any_size() {
    let foes = [other("Wolf"), other("Skeleton").with_health(50), other("Imp")];
    let party = Scenario::builder().add(Side::Party, Player::default());
    let scenario = foes.into_iter().fold(party, |it, foe| it.add(Side::Foes, foe)).build().unwrap();
    let battle = Battle::new(&scenario, 1);
    let graveyard = BACKDROPS.iter().find(|sheet| sheet.name == "graveyard").unwrap();
    assert_eq!(backdrop(&battle.cast().combatants()[1..]), backdrop::from_sheet(graveyard));

    for place in BACKDROPS.iter().map(backdrop::from_sheet) {
        for (width, height, horizon) in [(0, 0, 0), (1, 1, 9), (80, 18, 14), (201, 90, 70)] {
            for (lighting, is_bright) in [(Lighting::Dark, false), (Lighting::Light, true)] {
                let picture = place.paint(width, height, horizon, lighting);
                let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
                let greens = Vec::from_iter(places.map(|(x, y)| picture.get(x, y).unwrap().1));
                let fitting = greens.iter().filter(|green| (**green > 127) == is_bright).count();
                assert!(width < 80 || fitting * 10 >= greens.len() * 9, "{lighting:?} {width}");
            }
        }
        assert!(place.line_art(99).iter().all(|line| line.len() == 99));
    }
}

#[test]
fn line_art_turns_round_with_its_strokes() {
    let wolf = spec(&other("Wolf"));
    assert_eq!(wolf.line_art(Size::Tiny, Facing::Right)[1], " ___/o_>");
    assert_eq!(wolf.line_art(Size::Tiny, Facing::Left)[1], "<_o\\___ ");
}

#[test]
fn the_manual_lists_every_figure_and_palette() {
    let page = include_str!("../../docs/portraits.md");
    for name in figures().map(|sheet| sheet.name).chain(palette_names()) {
        assert!(page.contains(&format!("`{name}`")), "{name}");
    }
}

#[test]
#[ignore = "rewrites docs/pictures/portraits.svg"]
fn draw_the_gallery() {
    const ACROSS: usize = 7;
    let sheets = Vec::from_iter(HEROES.iter().chain(&*files::TYPES).chain(&*files::GENERIC));
    let boss = Look { boss: true, ..Look::plain(names::figure("lich").unwrap()) };
    let looks = sheets.iter().map(|it| (it.name, Look::plain(it))).chain([("a boss", boss)]);
    let mut strokes = std::collections::BTreeMap::<_, String>::new();
    let mut labels = String::new();
    for (place, (name, look)) in looks.enumerate() {
        let (left, top) = (6 + place % ACROSS * 42, 4 + place / ACROSS * 42);
        let portrait = look.portrait();
        for y in 0..32 {
            let row = Vec::from_iter((0..32).map(|x| portrait.sprite(Size::Large).get(x, y)));
            let mut x = left;
            for run in row.chunk_by(|a, b| a == b) {
                if let Some(crate::view::Rgb(red, green, blue)) = run[0] {
                    *strokes.entry((red, green, blue)).or_default() +=
                        &format!("M{x} {}h{}", top + usize::from(y), run.len());
                }
                x += run.len();
            }
        }
        labels += &format!("<text x='{}' y='{}'>{name}</text>", left + 16, top + 36);
    }
    let paths = strokes.iter().map(|((red, green, blue), path)| {
        format!("<path stroke='#{red:02x}{green:02x}{blue:02x}' d='{path}'/>")
    });
    let (width, height) = (2 + ACROSS * 42, 4 + (sheets.len() + 1).div_ceil(ACROSS) * 42);
    let svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 -.5 {width} {height}' width='{}' \
         shape-rendering='crispEdges'><rect y='-1' width='100%' height='101%' fill='#2c3048'/>{}\
         <g fill='#c8cce0' font-family='sans-serif' font-size='4' text-anchor='middle'>{labels}</g>\
         </svg>\n",
        width * 3,
        String::from_iter(paths),
    );
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/pictures/portraits.svg");
    std::fs::write(path, svg).unwrap();
}
