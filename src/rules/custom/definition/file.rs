//! Writes a definition as TOML that reads back as the same definition.
//!
//! The layout is the one that people type, with an entry on each line and its name first. The
//! `toml` crate would sort the keys, and spread each territory over several tables.

use serde_json::{Map, Value, json};

use super::{Criterion, Definition, Victory, templates};

impl Definition {
    /// The text of a definition file.
    pub(in crate::rules::custom) fn to_file(&self) -> String {
        let mut plain = String::new();
        let mut tables = String::new();
        for (key, value) in self.entries() {
            match value {
                Value::Object(entries) => {
                    tables += &format!("\n[{key}]\n");
                    tables.extend(entries.iter().map(|entry| pair(entry) + "\n"));
                }
                Value::Array(items) if items.iter().any(Value::is_object) => {
                    let lines = items.iter().map(|item| format!("  {},\n", inline(item)));
                    plain += &format!("{key} = [\n{}]\n", String::from_iter(lines));
                }
                value => plain += &format!("{key} = {}\n", inline(&value)),
            }
        }
        plain + &tables
    }

    /// The same as single settings, each `KEY=VALUE` on one line.
    pub(in crate::rules::custom) fn to_settings(&self) -> Vec<String> {
        let entries = self.entries().into_iter();
        let settings = entries.map(|(key, value)| format!("{key}={}", inline(&value)));
        [format!("template={}", templates::BLANK)].into_iter().chain(settings).collect()
    }

    /// The keys of the file, without those that say nothing.
    fn entries(&self) -> Map<String, Value> {
        let victory = self.victory.iter().map(|victory| match victory {
            Victory::Counter { counter, reach } => json!({ "counter": counter, "reach": reach }),
            Victory::Territories { count, tag } => json!({ "territories": count, "tag": tag }),
            Victory::Percent { percent, tag } => json!({ "percent": percent, "tag": tag }),
            Victory::LastHome => json!({ "last_home": true }),
        });
        let mut whole = json!({
            "about": self.about,
            "rounds": self.rounds,
            "rank_by": Vec::from_iter(self.rank_by.iter().map(Criterion::name)),
            "sides": self.teams,
            "territories": self.territories,
            "outcomes": self.outcomes,
            "victory": Vec::from_iter(victory),
            "counters": self.counters,
            "battles": self.battles,
            "units": self.units,
        });
        prune(&mut whole);
        whole.as_object_mut().map(std::mem::take).unwrap_or_default()
    }
}

/// Removes every entry that is absent, empty or false, at any depth.
fn prune(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(prune),
        Value::Object(entries) => entries.retain(|_, entry| {
            prune(entry);
            ![Value::Null, json!(false), json!([]), json!({})].contains(entry)
        }),
        _ => {}
    }
}

/// A value on one line. JSON spells a number, a switch and a text as TOML does.
fn inline(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(inline)).join(", ")),
        Value::Object(entries) => {
            format!("{{ {} }}", Vec::from_iter(entries.iter().map(pair)).join(", "))
        }
        _ => value.to_string(),
    }
}

/// A key is quoted unless it is in lower case, because a bare key is read in lower case.
fn pair((key, value): (&String, &Value)) -> String {
    let is_bare = key.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_');
    let key = if is_bare { key.clone() } else { json!(key).to_string() };
    format!("{key} = {}", inline(value))
}
