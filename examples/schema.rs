//! Prints the JSON Schema of a recursive, documented domain model.

use baml_schema::{BamlSchema, Image};
use std::collections::{BTreeMap, BTreeSet};

/// A project, broken down into work.
#[derive(BamlSchema)]
struct Plan {
    #[baml(constraint = "1 <= this|length <= 80")]
    title: String,
    /// The top level of the breakdown. See [`Task`].
    tasks: Vec<Task>,
    /// Hours that each team can spare, by team name.
    capacity: BTreeMap<String, f64>,
    /// A diagram of the plan, if there is one.
    diagram: Option<Image>,
}

/// One piece of work, which may have pieces of its own.
#[derive(BamlSchema)]
struct Task {
    id: TaskId,
    #[baml(alias = "summary", description = "One sentence, in the imperative.")]
    text: String,
    #[baml(default)]
    priority: Priority,
    state: State,
    labels: BTreeSet<String>,
    subtasks: Vec<Task>,
    /// Filled in by the scheduler, never by the model.
    #[baml(skip)]
    start_week: u32,
}

/// A key such as `WEB-12`.
#[derive(BamlSchema)]
#[baml(constraint = r#"this|matches('^[A-Z]+-\d+$')"#)]
struct TaskId(String);

#[derive(BamlSchema, Default)]
#[serde(rename_all = "lowercase")]
enum Priority {
    /// Nothing else can ship without it.
    High,
    #[default]
    Normal,
    /// Do it if time is left.
    Low,
}

#[derive(BamlSchema)]
#[serde(tag = "is", rename_all = "snake_case")]
enum State {
    Open,
    /// It cannot start until another task ends.
    Blocked {
        by: TaskId,
    },
    Done {
        hours: f64,
    },
}

fn main() {
    println!("{:#}", Plan::json_schema());
}
