//! The tools of one request: their names, and the form that each goes out in.

use super::api::{Api, Described};
use super::plans::TypePlan;
use super::settings::Settings;
use crate::error::{Error, ErrorKind, Issue};
use crate::json::object;
use crate::schema::dialect::Dialect;
use crate::schema::form::{Form, Role};
use crate::schema::{Budget, Spent};
use crate::source::built::Blueprint;
use crate::source::link::Root;
use crate::wording::{alternatives, count, nearest, quoted};
use serde_json::Value;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// Somebody else's tool.
#[derive(Clone)]
pub(super) struct External {
    pub name: String,
    pub description: String,
    pub parameters: Arc<Blueprint>,
}

pub(super) struct Catalog {
    pub tools: Vec<Tool>,
    /// By each name that a call may have.
    positions: HashMap<String, usize>,
}

pub(super) struct Tool {
    /// As it was given.
    pub name: String,
    wire_name: String,
    description: String,
    pub is_external: bool,
    pub fitted: Fitted,
}

/// A tool's parameters in the form that they go out in.
pub(super) struct Fitted {
    pub plan: TypePlan,
    schema: Value,
    /// Why that is not its dialect's strict form.
    pub misfit: Option<String>,
}

/// A tool as it was declared.
struct Declared<'a> {
    name: &'a str,
    also: &'a [&'a str],
    description: String,
    parameters: Root<'a>,
}

impl Catalog {
    pub fn new(settings: &Settings, externals: &[External]) -> Result<Catalog, Error> {
        let declared = declared_tools(settings, externals)?;
        let wire_names = wire_names(settings.api.unwrap_or(Api::Mcp), &declared)?;
        let mut fitted = Vec::new();
        for tool in &declared {
            fitted.push(fit(settings, tool)?);
        }
        if let Some(budget) = settings.dialect.budget() {
            share_budget(settings, &declared, &mut fitted, budget)?;
        }
        let mut positions: HashMap<_, _> = wire_names.iter().cloned().zip(0..).collect();
        for (position, tool) in declared.iter().enumerate() {
            tool.also
                .iter()
                .chain([&tool.name])
                .for_each(|name| _ = positions.entry((*name).to_owned()).or_insert(position));
        }
        let tool = |((declared, wire_name), fitted): ((Declared<'_>, String), Fitted)| {
            let is_external = matches!(declared.parameters, Root::Arguments(_));
            Tool { name: declared.name.to_owned(), wire_name, description: declared.description, is_external, fitted }
        };
        Ok(Catalog { tools: declared.into_iter().zip(wire_names).zip(fitted).map(tool).collect(), positions })
    }

    pub fn definitions(&self, api: Api, dialect: Dialect) -> Result<Value, Error> {
        if let Some(limit) = api.max_tools().filter(|&limit| self.tools.len() > limit) {
            return Err(unsupported(format!(
                "{api:?} takes at most {limit} tools in one request, and there are {}",
                self.tools.len()
            )));
        }
        let definition = |Tool { wire_name, description, fitted, .. }: &Tool| {
            let is_strict = fitted.misfit.is_none() && dialect.is_strict();
            api.tool(Described { name: wire_name, description, schema: fitted.schema.clone(), dialect, is_strict })
        };
        Ok(api.tool_list(self.tools.iter().map(definition).collect()))
    }

    /// The tool that a call names.
    pub fn find(&self, name: &str) -> Result<&Tool, Error> {
        self.positions.get(name).map(|&position| &self.tools[position]).ok_or_else(|| {
            let known = || self.tools.iter().map(|tool| &*tool.wire_name);
            let advice = match nearest(name, known()) {
                Some(meant) => format!("Did you mean {}?", quoted(meant)),
                None if self.tools.is_empty() => "There are no tools".to_owned(),
                None => format!("Expected {}", alternatives(known().map(quoted))),
            };
            Error::new(ErrorKind::Shape, Issue::new("", format!("there is no tool {}. {advice}", quoted(name))))
                .of_call()
        })
    }
}

fn unsupported(problem: String) -> Error {
    Error::new(ErrorKind::Unsupported, Issue::new("", problem))
}

fn declared_tools<'a>(settings: &Settings, externals: &'a [External]) -> Result<Vec<Declared<'a>>, Error> {
    let ty = settings.rust_type();
    let variants = ty.tool_variants(settings.naming).ok_or_else(|| {
        unsupported(format!(
            "`{ty}` is no enum. Give each tool a variant, or use `Tools<Infallible>` for only external ones"
        ))
    })?;
    settings.require_sound_definitions()?;
    let own = variants.into_iter().map(|variant| Declared {
        name: variant.name,
        also: variant.also,
        description: variant.description,
        parameters: Root::Variant(variant.definition, variant.index),
    });
    let external = |tool: &'a External| Declared {
        name: &tool.name,
        also: &[],
        description: tool.description.trim().to_owned(),
        parameters: Root::Arguments(&tool.parameters),
    };
    Ok(own.chain(externals.iter().map(external)).collect())
}

