//! What a screen is, and how screens of different types share one stack.

use std::any::Any;
use std::time::Duration;

use super::binding::{Binding, Legend};
use super::context::{Context, Speaker};
use super::editor::Typed;
use super::errand::Reply;
use super::key::Key;
use super::protocol::{AnyScreen, Call, Requests};
pub use super::protocol::{Draft, Layer, Origin};
use crate::view::{Gesture, Spot, Text};

pub trait Screen: Sized + 'static {
    /// What its keys, and the screens that it opens, tell it to do.
    type Command: 'static;
    /// What it hands to the screen that opened it.
    type Output: 'static;

    fn bindings(&self) -> Vec<Binding<Self::Command>>;

    fn run(&mut self, command: Self::Command, cx: &mut Context<'_, Self>);

    fn show(&self) -> Layer;

    /// Called when it comes onto the stack.
    fn open(&mut self, _cx: &mut Context<'_, Self>) {}

    /// Called when the screen above it has gone.
    fn resume(&mut self, _cx: &mut Context<'_, Self>) {}

    /// What Esc does.
    fn back(&mut self, cx: &mut Context<'_, Self>) {
        cx.leave();
    }

    fn receive(&mut self, _reply: Reply, _cx: &mut Context<'_, Self>) {}

    /// Whether letters are text just now, and not commands.
    fn is_typing(&self) -> bool {
        false
    }

    fn typed(&mut self, _typed: Typed<'_>, _cx: &mut Context<'_, Self>) {}

    /// Text that is pasted while nothing is being typed.
    fn pasted(&mut self, _text: &str, _cx: &mut Context<'_, Self>) {}

    /// How long until it next moves by itself. With `None` the program sleeps.
    fn next_tick(&self) -> Option<Duration> {
        None
    }

    fn tick(&mut self, _elapsed: Duration, _cx: &mut Context<'_, Self>) {}

    fn draft(&self) -> Option<Draft> {
        None
    }

    /// The marks and words on it, and what they mean, for the help.
    fn glossary(&self) -> Vec<(Text, &'static str)> {
        Vec::new()
    }

    /// Names on it that the explain key could not know, such as those of moves, and a sentence about each.
    fn names(&self) -> Vec<(String, String)> {
        Vec::new()
    }

    /// What the mouse does at a spot, where pressing the keys that lead there would not do.
    fn pointed(&self, _gesture: Gesture, _spot: Spot) -> Option<Self::Command> {
        None
    }
}

impl<S: Screen> Speaker for S {
    type Hears = S::Command;
    type Says = S::Output;
}

impl<S: Screen> AnyScreen for S {
    fn call(&mut self, call: Call<'_>, requests: &mut Requests) {
        let cx = &mut Context::new(requests);
        match call {
            Call::Open => self.open(cx),
            Call::Resume => self.resume(cx),
            Call::Back => self.back(cx),
            Call::Typed(typed) => self.typed(typed, cx),
            Call::Pasted(text) => self.pasted(text, cx),
            Call::Tick(elapsed) => self.tick(elapsed, cx),
            Call::Reply(reply) => self.receive(reply, cx),
            // `Context::ask` and `command_for` make only commands of this screen's type.
            Call::Command(command) => {
                if let Ok(command) = command.downcast() {
                    self.run(*command, cx);
                }
            }
        }
    }

    fn command_for(&self, key: Key) -> Option<Box<dyn Any>> {
        let command = self.bindings().into_iter().find_map(|binding| binding.command_for(key))?;
        Some(Box::new(command))
    }

    fn command_at(&self, gesture: Gesture, spot: Spot) -> Option<Box<dyn Any>> {
        Some(Box::new(self.pointed(gesture, spot)?))
    }

    fn own_terms(&self) -> Vec<(String, String)> {
        self.names()
    }

    fn legends(&self) -> Vec<Legend> {
        self.bindings().into_iter().map(|binding| binding.legend).collect()
    }

    fn terms(&self) -> Vec<(Text, &'static str)> {
        self.glossary()
    }

    fn layer(&self) -> Layer {
        self.show()
    }

    fn takes_text(&self) -> bool {
        self.is_typing()
    }

    fn wakes_in(&self) -> Option<Duration> {
        self.next_tick()
    }

    fn work(&self) -> Option<Draft> {
        self.draft()
    }
}
