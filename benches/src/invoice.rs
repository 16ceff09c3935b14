//! An invoice, with and without constraints, and documents of any size for it.

use baml_schema::BamlSchema;
use serde::{Deserialize, Serialize};

/// The sizes that most cases run at.
pub const SIZES: [(&str, usize); 2] = [("3 KB", 3_000), ("300 KB", 300_000)];

#[derive(BamlSchema, Serialize, Deserialize, Debug, PartialEq)]
pub struct Invoice {
    pub number: String,
    pub customer: Customer,
    pub currency: Currency,
    pub items: Vec<Item>,
    pub total: f64,
    pub paid: bool,
    pub note: Option<String>,
}

#[derive(BamlSchema, Serialize, Deserialize, Debug, PartialEq)]
pub struct Customer {
    pub name: String,
    pub email: String,
    pub country: String,
}

#[derive(BamlSchema, Serialize, Deserialize, Debug, PartialEq)]
pub struct Item {
    pub sku: String,
    pub description: String,
    pub quantity: u32,
    pub unit_price: f64,
    pub amount: f64,
    pub taxable: bool,
}

#[derive(BamlSchema, Serialize, Deserialize, Debug, PartialEq)]
pub enum Currency {
    Usd,
    Eur,
    Gbp,
}

/// The same dozen checks, for us and for garde.
pub mod checked {
    use super::{BamlSchema, Currency, Deserialize};
    use garde::Validate;
    use serde::Serialize;

    #[derive(BamlSchema, Serialize, Deserialize, Validate, Debug, PartialEq)]
    #[garde(allow_unvalidated)]
    pub struct Invoice {
        #[baml(constraint = r#"this|matches('^INV-[0-9]{4}-[0-9]+$')"#)]
        #[garde(pattern("^INV-[0-9]{4}-[0-9]+$"))]
        number: String,
        #[garde(dive)]
        customer: Customer,
        currency: Currency,
        #[baml(constraint = "this|length >= 1")]
        #[garde(length(min = 1), dive)]
        items: Vec<Item>,
        #[baml(constraint = "this >= 0", constraint = "(this - super.items|sum(attribute='amount'))|abs < 0.005")]
        #[garde(range(min = 0.0), custom(sum_of(&self.items)))]
        total: f64,
        paid: bool,
        #[baml(constraint = "this|length <= 500")]
        #[garde(length(chars, max = 500))]
        note: Option<String>,
    }

    #[derive(BamlSchema, Serialize, Deserialize, Validate, Debug, PartialEq)]
    pub struct Customer {
        #[baml(constraint = "1 <= this|length <= 100")]
        #[garde(length(chars, min = 1, max = 100))]
        name: String,
        #[baml(constraint = "'@' in this")]
        #[garde(contains("@"))]
        email: String,
        #[baml(constraint = "this|length == 2")]
        #[garde(length(chars, equal = 2))]
        country: String,
    }

    #[derive(BamlSchema, Serialize, Deserialize, Validate, Debug, PartialEq)]
    #[garde(allow_unvalidated)]
    pub struct Item {
        #[baml(constraint = "this|length >= 3")]
        #[garde(length(chars, min = 3))]
        sku: String,
        #[baml(constraint = "this|length <= 200")]
        #[garde(length(chars, max = 200))]
        description: String,
        #[baml(constraint = "1 <= this <= 1000")]
        #[garde(range(min = 1, max = 1000))]
        quantity: u32,
        #[baml(constraint = "this >= 0")]
        #[garde(range(min = 0.0))]
        unit_price: f64,
        amount: f64,
        taxable: bool,
    }

    fn sum_of(items: &[Item]) -> impl FnOnce(&f64, &()) -> garde::Result + '_ {
        move |total, ()| {
            let is_sum = (total - items.iter().map(|item| item.amount).sum::<f64>()).abs() < 0.005;
            if is_sum { Ok(()) } else { Err(garde::Error::new("not the sum of the items")) }
        }
    }
}

/// An invoice whose compact JSON is about `bytes` long.
pub fn sample(bytes: usize) -> Invoice {
    const BYTES_PER_ITEM: usize = 135;
    const DESCRIPTIONS: [&str; 8] = [
        "Braided USB-C cable, two metres",
        "Replacement hinge for the left door",
        "On-site installation and testing",
        "Crème brûlée torch, refillable",
        "Annual support plan",
        "Monitor arm for a 27\" screen",
        "Stainless steel bracket, pack of four",
        "Express delivery to the loading dock",
    ];
    let item = |index: usize| {
        let (quantity, cents) = (1 + index * 7 % 40, 199 + index * 3571 % 50_000);
        Item {
            sku: format!("SKU-{:05}", index * 37 % 100_000),
            description: DESCRIPTIONS[index % DESCRIPTIONS.len()].to_owned(),
            quantity: quantity as u32,
            unit_price: cents as f64 / 100.0,
            amount: (quantity * cents) as f64 / 100.0,
            taxable: !index.is_multiple_of(3),
        }
    };
    let items: Vec<Item> = (0..bytes / BYTES_PER_ITEM).map(item).collect();
    Invoice {
        number: "INV-2026-0417".to_owned(),
        customer: Customer {
            name: "Example Trading Ltd".to_owned(),
            email: "accounts@example.com".to_owned(),
            country: "GB".to_owned(),
        },
        currency: Currency::Gbp,
        total: (items.iter().map(|item| item.amount).sum::<f64>() * 100.0).round() / 100.0,
        items,
        paid: false,
        note: Some("Payable within 30 days.".to_owned()),
    }
}
