use super::{Dice, DiceError};
use crate::domain::chance::{Chance, Roller};

fn dice(text: &str) -> Dice {
    text.parse().unwrap_or_else(|error| panic!("{text} {error}"))
}

#[test]
fn sums_are_read_as_people_type_them() {
    for (clean, spellings) in [
        ("6", &["6", "+6", "8-2", "(6)"][..]),
        ("1d8", &["d8", "1 D 8", "１ｄ８", "/roll 1d8", "[[1d8]]", "!r d8", "1d8kh1", "1d8min1"]),
        ("2d6+1d4-1", &[" 2D6 + 1d4 - 1 ", "2d6 - (1 - d4)", "2d6+1d4\u{2212}1"]),
        ("-1d4+10", &["10-d4", "10 + -1d4"]),
        ("-2d4+1", &["1-2d4"]),
        ("1d6-1", &["1d6 + -1", "1d6+-1", "(1d6 - 1)", "1d6 + (-1)", "1d6 - +1", "2(1d6-1)"]),
        ("1d8+3", &["7 (1d8 + 3)", "7(1d8+3)", "9 (1d8 + 3)", "1d8--3"]),
        ("1d8+1d6+3", &["7 (1d8 + 3) + 3 (1d6)"]),
        ("1d100", &["d%", "1D%"]),
        ("2d20kh1", &["2d20kh", "2d20k1", "2d20 KH1", "2d20dl1", "2d20-L"]),
        ("2d20kl1+5", &["2d20kl + 5", "2d20dh1+5", "2d20-H+5"]),
        ("4d6dl1", &["4d6-L", "4d6 - L", "4d6kh3", "4d6k3", "4d6d1", "4d6pl1"]),
        ("2d6ro<2", &["2d6ro<=2", "2d6ro1ro2"]),
        ("2d6ro1", &["2d6ro", "2d6ro=1", "2d6ro<1"]),
        ("1d6ro>5", &["1d6ro>=5"]),
        ("1d8ro3ro4", &["1d8ro4ro3"]),
        ("4d6rr<=2dl1", &["4d6kh3rr1rr2"]),
        ("2d6min3", &["2d6mi3"]),
        ("1d6!+1", &["1d6!!+1", "1d6x+1", "1d6e6+1", "1d6!>6+1"]),
    ] {
        assert_eq!(dice(clean).to_string(), clean);
        spellings.iter().for_each(|typed| assert_eq!(dice(typed), dice(clean), "{typed}"));
    }
}

#[test]
fn each_fault_is_named() {
    let deep = format!("{}1{}", "(".repeat(100_000), ")".repeat(100_000));
    for (error, texts) in [
        (DiceError::Malformed, &["", "2d", "1+", "1 2", "1d6+--1", "(1d6", "1d8 d6", &deep][..]),
        (DiceError::NoDice, &["0d6"]),
        (DiceError::TooManyDice, &["60d6+41d4", "99999999999d6"]),
        (DiceError::Sides, &["1d0", "1d1001"]),
        (DiceError::Constant, &["999999+2", "99999999999999999999-99999999999999999998"]),
        (DiceError::Keep, &["2d20kh3", "2d6dl2", "2d6k0", "1d6-L"]),
        (DiceError::Faces, &["1d1!", "1d6rr<=6", "1d6ro7", "1d6min7"]),
        (DiceError::TooManyFaces, &["31d20kh1", "4d100!+3d100ro1"]),
    ] {
        texts
            .iter()
            .for_each(|text| assert_eq!(text.parse::<Dice>(), Err(error.clone()), "{text}"));
    }
}

#[test]
fn what_is_not_taken_is_refused_by_name() {
    for (text, words) in [
        ("1-6", "write 1d6)"),
        ("2 \u{2013} 12", "write 2d6)"),
        ("3 to 8", "write 1d6+2)"),
        ("0..3", "write 1d4-1)"),
        ("2d6*2", "multiplying"),
        ("1d6x10", "multiplying"),
        ("2(1d6)", "multiplying"),
        ("4dF", "Fate"),
        ("5d10>7", "successes"),
        ("2d6[fire]", "label"),
        ("1d8+@mod", "character sheet"),
        ("1d20 adv", "2d20kh1"),
        ("1d20 dis", "2d20kl1"),
        ("2d6r1", "ro rerolls once"),
        ("2d6rr<3", "rr<="),
        ("1d6!p", "penetrate"),
        ("1d6!>5", "highest"),
        ("4d6!kh3", "explode"),
    ] {
        let message = text.parse::<Dice>().unwrap_err().to_string();
        assert!(message.contains(words), "{text} {message}");
    }
}

