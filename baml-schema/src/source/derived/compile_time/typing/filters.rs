//! The types of filters.

use super::checker::{Typed, Typing, is_scalar};
use crate::scalar::{IntRange, Text};
use crate::source::derived::compile_time::const_std::{attempt, each};
use crate::source::derived::compile_time::ty::{Base, Ty};
use crate::source::derived::types::{Filter, Op, OpId, Shape, Type};

const SPAN_AND_DISTANCE: &[Type] = &[
    Type::of(Shape::Text(&Text::STRING)),
    Type::of(Shape::Int(&IntRange { min: 0, max: u32::MAX as i128, excludes_zero: false })),
];

impl Typing<'_> {
    /// The type of the items that some filter takes from `input`.
    pub(super) const fn items(&mut self, input: OpId) -> Typed {
        let ty = self.ty(input);
        if let Some(item) = ty.item() {
            return Ok(item);
        }
        each!(op in self.rule.ops => {
            match *op {
                Op::Filter { filter, input: its, .. } if its == input => {
                    let _ = self.needs(filter, ty, false, "a list");
                    break;
                }
                _ => {}
            }
        });
        let is_map = matches!(ty.base(), Base::Map(..));
        self.message.refuse(&[if is_map { ". Put `|keys` or `|values` before it" } else { "" }])
    }

    const fn needs(&mut self, filter: Filter, ty: Ty, is_right: bool, need: &str) -> Typed {
        if !is_right {
            self.message.push(&["`", filter.name(), "` needs "]);
        }
        self.require_type(ty, is_right, need)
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
            (Filter::Length | Filter::ByteLength, base, _) => {
                let has_length = ty.is_text() || ty.item().is_some() || matches!(base, Base::Map(..));
                attempt!(self.needs(filter, ty, has_length, "a string, a list or a map"));
                Ok(Ty::INT)
            }
            (Filter::StartsWith | Filter::EndsWith | Filter::Matches | Filter::HasFormat, ..) => {
                self.text_filter(filter, ty, argument, Ty::BOOL)
            }
            (Filter::Lower | Filter::Upper | Filter::Trim, ..) => self.text_filter(filter, ty, argument, Ty::TEXT),
            (Filter::ClosestSubstringMatch, ..) => {
                self.text_filter(filter, ty, argument, Ty::new(Base::Tuple(SPAN_AND_DISTANCE)))
            }
            (Filter::Round, _, Some(digits)) if !self.ty(digits).is_int() => {
                self.require(digits, false, "the precision must be an integer")
            }
            (Filter::Abs | Filter::Round, ..) => self.needs(filter, ty, ty.is_number(), "a number"),
            (Filter::Keys | Filter::Values, Base::Any, _) => Ok(Ty::ANY.listed()),
            (Filter::Keys, Base::Map(held, _), _) | (Filter::Values, Base::Map(_, held), _) => {
                Ok(Ty::of(held).listed())
            }
            (Filter::Keys | Filter::Values, ..) => self.needs(filter, ty, false, "a map"),
            (Filter::Default, _, Some(fallback)) => {
                attempt!(self.equate(ty, fallback));
                self.merge(ty, self.ty(fallback))
            }
            (Filter::First | Filter::Last, Base::Text, _) => Ok(Ty::TEXT),
            _ => self.list_filter(filter, input, key, argument),
        }
    }

    const fn text_filter(&mut self, filter: Filter, ty: Ty, argument: Option<OpId>, result: Ty) -> Typed {
        attempt!(self.needs(filter, ty, ty.is_text(), "a string"));
        attempt!(self.text_argument(argument));
        Ok(result)
    }

    const fn list_filter(&mut self, filter: Filter, input: OpId, key: Option<OpId>, argument: Option<OpId>) -> Typed {
        let item = attempt!(self.items(input));
        let keyed = if let Some(key) = key { self.ty(key) } else { item };
        let (is_right, need, result) = match filter {
            Filter::Min | Filter::Max => (keyed.orders_with(keyed), "a value with an order for each item", item),
            Filter::Sort { .. } => (keyed.orders_with(keyed), "a value with an order for each item", item.listed()),
            Filter::Unique => (keyed.equates_with(keyed), "a comparable value for each item", item.listed()),
            Filter::Sum => (keyed.is_number(), "a number for each item", keyed),
            Filter::Join => (is_scalar(keyed), "a string or another scalar for each item", Ty::TEXT),
            Filter::Select => (keyed.is_bool(), "a boolean for each item", item.listed()),
            Filter::All | Filter::Any => (keyed.is_bool(), "a boolean for each item", Ty::BOOL),
            Filter::Map => (true, "", keyed.listed()),
            Filter::FlatMap => match keyed.item() {
                Some(inner) => (true, "", inner.listed()),
                None => (false, "a list for each item", keyed),
            },
            _ => (true, "", item),
        };
        attempt!(self.needs(filter, keyed, is_right, need));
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
