//! An MCP server on rmcp, over stdio. Its tools take checked arguments, in the loose forms that real clients send.
//!
//! ```sh
//! cargo run --manifest-path tests/ecosystem/Cargo.toml --bin mcp-server
//! ```

use baml_schema::BamlSchema;
use baml_schema::bridge::{Arguments, Mcp, Schemars};
use chrono::{Datelike, NaiveDate};
use rmcp::handler::server::wrapper::Parameters;
use rmcp::{Json, ServiceExt, tool, tool_router};
use rust_decimal::Decimal;
use std::collections::BTreeSet;

#[derive(BamlSchema)]
struct Stay {
    /// The day of arrival.
    check_in: NaiveDate,
    /// The day of departure.
    #[baml(constraint("this > super.check_in", message = "must be after check_in, which is {super.check_in}"))]
    check_out: NaiveDate,
    #[baml(constraint = "1 <= this <= 4")]
    guests: u8,
    /// A standard room, unless one is named.
    room: Option<Room>,
    #[baml(default)]
    extras: BTreeSet<Extra>,
    /// A car to park.
    car: Option<Car>,
}

#[derive(BamlSchema, PartialEq, Eq, PartialOrd, Ord)]
#[baml(rename_all = "snake_case")]
enum Extra {
    Breakfast,
    Spa,
}

#[derive(BamlSchema)]
struct Car {
    electric: bool,
}

#[derive(BamlSchema)]
#[baml(rename_all = "snake_case")]
enum Room {
    Standard,
    /// With a separate living room.
    Suite,
}

#[derive(BamlSchema)]
#[baml(constraint = "this.total == this.nights * this.per_night")]
struct Quote {
    nights: i64,
    /// In euros.
    per_night: Decimal,
    /// In euros.
    total: Decimal,
}

// A type that has only serde's and schemars' derives gets the same checks and repairs through `Schemars`.
#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Outing {
    /// The longest walk, in minutes.
    #[schemars(range(min = 1, max = 120))]
    minutes: Option<u32>,
    /// The sights to leave out.
    #[serde(default)]
    seen: Vec<String>,
}

/// Each with the walk to it, in minutes.
const SIGHTS: [(&str, u32); 3] = [("harbour", 5), ("museum", 15), ("lighthouse", 50)];

struct Hotel;

#[tool_router(server_handler)]
impl Hotel {
    /// Prices a stay at the hotel.
    #[tool]
    fn quote(&self, Parameters(Arguments(stay)): Parameters<Arguments<Stay>>) -> Result<Json<Mcp<Quote>>, String> {
        // An `Err` becomes a result with `isError`, whose text the model reads.
        let mut days = stay.check_in.iter_days().take_while(|day| *day < stay.check_out);
        if let Some(day) = days.find(|day| day.month() == 1) {
            return Err(format!("the hotel is closed in January, so there is no room on {day}"));
        }
        // The constraints have been checked, so there is at least one night and one guest.
        let nights = (stay.check_out - stay.check_in).num_days();
        let room = match stay.room {
            None | Some(Room::Standard) => Decimal::new(8990, 2),
            Some(Room::Suite) => Decimal::new(14950, 2),
        };
        let parking = stay.car.map_or(0, |car| if car.electric { 12 } else { 8 });
        let supplements = 10 * usize::from(stay.guests - 1) + 15 * stay.extras.len() + parking;
        let per_night = room + Decimal::from(supplements);
        Ok(Json(Mcp(Quote { nights, per_night, total: per_night * Decimal::from(nights) })))
    }

    /// Lists the sights near the hotel.
    #[tool]
    fn sights(&self, Parameters(Arguments(outing)): Parameters<Arguments<Schemars<Outing>>>) -> String {
        let near = SIGHTS.into_iter().filter(|&(_, walk)| outing.minutes.is_none_or(|longest| walk <= longest));
        let new = near.map(|(name, _)| name).filter(|name| !outing.seen.iter().any(|seen| seen == name));
        new.collect::<Vec<_>>().join(", ")
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    Hotel.serve(rmcp::transport::stdio()).await?.waiting().await?;
    Ok(())
}
