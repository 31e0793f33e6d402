//! The holes in an item's description, such as `[[/attack]]`, filled from its data.
//!
//! One that cannot be filled stays in braces, for which a block is never complete.

use serde_json::Value;

use super::actor::system;
use super::items::{Item, element};
use crate::import::block::{ABILITIES, ability};
use crate::import::formats::values::{has, items, words};

/// The words of a command that only say how it is shown.
const STYLES: [&str; 11] = [
    "average",
    "extended",
    "long",
    "short",
    "true",
    "false",
    "twoHanded",
    "oneHanded",
    "thrown",
    "offhand",
    "ranged",
];

impl Item<'_> {
    pub fn filled(&self, source: &str) -> String {
        let (mut text, mut rest) = (String::new(), source);
        while let Some(start) = rest.find(['[', '&', '@']) {
            text += &rest[..start];
            let Some((inside, after)) = hole(&rest[start..]) else {
                (text, rest) = (text + &rest[start..=start], &rest[start + 1..]);
                continue;
            };
            let labelled = after.strip_prefix('{').and_then(|after| within(after, "}"));
            let label = labelled.map(|it| it.0.to_owned());
            let filled = match &rest[start..] {
                // The label of a look-up is only for when that fails.
                own if own.starts_with("[[lookup") => self.command(inside).or(label),
                own if own.starts_with('[') => label.or_else(|| self.command(inside)),
                own if own.starts_with("@Embed") => None,
                _ => label.or_else(|| self.link(inside)),
            };
            text += &filled.unwrap_or_else(|| format!("{{{inside}}}"));
            rest = labelled.map_or(after, |it| it.1);
        }
        text + rest
    }

    /// `condition=prone apply=false`, `fireball|phb`, or the id of another item.
    fn link(&self, inside: &str) -> Option<String> {
        let id = inside.rsplit('.').next();
        let item = items(&self.actor.json["items"]).iter().find(|it| it["_id"].as_str() == id);
        let name = inside
            .split(['|'])
            .next()?
            .split(" a")
            .filter(|it| !it.contains("pply=") && !it.contains("ctivity="));
        let name = Vec::from_iter(name).join(" a");
        let name = name.rsplit('=').next()?.trim_matches('"');
        item.map(words).or((!name.contains('.')).then(|| name.into()))
    }

    fn command(&self, command: &str) -> Option<String> {
        let (verb, rest) = match command.split_once(' ').unwrap_or((command, "")) {
            _ if command.starts_with(|c: char| c.is_ascii_digit()) => ("/r", command),
            parts => parts,
        };
        let rest = rest.split('#').next()?.replace('"', "");
        let given =
            |key: &str| rest.split(' ').find_map(|it| it.strip_prefix(key)?.strip_prefix('='));
        let is_style = |it: &&str| {
            ["activity=", "average=", "format=", "attackMode="]
                .iter()
                .any(|key| it.starts_with(key))
        };
        let options = rest.split_whitespace().filter(|it| !is_style(it) && !STYLES.contains(it));
        let options = Vec::from_iter(options.filter_map(|it| it.rsplit('=').next()));
        let says = |word| rest.split([' ', '=']).any(|it| it == word);
        let named = given("activity").and_then(|id| self.own["activities"].get(id));
        let activity = |kinds: &[&str]| named.or(self.activity(kinds));
        let modifier = activity(&[]).map_or(0, |it| self.modifier(it));
        let stated_dc = || options.iter().find_map(|it| self.actor.sum(it, modifier));
        Some(match verb {
            "/attack" => {
                let own = activity(&["attack"]).unwrap_or(&Value::Null);
                let bonus = if options.is_empty() {
                    self.bonus(activity(&["attack"])?)
                } else {
                    self.actor.sum(&options.concat(), modifier)
                }?;
                if says("extended") || !says("short") && options.is_empty() {
                    self.attack(own, bonus)
                } else {
                    format!("{bonus:+}")
                }
            }
            "/damage" | "/heal" | "/healing" | "/r" | "/roll" => {
                let kinds: &[_] =
                    if verb == "/damage" { &["attack", "save", "damage"] } else { &["heal"] };
                let deals = |it: &&Value| {
                    kinds.contains(&super::items::kind(it)) && self.damage(it, false).is_some()
                };
                let own =
                    || activity(kinds).filter(deals).or(named).or(self.activities().find(deals));
                let damage = match &options[..] {
                    [] if says("extended") => return self.hit(own()?),
                    [] => self.damage(own()?, says("twoHanded"))?,
                    _ => self.rolls(&options, modifier)?,
                };
                match () {
                    _ if says("extended") => format!("Hit: {damage} damage"),
                    _ if says("long") && verb == "/damage" => damage + " damage",
                    _ => damage,
                }
            }
            "/save" => {
                let own = activity(&["save"]).unwrap_or(&Value::Null);
                let stated = options.iter().flat_map(|it| it.split('/')).filter_map(ability);
                let mut names = Vec::from_iter(stated);
                if names.is_empty() {
                    names.extend(
                        items(&own["save"]["ability"])
                            .iter()
                            .filter_map(|it| ability(it.as_str()?)),
                    );
                }
                let names = Vec::from_iter(names.into_iter().map(|it| ABILITIES[it])).join(" or ");
                let dc = if options.is_empty() { Some(self.difficulty(own)?) } else { stated_dc() };
                let dc = dc.map(|dc| format!("DC {dc} ")).unwrap_or_default();
                format!("{dc}{names}{}", if says("long") { " saving throw" } else { "" })
            }
            "/check" | "/skill" | "/tool" => {
                let dc = stated_dc().or_else(|| self.difficulty(activity(&["check"])?));
                let name =
                    options.iter().find_map(|it| ability(it)).map_or("ability", |it| ABILITIES[it]);
                let dc = dc.map(|dc| format!("DC {dc} ")).unwrap_or_default();
                format!("{dc}{name}{}", if says("long") { " check" } else { "" })
            }
            "/item" => self.link(&rest)?,
            "lookup" => {
                let found = self.look_up(options.first()?, named)?;
                if says("lowercase") { found.to_lowercase() } else { found }
            }
            _ => return None,
        })
    }

    /// `1d6 + 2 piercing & 1d4 fire`
    fn rolls(&self, options: &[&str], modifier: i64) -> Option<String> {
        let roll = |words: &[&str]| {
            let is_element = |it: &&&str| {
                it.starts_with(char::is_alphabetic) && !it.contains(|c: char| c.is_ascii_digit())
            };
            let formula = String::from_iter(words.iter().filter(|it| !is_element(it)).copied());
            if let Some(bonus) = formula.strip_prefix("1d20").filter(|it| !it.is_empty()) {
                return Some(format!("{:+}", self.actor.sum(bonus, modifier)?));
            }
            let first = words.iter().find(is_element).and_then(|it| it.split(['/', '|']).next());
            let amount = self.amount(&formula, modifier)?;
            // With no element, the description has the mean and the brackets itself.
            let dice = amount.split(['(', ')']).nth(1).unwrap_or(&amount);
            Some(first.map_or(dice.into(), |it| format!("{amount} {}", element(it))))
        };
        Some(
            Option::<Vec<_>>::from_iter(options.split(|it| *it == "&").map(roll))?
                .join(" damage plus "),
        )
    }

    fn look_up(&self, path: &str, named: Option<&Value>) -> Option<String> {
        let activity = named.or(self.activity(&[])).unwrap_or(&Value::Null);
        Some(match path {
            "@name" => self.actor.block.name.clone(),
            "@item.name" => words(self.json),
            "@details.type.config.label" => self.actor.block.kind.clone(),
            "@save.dc.value" => self.difficulty(named.or(self.activity(&["save"]))?)?.to_string(),
            "@check.dc.value" => self.difficulty(named.or(self.activity(&["check"]))?)?.to_string(),
            "@labels.description.affects" => self.affected(activity),
            "@labels.description.template" => self.area(activity)?,
            "@labels.description.range" if has(&activity["range"], "value") => {
                format!("{} feet", words(&activity["range"]["value"]))
            }
            _ => {
                let pointer = path.replace("@item.", "@").replace(['@', '.'], "/");
                let places = [activity, self.own, system(self.actor.json)];
                let stated = || {
                    places
                        .into_iter()
                        .filter_map(|it| it.pointer(&pointer))
                        .map(words)
                        .find(|it| !it.is_empty())
                };
                self.actor.term(path, 0).map(|it| it.to_string()).or_else(stated)?
            }
        })
    }
}

/// What `[[...]]`, `&Reference[...]` or `@UUID[...]` holds, and what follows it.
fn hole(text: &str) -> Option<(&str, &str)> {
    if let Some(rest) = text.strip_prefix("[[") {
        let (inside, after) = within(rest, "]]")?;
        // A roll may end in a remark in brackets.
        return Some(
            after
                .strip_prefix(']')
                .map_or((inside, after), |after| (&rest[..=inside.len()], after)),
        );
    }
    let rest = text.strip_prefix(['&', '@'])?.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    within(rest.strip_prefix('[')?, "]")
}

/// Splits at `end`, which is not looked for far.
fn within<'a>(text: &'a str, end: &str) -> Option<(&'a str, &'a str)> {
    let place = text[..text.floor_char_boundary(200)].find(end)?;
    Some((&text[..place], &text[place + end.len()..]))
}
