//! `[[combatant]]` rows of content files.

use crate::domain::model::member::Member;
use crate::storage::read::{self, ContentFile};
use crate::storage::{FileError, Source, bundled, write};

fn read(text: &str) -> Result<ContentFile, FileError> {
    read::content(&Source::new("book.toml", text), bundled::content())
}

/// Nine lines.
fn row(number: usize) -> String {
    format!(
        "[[combatant]]\nname = 'Newt {number}'\ncreature = 'Other'\nkind = 'beast'\n\
         challenge = '1/4'\nhealth = 4\n[[combatant.moves]]\nname = 'Lick'\ninflicts = 'slimy'\n"
    )
}

fn book(rows: usize) -> String {
    String::from_iter((0..rows).map(row)) + "[[condition]]\nname = 'slimy'\ndodge = -5\n"
}

#[test]
fn thousands_of_rows_read_as_one_does_and_see_tables_that_follow_them() {
    let [one, many] = [1, 5_000].map(|rows| read(&book(rows)).unwrap().content.combatants);
    assert_eq!(many.iter().len(), 5_000);
    assert_eq!(many.get("NEWT 0"), one.get("Newt 0"));
    let traits = many.get("Newt 4999").map(Member::traits).unwrap();
    assert_eq!(traits.kind.as_deref(), Some("beast"));
    assert_eq!(traits.challenge.unwrap().to_string(), "1/4");
}

#[test]
fn a_fault_far_down_a_long_file_has_its_own_line() {
    let wrong =
        book(2_000).replace("Newt 1500'\ncreature = 'Other'\nkind", "X'\ncreature = 'Other'\nknd");
    assert_eq!(read(&wrong).unwrap_err().line, Some(1_500 * 9 + 4));
    assert_eq!(read(&(book(2_000) + "colour = 1")).unwrap_err().line, Some(2_000 * 9 + 4));
    let twice = read(&(book(2_000) + &row(7))).unwrap_err();
    assert!(twice.to_string().ends_with("line 18004: combatant has \"Newt 7\" twice"), "{twice}");
}

#[test]
fn a_written_row_opens_on_its_own() {
    let text = book(1).replace(
        "inflicts = 'slimy'",
        "save = 'con 9'\ninflicts = 'slimy'\nuntil_save = true\non_second_failure = 'stunned'\n\
         rider = { inflicts = 'restrained', escape = 'str 12' }",
    );
    let rows = read(&text).unwrap().content.combatants;
    let written = write::Rows::new(bundled::content()).row(rows.get("Newt 0").unwrap());
    assert_eq!(read(&written).unwrap().content.combatants, rows);
}

#[test]
fn a_challenge_is_a_usual_fraction_or_a_whole_number() {
    for (typed, shown) in [("'1/8'", "1/8"), ("'0.5'", "1/2"), ("0", "0"), ("'17'", "17")] {
        let rows = read(&book(1).replace("'1/4'", typed)).unwrap().content.combatants;
        assert_eq!(rows.get("Newt 0").unwrap().traits().challenge.unwrap().to_string(), shown);
    }
    for typed in ["'1/3'", "-1", "2.5", "'1/0'", "100", "true"] {
        assert!(read(&book(1).replace("'1/4'", typed)).is_err(), "{typed}");
    }
}
