//! What follows the sides of some dice: `kh1`, `ro<2`, `!`. Where rollers disagree, this follows
//! Roll20, or refuses.

use super::cursor::Cursor;
use super::error::DiceError::{self, Unsupported};
use super::term::{End, Keep, Reroll, Rule};

const BARE_REROLL: &str = "a bare r, on which dice rollers disagree (ro rerolls once, rr for good)";
const BARE_COMPARISON: &str = "rr< and rr>, on which dice rollers disagree (write rr<= or rr>=)";

pub fn read(text: &mut Cursor<'_>, count: u32, sides: u32) -> Result<Rule, DiceError> {
    let (mut reroll, mut least, mut keep, mut explodes) = (None, 1, None, false);
    loop {
        if let Some(more) = read_reroll(text, sides)? {
            reroll = Some(reroll.map_or(Ok(more), |first| joined(first, more))?);
        } else if let Some(kept) = read_keep(text, count)? {
            if keep.replace(kept).is_some() {
                return Err(Unsupported("keeping or dropping twice"));
            }
        } else if text.take_any(&["min", "mi"]) {
            least = face(text, sides)?.max(least);
        } else if read_explosion(text, sides)? {
            explodes = true;
        } else {
            break;
        }
    }
    if reroll.is_some_and(|reroll: Reroll| reroll.faces() == sides) || (explodes && sides == 1) {
        return Err(DiceError::Faces);
    }
    let keep = keep.filter(|keep| keep.count < count);
    match (explodes, reroll.is_some() || least > 1 || keep.is_some()) {
        (false, false) => Ok(Rule::Plain),
        (false, true) => Ok(Rule::Adjust { reroll, least, keep }),
        (true, false) => Ok(Rule::Explode),
        (true, true) => Err(Unsupported("a second rule on dice that explode")),
    }
}

fn face(text: &mut Cursor<'_>, sides: u32) -> Result<u32, DiceError> {
    let face = text.number().ok_or(DiceError::Malformed)?;
    (1..=sides).contains(&face).then_some(face).ok_or(DiceError::Faces)
}

fn read_reroll(text: &mut Cursor<'_>, sides: u32) -> Result<Option<Reroll>, DiceError> {
    let once = text.take("ro");
    if !once && !text.take("rr") {
        let mut ahead = *text;
        let is_bare = ahead.take("r") && !ahead.0.starts_with(char::is_alphabetic);
        return if is_bare { Err(Unsupported(BARE_REROLL)) } else { Ok(None) };
    }
    let (from, to) = if text.take_any(&["<=", "≤"]) || (once && text.take("<")) {
        (1, face(text, sides)?)
    } else if text.take_any(&[">=", "≥"]) || (once && text.take(">")) {
        (face(text, sides)?, sides)
    } else if text.take_any(&["<", ">"]) {
        return Err(Unsupported(BARE_COMPARISON));
    } else {
        let is_named = text.take("=") || { *text }.number().is_some();
        let face = if is_named { face(text, sides)? } else { 1 };
        (face, face)
    };
    Ok(Some(Reroll { from, to, once }))
}

/// `ro1ro2` is `ro<2`.
fn joined(a: Reroll, b: Reroll) -> Result<Reroll, DiceError> {
    let touch = a.once == b.once && a.from <= b.to + 1 && b.from <= a.to + 1;
    let both = Reroll { from: a.from.min(b.from), to: a.to.max(b.to), ..a };
    touch.then_some(both).ok_or(Unsupported("two separate rerolls"))
}

fn read_keep(text: &mut Cursor<'_>, rolled: u32) -> Result<Option<Keep>, DiceError> {
    // With a space before it, as in `1d8 d6`, this would be a die that lacks its sign.
    let is_bare_drop = text.0.strip_prefix('d').is_some_and(|it| it.starts_with(char::is_numeric));
    let (end, drops) = if text.take("kl") {
        (End::Lowest, false)
    } else if text.take_any(&["kh", "k"]) {
        (End::Highest, false)
    } else if text.take_any(&["dh", "ph"]) || take_minus(text, "h") {
        (End::Lowest, true)
    } else if text.take_any(&["dl", "pl"])
        || take_minus(text, "l")
        || (is_bare_drop && text.take("d"))
    {
        (End::Highest, true)
    } else {
        return Ok(None);
    };
    let named = text.number().unwrap_or(1);
    let count = if drops { rolled.saturating_sub(named) } else { named };
    (1..=rolled).contains(&count).then_some(Some(Keep { end, count })).ok_or(DiceError::Keep)
}

/// Moves past `-L` or `-H`.
fn take_minus(text: &mut Cursor<'_>, letter: &str) -> bool {
    let mut ahead = *text;
    (ahead.take("-") && ahead.take(letter)).then(|| *text = ahead).is_some()
}

/// Roll20's `!` and `!!`, which add up alike, Foundry's `x`, and Avrae's `e6`.
fn read_explosion(text: &mut Cursor<'_>, sides: u32) -> Result<bool, DiceError> {
    let mut ahead = *text;
    if ahead.take("x") {
        // `1d6x10` multiplies.
        let is_bare = { ahead }.number().is_none() && !ahead.is_at("(");
        if !is_bare {
            return Ok(false);
        }
    } else if !(ahead.take_any(&["!!", "!"]) || (ahead.take("e") && { ahead }.number().is_some())) {
        return Ok(false);
    }
    if ahead.is_at("p") || ahead.is_at("o") {
        return Err(Unsupported("dice that penetrate, or explode only once"));
    }
    let is_below = ahead.is_at("<");
    let has_comparison = ahead.take_any(&[">=", ">", "="]);
    if is_below || ahead.number().map_or(has_comparison, |face| face != sides) {
        return Err(Unsupported("exploding on any face but the highest"));
    }
    *text = ahead;
    Ok(true)
}
