//! Finds how the terminal draws pictures, without ever waiting for it.
//!
//! The question is sent once, before the first prompt. The reply comes as keys, whenever it comes, and a key binding
//! takes those out of the line.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustyline::{Cmd, ConditionalEventHandler, Event, EventContext, KeyCode, KeyEvent, Modifiers, RepeatCount};

use super::Graphics;

/// Asks kitty's protocol about a picture of one pixel, then for the device attributes, which every terminal answers.
/// One that prints the first instead has that line erased.
pub const QUERY: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\\x1b[c\r\x1b[K";
const KITTY_START: &str = "\x1b_";
const KITTY_END: &str = "\x1b\\";
const ATTRIBUTES_START: &str = "\x1b[?";

/// What the environment settles without asking.
pub fn from_environment() -> Option<Graphics> {
    let variable = |name: &str| std::env::var(name).unwrap_or_default();
    let term = variable("TERM");
    if term == "dumb" {
        Some(Graphics::None)
    } else if !variable("TMUX").is_empty() || term.starts_with("tmux") || term.starts_with("screen") {
        Some(Graphics::Blocks)
    } else if matches!(&*variable("TERM_PROGRAM"), "iTerm.app" | "WezTerm") || variable("LC_TERMINAL") == "iTerm2" {
        Some(Graphics::Iterm)
    } else {
        // Only on Unix can the reply be kept off the screen.
        (!cfg!(unix)).then_some(Graphics::Blocks)
    }
}

/// As much of the reply as has come.
#[derive(Clone, Default)]
pub struct Reply(Arc<Mutex<String>>);

impl Reply {
    pub fn heard(&self) -> MutexGuard<'_, String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_complete(&self) -> bool {
        attributes(&self.heard()).is_some()
    }

    pub fn graphics(&self) -> Graphics {
        let heard = self.heard();
        if heard.contains("\x1b_Gi=31;OK") {
            Graphics::Kitty
        } else if attributes(&heard).is_some_and(|list| list.split(';').skip(1).any(|attribute| attribute == "4")) {
            Graphics::Sixel
        } else {
            Graphics::Blocks
        }
    }
}

fn attributes(heard: &str) -> Option<&str> {
    Some(heard.split_once(ATTRIBUTES_START)?.1.split_once('c')?.0)
}

impl ConditionalEventHandler for Reply {
    fn handle(&self, event: &Event, _: RepeatCount, _: bool, _: &EventContext) -> Option<Cmd> {
        let mut heard = self.heard();
        let in_kitty = heard.contains(KITTY_START) && !heard.contains(KITTY_END);
        let in_attributes = heard.contains(ATTRIBUTES_START);
        match *event.get(0).filter(|_| attributes(&heard).is_none())? {
            KeyEvent(KeyCode::Char('_'), Modifiers::ALT) => heard.push_str(KITTY_START),
            KeyEvent(KeyCode::Char('\\'), Modifiers::ALT) if in_kitty => heard.push_str(KITTY_END),
            // rustyline gives up on the sequence at its `?`.
            KeyEvent(KeyCode::UnknownEscSeq, _) => heard.push_str(ATTRIBUTES_START),
            KeyEvent(KeyCode::Char(c), Modifiers::NONE)
                if in_kitty || (in_attributes && "0123456789;c".contains(c)) =>
            {
                heard.push(c)
            }
            // That was some other key's sequence, and typing goes on.
            _ if in_kitty || in_attributes => {
                heard.clear();
                return None;
            }
            _ => return None,
        }
        Some(Cmd::Noop)
    }
}
