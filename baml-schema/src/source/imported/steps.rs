//! The steps of an import, in their order.

use super::document::Refusal;
use super::judge::SchemaJudge;
use super::keyword_tests::add_keyword_tests;
use super::limits::require_size;
use super::normalize::normalize;
use super::shaper::{Nulls, Shaper};
use super::tags::find_tags;
use crate::error::Error;
use crate::graph::Imported;
use serde_json::Value;
use std::sync::Arc;

pub(crate) fn import(schema: &Value, nulls: Nulls) -> Result<Imported, Error> {
    let import = || {
        require_size(schema)?;
        let (document, patterns) = normalize(schema)?;
        let mut shape = Shaper::new(&document, nulls).shape().map_err(|limit| limit.at(schema))?;
        find_tags(&mut shape);
        add_keyword_tests(&mut shape);
        let lists_nothing = document.lists_nothing();
        Ok(Imported { shape, lists_nothing, judge: Arc::new(SchemaJudge::new(document, &patterns)?) })
    };
    import().map_err(|refusal: Refusal<'_>| refusal.into_error(schema))
}
