//! Keeping text as text in Markdown.

use minijinja::{Environment, Value};

const BAR_WIDTH: f64 = 20.0;

/// Marks would format it, and `@`, `://` and `www.` would make a mention or a link of it.
fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '<' => "&lt;".into(),
        '&' => "&amp;".into(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '>' | '|' | '#' | '~' | '$' | '@' => format!("\\{c}"),
        _ => c.to_string(),
    };
    String::from_iter(text.chars().map(escape)).replace("://", "\\://").replace("www.", "www\\.")
}

/// A block of code whose fence is longer than any within it.
fn fenced(text: &str, language: &str) -> Value {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    Value::from_safe_string(format!("{fence}{language}\n{}\n{fence}", text.trim_end()))
}

/// Has every value escaped, and adds the filters `fenced` and `bar`.
pub fn teach(templates: &mut Environment<'_>) {
    templates.add_filter("fenced", fenced);
    templates.add_filter("bar", |percent: f64| {
        "█".repeat((percent / 100.0 * BAR_WIDTH).round() as usize)
    });
    templates.set_formatter(|out, _, value| {
        let text = value.to_string();
        Ok(out.write_str(&if value.is_safe() { text } else { escaped(&text) })?)
    });
}
