//! The scalars of a preview, and its unfinished strings.

use super::containers::{FrameType, Waits};
use super::expected::object_nodes;
use super::follower::Tools;
use super::preview::Preview;
use super::written;
use crate::graph::{EdgeId, Graph, Matching, Null, Selector};
use crate::reply::fit::named_by;
use crate::reply::syntax::{Loose, Token, Word, push_unescaped};
use crate::view::View;
use serde_json::Value;
use std::ops::Range;

/// Room for a short string, which spares it a move with each chunk.
const FIRST_TEXT_BYTES: usize = 40;

impl Preview {
    #[inline]
    pub fn scalar(&mut self, scalar: Loose<'_>, tools: &mut Tools<'_>) {
        let (graph, ty) = (tools.graph, self.current_type());
        if scalar.word() == Some(Word::Null)
            && self.expected.field(graph).is_some_and(|field| field.null == Null::MeansDefault)
            && !self.open.frames.is_empty()
        {
            return;
        }
        let edge = ty.edge.map(|id| (id, id.get(graph)));
        let view = edge.and_then(|(_, edge)| written::view(scalar, edge, tools.decoder));
        if view.is_some() && ty.is_certain {
            self.show_as_written(scalar, view.as_ref());
        } else {
            self.unusual_scalar(scalar, ty, view.is_some(), tools);
        }
        if let Some((id, _)) = edge.filter(|&(id, edge)| ty.is_certain && self.checks.is_due(graph, id, edge, false)) {
            self.open.add_reread(scalar.bytes().len());
            self.checks.run(&self.open, id, scalar, view.as_ref(), tools);
        }
    }

    /// Shows a scalar that may need a repair, or whose type is in doubt.
    #[inline(never)]
    fn unusual_scalar(&mut self, scalar: Loose<'_>, ty: FrameType, has_view: bool, tools: &Tools<'_>) {
        let is_tag = self.expected.edges.len() > 1 && self.narrow_by_tag(scalar, tools.graph);
        let stands = has_view
            || ty.edge.is_some_and(|edge| written::stands_as_written(scalar, edge.get(tools.graph), tools.decoder));
        let fitted = if stands || self.expected.edges.is_empty() { None } else { self.fitted(scalar, tools) };
        let is_sure = match stands || fitted.is_some() {
            true => ty.is_certain || is_tag,
            false => self.expected.edges.is_empty() && !scalar.is_bare_text(),
        };
        if !is_sure {
            self.open.wait_for(Waits::Container);
        }
        match fitted {
            Some(value) => self.show(value),
            None => self.show_as_written(scalar, None),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn show_as_written(&mut self, scalar: Loose<'_>, view: Option<&View<'_>>) {
        if let Some(span) = self.shown_text.as_ref().filter(|span| written::goes_on_from(scalar, span))
            && let Some(Value::String(shown)) = self.open.current()
        {
            let rest = &scalar.raw()[span.len()..];
            if scalar.token() == Token::Plain { shown.push_str(rest) } else { push_unescaped(shown, rest) }
        } else {
            self.show(written::as_written(scalar, view));
        }
    }

    /// Puts in a scalar, in place of what was shown of it.
    #[inline]
    fn show(&mut self, value: Value) {
        match self.shown_text.as_ref().and_then(|_| self.open.current()) {
            Some(shown) => *shown = value,
            None => self.open.put(value),
        }
    }

    /// The scalar as the expected type that takes it with the least repair has it.
    fn fitted(&mut self, scalar: Loose<'_>, tools: &Tools<'_>) -> Option<Value> {
        let mut fitter = tools.fitter();
        let drafts = self.expected.edges.iter().map(|&edge| (fitter.part(scalar, edge.get(tools.graph)), edge));
        let (draft, edge) = drafts.filter(|(draft, _)| draft.fits()).min_by_key(|(draft, _)| draft.cost.coercions)?;
        self.value_of(&draft, scalar, edge, tools)
    }

    /// Rules out the members of a union that `scalar` does not name, and says whether it is such a tag.
    fn narrow_by_tag(&mut self, scalar: Loose<'_>, graph: &Graph) -> bool {
        let Some((frame, edge)) = self.open.frames.last().and_then(|frame| Some((frame, frame.ty.edge?))) else {
            return false;
        };
        let (key, is_tag) = (self.open.key(frame), std::cell::Cell::new(false));
        let nodes = object_nodes(graph, edge.get(graph).to, &|union| match &union.selector {
            Selector::Field(tag) if *tag.name == *key => {
                let member = graph.member_for(union, &scalar.text(), named_by(scalar), Matching::Lenient)?;
                is_tag.set(true);
                Some(member.index)
            }
            _ => None,
        });
        self.open.narrow(|_, id| nodes.contains(&id));
        if is_tag.get() {
            self.expected.edges.retain(|edge| matches!(edge, EdgeId::Field(holder, _) if nodes.contains(holder)));
        }
        is_tag.get()
    }

    #[inline(never)]
    pub fn unfinished_string(&mut self, text: &str, span: Range<usize>, graph: &Graph) {
        if self.shown_text.is_none() {
            if !self.is_placed {
                self.place_item(graph);
            }
            if !written::is_shown_unfinished(&self.expected, graph) {
                return;
            }
            let mut value = String::with_capacity(FIRST_TEXT_BYTES);
            push_unescaped(&mut value, &text[span.clone()]);
            self.open.put(Value::String(value));
            self.shown_text = Some(span);
            return;
        }
        let shown = self.shown_text.replace(span.clone()).map_or(span.start, |shown| shown.end.max(span.start));
        if let Some(Value::String(value)) = self.open.current() {
            push_unescaped(value, &text[shown..span.end]);
        }
    }
}
