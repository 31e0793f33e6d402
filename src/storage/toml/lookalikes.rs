//! Text that shows as something else than it is: a name that cannot be seen, or two names in one.

use toml_edit::visit::{Visit, visit_table_like_kv};
use toml_edit::{Formatted, Item, Table};

use super::fault::Fault;
use crate::domain::text::{NameError, is_invisible};
use crate::storage::error::excerpt;

/// The keys whose lists are shown with commas between their names.
const LISTS: [&str; 7] =
    ["properties", "types", "weaknesses", "also_called", "resists", "immune", "vulnerable_to"];
/// More of a kind than this would go unread.
const LIMIT: usize = 5;

#[derive(Default)]
pub struct Lookalikes<'a> {
    key: &'a str,
    pub invisible: Vec<Fault>,
    pub joined: Vec<Fault>,
}

impl<'a> Lookalikes<'a> {
    pub fn in_table(root: &'a Table) -> Self {
        let mut found = Self::default();
        found.visit_table(root);
        found
    }
}

impl<'a> Visit<'a> for Lookalikes<'a> {
    fn visit_table_like_kv(&mut self, key: &'a str, item: &'a Item) {
        let outer = std::mem::replace(&mut self.key, key);
        visit_table_like_kv(self, key, item);
        self.key = outer;
    }

    fn visit_string(&mut self, node: &'a Formatted<String>) {
        let (text, at) = (node.value(), node.span().map(|span| span.start));
        let parts = || text.split([',', ';', '\u{ff0c}', '\u{3001}']).map(str::trim);
        if is_invisible(text) && self.invisible.len() < LIMIT {
            let key = excerpt(self.key);
            self.invisible.push(Fault::new(at, format!("{key} {}", NameError::Invisible)));
        } else if LISTS.contains(&self.key) && parts().count() > 1 && self.joined.len() < LIMIT {
            // Prose has "and" before the last, with a comma or without.
            let names = parts().flat_map(|part| part.trim_start_matches("and ").split(" and "));
            let apart = excerpt(&Vec::from_iter(names).join("\", \""));
            let advice =
                format!("\"{}\" is one name; for several, write [\"{apart}\"]", excerpt(text));
            self.joined.push(Fault::new(at, advice));
        }
    }
}
