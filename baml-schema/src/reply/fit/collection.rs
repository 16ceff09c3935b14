//! Lists, tuples and maps.

use super::fitter::Fitter;
use super::object::KEEP_OR_CLEAR;
use super::unit::is_unit_variant;
use super::verbatim::{WrittenMembers, room_for_members};
use crate::graph::likeness::is_alike;
use crate::graph::{Class, Edge, Field, Kind, List, Map, NodeId};
use crate::json::JsonKinds;
use crate::json::lexer::is_json_number;
use crate::reply::repair::Fix;
use crate::reply::syntax::{Loose, Token, Word};
use crate::reply::target::only_kind;
use crate::reply::{cues, number};

impl<'g> Fitter<'g> {
    pub(super) fn list(&mut self, value: Loose<'_>, list: &List) {
        let spaced = value.only_item().filter(|item| item.token() == Token::Bare).map(Loose::raw);
        if !spaced.is_some_and(|text| self.row_of_numbers(text, list.item.to)) {
            self.items(value, &[], Some(&list.item));
        }
        self.draft.cost.misfits +=
            usize::from(list.length.is_some_and(|length| length != value.children().count() && spaced.is_none()));
    }

    /// Writes `[1 2 3]`, but not `[1 200]`, which may be one number, and says whether it did.
    #[cold]
    fn row_of_numbers(&mut self, text: &str, item: NodeId) -> bool {
        let numbers = || text.split_whitespace();
        let may_be_grouped = |(a, b): (&str, &str)| {
            let whole = b.split('.').next().unwrap_or(b);
            number::is_grouped(&format!("{} {whole}", a.trim_start_matches('-')))
        };
        let is_row = self.graph[item].facts.accepts == JsonKinds::NUMBER
            && numbers().all(is_json_number)
            && !numbers().zip(numbers().skip(1)).any(may_be_grouped);
        if is_row {
            self.draft.note(Fix::MissingComma);
            self.enclosed(['[', ']'], |fitter| {
                for number in numbers() {
                    fitter.draft.separate();
                    fitter.draft.json.push_str(number);
                }
            });
        }
        is_row
    }

    /// Writes a tuple of `fields`, or a list in which each item is of the type `each`.
    #[inline(never)]
    pub(super) fn items(&mut self, value: Loose<'_>, fields: &[Field], each: Option<&Edge>) {
        // Taking `2` out of `[1, [2]]` would change the list's structure.
        let graph = self.graph;
        let takes_containers = |node: NodeId| {
            graph[node].facts.accepts.overlaps(JsonKinds::ARRAY.with(JsonKinds::OBJECT))
                || matches!(only_kind(graph, node), Kind::Json(_))
        };
        let (mut items, mut edges) = (value.children(), fields.iter().map(|field| &field.edge));
        self.enclosed(['[', ']'], |fitter| {
            loop {
                if let Some(edge) = each.filter(|_| items.peek(0).is_some_and(|item| !item.is_container())) {
                    fitter.plain_items(&mut items, edge);
                }
                let Some(item) = items.next() else { return };
                fitter.draft.separate();
                match edges.next().or(each) {
                    Some(edge) if !item.is_container() || takes_containers(edge.to) => fitter.held(item, edge),
                    Some(edge) if is_unit_variant(graph, item, edge.to) => fitter.value(item, edge.to),
                    _ => fitter.misfit(item),
                }
            }
        });
    }

    /// A value that stands where a list should.
    #[cold]
    pub(super) fn single_item(&mut self, value: Loose<'_>, id: NodeId, list: &List) {
        if self.tree.put_in_list == Some(value.index) || value.word() == Some(Word::Null) {
            return self.misfit(value);
        }
        if self.inside_string(value, |fitter, inner| fitter.value(inner, id)) {
            return;
        }
        if !value.is_container() {
            let text = value.text();
            if text.contains([',', ';', '\n', '|']) || text.starts_with('[') {
                return self.doubt(value, "a list was expected, and this could be one item or several");
            }
            if cues::says_nothing(&text) {
                return self.doubt(value, "a list was expected, and this could be one item or none");
            }
        }
        let (outer, mark) = (self.tree.put_in_list.replace(value.index), self.draft.mark());
        self.draft.coerce(Fix::IntoList);
        self.enclosed(['[', ']'], |fitter| {
            if let Some(item) = fitter.as_option(value, &list.item) {
                fitter.fit(value, item);
            }
        });
        self.tree.put_in_list = outer;
        // An object that has nothing of an item, such as `{}`, is no item.
        let cost = self.draft.cost_since(&mark);
        let is_item = if value.is_container() { cost.known_keys > 0 } else { cost.misfits == 0 };
        if !is_item || list.length.is_some_and(|length| length != 1) {
            self.draft.rewind(&mark);
            self.misfit(value);
        }
    }

