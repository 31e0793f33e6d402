//! The stack of screens, and the keys that mean the same on all of them.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use super::dialog::{Exit, Explain, Help, leave_question, quit_question};
use super::editor::Typed;
use super::errand::{Errand, Lane, Message, Reply, Ticket};
use super::key::Key;
use super::pace::Motion;
use super::pointer::keys_for;
use super::protocol::{AnyScreen, Call, Layer, Relay, Request, Requests};
use super::screens::Home;
use super::start::Launch;
use crate::domain::chance::Roller;
use crate::domain::model::content::Content;
use crate::storage::Preferences;
use crate::view::{Gesture, Hint, Icon, Spot, Text, Tone, View};

/// Tells a screen from any that later takes its place on the stack.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct ScreenId(u64);

/// Who hears a screen's output.
enum Listener {
    Nobody,
    Opener(Relay),
    Machine,
}

struct Frame {
    id: ScreenId,
    screen: Box<dyn AnyScreen>,
    listener: Listener,
}

/// A reply that a screen still wants. Any other is stale, and dropped.
struct Awaited {
    ticket: Ticket,
    screen: ScreenId,
    lane: Option<Lane>,
}

pub struct App {
    /// Home is always at the bottom.
    stack: Vec<Frame>,
    /// Screens that were left with their work unsaved.
    shelf: Vec<Box<dyn AnyScreen>>,
    requests: Requests,
    awaited: Vec<Awaited>,
    effects: Vec<Errand>,
    serial: u64,
}

impl App {
    /// `seed` decides every roll that the user gives no seed for.
    pub fn new(
        launch: Launch,
        content: Arc<Content>,
        (motion, preferences): (Motion, Preferences),
        seed: u64,
    ) -> (Self, Vec<Errand>) {
        let roller = Roller::new(seed);
        let requests =
            Requests { content, roller, motion, preferences, notice: None, pending: Vec::new() };
        let (stack, shelf, awaited, effects) = Default::default();
        let mut app = Self { stack, shelf, requests, awaited, effects, serial: 0 };
        app.push(Box::new(Home::new(launch)), Listener::Nobody);
        let effects = std::mem::take(&mut app.effects);
        (app, effects)
    }

    pub fn update(&mut self, message: Message) -> Vec<Errand> {
        match message {
            Message::Key(key) => self.press(key),
            Message::Paste(text) if self.top().takes_text() => {
                self.call_top(Call::Typed(Typed::Paste(&text)));
            }
            Message::Paste(text) => self.call_top(Call::Pasted(&text)),
            Message::Pointer(gesture, spot) => self.point(gesture, spot),
            Message::Tick(elapsed) => self.call_top(Call::Tick(elapsed)),
            Message::Reply(ticket, reply) => self.deliver(ticket, reply),
            Message::Done(ticket) => self.awaited.retain(|awaited| awaited.ticket != ticket),
        }
        std::mem::take(&mut self.effects)
    }

    /// How long until something moves by itself.
    pub fn next_tick(&self) -> Option<Duration> {
        self.top().wakes_in()
    }

    pub fn view(&self) -> Option<View> {
        let (mut popup, mut explanation) = (None, None);
        let page = self.stack.iter().rev().find_map(|frame| match frame.screen.layer() {
            Layer::Page(page) => Some(page),
            Layer::Popup(own) => {
                popup.get_or_insert(own);
                None
            }
            Layer::Explanation(own) => {
                explanation.get_or_insert(own);
                None
            }
        })?;
        let legends = self.top().legends().into_iter().filter(|legend| legend.in_footer);
        let mut hints: Vec<Hint> = legends.map(|legend| legend.hint).collect();
        let hint = |key: Key, name| Hint { keys: key.to_string(), name };
        let help = if self.top().takes_text() { Key::F1 } else { Key::Char('?') };
        let way_out = match self.stack.len() {
            1 => hint(Key::Char('q'), "quit"),
            _ => hint(Key::Esc, "back"),
        };
        let explain = if self.top().takes_text() { Key::F2 } else { Key::Char('i') };
        let pinned = match popup.is_some() || explanation.is_some() {
            true => vec![way_out],
            false => vec![hint(help, "help"), way_out],
        };
        hints.extend((pinned.len() > 1).then(|| hint(explain, "explain")));
        Some(View { page, popup, explanation, notice: self.requests.notice.clone(), hints, pinned })
    }

    /// Whether keys go into a line of text.
    pub fn is_typing(&self) -> bool {
        self.top().takes_text()
    }

    /// Shows a warning until the next key.
    pub fn warn(&mut self, trouble: impl ToString) {
        self.requests.notice = Some(Text::badge(Tone::Bad, Icon::Warning, trouble));
    }

    fn top(&self) -> &dyn AnyScreen {
        self.stack[self.stack.len() - 1].screen.as_ref()
    }

    fn press(&mut self, key: Key) {
        self.requests.notice = None;
        let is_typing = self.top().takes_text();
        let arrow = key.as_arrow().filter(|_| !is_typing);
        let command = self.top().command_for(key).or_else(|| self.top().command_for(arrow?));
        match (key, command) {
            (Key::Ctrl('c'), _) => self.effects.push(Errand::Quit),
            (_, Some(command)) => self.call_top(Call::Command(command)),
            (Key::Esc, _) => self.call_top(Call::Back),
            (Key::F1, _) => self.help(),
            (Key::F2, _) => self.explain(),
            _ if is_typing => self.call_top(Call::Typed(Typed::Key(key))),
            (Key::Char('?'), _) => self.help(),
            (Key::Char('i'), _) => self.explain(),
            (Key::Char('q'), _) => self.quit(),
            _ => {}
        }
    }

