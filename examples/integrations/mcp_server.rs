//! An MCP server on rmcp, over stdio. Its one tool takes checked arguments and gives a structured result or an error.
//!
//! ```sh
//! cargo run --manifest-path tests/ecosystem/Cargo.toml --bin mcp-server
//! ```

use baml_schema::BamlSchema;
use baml_schema::bridge::Mcp;
use chrono::{Datelike, NaiveDate};
use rmcp::handler::server::wrapper::Parameters;
use rmcp::{Json, ServiceExt, tool, tool_router};
use rust_decimal::Decimal;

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

struct Hotel;

#[tool_router(server_handler)]
impl Hotel {
    /// Prices a stay at the hotel.
    #[tool]
    fn quote(&self, Parameters(Mcp(stay)): Parameters<Mcp<Stay>>) -> Result<Json<Mcp<Quote>>, String> {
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
        let per_night = room + Decimal::from(stay.guests - 1) * Decimal::TEN;
        Ok(Json(Mcp(Quote { nights, per_night, total: per_night * Decimal::from(nights) })))
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    Hotel.serve(rmcp::transport::stdio()).await?.waiting().await?;
    Ok(())
}
