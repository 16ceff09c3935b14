//! What each consumer refuses, checked on the finished JSON. It is written from the consumers' own
//! documents and users' reports, and shares no code or table with the library.

use super::{keys, subschemas};
use baml_schema::Dialect;
use serde_json::{Value, json};

const STRUCTURE: &str = "type description properties required additionalProperties items anyOf enum $ref $defs";
const OPENAI_FORMATS: &str = "date-time time date duration email hostname ipv4 ipv6 uuid";
const BOUNDS: &str = "minimum maximum exclusiveMinimum exclusiveMaximum";

fn among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn is_type(schema: &Value, name: &str) -> bool {
    schema["type"] == name || list(&schema["type"]).contains(&name.into())
}

struct Inspection<'a> {
    root: &'a Value,
    path: String,
    breaches: Vec<String>,
}

/// Each rule that `schema` breaks, with its place.
pub fn breaches(schema: &Value, dialect: Dialect) -> Vec<String> {
    let mut inspection = Inspection { root: schema, path: String::new(), breaches: Vec::new() };
    match dialect {
        Dialect::Neutral => return Vec::new(),
        Dialect::Canonical | Dialect::Grammar => {}
        _ => inspection.root_is_an_object(),
    }
    match dialect {
        Dialect::OpenAi => inspection.openai_totals(5_000, 10),
        Dialect::OpenAiBasic => inspection.openai_totals(100, 5),
        Dialect::GeminiOpenApi => inspection.parameter_names(),
        Dialect::Anthropic => inspection.anthropic_totals(),
        _ => {}
    }
    for (path, node) in subschemas(schema) {
        inspection.path = path;
        inspection.require(node.is_object(), "a boolean subschema");
        if dialect != Dialect::Canonical {
            inspection.any_consumer(node);
            inspection.require(dialect == Dialect::GeminiOpenApi || node.get("nullable").is_none(), "nullable");
        }
        match dialect {
            Dialect::Mcp => inspection.mcp(node),
            Dialect::OpenAi => inspection.openai(node),
            Dialect::Anthropic => inspection.anthropic(node),
            Dialect::Gemini => inspection.gemini(node),
            Dialect::Grammar => inspection.grammar(node),
            Dialect::GeminiOpenApi => inspection.gemini_open_api(node),
            Dialect::OpenAiBasic => {
                inspection.openai(node);
                inspection.strict(node, "", "");
            }
            _ => inspection.canonical(node),
        }
    }
    inspection.breaches
}

impl<'a> Inspection<'a> {
    fn require(&mut self, holds: bool, breach: &str) {
        if !holds {
            self.breaches.push(format!("{}: {breach}", self.path));
        }
    }

