//! What a codec does, for a type that it knows only by its reflection. None of it is compiled again for each type.

use super::api::{Api, Described};
use super::bindings::Bindings;
use super::plans::{PlanList, RustType, TypePlan};
use crate::error::{Error, ErrorKind, Issue};
use crate::json::{Limits, Repeats, Scanner, WideIntegers};
use crate::naming::Naming;
use crate::read::{Decoder, Slot};
use crate::reply::{self, Repair};
use crate::schema::form::Form;
use crate::schema::{SchemaOptions, dialect::Dialect};
use crate::source::built::Blueprint;
use crate::source::derived::types::Type;
use crate::source::link::Root;
use crate::view::{Reflect, Untyped};
use crate::write;
use serde_json::Value;
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct Settings {
    ty: RustType,
    /// `None` if the Rust type is all there is to it.
    run_time: Option<Arc<RunTimeTypes>>,
    pub naming: Naming,
    pub dialect: Dialect,
    pub api: Option<Api>,
    pub limits: Limits,
    pub states_rules: bool,
    pub(super) bindings: Bindings,
}

/// The types that a codec was given at run time, and their plans.
#[derive(Clone)]
pub(super) struct RunTimeTypes {
    /// The type of the whole value.
    pub root: Option<Arc<Blueprint>>,
    pub definitions: Vec<(String, Arc<Blueprint>)>,
    pub plans: Arc<PlanList<(Naming, Dialect)>>,
}

impl Settings {
    #[inline]
    pub(super) fn new(ty: RustType) -> Settings {
        let (naming, dialect) = (Naming::Aliased, Dialect::Neutral);
        Settings {
            ty,
            run_time: None,
            api: None,
            naming,
            dialect,
            limits: Limits::DEFAULT,
            states_rules: false,
            bindings: Bindings::default(),
        }
    }

    pub(super) fn with_types(self, types: Arc<RunTimeTypes>) -> Settings {
        Settings { run_time: Some(types), ..self }
    }

    pub(super) fn with_api(self, api: Api) -> Settings {
        Settings { api: Some(api), dialect: api.dialect(), ..self }
    }

    pub(super) fn require_api(&self) -> Result<Api, Error> {
        let problem = "the request's format is not known. Call `Codec::api` first";
        self.api.ok_or_else(|| Error::new(ErrorKind::Unsupported, Issue::new("", problem)))
    }

