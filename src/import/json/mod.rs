//! The JSON of 5e-database and of Open5e. One block is held at a time, however long the list.

mod fields;

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::block::Block;

/// Gives each block of a list, a page of `results` or a lone object, or of several in a row.
pub fn read(text: &str, each: &mut dyn FnMut(Block)) -> serde_json::Result<()> {
    let mut json = serde_json::Deserializer::from_str(text);
    while json.end().is_err() {
        Blocks(each).deserialize(&mut json)?;
    }
    Ok(())
}

struct Blocks<'a>(&'a mut dyn FnMut(Block));

impl<'de> DeserializeSeed<'de> for Blocks<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Blocks<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a stat block or a list of them")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while let Some(item) = list.next_element::<Value>()? {
            (self.0)(fields::block(&item));
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        let mut block = Map::new();
        let mut is_page = false;
        while let Some(key) = object.next_key::<String>()? {
            if key == "results" {
                is_page = true;
                object.next_value_seed(Blocks(self.0))?;
            } else {
                block.insert(key, object.next_value()?);
            }
        }
        if !is_page {
            (self.0)(fields::block(&block.into()));
        }
        Ok(())
    }
}
