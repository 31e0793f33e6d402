//! Two monsters in every format and in hundreds of spellings, which `rewritten.txt` lists.

use super::{read, row};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stat-blocks/forms");

fn file(name: &str) -> String {
    std::fs::read_to_string(format!("{FOLDER}/{name}")).unwrap()
}

fn changed(text: String, change: &str) -> String {
    let escapes = [("\\n", "\n"), ("\\t", "\t"), ("\\s", " "), ("\\f", "\u{c}")];
    let (old, new) = change.split_once(" => ").or(change.split_once(" =>")).unwrap();
    let [old, new] =
        [old, new].map(|it| escapes.iter().fold(it.to_owned(), |it, (a, b)| it.replace(a, b)));
    let (first, last) = old.split_once(" ... ").unwrap_or((&old, &old));
    let start = text.find(first).expect(change);
    let end = start + text[start..].find(last).expect(change) + last.len();
    text.replace(&text[start..end], &new)
}

#[test]
fn each_reads_as_the_clean_block_or_says_why_not() {
    let (mut text, mut clean, mut wrong) = (String::new(), Vec::new(), Vec::new());
    for line in file("rewritten.txt").lines().filter(|it| !it.is_empty() && !it.starts_with("# ")) {
        let (changes, wanted) = line.split_once(" !! ").unwrap_or((line, ""));
        let all = match line.strip_prefix("@ ").map(|it| it.split_once(" = ").unwrap_or((it, it))) {
            Some((own, same)) => {
                let same = read(&file(same)).remove(0).unwrap();
                assert!(same.account.is_complete(), "{}", row(&same));
                (text, clean) = (file(own), vec![Ok(same.member)]);
                read(&text)
            }
            None => read(&changes.split(" && ").fold(text.clone(), changed)),
        };
        let shown = String::from_iter(
            all.iter().map(|it| it.as_ref().map_or_else(ToString::to_string, row)),
        );
        let is_right = match wanted {
            "" => all.into_iter().map(|it| it.map(|it| it.member)).eq(clean.iter().cloned()),
            _ => shown.contains(wanted),
        };
        wrong.extend((!is_right).then(|| format!("{line}\n{shown}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