    fn target(&self, node: &Value) -> Option<&'a Value> {
        self.root.pointer(node["$ref"].as_str()?.strip_prefix('#')?)
    }

    /// Whether `node` refers back to itself, going only through the properties that `passes` picks.
    fn is_cyclic(&self, node: &'a Value, passes: fn(&Value, &str) -> bool) -> bool {
        let (mut pending, mut seen) = (Vec::from_iter(self.target(node)), Vec::new());
        while let Some(next) = pending.pop() {
            if std::ptr::eq(next, node) {
                return true;
            }
            if let Some(target) = self.target(next).filter(|_| !seen.contains(&&next["$ref"])) {
                seen.push(&next["$ref"]);
                pending.push(target);
            }
            let properties = keys(&next["properties"]).into_iter().filter(|name| passes(next, name));
            pending.extend(properties.map(|name| &next["properties"][name]));
            pending.extend(["items", "additionalProperties"].into_iter().filter_map(|key| next.get(key)));
            pending.extend(list(&next["anyOf"]).iter().chain(list(&next["prefixItems"])));
        }
        false
    }

    fn root_is_an_object(&mut self) {
        self.require(self.root["type"] == "object", "the root is not an object");
        self.require(!keys(self.root).iter().any(|key| among("anyOf oneOf allOf $ref", key)), "a choice at the root");
    }

    fn any_consumer(&mut self, node: &Value) {
        for key in keys(node) {
            self.require(!among("$schema oneOf", key), key);
            let is_huge = among(BOUNDS, key) && node[key].as_f64().unwrap().abs() >= 9_007_199_254_740_991.0;
            self.require(!is_huge, "a huge bound");
        }
        self.require(node.get("$ref").is_none() || self.target(node).is_some(), "a dangling or escaped $ref");
        self.require(!is_type(node, "array") || node["items"].is_object(), "an array without items");
        self.require(!is_type(node, "object") || node["properties"].is_object(), "an object without properties");
        self.require(node.get("format").is_none() || is_type(node, "string"), "a format on no string");
        self.require(node.get("enum").is_none_or(|values| !list(values).is_empty()), "an empty enum");
        node["pattern"].as_str().into_iter().for_each(|pattern| self.pattern(pattern));
        self.tags_first(list(&node["anyOf"]));
    }

    /// Grammar engines match the whole string, and know anchors only at its two ends.
    fn pattern(&mut self, pattern: &str) {
        let (mut chars, mut in_class, mut depth, mut outline) = (pattern.chars(), false, 0, String::new());
        while let Some(c) = chars.next() {
            match c {
                '\\' => {
                    let escaped = chars.next().unwrap();
                    self.require(!"pP".contains(escaped), "a Unicode class");
                    self.require(!"bB".contains(escaped), "a word boundary");
                }
                '[' | ']' => in_class = c == '[',
                _ if in_class => {}
                '(' => depth += 1,
                ')' => depth -= 1,
                '^' | '$' => outline.push(c),
                '|' if depth == 0 => outline.push(c),
                _ => {}
            }
        }
        self.require(outline == "^$" && pattern.starts_with('^') && pattern.ends_with('$'), "an unanchored pattern");
    }

    /// A member does not begin as another does, if it has a constant that no other has.
    fn tags_first(&mut self, members: &[Value]) {
        let marks = |member: &Value| -> Vec<(String, Option<Value>)> {
            let properties = member["properties"].as_object().into_iter().flatten();
            properties.map(|(name, property)| (name.clone(), constant(property).cloned())).collect()
        };
        let all: Vec<_> = members.iter().map(marks).collect();
        for own in all.iter().filter(|own| !own.is_empty()) {
            let is_shared = all.iter().filter(|other| other.first() == own.first()).count() > 1;
            let is_unique = |mark| all.iter().filter(|other| other.contains(mark)).count() == 1;
            let has_tag = own.iter().any(|mark| mark.1.is_some() && is_unique(mark));
            self.require(!(is_shared && has_tag), "a shared first key");
        }
    }

    fn lone_reference(&mut self, node: &Value, siblings: &str) {
        let is_alone = keys(node).into_iter().all(|key| key == "$ref" || among(siblings, key));
        self.require(node.get("$ref").is_none() || is_alone, "a sibling of $ref");
    }

    fn strict(&mut self, node: &Value, keywords: &str, formats: &str) {
        for key in keys(node) {
            self.require(among(STRUCTURE, key) || among(keywords, key), key);
        }
        self.require(keys(node).into_iter().any(|key| among("type anyOf $ref", key)), "no type");
        self.require(node["format"].as_str().is_none_or(|format| among(formats, format)), "an unknown format");
        self.require(!(node["type"].is_array() && node.get("enum").is_some()), "a type list beside enum");
        self.require(!is_type(node, "object") || node.get("additionalProperties").is_some(), "an open object");
    }

    fn closed(&mut self, node: &Value) {
        self.require(!is_type(node, "object") || node["additionalProperties"] == false, "a map");
    }

    fn mcp(&mut self, node: &Value) {
        self.lone_reference(node, "");
        self.require(!node["type"].is_array(), "a type list");
        self.require(node.get("const").is_none(), "const");
        self.require(node.get("type").is_none() || constant(node).is_none_or(Value::is_string), "a lone non-string");
        let is_container = is_type(node, "object") || is_type(node, "array");
        self.require(!(is_container && node.get("anyOf").is_some()), "a container beside anyOf");
        let is_standard = |format| {
            among(OPENAI_FORMATS, format)
                || among("uri uri-reference uri-template json-pointer relative-json-pointer regex", format)
        };
        self.require(node["format"].as_str().is_none_or(is_standard), "an unknown format");
    }

    fn openai(&mut self, node: &Value) {
        self.strict(node, &format!("const pattern format {BOUNDS} multipleOf minItems maxItems"), OPENAI_FORMATS);
        self.closed(node);
        self.lone_reference(node, "");
        let all_required = node["required"] == json!(keys(&node["properties"]));
        self.require(!is_type(node, "object") || all_required, "an optional property");
        let values = list(&node["enum"]);
        self.require(values.len() <= 250 || values.iter().map(characters).sum::<usize>() <= 15_000, "a long enum");
        let needs_escape = |text: &str| text.contains(|c: char| c == '"' || c == '\\' || c < ' ');
        let mut literals = values.iter().chain(node.get("const")).filter_map(Value::as_str);
        self.require(!literals.any(needs_escape), "an escape in a literal");
    }

    fn openai_totals(&mut self, properties: usize, levels: usize) {
        let nodes = subschemas(self.root);
        let total = |count: &dyn Fn(&Value) -> usize| nodes.iter().map(|(_, node)| count(node)).sum::<usize>();
        self.require(total(&|node| keys(&node["properties"]).len()) <= properties, "too many properties");
        self.require(total(&|node| list(&node["enum"]).len()) <= 1_000, "too many enum values");
        let names = total(&|node| [keys(&node["properties"]), keys(&node["$defs"])].concat().concat().chars().count());
        let values = total(&|node| list(&node["enum"]).iter().chain(node.get("const")).map(characters).sum());
        self.require(names + values <= 120_000, "too many characters");
        self.require(self.levels(self.root, &mut Vec::new()) <= levels, "too deep");
    }

    fn levels(&self, node: &'a Value, open: &mut Vec<&'a Value>) -> usize {
        if let Some(target) = self.target(node).filter(|_| !open.contains(&&node["$ref"])) {
            open.push(&node["$ref"]);
            let levels = self.levels(target, open);
            open.pop();
            return levels;
        }
        let deepest = inner_schemas(node).map(|inner| self.levels(inner, open)).max();
        usize::from(is_type(node, "object")) + deepest.unwrap_or(0)
    }

    fn anthropic(&mut self, node: &Value) {
        self.strict(node, "const pattern format minItems title default", &format!("{OPENAI_FORMATS} uri"));
        self.closed(node);
        self.lone_reference(node, "description");
        self.require(node["minItems"].as_u64() <= Some(1), "minItems above 1");
        let is_alone = keys(node).into_iter().all(|key| among("anyOf description", key));
        self.require(node.get("anyOf").is_none() || is_alone, "a sibling of anyOf");
        let pattern = node["pattern"].as_str().unwrap_or("").replace(r"\\", "");
        let has_wide_count = pattern.split(['{', ',', '}']).any(|count| count.parse().is_ok_and(|n: u32| n > 99));
        let is_complex = [r"\b", r"\B", r"\1", "(?=", "(?!", "(?<"].iter().any(|part| pattern.contains(part));
        self.require(!has_wide_count && !is_complex, "a complex pattern");
    }

    fn anthropic_totals(&mut self) {
        for key in keys(&self.root["properties"]) {
            let is_plain = key.chars().all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c));
            self.require(is_plain && (1..=64).contains(&key.len()), "an odd key at the top");
        }
        if subschemas(self.root).into_iter().any(|(_, node)| self.is_cyclic(node, |_, _| true)) {
            return self.require(false, "recursion");
        }
        let (optionals, unions) = anthropic_parameters(self.root);
        self.require(optionals <= 24, "too many optional parameters");
        self.require(optionals <= 10 || unions > 0, "over 10 optional parameters, with no union spent");
        self.require(unions <= 16, "too many union parameters");
    }

    fn gemini(&mut self, node: &'a Value) {
        self.strict(node, "title format prefixItems minItems maxItems minimum maximum", "date-time date time");
        self.lone_reference(node, "");
        let is_listable = |value: &Value| value.is_string() || value.is_number();
        self.require(list(&node["enum"]).iter().all(is_listable), "an enum of no strings or numbers");
        self.require(!list(&node["enum"]).contains(&"".into()), "an empty string in an enum");
        let is_required = |object: &Value, name: &str| list(&object["required"]).contains(&name.into());
        self.require(!self.is_cyclic(node, is_required), "a cycle through required properties");
    }

    fn gemini_open_api(&mut self, node: &Value) {
        let fields = "type format title description nullable enum default items minItems maxItems properties required \
                      minimum maximum minLength maxLength pattern anyOf propertyOrdering";
        keys(node).into_iter().for_each(|key| self.require(among(fields, key), key));
        let is_typed = node["type"].as_str().is_some_and(|name| name != "null");
        self.require(is_typed || keys(node) == ["anyOf"], "neither one type nor a lone anyOf");
        self.require(!is_typed || node.get("anyOf").is_none(), "a sibling of anyOf");
        let is_word = |value: &Value| value.as_str().is_some_and(|text| !text.is_empty());
        self.require(list(&node["enum"]).iter().all(is_word), "an enum of more than words");
        let names = keys(&node["properties"]);
        self.require(names.len() < 2 || node["propertyOrdering"] == json!(names), "no order of properties");
    }

    fn parameter_names(&mut self) {
        for key in keys(&self.root["properties"]) {
            let is_plain = key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') && key.len() <= 64;
            self.require(is_plain && key.starts_with(|c: char| !c.is_ascii_digit()), "an odd key at the top");
        }
    }

    /// llama.cpp, xgrammar and Ollama together.
    fn grammar(&mut self, node: &Value) {
        let keywords =
            format!("{STRUCTURE} {BOUNDS} title default pattern format minLength maxLength minItems maxItems");
        keys(node).into_iter().for_each(|key| self.require(among(&keywords, key), key));
        self.require(!is_type(node, "object") || node.get("additionalProperties").is_some(), "an open object");
        let is_known = |format| among("date time date-time uuid", format);
        self.require(node["format"].as_str().is_none_or(is_known), "an unknown format");
        let has_any = |words| keys(node).into_iter().any(|key| among(words, key));
        self.require(!(has_any("pattern format") && has_any("minLength maxLength")), "a length beside a pattern");
        let pattern = node["pattern"].as_str().unwrap_or("").replace(r"\\", "");
        let has_shorthand = "dDwWsS".chars().any(|class| pattern.contains(&format!("\\{class}")));
        self.require(!has_shorthand, "a shorthand class");
        let repeats = pattern.split(['{', ',', '}']).skip(1).filter_map(|count| count.parse().ok());
        let lengths = "minLength maxLength minItems maxItems".split(' ').filter_map(|key| node[key].as_u64());
        self.require(repeats.chain(lengths).all(|count| count < 2_000), "too many repetitions");
    }

    fn canonical(&mut self, node: &Value) {
        self.require(keys(node).is_sorted() && keys(&node["properties"]).is_sorted(), "unsorted keys");
        self.require(list(&node["required"]).is_sorted_by_key(Value::as_str), "unsorted required");
        self.require(!keys(node).into_iter().any(|key| among("description title", key)), "a name or description");
        self.require(!node["type"].is_array(), "a type list");
        self.require(!is_type(node, "object") || node["additionalProperties"].is_object(), "an open object");
        let members = list(&node["anyOf"]);
        self.require(members.len() != 1 && members.iter().all(|member| member.get("anyOf").is_none()), "nesting");
        let kind = |member: &Value| {
            let member = self.target(member).unwrap_or(member);
            let name = match member.get("const") {
                Some(Value::Null) => "null",
                Some(Value::Bool(_)) => "boolean",
                Some(Value::Number(_)) => "number",
                Some(_) => "string",
                None => member["type"].as_str().unwrap(),
            };
            "null boolean number string integer array object".find(name)
        };
        let is_ordered = members.is_sorted_by_key(kind);
        self.require(is_ordered, "members out of order");
    }
}

