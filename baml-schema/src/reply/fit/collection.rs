//! Lists, tuples and maps.

use super::fitter::Fitter;
use super::object::KEEP_OR_CLEAR;
use super::unit::is_unit_variant;
use super::verbatim::WrittenMembers;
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
        match spaced.filter(|text| self.is_row_of_numbers(text, list.item.to)) {
            Some(numbers) => {
                self.draft.note(Fix::MissingComma);
                self.enclosed(['[', ']'], |fitter| {
                    for number in numbers.split_whitespace() {
                        fitter.draft.separate();
                        fitter.draft.json.push_str(number);
                    }
                });
            }
            None => self.items(value, |_| Some(&list.item)),
        }
        self.draft.cost.misfits +=
            usize::from(list.length.is_some_and(|length| length != value.children().count() && spaced.is_none()));
    }

    /// `[1 2 3]`, but not `[1 200]`, which may be one number.
    fn is_row_of_numbers(&self, text: &str, item: NodeId) -> bool {
        let numbers = || text.split_whitespace();
        let may_be_grouped = |(a, b): (&str, &str)| {
            let whole = b.split('.').next().unwrap_or(b);
            number::is_grouped(&format!("{} {whole}", a.trim_start_matches('-')))
        };
        self.graph[item].facts.accepts == JsonKinds::NUMBER
            && numbers().all(is_json_number)
            && !numbers().zip(numbers().skip(1)).any(may_be_grouped)
    }

    /// Writes a list. `edge_at` gives the type of the item at a position.
    #[inline]
    pub(super) fn items<'e>(&mut self, value: Loose<'_>, edge_at: impl Fn(usize) -> Option<&'e Edge>) {
        // Taking `2` out of `[1, [2]]` would change the list's structure.
        let graph = self.graph;
        let takes_containers = |node: NodeId| {
            graph[node].facts.accepts.overlaps(JsonKinds::ARRAY.with(JsonKinds::OBJECT))
                || matches!(only_kind(graph, node), Kind::Json(_))
        };
        self.enclosed(['[', ']'], |fitter| {
            for (position, item) in value.children().enumerate() {
                fitter.draft.separate();
                match edge_at(position) {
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
            fitter.as_option(value, &list.item).into_iter().for_each(|item| fitter.fit(value, item))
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
        self.items(value, |position| Some(&fields.get(position)?.edge));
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

    pub(super) fn map(&mut self, value: Loose<'_>, map: &Map) {
        let Some(entry) = map.entry else {
            let mut members = WrittenMembers::new();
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