    fn point(&mut self, gesture: Gesture, spot: Option<Spot>) {
        if let Some(command) = spot.and_then(|spot| self.top().command_at(gesture, spot)) {
            self.requests.notice = None;
            return self.call_top(Call::Command(command));
        }
        let keys = match (gesture, spot, self.view()) {
            (Gesture::Click, Some(Spot::Hint(place)), Some(view)) => {
                let hint = view.hints.iter().chain(&view.pinned).nth(place);
                Vec::from_iter(hint.and_then(|hint| Key::labelled(&hint.keys)))
            }
            _ => keys_for(gesture, spot),
        };
        keys.into_iter().for_each(|key| self.press(key));
    }

    fn explain(&mut self) {
        let explain = Explain::of(self.stack.iter().map(|frame| frame.screen.as_ref()));
        self.push(Box::new(explain), Listener::Nobody);
    }

    fn help(&mut self) {
        let help = Help::of(self.top());
        self.push(Box::new(help), Listener::Nobody);
    }

    fn quit(&mut self) {
        let screens = self.stack.iter().map(|frame| &frame.screen).chain(&self.shelf);
        let unsaved: Vec<String> = screens.filter_map(|screen| screen.work()?.unsaved).collect();
        if unsaved.is_empty() {
            self.effects.push(Errand::Quit);
        } else {
            self.push(Box::new(quit_question(&unsaved)), Listener::Machine);
        }
    }

    fn deliver(&mut self, ticket: Ticket, reply: Reply) {
        let awaited = self.awaited.iter().find(|awaited| awaited.ticket == ticket);
        if let Some(screen) = awaited.map(|awaited| awaited.screen) {
            self.call(screen, Call::Reply(reply));
        }
    }

    fn call_top(&mut self, call: Call<'_>) {
        self.call(self.stack[self.stack.len() - 1].id, call);
    }

    fn call(&mut self, id: ScreenId, call: Call<'_>) {
        let Some(frame) = self.stack.iter_mut().find(|frame| frame.id == id) else { return };
        frame.screen.call(call, &mut self.requests);
        for request in std::mem::take(&mut self.requests.pending) {
            self.grant(id, request);
        }
    }

    fn grant(&mut self, id: ScreenId, request: Request) {
        match request {
            Request::Open(screen, relay) => {
                self.push(screen, relay.map_or(Listener::Nobody, Listener::Opener));
            }
            Request::Close(output) => self.close(id, output),
            Request::Leave => match self.top().work().and_then(|draft| draft.unsaved) {
                Some(work) => self.push(Box::new(leave_question(&work)), Listener::Machine),
                None => self.close(id, None),
            },
            Request::Store(task) => {
                let ticket = self.await_reply(id, None);
                self.effects.push(Errand::Store(ticket, task));
            }
            Request::Compute(job) => {
                self.cancel(|awaited| awaited.screen == id && awaited.lane == Some(job.lane()));
                let ticket = self.await_reply(id, Some(job.lane()));
                self.effects.push(Errand::Compute(ticket, job));
            }
            Request::Cancel(lane) => {
                self.cancel(|awaited| awaited.screen == id && awaited.lane == Some(lane));
            }
        }
    }

    fn await_reply(&mut self, screen: ScreenId, lane: Option<Lane>) -> Ticket {
        self.serial += 1;
        let ticket = Ticket(self.serial);
        self.awaited.push(Awaited { ticket, screen, lane });
        ticket
    }

    fn cancel(&mut self, is_stale: impl Fn(&Awaited) -> bool) {
        let stale = self.awaited.extract_if(.., |awaited| is_stale(awaited));
        self.effects.extend(stale.map(|awaited| Errand::Cancel(awaited.ticket)));
    }

    fn push(&mut self, mut screen: Box<dyn AnyScreen>, listener: Listener) {
        let origin = |screen: &dyn AnyScreen| screen.work().map(|draft| draft.origin);
        let wanted = origin(screen.as_ref());
        if let Some(place) = self.shelf.iter().position(|kept| origin(kept.as_ref()) == wanted) {
            screen = self.shelf.remove(place);
            self.requests.notice = Some(Text::plain("Here is the draft that you left."));
        }
        self.serial += 1;
        self.stack.push(Frame { id: ScreenId(self.serial), screen, listener });
        self.call_top(Call::Open);
    }

    /// Takes a screen off the stack, with any above it. Home stays.
    fn remove(&mut self, id: ScreenId) -> Option<Frame> {
        let place = self.stack.iter().skip(1).position(|frame| frame.id == id)? + 1;
        let gone = self.stack.split_off(place);
        self.cancel(|awaited| gone.iter().any(|frame| frame.id == awaited.screen));
        gone.into_iter().next()
    }

    fn close(&mut self, id: ScreenId, output: Option<Box<dyn Any>>) {
        let Some(frame) = self.remove(id) else { return };
        let opener = self.stack[self.stack.len() - 1].id;
        self.call(opener, Call::Resume);
        match (frame.listener, output) {
            (Listener::Opener(relay), Some(output)) => {
                if let Some(command) = relay(output) {
                    self.call(opener, Call::Command(command));
                }
            }
            (Listener::Machine, Some(output)) => match output.downcast_ref() {
                Some(Exit::Quit) => self.effects.push(Errand::Quit),
                Some(Exit::Discard) => self.close(opener, None),
                Some(Exit::Shelve) => self.shelve(opener),
                None => {}
            },
            _ => {}
        }
    }

    fn shelve(&mut self, id: ScreenId) {
        let shelved = self.remove(id).map(|frame| frame.screen);
        self.shelf.extend(shelved);
        self.call_top(Call::Resume);
    }
}
