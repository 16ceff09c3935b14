//! Where a `$ref` leads, inside one document.

use super::document::Refusal;
use super::vocabulary::{Draft, subschemas};
use crate::wording::quoted;
use jsonschema::{Uri, uri};
use serde_json::Value;
use std::collections::HashMap;

/// The base of a document that gives itself no name.
const UNNAMED: &str = "json-schema:///";

pub(super) struct Resolver<'s> {
    /// The document comes first.
    resources: Vec<Resource<'s>>,
    by_uri: HashMap<String, usize>,
    /// The resource that each subschema belongs to.
    owners: HashMap<*const Value, usize>,
    anchors: HashMap<(usize, &'s str), &'s Value>,
}

/// A subschema with a URI of its own, and all inside it that have none.
pub(super) struct Resource<'s> {
    root: &'s Value,
    uri: Option<Uri<String>>,
    pub draft: Draft,
    /// A `$recursiveAnchor` is the one with an empty name.
    pub dynamic_anchors: Vec<(&'s str, &'s Value)>,
}

impl<'s> Resolver<'s> {
    pub fn new(root: &'s Value, draft: Draft) -> Self {
        let document = Resource { root, uri: uri::from_str(UNNAMED).ok(), draft, dynamic_anchors: Vec::new() };
        let (by_uri, owners, anchors) = Default::default();
        let (mut resolver, mut pending) =
            (Resolver { resources: vec![document], by_uri, owners, anchors }, vec![(root, 0)]);
        while let Some((schema, outer)) = pending.pop() {
            let owner = resolver.note(schema, outer);
            pending.extend(subschemas(schema).into_iter().rev().map(|inner| (inner, owner)));
        }
        resolver
    }

    /// Notes the names that `schema` has, and gives its resource.
    fn note(&mut self, schema: &'s Value, outer: usize) -> usize {
        let (text, mut owner) = (|keyword| schema.get(keyword).and_then(Value::as_str), outer);
        let draft = Draft::named_by(schema).unwrap_or(self.resources[outer].draft);
        let is_ignored = draft <= Draft::V7 && text("$ref").is_some() && !std::ptr::eq(schema, self.resources[0].root);
        let id = text(if draft == Draft::V4 { "id" } else { "$id" }).filter(|_| !is_ignored).unwrap_or("");
        let (address, fragment) = id.split_once('#').unwrap_or((id, ""));
        if let Some(uri) = self.absolute(address, outer).filter(|_| !address.is_empty()) {
            if !std::ptr::eq(schema, self.resources[0].root) {
                owner = self.resources.len();
                self.resources.push(Resource { root: schema, uri: None, draft, dynamic_anchors: Vec::new() });
            }
            self.by_uri.entry(uri.as_str().to_owned()).or_insert(owner);
            self.resources[owner].uri = Some(uri);
        }
        for name in [Some(fragment), text("$anchor"), text("$dynamicAnchor")]
            .into_iter()
            .flatten()
            .filter(|name| !name.is_empty())
        {
            self.anchors.entry((owner, name)).or_insert(schema);
        }
        let is_recursive = schema.get("$recursiveAnchor") == Some(&Value::Bool(true));
        let dynamic = text("$dynamicAnchor").or(is_recursive.then_some(""));
        self.resources[owner].dynamic_anchors.extend(dynamic.map(|name| (name, schema)));
        self.owners.insert(schema, owner);
        owner
    }

    fn absolute(&self, address: &str, base: usize) -> Option<Uri<String>> {
        uri::resolve_against(&self.resources[base].uri.as_ref().filter(|_| !address.is_empty())?.borrow(), address).ok()
    }

    pub fn resource(&self, index: usize) -> &Resource<'s> {
        &self.resources[index]
    }

    pub fn owner_of(&self, schema: &Value) -> Option<usize> {
        self.owners.get(&std::ptr::from_ref(schema)).copied()
    }

    /// The schema that `reference` leads to from the resource `base`, and that one's resource.
    pub fn resolve(&self, reference: &'s Value, base: usize) -> Result<(&'s Value, usize), Refusal<'s>> {
        let refuse = |problem: &str| Refusal::unsupported(reference, problem);
        let text = reference.as_str().ok_or_else(|| refuse("a reference must be a string"))?;
        let (address, fragment) = text.split_once('#').unwrap_or((text, ""));
        let known = || self.by_uri.get(self.absolute(address, base)?.as_str()).copied();
        let resource = if address.is_empty() { Some(base) } else { known() }.ok_or_else(|| {
            refuse(&format!(
                "{} is another document, and none is ever fetched. Copy it into this one, under `$defs`",
                quoted(text)
            ))
        })?;
        let decoded = percent_decoded(fragment);
        let find = |resource: usize| {
            let target = [decoded.as_deref(), Some(fragment)].into_iter().flatten().find_map(|fragment| {
                self.resources[resource]
                    .root
                    .pointer(fragment)
                    .or_else(|| self.anchors.get(&(resource, fragment)).copied())
            })?;
            Some((target, self.owner_of(target).unwrap_or(resource)))
        };
        // Generators give every subschema an id, and still mean the whole document by `#`.
        find(resource)
            .or_else(|| find(0).filter(|_| address.is_empty()))
            .ok_or_else(|| refuse(&format!("{} leads to nothing", quoted(text))))
    }
}

fn percent_decoded(text: &str) -> Option<String> {
    let mut pieces = text.split('%');
    let mut bytes = pieces.next()?.as_bytes().to_vec();
    for piece in pieces {
        let (digits, rest) = piece.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok()
}
