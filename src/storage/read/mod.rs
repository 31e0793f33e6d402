//! Scenarios, members and content from TOML. Nothing is guessed, and nothing dropped in silence.

mod casting;
mod combatants;
mod conditions;
mod content;
mod creature;
mod effects;
mod hero;
mod hints;
mod member;
mod move_set;
mod moves;
mod portrait;
mod reader;
mod scenario;
mod spell;
mod template;
mod traits;
mod uses;
mod values;

pub use combatants::{CONTENT_LIMIT_MIB, content};
pub use content::{CONTENT_KEYS, ContentFile, TABLE_LIMIT, class_table};
pub use hero::armor_table;
pub use member::{MemberFile, member, member_table};
pub use reader::Reader;
pub use scenario::{SCENARIO_KEYS, ScenarioFile, entries, scenario};
pub use spell::{edition, spell_list};
pub use template::template;
pub use uses::{nobody_called, party, used_by, used_names};

/// The latest version of scenario, content and roster files. A file of any version may use every
/// key; the writer states the oldest version that knows the keys that it wrote.
pub const VERSION: i64 = 2;
