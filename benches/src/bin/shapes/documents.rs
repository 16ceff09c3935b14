//! Documents of the shapes that models write, each with the constraints that its type would have.

use baml_schema::BamlSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeMap;

macro_rules! types {
    ($($item:item)*) => {$(
        #[derive(BamlSchema, Serialize, Deserialize, Debug, PartialEq)]
        $item
    )*};
}

types! {
    pub struct Booking {
        guest: String,
        room: u16,
        arrives: u32,
        #[baml(constraint = "this >= super.arrives")]
        leaves: u32,
        breakfast: bool,
    }

    #[baml(constraint = "this.net + this.tax == this.gross")]
    pub struct Payment {
        net: i64,
        tax: i64,
        gross: i64,
        #[baml(constraint = "this in ['EUR', 'USD', 'GBP']")]
        currency: String,
        #[baml(constraint = "this is none or this <= super.net")]
        refund: Option<i64>,
    }

    pub struct Article {
        #[baml(constraint = "this|length <= 100")]
        title: String,
        #[baml(constraint = "this|length > 0")]
        body: String,
    }

    pub struct Search {
        #[baml(constraint = "this|length >= 1")]
        query: String,
        language: Option<String>,
        #[baml(constraint = "this >= 1 and this <= 100")]
        limit: u32,
        page: Option<u32>,
        exact: Option<bool>,
    }

    pub struct Embedding {
        #[baml(each(constraint = "this >= -1 and this <= 1"))]
        values: Vec<f64>,
    }

    pub struct Grid {
        #[baml(constraint = "this|length <= 1000")]
        rows: Vec<Vec<u32>>,
    }

    #[serde(tag = "type", rename_all = "snake_case")]
    pub enum Block {
        Text { text: String },
        ToolUse { id: String, name: String, input: Value },
        Citation {
            #[baml(constraint = "this >= 1")]
            page: u32,
            quote: String,
        },
    }

    pub struct Section {
        #[baml(constraint = "this|length > 0")]
        heading: String,
        sections: Vec<Section>,
    }

    pub struct Translations {
        #[baml(each(constraint = "this|length <= 200"))]
        texts: BTreeMap<String, String>,
    }

    #[serde(rename_all = "snake_case")]
    pub enum Topic {
        Billing,
        Delivery,
        ProductQuality,
        AccountAccess,
        Refund,
        Other,
    }

    pub struct Label {
        topic: Topic,
        related: Vec<Topic>,
        #[baml(constraint = "this >= 0 and this <= 1")]
        confidence: f32,
    }

    pub struct Contact {
        name: String,
        #[baml(constraint = "this|matches('^[^@ ]+@[^@ ]+$')")]
        email: Option<String>,
        phone: Option<String>,
        company: Option<String>,
        role: Option<String>,
        #[baml(constraint = "this <= 130")]
        age: Option<u8>,
        city: Option<String>,
        country: Option<String>,
        #[baml(constraint = "this|unique|length == this|length")]
        tags: Vec<String>,
    }

    pub enum Action {
        Click {
            #[baml(constraint = "this >= 0")]
            x: i32,
            y: i32,
        },
        Type(String),
        Wait,
    }

    pub struct Stamp {
        id: u64,
        created: String,
    }

    pub struct Post {
        #[serde(flatten)]
        stamp: Stamp,
        #[baml(constraint = "this|length > 0")]
        title: String,
    }

    pub struct Card {
        holder: String,
        #[baml(constraint = "is_digits(this)")]
        number: String,
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Words that differ with `seed`.
fn words(seed: usize, count: usize) -> String {
    let all: Vec<_> = "the tide of a moon rises and falls twice each day on every open coast".split(' ').collect();
    (0..count).map(|index| all[(seed * 7 + index * index + index) % all.len()]).collect::<Vec<_>>().join(" ")
}

fn list(count: usize, item: impl Fn(usize) -> Value) -> Value {
    (0..count).map(item).collect()
}

pub fn bookings(count: usize) -> Value {
    list(count, |n| {
        json!({"guest": words(n, 3), "room": 100 + n % 700, "arrives": 19_000 + n, "leaves": 19_001 + n + n % 9,
            "breakfast": n % 3 == 0})
    })
}

/// As a writer that sorts keys gives it.
pub fn sorted(mut document: Value) -> Value {
    document.sort_all_objects();
    document
}

pub fn payments() -> Value {
    list(100, |n| {
        let (net, tax, currency) = (1000 + n * 37, n * 7, ["EUR", "USD", "GBP"][n % 3]);
        json!({"net": net, "tax": tax, "gross": net + tax, "currency": currency, "refund": (n % 4 == 0).then_some(n)})
    })
}

pub fn article() -> Value {
    let paragraph = |n| format!("{}. \"{}\", she said.\n\n\t{}\n", words(n, 20), words(n + 1, 5), words(n + 2, 9));
    json!({"title": words(1, 6), "body": (0..100).map(paragraph).collect::<String>()})
}

pub fn search() -> Value {
    json!({"limit": 10, "query": "weather in Lisbon this weekend"})
}

pub fn embedding() -> Value {
    json!({"values": list(768, |n| json!((n as f64 + 0.5).sin()))})
}

pub fn grid() -> Value {
    json!({"rows": list(40, |row| list(30, |column| json!((row * 7919 + column * 104_729) % 10usize.pow(1 + column as u32 % 5))))})
}

pub fn blocks() -> Value {
    list(60, |n| match n % 3 {
        0 => json!({"type": "text", "text": words(n, 25)}),
        1 => json!({"type": "tool_use", "id": format!("call_{n:08}"), "name": "search", "input": search()}),
        _ => json!({"type": "citation", "page": n, "quote": words(n, 10)}),
    })
}

pub fn outline(depth: usize) -> Value {
    json!({"heading": words(depth, 4), "sections": list(depth.min(3), |_| outline(depth - 1))})
}

pub fn translations() -> Value {
    let texts = ["Préférences du compte", "アカウントの設定を保存しました", "Настройки сохранены", "Größe ändern 🎉"];
    json!({"texts": (0..100).map(|n| (format!("menu.item_{n:03}"), texts[n % 4])).collect::<BTreeMap<_, _>>()})
}

/// As Python's `json.dumps` writes by default.
pub fn in_ascii(json: &str) -> String {
    let unit = |unit: u16| if unit < 128 { char::from(unit as u8).to_string() } else { format!("\\u{unit:04x}") };
    json.replace("\":", "\": ").replace(",\"", ", \"").encode_utf16().map(unit).collect()
}

pub fn labels() -> Value {
    let topic =
        |n: usize| ["billing", "delivery", "product_quality", "account_access", "refund", "other"][n * n % 11 % 6];
    list(
        100,
        |n| json!({"topic": topic(n), "related": list(n % 3, |k| json!(topic(n + k))), "confidence": n as f64 / 100.0}),
    )
}

/// As a strict mode has them written, with null for what is not known.
pub fn contacts() -> Value {
    list(50, |n| {
        let sometimes = |every: usize| (n % every == 0).then(|| words(n + every, 2));
        json!({"name": words(n, 2), "email": (n % 2 == 0).then(|| format!("user{n}@example.com")), "phone": null,
            "company": sometimes(3), "role": sometimes(5), "age": (n % 4 == 0).then_some(20 + n), "city": sometimes(2),
            "country": sometimes(7), "tags": list(n % 4, |k| json!(format!("tag{k}")))})
    })
}

pub fn actions() -> Value {
    list(90, |n| match n % 3 {
        0 => json!({"Click": {"x": n * 7, "y": n * 3}}),
        1 => json!({"Type": words(n, 3)}),
        _ => json!("Wait"),
    })
}

pub fn posts() -> Value {
    list(60, |n| json!({"id": n, "created": "2026-04-17", "title": words(n, 4)}))
}

pub fn cards() -> Value {
    list(60, |n| json!({"holder": words(n, 3), "number": format!("{:016}", n * 7_919_104_729)}))
}