#[test]
fn means_are_the_known_ones() {
    for (text, mean) in [
        ("2d20kh1", 13.825),
        ("2d20kl1", 7.175),
        ("4d6dl1", 15_869.0 / 1_296.0),
        ("2d6ro<2", 25.0 / 3.0),
        ("2d6ro1", 47.0 / 6.0),
        ("1d6rr1", 4.0),
        ("2d6min3", 8.0),
        ("1d6!", 4.2 * (1.0 - 6_f64.powi(-10))),
        ("30-2d20kh1", 16.175),
        ("1d4-3", 0.25),
    ] {
        assert!((dice(text).mean() - mean).abs() < 1e-12, "{text}");
    }
}

#[test]
fn an_exploding_die_skips_its_highest_face_and_stops_at_ten_rolls() {
    let (die, chances) = (dice("1d6!"), dice("1d6!").distribution());
    assert!((chances[6..].iter().sum::<f64>() - 1.0 / 6.0).abs() < 1e-15);
    assert_eq!((chances[5], die.highest(), die.roll(|sides| sides - 1)), (0.0, 60, 60));
}

/// The chance of each total, from rolling in every way that the dice can fall.
fn counted(dice: &Dice) -> Vec<f64> {
    let mut chances = vec![0.0; (dice.highest() - dice.lowest()) as usize + 1];
    let mut falls: Vec<(u32, u32)> = Vec::new();
    loop {
        let mut place = 0;
        let total = dice.roll(|sides| {
            falls.extend((place == falls.len()).then_some((0, sides)));
            place += 1;
            falls[place - 1].0
        });
        let ways: f64 = falls.iter().map(|(_, sides)| f64::from(*sides)).product();
        chances[(total - dice.lowest()) as usize] += 1.0 / ways;
        while falls.pop_if(|(face, sides)| *face + 1 == *sides).is_some() {}
        let Some((face, _)) = falls.last_mut() else { return chances };
        *face += 1;
    }
}

#[test]
fn the_distribution_is_what_rolling_gives() {
    let rules = ["", "!", "kh1", "kl2", "ro<2", "ro3", "rr1", "rr2", "rr>=3", "min2", "ro1min2dl1"];
    for rule in rules {
        for text in [format!("3d4{rule}+1d3"), format!("9-3d4{rule}+2d2kh1")] {
            let dice = dice(&text);
            let (exact, counted) = (dice.distribution(), counted(&dice));
            assert_eq!(exact.len(), counted.len(), "{text}");
            assert!(exact[0] > 0.0 && exact[exact.len() - 1] > 0.0, "{text}");
            assert!(exact.iter().zip(&counted).all(|(a, b)| (a - b).abs() <= 1e-11 * b), "{text}");
            let mean: f64 =
                counted.iter().zip(dice.lowest()..).map(|(p, n)| p * f64::from(n)).sum();
            assert!((dice.mean() - mean).abs() < 1e-9, "{text}");
        }
    }
}

#[test]
fn whatever_is_read_is_written_so_that_it_reads_back() {
    let pieces = [
        "4d6", "2d20", "d3", "+", "-", "(", ")", "1", "2", "!", "kh", "dl", "ro", "rr", "<=", ">",
        "mi", "-L", " ",
    ];
    let (mut roller, mut read) = (Roller::new(1), 0);
    for _ in 0..20_000 {
        let length = roller.below(6);
        let mut piece = |among: usize| pieces[roller.below(among as u32) as usize];
        let text =
            piece(3).to_owned() + &String::from_iter((0..length).map(|_| piece(pieces.len())));
        if let Ok(dice) = text.parse::<Dice>() {
            assert_eq!(dice.to_string().parse(), Ok(dice), "{text}");
            read += 1;
        }
    }
    assert!(read > 5_000, "{read}");
}

#[test]
fn totals_below_zero_count_as_zero() {
    assert_eq!(dice("1d4-3").distribution(), [0.75, 0.25]);
    assert_eq!(dice("1d4-9").distribution(), [1.0]);
    assert_eq!(dice("1d2-1d2").distribution(), [0.75, 0.25]);
    assert_eq!((dice("1d4-3").lowest(), dice("1d4-3").highest()), (0, 1));
}

#[test]
fn both_tails_of_many_dice_keep_their_precision() {
    for text in ["20d20", "20d20dl1"] {
        let chances = dice(text).distribution();
        assert!((chances[0] / 20_f64.powi(-20) - 1.0).abs() < 1e-12);
        assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-12);
    }
    assert!((dice("20d20").distribution()[380] / 20_f64.powi(-20) - 1.0).abs() < 1e-12);
}
