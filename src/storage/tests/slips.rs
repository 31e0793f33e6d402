//! What people really type: it is read rightly, or its cause is named.

use super::read_bytes;

const FOE: &str = "\n[[foes]]\n";

fn refusal(line: &str) -> String {
    read_bytes(format!("[[party]]\n{line}{FOE}")).unwrap_err().to_string()
}

fn warnings(text: &str) -> Vec<String> {
    read_bytes(format!("{text}{FOE}")).unwrap().warnings.iter().map(ToString::to_string).collect()
}

#[test]
fn a_slip_in_the_syntax_is_told_what_to_write() {
    for (line, advice) in [
        ("dodge = 55%", "write 55:"),
        ("health = 1,000", "write 1000:"),
        ("armor = { durability = 1,000,000 }", "write 1000000:"),
        ("hit_points = 40,", "does not end with \",\""),
        ("name = \"A, b\"; # mine", "does not end with \";\""),
        ("armor = { durability = 5 },", "does not end with \",\""),
        ("hit points = 40", "write hit_points:"),
        ("hit points left = 40", "write hit_points_left:"),
        ("armor = { type = \"a\", armor class = 4 }", "write armor_class:"),
        ("hit_points = 40 hp", "no unit: write 40"),
        ("```toml", "Markdown"),
        ("hit_points: 40", "hit_points = ..."),
        ("hit_points = 40 // many", "begins with #"),
        ("damage = 2d20kh1 # best of two", "dice need quotes"),
        ("damage = 1-6", "write 1d6"),
        ("damage = \"1-6\"", "write 1d6"),
        ("name = \"Ash\u{201d}", "straight quotes"),
    ] {
        let message = refusal(line);
        assert!(message.contains("line 2") && message.contains(advice), "{message}");
    }
}

#[test]
fn a_percent_sign_is_taken_on_a_percentage_alone() {
    let read = |value: &str| read_bytes(format!("[[party]]\ndodge = {value}{FOE}")).unwrap();
    assert_eq!((read("\"55%\""), read("\"55 %\"")), (read("55"), read("55")));
    assert!(refusal("hit_points = \"55%\"").contains("hit_points must be"));
}

#[test]
fn two_names_in_one_are_pointed_out() {
    let said = warnings("[[party]]\narmor = { properties = [\"Flight, Fire\"] }");
    assert!(
        said[0].ends_with("is one name; for several, write [\"Flight\", \"Fire\"]"),
        "{said:?}"
    );
    assert_eq!(warnings("[[party]]\nname = \"Ash, the Bold\""), [""; 0]);
}

#[test]
fn an_invisible_name_is_refused_unless_it_was_saved() {
    assert!(
        refusal("name = \"\u{200b}\"").contains("name has only characters that cannot be seen")
    );
    let said = warnings("version = 1\n[[party]]\nname = \"\u{200b}\"");
    assert!(said[0].contains("line 3: name has only"), "{said:?}");
}

#[test]
fn utf16_without_its_mark_is_named() {
    let bytes = Vec::from_iter("[[party]]".encode_utf16().flat_map(u16::to_le_bytes));
    assert!(read_bytes(bytes).unwrap_err().to_string().ends_with("save the file as UTF-8"));
}

#[cfg(unix)]
#[test]
fn saving_through_a_dangling_link_keeps_the_link() {
    use std::fs;
    use std::os::unix::fs::symlink;

    let folder = tempfile::tempdir().unwrap();
    let [link, target, circle] = ["link", "target", "circle"].map(|name| folder.path().join(name));
    symlink("target", &link).unwrap();
    symlink("circle", &circle).unwrap();
    let source = crate::storage::Source::new("", "text");
    source.save(&link).unwrap();
    assert_eq!(fs::read_to_string(target).unwrap(), "text");
    assert!(source.save(&circle).is_err() && link.is_symlink() && circle.is_symlink());
}