    pub(super) fn tuple(&mut self, value: Loose<'_>, fields: &[Field]) {
        self.items(value, fields, None);
        self.draft.cost.misfits += fields.iter().skip(value.children().count()).filter(|field| field.required).count();
    }

    /// A tuple that came as a list, where the dialect has an object.
    #[cold]
    pub(super) fn tuple_as_object(&mut self, value: Loose<'_>, class: &Class) {
        if value.children().count() != class.fields.len() {
            return self.misfit(value);
        }
        self.draft.coerce(Fix::Reshaped);
        self.enclosed(['{', '}'], |fitter| fitter.by_position(&class.fields, value.children()));
    }

    /// A value that the dialect has under a key of its own, and that may have come without it.
    #[cold]
    pub(super) fn nullable(&mut self, value: Loose<'_>, class: &'g Class) {
        let content = &self.graph[class.fields[0].edge.to];
        let is_own = |key: Loose<'_>| class.names.iter().any(|(name, _)| is_alike(&key.text(), name));
        // A map's entries are a list, which may have been written as an object.
        let takes_object = content.facts.accepts.overlaps(JsonKinds::OBJECT) || !content.takes_null();
        if value.token() == Token::Object && !takes_object || value.only_member().is_some_and(|(key, _)| is_own(key)) {
            return self.object(value, class);
        }
        if content.takes_null() && self.is_quoted_null(value, content) {
            return self.doubt(value, KEEP_OR_CLEAR);
        }
        self.draft.coerce(Fix::Reshaped);
        self.enclosed(['{', '}'], |fitter| fitter.by_position(&class.fields, [value]));
    }

    pub(super) fn by_position<'t>(&mut self, fields: &[Field], values: impl IntoIterator<Item = Loose<'t>>) {
        for (position, (field, value)) in fields.iter().zip(values).enumerate() {
            self.draft.json.extend(field.key.as_ref().map(|key| key.written(position == 0)));
            self.held(value, &field.edge);
        }
    }

    #[inline(never)]
    pub(super) fn map(&mut self, value: Loose<'_>, map: &Map) {
        let Some(entry) = map.entry else {
            let mut members = room_for_members(value);
            return self.enclosed(['{', '}'], |fitter| {
                value.members().for_each(|(key, value)| fitter.entry(key, value, map, &mut members));
            });
        };
        let fields = self.graph[entry].kind.fields();
        let is_entry_key =
            |key: Loose<'_>| fields.iter().flat_map(|field| &field.key).any(|known| *known.name == *key.raw());
        if value.members().any(|(key, _)| is_entry_key(key)) {
            // It could be one entry, or a map with such keys.
            return self.misfit(value);
        }
        self.draft.coerce(Fix::Reshaped);
        let was_neutral = std::mem::replace(&mut self.is_in_neutral_form, true);
        self.enclosed(['[', ']'], |fitter| {
            for (key, value) in value.members() {
                fitter.draft.separate();
                fitter.enclosed(['{', '}'], |fitter| fitter.by_position(fields, [key, value]));
            }
        });
        self.is_in_neutral_form = was_neutral;
    }

    #[inline(never)]
    pub(super) fn entry<'t>(&mut self, key: Loose<'t>, value: Loose<'t>, map: &Map, members: &mut WrittenMembers<'t>) {
        let key_node = &self.graph[self.graph.resolve(map.key.to)];
        let (mark, mut name) = (self.draft.mark(), key.text());
        let write_key = |fitter: &mut Self| {
            fitter.draft.note_syntax(key);
            let at = fitter.draft.json.len();
            if matches!(key_node.kind, Kind::Text(_)) {
                fitter.draft.string(key);
            } else if fitter.attempt(|fitter| fitter.scalar(key, key_node)) {
                name = fitter.draft.json[at..].to_owned().into();
            } else {
                fitter.draft.cost.misfits += 1;
                fitter.draft.string(key);
            }
        };
        let written = self.member(write_key, |fitter| fitter.held(value, &map.value));
        self.draft.cost.known_keys += 1;
        self.keep_once(name, written, &mark, members);
    }
}
