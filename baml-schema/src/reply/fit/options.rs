//! A string that a constraint holds to a list, as in `this in categories`. It is respelt as an enum's value is.

use super::fitter::Fitter;
use crate::graph::{Edge, Enum, Kind, NodeId};
use crate::reply::syntax::Loose;
use crate::scalar::Meaning;

impl Fitter<'_> {
    /// Fits a value to one use of a type.
    #[inline(always)]
    pub(super) fn held(&mut self, value: Loose<'_>, edge: &Edge) {
        if edge.rules.is_empty() || self.as_option(value, edge).is_some() {
            self.value(value, edge.to);
        } else {
            self.draft.note_syntax(value);
        }
    }

    /// Writes the option that `value` is another spelling of, or else gives the node that it is left to.
    pub(super) fn as_option(&mut self, value: Loose<'_>, edge: &Edge) -> Option<NodeId> {
        let Some(name) = self.respelt_option(value, edge) else { return Some(edge.to) };
        self.name(value, &name);
        None
    }

    fn respelt_option(&mut self, value: Loose<'_>, edge: &Edge) -> Option<std::sync::Arc<str>> {
        let (decoder, node) = (self.decoder, &self.graph[self.graph.resolve(edge.to)]);
        let rule = *edge.rules.iter().find(|&&rule| decoder.constraints.lists_options(rule))?;
        let Kind::Text(kind) = &node.kind else { return None };
        if !matches!(kind.meaning, Meaning::Verbatim)
            || value.is_container()
            || value.raw() == "null" && !value.is_quoted()
        {
            return None;
        }
        let text = kind.normalization.map_or_else(|| value.text(), |normalization| normalization.apply(&value.text()));
        let list = decoder.constraints.options_besides(rule, &text, &decoder.bindings)?;
        let known = self.options.iter().position(|(known, _)| *known == rule).unwrap_or_else(|| {
            let mut names = list.names();
            names.sort_unstable();
            names.dedup();
            self.options.push((rule, Enum::of(names.into_iter().map(|name| (name, None)))));
            self.options.len() - 1
        });
        let options = &self.options[known].1;
        Some(options.values[options.value_like(&text, node)?].name.clone())
    }
}