/// A distinct name for each tool that the API takes. One that it takes as it is stays so.
fn wire_names(api: Api, tools: &[Declared<'_>]) -> Result<Vec<String>, Error> {
    let mut taken = HashSet::new();
    if let Some(tool) = tools.iter().find(|tool| !taken.insert(tool.name.to_owned())) {
        return Err(unsupported(format!("two tools have the name {}. Rename one", quoted(tool.name))));
    }
    let mut next_numbers: HashMap<String, usize> = HashMap::new();
    let wire_name = |tool: &Declared<'_>| {
        let mut name = api.fit_name(tool.name, "");
        let number = next_numbers.entry(name.clone()).or_insert(1);
        while name != tool.name && !taken.insert(name.clone()) {
            *number += 1;
            name = api.fit_name(tool.name, &format!("_{number}"));
        }
        name
    };
    Ok(tools.iter().map(wire_name).collect())
}

/// The strict form, or else the nearest.
fn fit(settings: &Settings, tool: &Declared<'_>) -> Result<Fitted, Error> {
    match in_form(settings, tool, Form { dialect: settings.dialect, role: Role::Tool(None) }) {
        Err(error) if error.kind() == ErrorKind::Unsupported => loosely(settings, tool, error.to_string()),
        fitted => fitted,
    }
}

fn loosely(settings: &Settings, tool: &Declared<'_>, misfit: String) -> Result<Fitted, Error> {
    let fitted = in_form(settings, tool, Form { dialect: settings.dialect, role: Role::LooseTool }).or_else(
        |error| match tool.parameters {
            // A stranger's schema that admits nothing must not stop the other tools. Its calls are still checked.
            Root::Arguments(_) if error.kind() == ErrorKind::Unsupported => {
                let plan = settings.plan_of(tool.parameters, Dialect::Neutral.into())?;
                let schema = object(vec![("type", "object".into()), ("properties", object(Vec::new()))]);
                Ok(Fitted { plan, schema, misfit: None })
            }
            _ => Err(error),
        },
    )?;
    Ok(Fitted { misfit: Some(misfit), ..fitted })
}

fn in_form(settings: &Settings, tool: &Declared<'_>, form: Form) -> Result<Fitted, Error> {
    let plan = settings.plan_of(tool.parameters, form)?;
    let mut schema = settings.schema_of(plan.supported()?)?;
    // An imported schema that is written as it stands may not say so.
    schema["type"] = "object".into();
    // The tool has its payload's description, which the model need not read twice.
    if let Some(members) = schema
        .as_object_mut()
        .filter(|members| members.get("description").is_some_and(|text| *text == tool.description))
    {
        members.retain(|keyword, _| keyword != "description");
    }
    Ok(Fitted { plan, schema, misfit: None })
}

/// Keeps the tools strict, in their order, for as long as they fit the request's `budget` together.
fn share_budget(
    settings: &Settings,
    tools: &[Declared<'_>],
    fitted: &mut [Fitted],
    budget: Budget,
) -> Result<(), Error> {
    let parameters = |spent: Spent| spent.optionals + spent.unions;
    let (mut strict, mut fixed_unions, mut all_parameters) = (Vec::new(), 0, 0);
    let Budget { strict_tools, optional_parameters, union_parameters, .. } = budget;
    let over_budget = format!(
        "a request takes at most {optional_parameters} optional and {union_parameters} union-typed parameters, over all of its strict tools"
    );
    for (position, (tool, fitted)) in
        tools.iter().zip(&mut *fitted).enumerate().filter(|(_, (_, fitted))| fitted.misfit.is_none())
    {
        let spent = fitted.plan.plan.spent;
        if strict.len() == strict_tools {
            *fitted =
                loosely(settings, tool, format!("a request takes at most {}", count(strict_tools, "strict tool")))?;
        } else if fixed_unions + spent.fixed_unions > union_parameters
            || all_parameters + parameters(spent) > optional_parameters + union_parameters
        {
            *fitted = loosely(settings, tool, over_budget.clone())?;
        } else {
            (fixed_unions, all_parameters) = (fixed_unions + spent.fixed_unions, all_parameters + parameters(spent));
            strict.push(position);
        }
    }
    // Each now gets what is left, less the unions that those after it cannot do without.
    let mut left = budget;
    for position in strict {
        let (tool, alone) = (&tools[position], fitted[position].plan.plan.spent);
        fixed_unions -= alone.fixed_unions;
        let share = Budget { union_parameters: left.union_parameters.saturating_sub(fixed_unions), ..left };
        if alone.optionals > share.safe_optional_parameters || alone.unions > share.union_parameters {
            let form = Form { dialect: settings.dialect, role: Role::Tool(Some(share)) };
            fitted[position] =
                in_form(settings, tool, form).or_else(|_| loosely(settings, tool, over_budget.clone()))?;
        }
        let spent = fitted[position].plan.plan.spent;
        left.optional_parameters -= spent.optionals;
        left.safe_optional_parameters = left.safe_optional_parameters.saturating_sub(spent.optionals);
        left.union_parameters -= spent.unions;
    }
    Ok(())
}
