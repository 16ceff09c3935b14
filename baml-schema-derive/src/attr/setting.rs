//! How an item sets the field of a struct that has its key's name.

use super::item::{Content, Item};
use baml_schema_syntax::parse::suggestion;
use proc_macro2::Span;
use std::fmt::Display;

pub enum Mistake {
    /// The item is not written in a form that its key takes.
    Form(Span),
    /// Its key was given before.
    Repeated,
    Value(syn::Error),
}

pub type Result<T> = std::result::Result<T, Mistake>;

impl Mistake {
    pub fn form(item: &Item) -> Mistake {
        Mistake::Form(item.value_span())
    }

    pub fn value(span: Span, problem: impl Display) -> Mistake {
        Mistake::Value(syn::Error::new(span, problem))
    }
}

/// What one item can give.
pub trait FromItem: Sized {
    fn from_item(item: &Item) -> Result<Self>;
}

/// A field that takes a key alone (`Flag`), once (`Option`) or any number of times (`Vec`).
pub trait Setting {
    fn set(&mut self, item: &Item) -> Result<()>;

    fn is_flag(&self) -> bool {
        false
    }
}

/// A key that takes no value.
#[derive(Clone, Copy, Default)]
pub struct Flag(Option<Span>);

impl Flag {
    pub fn is_present(self) -> bool {
        self.0.is_some()
    }

    pub fn span(self) -> Option<Span> {
        self.0
    }
}

impl Setting for Flag {
    fn set(&mut self, item: &Item) -> Result<()> {
        let Content::Nothing = item.content else { return Err(Mistake::form(item)) };
        set_once(&mut self.0, item.span)
    }

    fn is_flag(&self) -> bool {
        true
    }
}

impl<T: FromItem> Setting for Option<T> {
    fn set(&mut self, item: &Item) -> Result<()> {
        set_once(self, T::from_item(item)?)
    }
}

impl<T: FromItem> Setting for Vec<T> {
    fn set(&mut self, item: &Item) -> Result<()> {
        self.push(T::from_item(item)?);
        Ok(())
    }
}

fn set_once<T>(place: &mut Option<T>, value: T) -> Result<()> {
    if place.is_some() {
        return Err(Mistake::Repeated);
    }
    *place = Some(value);
    Ok(())
}

/// A struct of settings, as [`settings!`] declares it.
pub trait Settings {
    fn by_key(&mut self) -> Vec<(&'static str, &mut dyn Setting)>;
}

impl dyn Settings + '_ {
    pub fn get(&mut self, key: &str) -> Option<&mut dyn Setting> {
        self.by_key().into_iter().find(|(known, _)| *known == key).map(|(_, setting)| setting)
    }

    /// ". Did you mean `x`?", or nothing.
    pub fn suggestion(&mut self, key: &str) -> String {
        suggestion(key, self.by_key().iter().map(|(known, _)| *known)).unwrap_or_default()
    }
}

/// Declares a struct with a field for each key. A key that is a Rust keyword ends in `_`, and a last line
/// `..field: Type` takes in the keys of another such struct.
macro_rules! settings {
    ($(#[$doc:meta])* pub struct $name:ident { $(pub $key:ident: $ty:ty,)* $(..$field:ident: $shared:ty)? }) => {
        $(#[$doc])*
        #[derive(Default)]
        pub struct $name {
            $(pub $key: $ty,)*
            $(pub $field: $shared,)?
        }

        impl $crate::attr::setting::Settings for $name {
            fn by_key(&mut self) -> Vec<(&'static str, &mut dyn $crate::attr::setting::Setting)> {
                let mut all = Vec::new();
                all.extend([$((const { $crate::attr::setting::key_of(stringify!($key)) }, &mut self.$key as _)),*]);
                $(all.append(&mut self.$field.by_key());)?
                all
            }
        }
    };
}

pub(super) use settings;

pub const fn key_of(field: &str) -> &str {
    if let [key @ .., b'_'] = field.as_bytes() { field.split_at(key.len()).0 } else { field }
}

/// The items inside `key(..)`.
pub fn list(item: &Item) -> Result<Vec<Item>> {
    let Content::List(tokens) = &item.content else { return Err(Mistake::form(item)) };
    Item::all(tokens).map_err(Mistake::Value)
}

/// Sets each of the items of a list, and gathers the mistakes in their values.
pub fn set_all(settings: &mut dyn Settings, items: &[Item]) -> Result<()> {
    let mut gathered: Option<syn::Error> = None;
    for item in items {
        let result = match (settings.get(&item.key), &item.content) {
            (_, Content::Literal(_)) => Err(Mistake::form(item)),
            (Some(setting), _) => setting.set(item).map_err(|mistake| match mistake {
                Mistake::Repeated => Mistake::value(item.span, format!("`{}` is given twice. Remove one", item.key)),
                other => other,
            }),
            (None, _) => {
                let suggestion = settings.suggestion(&item.key);
                Err(Mistake::value(item.span, format!("unknown key `{}`{suggestion}", item.key)))
            }
        };
        match (result, &mut gathered) {
            (Err(Mistake::Value(error)), Some(earlier)) => earlier.combine(error),
            (Err(Mistake::Value(error)), None) => gathered = Some(error),
            (result, _) => result?,
        }
    }
    gathered.map_or(Ok(()), |error| Err(Mistake::Value(error)))
}