    pub(super) fn rust_type(&self) -> &'static Type {
        self.ty.reflection
    }

    /// Fails if a definition does not go with the type's dynamic fields.
    pub(super) fn require_sound_definitions(&self) -> Result<(), Error> {
        if self.run_time.is_some() { self.plan_in(Dialect::Neutral).map(drop) } else { Ok(()) }
    }

    /// A new plan for another root, with these settings' definitions.
    pub(super) fn plan_of(&self, root: Root<'_>, form: Form) -> Result<TypePlan, Error> {
        TypePlan::new(root, self.run_time.as_ref().map_or(&[], |types| &types.definitions), self.naming, form)
    }

    pub(super) fn define(&mut self, name: &str, ty: Arc<Blueprint>) {
        let earlier = self.run_time.take().map(Arc::unwrap_or_clone);
        let (root, mut definitions) = earlier.map(|types| (types.root, types.definitions)).unwrap_or_default();
        definitions.retain(|(defined, _)| defined != name);
        definitions.push((name.to_owned(), ty));
        self.run_time = Some(Arc::new(RunTimeTypes { root, definitions, plans: Arc::new(PlanList::new()) }));
    }

    /// A name for the type, such as `User_list`.
    pub fn slug(&self) -> String {
        let root = self.run_time.as_ref().and_then(|types| types.root.as_ref());
        root.map_or_else(|| self.ty.reflection.slug(), |blueprint| blueprint.slug())
    }

    /// The plan, which is an error if the type cannot go on the wire.
    #[inline]
    pub fn plan(&self) -> Result<&TypePlan, Error> {
        self.plan_in(self.dialect)?.supported()
    }

    #[inline]
    fn plan_in(&self, dialect: Dialect) -> Result<&TypePlan, Error> {
        let Some(types) = &self.run_time else { return TypePlan::of(self.ty, self.naming, dialect) };
        let root = types.root.as_deref().map_or(Root::Rust(self.ty.reflection), Root::Json);
        types.plans.get((self.naming, dialect), || self.plan_of(root, dialect.into()))
    }

    /// The neutral schema of the Rust type alone, as text.
    pub fn schema_text(&self) -> Result<&'static str, Error> {
        TypePlan::of(self.ty, self.naming, self.dialect)?.supported()?.plan.schema_text()
    }

    #[inline]
    fn decoder_of<'p>(&self, TypePlan { plan, refs, .. }: &'p TypePlan) -> Result<Decoder<'p>, Error> {
        Ok(plan.decoder(self.limits, self.bindings.resolve(refs)?))
    }

    pub fn json_schema(&self) -> Result<Value, Error> {
        self.schema_of(self.plan()?)
    }

    pub(super) fn schema_of(&self, TypePlan { plan, refs, .. }: &TypePlan) -> Result<Value, Error> {
        plan.schema(SchemaOptions {
            bindings: &self.bindings.literals(refs, &plan.graph),
            states_rules: self.states_rules,
        })
    }

    pub fn prepare(&self) -> Result<(), Error> {
        self.decoder_of(self.plan()?).and_then(|_| self.json_schema()).map(drop)
    }

    pub fn response_format(&self, name: &str) -> Result<Value, Error> {
        let (api, dialect) = (self.require_api()?, self.dialect);
        let (description, schema) = (self.plan()?.plan.graph.description().unwrap_or(""), self.json_schema()?);
        api.response_format(Described { name, description, schema, dialect, is_strict: dialect.is_strict() })
            .ok_or_else(|| {
                Error::new(
                    ErrorKind::Unsupported,
                    Issue::new("", format!("{api:?} has no structured output, only tools")),
                )
            })
    }

    pub fn output_format(&self) -> Result<String, Error> {
        let TypePlan { plan, refs, .. } = self.plan()?;
        plan.output_format(SchemaOptions {
            bindings: &self.bindings.literals(refs, &plan.graph),
            states_rules: self.states_rules,
        })
    }

    pub fn decode(&self, json: &str, slot: &mut dyn Slot) -> Result<(), Error> {
        self.decoder_of(self.plan()?)?.decode_into(json, slot)
    }

    /// The text to decode in place of `value`. A fault of the codec comes before one of the value.
    pub fn text_of(&self, value: &Value) -> Result<String, Error> {
        self.decoder_of(self.plan()?)?;
        write::text_of_value(value, self.limits)
    }

    pub fn decode_reply(&self, reply: &str, slot: &mut dyn Slot) -> Result<Vec<Repair>, Error> {
        reply::decode(&self.decoder_of(self.plan()?)?, reply, slot)
    }

    pub fn decode_reply_unlisted(&self, reply: &str, slot: &mut dyn Slot) -> Result<(), Error> {
        reply::decode_unlisted(&self.decoder_of(self.plan()?)?, reply, slot)
    }

    pub fn decode_arguments(&self, text: &str, slot: &mut dyn Slot) -> Result<Vec<Repair>, Error> {
        self.decode_arguments_by(self.plan().map_err(Error::of_call)?, text, slot)
    }

    pub(super) fn decode_arguments_by(
        &self,
        plan: &TypePlan,
        text: &str,
        slot: &mut dyn Slot,
    ) -> Result<Vec<Repair>, Error> {
        plan.supported()
            .and_then(|plan| reply::decode_arguments(&self.decoder_of(plan)?, text, slot))
            .map_err(Error::of_call)
    }

    pub fn encode(&self, value: &dyn Reflect) -> Result<String, Error> {
        let plan = &self.plan()?.plan;
        let neutral = if plan.is_dynamic {
            Some(self.plan_in(Dialect::Neutral)?.plan.decoder(self.limits, Vec::new()))
        } else {
            None
        };
        write::encode(&plan.graph, value, self.limits, neutral.as_ref())
    }

    pub fn encode_value(&self, value: &dyn Reflect) -> Result<Value, Error> {
        let json = self.encode(value)?;
        Scanner::new(&json, self.limits, Repeats::Refuse).tree(WideIntegers::Refuse).map_err(|_| {
            let problem = "a `Value` cannot hold an integer of more than 64 bits, or two map keys with one spelling";
            Error::new(ErrorKind::Unsupported, Issue::new("", problem))
        })
    }

    /// A neutral `value` in parts that the encoder can walk. No constraint runs.
    pub(super) fn parts_of(&self, value: &Value) -> Result<Untyped, Error> {
        let plan = &self.plan()?.plan;
        plan.decoder(self.limits, Vec::new()).to_rewrite(plan.graph.root.to, &write::text_of_value(value, self.limits)?)
    }

    pub fn check_constraints(&self, value: &dyn Reflect) -> Result<(), Error> {
        self.decoder_of(self.plan_in(self.dialect)?)?.check_built(value, &|node, view| {
            self.decoder_of(self.plan_in(Dialect::Neutral)?)?.check_dynamic(node, &write::json_text(view, self.limits)?)
        })
    }
}
