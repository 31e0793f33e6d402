//! Small screens that lie over a page.

mod exit;
mod explain;
mod help;
mod menu;
mod prompt;

pub use exit::{Exit, leave_question, quit_question};
pub use explain::Explain;
pub use help::Help;
pub use menu::Menu;
pub use prompt::Prompt;
