//! Shorter ways to write a name, each of whole words and each meaning only its bearer.

/// `("Chemical Zombie", " 1")`.
fn stem_and_number(name: &str) -> (&str, &str) {
    let is_number = |at: &usize| name[at + 1..].parse::<u32>().is_ok();
    name.split_at(name.rfind(' ').filter(is_number).unwrap_or(name.len()))
}

/// What might stand for `stem`, the best first. A person goes by the first word, a thing by the last.
pub fn abridged(stem: &str, is_person: bool) -> Vec<String> {
    let words = Vec::from_iter(stem.split_whitespace());
    let is_joint = |word: &&str| ["the", "of", "and", "+"].contains(&word.to_lowercase().as_str());
    let words = &words[words.iter().take_while(|word| is_joint(word)).count()..];
    let core = &words[..words.iter().position(is_joint).unwrap_or(words.len())];
    let ends = (0..core.len()).map(|cut| match is_person {
        true => core[..core.len() - cut].join(" "),
        false => core[cut..].join(" "),
    });
    let is_telling = |word: &&&str| word.chars().count() > 2 && !is_joint(word);
    let singles = words.iter().rev().filter(is_telling).map(|word| (*word).to_owned());
    let mut all = vec![stem.to_owned()];
    let ends = ends.filter(|end| is_person || end.chars().count() > 2);
    // Under a figure, this would be taken for its state.
    let is_state = |it: &String| it.eq_ignore_ascii_case("dead");
    for shorter in ends
        .chain(singles)
        .filter(|it| !is_state(it))
        .map(|it| it.trim_end_matches([',', ':']).to_owned())
    {
        all.extend((!all.contains(&shorter)).then_some(shorter));
    }
    all
}

/// `name` and then its short forms, but for those that could mean one of `others`.
pub fn short_names(name: &str, is_person: bool, others: &[&str]) -> Vec<String> {
    let (stem, number) = stem_and_number(name);
    let rivals = others.iter().map(|other| stem_and_number(other).0).filter(|it| *it != stem);
    let rivals = Vec::from_iter(rivals.map(|rival| format!(" {rival} ")));
    let is_own = |form: &String| {
        form == stem || !rivals.iter().any(|rival| rival.contains(&format!(" {form} ")))
    };
    abridged(stem, is_person).into_iter().filter(is_own).map(|form| form + number).collect()
}

#[cfg(test)]
mod tests {
    use super::short_names;

    #[test]
    fn a_short_name_keeps_its_number_and_means_nobody_else() {
        let alone = short_names("Chemical Zombie 1", false, &["Chemical Zombie 2"]);
        assert_eq!(alone, ["Chemical Zombie 1", "Zombie 1", "Chemical 1"]);
        let among = short_names("Chemical Zombie 1", false, &["Parasite Zombie"]);
        assert_eq!(among, ["Chemical Zombie 1", "Chemical 1"]);
        assert_eq!(short_names("The Charnel King", false, &[])[1..3], ["Charnel King", "King"]);
        assert_eq!(short_names("Latch On", false, &[]), ["Latch On", "Latch"]);
        assert_eq!(short_names("Mira Vale the Bold", true, &[])[1..3], ["Mira Vale", "Mira"]);
    }
}
