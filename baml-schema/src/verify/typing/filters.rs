//! The types of filters.

use super::super::message::attempt;
use super::super::{Base, Ty};
use super::{Typed, Typing, is_scalar};
use crate::reflect::rule::{Filter, OpId};

impl Typing<'_> {
    pub(super) const fn items(&mut self, input: OpId) -> Typed {
        match (self.ty(input).item(), self.ty(input).base()) {
            (Some(item), _) => Ok(item),
            (None, Base::Map(..)) => {
                self.message.refuse(&["this filter needs a list. Put `|keys` or `|values` after the map"])
            }
            (None, _) => self.require(input, false, "this filter needs a list"),
        }
    }

    pub(super) const fn filter(
        &mut self,
        filter: Filter,
        input: OpId,
        key: Option<OpId>,
        argument: Option<OpId>,
    ) -> Typed {
        let ty = self.ty(input);
        match (filter, ty.base(), argument) {
            (Filter::Length, base, _) => {
                let has_length = ty.is_text() || ty.item().is_some() || matches!(base, Base::Map(..));
                attempt!(self.require(input, has_length, "`length` needs a string, a list or a map"));
                Ok(Ty::INT)
            }
            (Filter::StartsWith | Filter::EndsWith | Filter::Lower | Filter::Upper | Filter::Trim, ..) => {
                attempt!(self.require(input, ty.is_text(), "this filter needs a string"));
                attempt!(self.text_argument(argument));
                Ok(if matches!(filter, Filter::StartsWith | Filter::EndsWith) { Ty::BOOL } else { Ty::TEXT })
            }
            (Filter::Round, _, Some(digits)) if !self.ty(digits).is_int() => {
                self.require(digits, false, "the precision must be an integer")
            }
            (Filter::Abs | Filter::Round, ..) => self.require(input, ty.is_number(), "this filter needs a number"),
            (Filter::Keys | Filter::Values, Base::Any, _) => Ok(Ty::ANY.listed()),
            (Filter::Keys, Base::Map(held, _), _) | (Filter::Values, Base::Map(_, held), _) => {
                Ok(Ty::of(held).listed())
            }
            (Filter::Keys | Filter::Values, ..) => self.require(input, false, "this filter needs a map"),
            (Filter::Default, _, Some(fallback)) => {
                attempt!(self.equate(ty, fallback));
                self.merge(ty, self.ty(fallback))
            }
            (Filter::First | Filter::Last, Base::Text, _) => Ok(Ty::TEXT),
            _ => self.list_filter(filter, input, key, argument),
        }
    }

    const fn list_filter(&mut self, filter: Filter, input: OpId, key: Option<OpId>, argument: Option<OpId>) -> Typed {
        let item = attempt!(self.items(input));
        let keyed = if let Some(key) = key { self.ty(key) } else { item };
        let (is_right, need, result) = match filter {
            Filter::Min | Filter::Max => (keyed.orders_with(keyed), "this filter needs items with an order", item),
            Filter::Sort { .. } => (keyed.orders_with(keyed), "`sort` needs items with an order", item.listed()),
            Filter::Unique => (keyed.equates_with(keyed), "`unique` needs items that can be compared", item.listed()),
            Filter::Sum => (keyed.is_number(), "`sum` needs numbers", keyed),
            Filter::Join => (is_scalar(keyed), "`join` needs strings or other scalars", Ty::TEXT),
            Filter::Select => (keyed.is_bool(), "`select` needs a boolean for each item", item.listed()),
            Filter::All | Filter::Any => (keyed.is_bool(), "this filter needs a boolean for each item", Ty::BOOL),
            Filter::Map => (true, "", keyed.listed()),
            Filter::FlatMap => match keyed.item() {
                Some(inner) => (true, "", inner.listed()),
                None => (false, "`flatmap` needs a list for each item", keyed),
            },
            _ => (true, "", item),
        };
        attempt!(self.require_type(keyed, is_right, need));
        attempt!(self.text_argument(argument));
        Ok(result)
    }

    const fn text_argument(&mut self, argument: Option<OpId>) -> Typed {
        match argument {
            Some(argument) => self.require(argument, self.ty(argument).is_text(), "the argument must be a string"),
            None => Ok(Ty::TEXT),
        }
    }
}