/// How many optional and union-typed parameters a schema without cycles has.
pub fn anthropic_parameters(root: &Value) -> (usize, usize) {
    let (mut pending, mut optionals, mut unions) = (vec![root], 0, 0);
    while let Some(node) = pending.pop() {
        optionals += keys(&node["properties"]).len() - list(&node["required"]).len();
        unions += usize::from(node.get("anyOf").is_some() || node["type"].is_array());
        pending.extend(inner_schemas(node).chain(node["$ref"].as_str().and_then(|path| root.pointer(&path[1..]))));
    }
    (optionals, unions)
}

fn inner_schemas(node: &Value) -> impl Iterator<Item = &Value> {
    let properties = node["properties"].as_object().into_iter().flat_map(|properties| properties.values());
    properties.chain(node.get("items")).chain(list(&node["anyOf"]))
}

/// The one value that a node admits, in either spelling.
fn constant(node: &Value) -> Option<&Value> {
    if let ([only], None) = (list(&node["enum"]), node.get("nullable")) { Some(only) } else { node.get("const") }
}

fn characters(value: &Value) -> usize {
    value.as_str().map_or_else(|| value.to_string().len(), |text| text.chars().count())
}

#[test]
fn the_checker_finds_each_kind_of_breach() {
    use Dialect::{Anthropic, Canonical, Gemini, GeminiOpenApi, Grammar, Mcp, OpenAi, OpenAiBasic};
    let holding = |inner: Value| json!({"type": "object", "properties": {"a": inner}, "required": ["a"], "additionalProperties": false});
    let nullable = json!({"anyOf": [{"type": "string"}, {"type": "null"}]});
    let deep = (0..10).fold(json!({"type": "null"}), |inner, _| holding(inner));
    let pattern = |pattern: &str| json!({"type": "string", "pattern": pattern});
    let late_tag = |tag| json!({"properties": {"id": {}, "kind": {"const": tag}}});
    let eleven: Value = (0..11).map(|name| (name.to_string(), json!({"type": "null"}))).collect();
    for (dialect, inner, breach) in [
        (Mcp, pattern("^a"), "an unanchored pattern"),
        (Mcp, pattern(r"^a\$"), "an unanchored pattern"),
        (Mcp, pattern("^a|b$"), "an unanchored pattern"),
        (Mcp, pattern(r"^[\p{L}]$"), "a Unicode class"),
        (OpenAi, pattern(r"^\ba$"), "a word boundary"),
        (Mcp, json!({"type": "string", "const": "x"}), "const"),
        (Mcp, json!({"type": "integer", "enum": [1]}), "a lone non-string"),
        (Mcp, json!({"type": "object", "properties": {}, "anyOf": [{}]}), "a container beside anyOf"),
        (OpenAi, json!({"type": "string", "enum": ["a\nb"]}), "an escape in a literal"),
        (OpenAi, json!({"anyOf": [late_tag("a"), late_tag("b")]}), "a shared first key"),
        (Anthropic, json!({"type": "object", "properties": eleven}), "with no union spent"),
        (Gemini, json!({"type": "string", "enum": ["", "a"]}), "an empty string in an enum"),
        (Mcp, json!(true), "a boolean subschema"),
        (Mcp, json!({"type": ["string", "null"]}), "a type list"),
        (Mcp, json!({"type": "integer", "format": "uint32"}), "a format on no string"),
        (Mcp, json!({"type": "integer", "maximum": i64::MAX}), "a huge bound"),
        (Mcp, json!({"type": "array"}), "an array without items"),
        (OpenAi, json!({}), "no type"),
        (OpenAi, json!({"type": "string", "minLength": 1}), "minLength"),
        (OpenAi, json!({"$ref": "#", "description": "x"}), "a sibling of $ref"),
        (OpenAi, json!({"type": "object", "properties": {"b": nullable}, "required": []}), "an optional property"),
        (OpenAi, json!({"type": "integer", "enum": Vec::from_iter(0..1001)}), "too many enum values"),
        (OpenAi, deep, "too deep"),
        (Anthropic, json!({"$ref": "#"}), "recursion"),
        (Anthropic, json!({"type": "integer", "minimum": 0}), "minimum"),
        (Anthropic, json!({"type": "string", "pattern": r"\bx"}), "a complex pattern"),
        (Anthropic, json!({"anyOf": vec![nullable; 16]}), "too many union parameters"),
        (Gemini, json!({"type": "string", "const": "x"}), "const"),
        (Gemini, json!({"type": "array", "items": {"$ref": "#"}}), "a cycle through required properties"),
        (Grammar, pattern(r"^\d$"), "a shorthand class"),
        (Grammar, pattern("^a{2000}$"), "too many repetitions"),
        (Grammar, json!({"type": "string", "format": "date", "maxLength": 9}), "a length beside a pattern"),
        (Grammar, json!({"type": "array", "items": {}, "uniqueItems": true}), "uniqueItems"),
        (GeminiOpenApi, json!({"type": ["string", "null"]}), "neither one type nor a lone anyOf"),
        (GeminiOpenApi, json!({"anyOf": [], "description": "x"}), "neither one type nor a lone anyOf"),
        (GeminiOpenApi, json!({"type": "integer", "enum": [1, 2]}), "an enum of more than words"),
        (GeminiOpenApi, json!({"type": "string"}), "additionalProperties"),
        (OpenAiBasic, json!({"type": "integer", "minimum": 0}), "minimum"),
        (OpenAiBasic, (0..5).fold(json!({"type": "null"}), |inner, _| holding(inner)), "too deep"),
        (Canonical, json!({"anyOf": [{"type": "integer"}, {"type": "string"}]}), "members out of order"),
    ] {
        let found = breaches(&holding(inner), dialect);
        assert!(found.iter().any(|found| found.ends_with(breach)), "{dialect:?} should find {breach}: {found:?}");
    }
}
