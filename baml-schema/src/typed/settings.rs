//! What a codec does, for a type that it knows only by its reflection. None of it is compiled again for each type.

use super::bindings::Bindings;
use super::plans::{RustType, TypePlan};
use crate::error::{Error, ErrorKind, Issue};
use crate::json::{Limits, Repeats, Scanner, WideIntegers};
use crate::naming::Naming;
use crate::read::{Decoder, Slot};
use crate::reply::{self, Repair};
use crate::schema::{self, dialect::Dialect};
use crate::view::Reflect;
use crate::write;
use serde_json::Value;

#[derive(Clone)]
pub(crate) struct Settings {
    ty: RustType,
    pub naming: Naming,
    pub dialect: Dialect,
    pub limits: Limits,
    pub(super) bindings: Bindings,
}

impl Settings {
    #[inline]
    pub(super) fn new(ty: RustType) -> Settings {
        let (naming, dialect) = (Naming::Aliased, Dialect::Neutral);
        Settings { ty, naming, dialect, limits: Limits::DEFAULT, bindings: Bindings::default() }
    }

    /// The plan, which is an error if the type cannot go on the wire.
    #[inline]
    pub fn plan(&self) -> Result<&'static TypePlan, Error> {
        self.any_plan()?.supported()
    }

    #[inline]
    fn any_plan(&self) -> Result<&'static TypePlan, Error> {
        TypePlan::of(self.ty, self.naming, self.dialect)
    }

    #[inline]
    fn decoder_of<'p>(&self, TypePlan { plan, refs, .. }: &'p TypePlan) -> Result<Decoder<'p>, Error> {
        Ok(plan.decoder(self.limits, self.bindings.resolve(refs)?))
    }

    pub fn json_schema(&self) -> Result<Value, Error> {
        let TypePlan { plan, refs, .. } = self.plan()?;
        plan.schema(&self.bindings.literals(refs, &plan.graph))
    }

    pub fn output_format(&self) -> Result<String, Error> {
        self.plan().map(|TypePlan { plan, .. }| schema::output_format(&plan.graph))
    }

    pub fn decode(&self, json: &str, slot: &mut dyn Slot) -> Result<(), Error> {
        self.decoder_of(self.plan()?)?.decode_into(json, slot)
    }

    /// The text to decode in place of `value`. A fault of the codec comes before one of the value.
    pub fn text_of(&self, value: &Value) -> Result<String, Error> {
        self.decoder_of(self.plan()?)?;
        write::encode(&TypePlan::of_json()?.plan.graph, value, self.limits)
    }

    pub fn decode_reply(&self, reply: &str, slot: &mut dyn Slot) -> Result<Vec<Repair>, Error> {
        reply::decode(&self.decoder_of(self.plan()?)?, reply, slot)
    }

    pub fn encode(&self, value: &dyn Reflect) -> Result<String, Error> {
        write::encode(&self.plan()?.plan.graph, value, self.limits)
    }

    pub fn encode_value(&self, value: &dyn Reflect) -> Result<Value, Error> {
        let json = self.encode(value)?;
        Scanner::new(&json, self.limits, Repeats::Refuse).tree(WideIntegers::Refuse).map_err(|_| {
            let problem = "a `Value` cannot hold an integer of more than 64 bits, or two map keys with one spelling";
            Error::new(ErrorKind::Unsupported, Issue::new("", problem))
        })
    }

    pub fn check_constraints(&self, value: &dyn Reflect) -> Result<(), Error> {
        self.decoder_of(self.any_plan()?)?.check_built(value)
    }
}
