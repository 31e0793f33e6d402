//! Scenarios, members and content from TOML. Nothing is guessed, and nothing dropped in silence.

mod casting;
mod combatants;
mod content;
mod creature;
mod d20;
mod entry_files;
mod hero;
mod hints;
mod keys;
mod member;
mod move_set;
mod moves;
mod portrait;
mod reader;
mod rows;
mod rules;
mod scenario;
mod spell;
mod template;
mod uses;

pub use combatants::{CONTENT_LIMIT_MIB, content};
pub use content::{ContentFile, TABLE_LIMIT, class_table};
pub use d20::{named_by_level, wayfarers};
pub use entry_files::{MemberFile, heroes, member, party};
pub use hero::armor_table;
pub use member::member_table;
pub use reader::{CONTENT_KEYS, Reader};
pub use scenario::{ScenarioFile, entries, recorded_scenario, scenario};
pub use spell::{edition, spell_list};
pub use template::template;
pub use uses::{nobody_called, used_by, used_names};

/// The version of scenario, content and roster files that is written. A file of any version may
/// use every key.
pub const VERSION: i64 = 3;
