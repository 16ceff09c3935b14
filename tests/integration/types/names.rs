//! Names under `$defs`.

use super::{keys, schema};
use baml_schema::{BamlSchema, Codec};
use serde_json::json;
use std::collections::BTreeMap;

macro_rules! config_in {
    ($($module:ident: $ty:ty),*) => {$(
        mod $module {
            #[derive(baml_schema::BamlSchema)]
            pub struct Config {
                $module: $ty,
            }
        }
    )*};
}

config_in!(db: bool, web: String, cache: Option<Box<(Config, super::db::Config)>>);

#[derive(BamlSchema)]
struct Page<T> {
    items: Vec<T>,
}

#[test]
fn the_later_of_two_namesakes_gets_a_number() {
    let schema = schema::<(web::Config, db::Config, web::Config, cache::Config)>();
    let references =
        ["Config", "Config_2", "Config", "Config_3"].map(|name| json!({"$ref": format!("#/$defs/{name}")}));
    assert_eq!(schema["prefixItems"], json!(references));
    assert_eq!(keys(&schema["$defs"]["Config_2"]["properties"]), ["db"]);
}

#[test]
fn a_recursive_root_keeps_its_name() {
    let schema = schema::<cache::Config>();
    assert_eq!(keys(&schema["$defs"]["Config"]["properties"]), ["cache"]);
    assert_eq!(keys(&schema["$defs"]["Config_2"]["properties"]), ["db"]);
}

#[test]
fn a_number_never_takes_another_types_name() {
    #[derive(BamlSchema)]
    #[baml(name = "Config_2")]
    struct Second {
        second: bool,
    }
    let schema = schema::<(db::Config, web::Config, Second)>();
    assert_eq!(keys(&schema["$defs"]), ["Config", "Config_3", "Config_2"]);
    assert_eq!(keys(&schema["$defs"]["Config_2"]["properties"]), ["second"]);
}

#[test]
fn identical_declarations_are_still_two_types() {
    fn other() -> serde_json::Value {
        config_in!(db: bool);
        schema::<(db::Config, self::db::Config)>()
    }
    assert_eq!(keys(&other()["$defs"]), ["Config", "Config_2"]);
}

#[test]
fn a_generic_instance_is_named_after_its_arguments() {
    #[derive(BamlSchema)]
    struct Grid<T, const N: usize>([T; N]);
    type All = (Page<db::Config>, Page<Page<String>>, Page<Vec<Option<bool>>>, Grid<u8, 3>, Page<i8>, Page<i16>);
    assert_eq!(
        keys(&schema::<All>()["$defs"]),
        [
            "Page_Config",
            "Config",
            "Page_Page_string",
            "Page_string",
            "Page_bool_optional_list",
            "Grid_int_3",
            "Page_int",
            "Page_int_2"
        ]
    );
    assert_eq!(Codec::<BTreeMap<String, Page<db::Config>>>::new().name(), "Page_Config_map");
}

#[test]
fn a_reference_escapes_its_name() {
    #[derive(BamlSchema)]
    #[baml(name = "a/b~c d%é\"")]
    struct Odd {
        flag: bool,
    }
    let schema = schema::<Vec<Odd>>();
    assert_eq!(schema["items"]["$ref"], "#/$defs/a~1b~0c%20d%25%C3%A9%22");
    assert_eq!(keys(&schema["$defs"]), ["a/b~c d%é\""]);
    assert!(!crate::support::validator(&schema).is_valid(&json!([{"flag": 1}])));
}

#[test]
fn baml_wins_over_serde() {
    #[derive(BamlSchema)]
    #[serde(rename = "Theirs")]
    struct Renamed {}
    #[derive(BamlSchema)]
    #[serde(rename = "Theirs")]
    #[baml(name = "Ours")]
    struct Both {}
    assert_eq!(keys(&schema::<(Renamed, Both)>()["$defs"]), ["Theirs", "Ours"]);
}
