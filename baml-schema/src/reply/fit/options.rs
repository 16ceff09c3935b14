//! A string that a constraint holds to a list, as in `this in categories`. It is respelt as an enum's value is.

use super::fitter::Fitter;
use crate::graph::{Edge, Enum, Kind, NodeId};
use crate::read::Decoder;
use crate::reply::syntax::Loose;
use crate::scalar::Meaning;
use std::sync::Arc;

/// Whether `text` is outside a list of options that `edge` has, and so may be another spelling of one.
#[inline]
pub(in crate::reply) fn misses_option(text: &str, edge: &Edge, decoder: &Decoder<'_>) -> bool {
    let misses = |&rule| decoder.constraints.options_besides(rule, text, &decoder.bindings).is_some();
    decoder.constraints.has_options() && edge.rules.iter().any(misses)
}

impl Fitter<'_> {
    /// Writes the option that `value` is another spelling of, or else gives the node that it is left to.
    #[inline]
    pub(super) fn as_option(&mut self, value: Loose<'_>, edge: &Edge) -> Option<NodeId> {
        if edge.rules.is_empty() || !self.decoder.constraints.has_options() || value.is_container() {
            return Some(edge.to);
        }
        let Some(name) = self.respelt_option(value, edge) else { return Some(edge.to) };
        self.name(value, &name);
        None
    }

    #[inline(never)]
    fn respelt_option(&mut self, value: Loose<'_>, edge: &Edge) -> Option<Arc<str>> {
        let (decoder, node) = (self.decoder, &self.graph[self.graph.resolve(edge.to)]);
        let Kind::Text(kind) = &node.kind else { return None };
        let rule = *edge.rules.iter().find(|&&rule| decoder.constraints.lists_options(rule))?;
        if !matches!(kind.meaning, Meaning::Verbatim) || value.raw() == "null" && !value.is_quoted() {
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
