//! Users' own portraits: read, refused with their line, and kept with what is saved.

use crate::art;
use crate::domain::model::content::Content;
use crate::domain::model::scenario::{Scenario, Side};
use crate::storage::files::Source;
use crate::storage::{bundled, read, write};
use crate::view::{Facing, Rgb, Size};

const MIMIC: &str = r#"[[portrait]]
name = "Chest"
colours = ["a #c08040", "A = #fc0"]
pixels = """
    aAAa
    W.W.
    aaaa
    """
text = '''
     /\
    [__]
'''
"#;

const FIGHT: &str = "[[party]]\npalette = 'teal'\n[[foes]]\nname = 'Box'\ncreature = 'Other'\n\
    health = 5\ndamage = 1\nportrait = 'chest'\n";

fn scenario(text: &str, base: &Content) -> Result<Scenario, String> {
    let file = read::scenario(&Source::new("f", text), base);
    file.map(|file| file.scenario).map_err(|error| format!("{:?} {}", error.line, error.cause))
}

fn with_rows(rows: &str) -> Scenario {
    let mut content = bundled::content().clone();
    content.extend(&read::content(&Source::new("c", rows), &content).unwrap().content);
    scenario(FIGHT, &content).unwrap()
}

fn foe(scenario: &Scenario) -> crate::view::Portrait {
    art::spec(scenario.members(Side::Foes)[0].creature().unwrap())
}

#[test]
fn a_drawing_stands_on_the_floor_of_each_canvas_in_its_own_colours() {
    let chest = foe(&with_rows(MIMIC));
    let (tiny, large) = (chest.sprite(Size::Tiny), chest.sprite(Size::Large));
    assert_eq!((tiny.get(0, 1), tiny.get(0, 7)), (None, Some(Rgb(0xc0, 0x80, 0x40))));
    assert_eq!((large.get(8, 8), large.get(8, 16)), (Some(Rgb(0xff, 0xcc, 0)), None));
    assert_eq!(chest.line_art(Size::Tiny, Facing::Right)[2..], ["   /\\   ", "  [__]  "]);
    assert_eq!(foe(&with_rows(&MIMIC.replace('\n', "\r\n"))), chest);
}

#[test]
fn a_large_drawing_without_text_is_reduced_and_has_a_silhouette() {
    let rows = format!("{}{}\n", "R".repeat(16), ".".repeat(16)).repeat(32);
    let slab = foe(&with_rows(&format!("[[portrait]]\nname = 'chest'\npixels = '''\n{rows}'''")));
    assert_eq!(slab.line_art(Size::Tiny, Facing::Right), ["####    "; 4]);
}

#[test]
fn what_is_saved_opens_without_the_content_file() {
    let saved = with_rows(MIMIC);
    let text = write::scenario(&saved, bundled::content());
    assert!(text.contains("[[portrait]]") && text.starts_with("version = 3"), "{text}");
    assert_eq!(scenario(&text, bundled::content()), Ok(saved.clone()));

    let kept = &saved.members(Side::Foes)[0];
    let text = write::member(kept, bundled::content());
    assert_eq!(&read::member(&Source::new("m", text), bundled::content()).unwrap().member, kept);
}

#[test]
fn two_drawings_of_one_name_both_survive() {
    let [one, other] = [MIMIC, &MIMIC.replace("W.W.", "RRRR")].map(with_rows);
    let both = Scenario::builder()
        .add(Side::Party, one.members(Side::Foes)[0].clone())
        .add(Side::Foes, other.members(Side::Foes)[0].clone());
    let both = both.build().unwrap();
    assert_eq!(scenario(&write::scenario(&both, bundled::content()), bundled::content()), Ok(both));
}

#[test]
fn a_bad_portrait_is_refused_with_its_line() {
    let (wide, tall) = ("a".repeat(33), "aaaa\n".repeat(31));
    for (right, wrong, line, cause) in [
        ("W.W.", "W.W", 6, "this row has 3 pixels, and the first has 4"),
        ("W.W.", "W.q.", 6, "the pixel \"q\" has no colour"),
        ("W.W.", "W W.", 6, "a clear pixel is a dot"),
        ("W.W.", "W█W.", 6, "\"█\" cannot be a pixel"),
        ("W.W.", "", 6, "this row has 0 pixels"),
        ("aAAa", &wide, 5, "this row has 33 pixels, and the most is 32"),
        ("aaaa\n", &tall, 37, "pixels may have at most 32 rows"),
        ("aAAa\n    W.W.\n    aaaa", "....", 4, "nothing would show"),
        ("aAAa\n    W.W.\n    aaaa", "", 4, "pixels cannot be empty"),
        ("#c08040", "brown", 3, "a letter and its colour"),
        ("#c08040", "#c0804", 3, "a letter and its colour"),
        ("A = ", "a ", 3, "colours has \"a\" twice"),
        ("colours", "colors", 3, "did you mean \"colours\"?"),
        ("[__]", "[─┘]", 11, "cannot have \"─\""),
        ("[__]", &wide, 11, "33 characters, and the most is 20"),
        ("'chest'", "'chets'", 20, "did you mean \"Chest\"?"),
        ("'teal'", "'tael'", 14, "\"tael\" is not a palette; did you mean \"teal\"?"),
    ] {
        for line_end in ["\n", "\r\n"] {
            let text = format!("{MIMIC}{FIGHT}").replace(right, wrong).replace('\n', line_end);
            let said = scenario(&text, bundled::content()).unwrap_err();
            assert!(said.starts_with(&format!("Some({line}) ")) && said.contains(cause), "{said}");
        }
    }
}

#[test]
fn the_manuals_examples_open() {
    let blocks = include_str!("../../../docs/portraits.md").split("```toml").skip(1);
    let read = |block: &str| scenario(block.split("```").next().unwrap(), bundled::content());
    assert_eq!(Vec::from_iter(blocks.map(|block| read(block).err())), [None, None]);
}
