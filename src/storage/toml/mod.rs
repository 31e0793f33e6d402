//! TOML as people type it, with the place of every key and value kept for errors.

mod document;
mod fault;
mod lookalikes;
mod syntax;
mod table;
mod value;

pub use document::Document;
pub use fault::Fault;
pub use table::Table;
pub use value::{Layout, Line, Value, unknown};
