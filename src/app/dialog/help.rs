use crate::app::binding::{Binding, Legend, Step, letter};
use crate::app::context::Context;
use crate::app::key::Key;
use crate::app::screen::{Layer, Screen};
use crate::view::{Icon, List, Popup, Text, Tone};

const EDITING: [(&str, &str); 4] = [
    ("Ctrl-A/E", "Go to the start or the end; also Home, End"),
    ("Ctrl-←→", "Go by words"),
    ("Ctrl-W", "Delete a word"),
    ("Ctrl-U/K", "Delete to the start or to the end"),
];
const EVERYWHERE: [(&str, &str); 4] = [
    ("Esc", "Go back"),
    ("q", "Quit, outside text fields"),
    ("Ctrl-C", "Quit at once, anywhere"),
    ("Ctrl-Z", "Suspend to the shell"),
];
const MARKS: [(Tone, Icon, &str, &str); 6] = [
    (Tone::Bad, Icon::Raised, "raised", "Its next attack uses its weapon, and hits harder"),
    (Tone::Armor, Icon::Guard, "guard", "Blows are halved, and any attack gives an opening"),
    (Tone::Good, Icon::Opening, "opening", "Its next attack deals its damage for the vulnerable"),
    (Tone::Warning, Icon::Exposed, "exposed", "Vulnerable for the rest of the battle"),
    (Tone::Magic, Icon::Spell, "spell", "Ready, and never avoided. Without it: vulnerable"),
    (Tone::Good, Icon::Potion, "potions", "Each gives back 25 hit points"),
];

/// The keys of the screen beneath, and what the marks in a battle mean.
pub struct Help {
    rows: Vec<Vec<Text>>,
    selected: usize,
}

#[derive(Debug, Clone, Copy)]
pub enum Command {
    Move(Step),
    Close,
}

impl Help {
    pub fn new(legends: Vec<Legend>, is_typing: bool) -> Self {
        let row = |keys: &str, help: &str| vec![Text::new(Tone::Accent, keys), Text::plain(help)];
        let mut rows: Vec<_> = legends.iter().map(|own| row(&own.hint.keys, own.help)).collect();
        let general = EDITING.iter().filter(|_| is_typing).chain(&EVERYWHERE);
        rows.extend(general.map(|(keys, help)| row(keys, help)));
        rows.push(Vec::new());
        rows.extend(MARKS.map(|(tone, icon, word, meaning)| {
            vec![Text::badge(tone, icon, word), Text::plain(meaning)]
        }));
        let figures = Text::new(Tone::Strong, "60").then(Tone::Armor, "+16");
        rows.push(vec![figures, Text::plain("Hit points, and the armor that is lost first")]);
        Self { rows, selected: 0 }
    }
}

impl Screen for Help {
    type Command = Command;
    type Output = ();

    fn bindings(&self) -> Vec<Binding<Command>> {
        let close = letter('?', "close", "Close the help", Command::Close);
        vec![
            Step::binding("scroll", Command::Move),
            close.also(Key::F1, Command::Close).also(Key::Enter, Command::Close),
        ]
    }

    fn run(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        match command {
            Command::Move(step) => self.selected = step.from(self.selected, self.rows.len()),
            Command::Close => cx.close(),
        }
    }

    fn show(&self) -> Layer {
        let list = List::new(self.rows.len(), self.selected, |place| self.rows[place].clone());
        let (message, input, error) = Default::default();
        Layer::Popup(Popup { title: "Help".into(), message, list: Some(list), input, error })
    }
}
