//! Scenarios, members and content from TOML. Nothing is guessed, and nothing dropped in silence.

mod content;
mod creature;
mod hero;
mod hints;
mod member;
mod reader;
mod scenario;

pub use content::{CONTENT_KEYS, ContentFile, TABLE_LIMIT, class_table, content};
pub use hero::armor_table;
pub use member::{MemberFile, member, member_table};
pub use reader::Reader;
pub use scenario::{SCENARIO_KEYS, ScenarioFile, scenario};

/// The version of scenario, content and roster files.
pub const VERSION: i64 = 1;
