//! A model's reply, read as a Rust type.

use super::schema_trait::{BamlSchema, filled};
use crate::error::Error;
use crate::read::Slot;
use crate::reply::Repair;

/// A value read from a model's reply, and what had to be repaired to read it.
///
/// ```
/// use baml_schema::{BamlSchema, Codec};
///
/// #[derive(BamlSchema)]
/// struct Order {
///     quantity: u32,
/// }
///
/// let reply = Codec::<Order>::new().decode_reply(r#"Sure! {"quantity": "1,200"}"#)?;
/// assert_eq!(reply.value.quantity, 1200);
/// assert_eq!(reply.repairs[1].to_string(), "/quantity: respelt the number");
/// # Ok::<(), baml_schema::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply<T> {
    /// The answer, which has passed its constraints, except warnings.
    pub value: T,
    /// What was repaired. It is empty if the reply was valid as it stood.
    pub repairs: Vec<Repair>,
}

impl<T: BamlSchema> Reply<T> {
    /// The reply whose value `fill` puts into a slot.
    pub(super) fn read(fill: impl FnOnce(&mut dyn Slot) -> Result<Vec<Repair>, Error>) -> Result<Reply<T>, Error> {
        filled(fill).map(|(value, repairs)| Reply { value, repairs })
    }
}
