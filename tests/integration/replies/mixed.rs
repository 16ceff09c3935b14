//! Types that mix conversions, defaults, omitted fields and constraints.
//!
//! No constraint uses `super`, a ref or a function, so a stream must have raised each by the answer's end.

use crate::zoo::Visitor;
use baml_schema::BamlSchema;
use std::collections::BTreeMap;

pub fn for_each_type(visitor: &mut impl Visitor) {
    visitor.visit::<Settings>("settings");
    visitor.visit::<Vec<Job>>("jobs");
    visitor.visit::<Option<Plan>>("a plan");
    visitor.visit::<Section>("a section");
}

#[derive(BamlSchema)]
#[baml(via = Tenths)]
struct Level(u32);

#[derive(BamlSchema)]
struct Tenths(#[baml(constraint = "this <= 100")] u8);

impl From<Tenths> for Level {
    fn from(tenths: Tenths) -> Level {
        Level(u32::from(tenths.0) * 10)
    }
}

impl From<&Level> for Tenths {
    fn from(level: &Level) -> Tenths {
        Tenths((level.0 / 10) as u8)
    }
}

fn yes() -> bool {
    true
}

#[derive(BamlSchema)]
pub struct Settings {
    #[serde(default = "yes", skip_serializing_if = "std::ops::Not::not")]
    enabled: bool,
    #[baml(via_str, default = "en", constraint = "1 <= this|length <= 12")]
    language: String,
    #[baml(default = Level(50))]
    level: Level,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[baml(constraint = "this|length <= 2")]
    peaks: Vec<Level>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[baml(constraint = "this >= 1")]
    retry_limit: Option<u8>,
}

#[derive(BamlSchema)]
#[baml(tag = "kind")]
pub enum Job {
    Idle,
    #[baml(constraint = "this.low <= this.high")]
    Sweep {
        #[baml(default)]
        low: u8,
        high: u8,
    },
    Tune(Settings),
}

#[derive(BamlSchema)]
struct Plan {
    #[baml(flatten)]
    job: Job,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[baml(keys(constraint = "this|length <= 8"))]
    limits: BTreeMap<String, (bool, Level)>,
}

#[derive(BamlSchema)]
pub struct Section {
    #[baml(default = "untitled", constraint = "this|length >= 1")]
    title: String,
    level: Option<Level>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[baml(constraint = "this|length <= 2")]
    parts: Vec<Section>,
}
