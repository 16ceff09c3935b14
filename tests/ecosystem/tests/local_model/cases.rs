//! The types to ask for, each with its request and its decoder.

use crate::types::zoo::Visitor;
use baml_schema::dynamic::DynType;
use baml_schema::tools::Api;
use baml_schema::{BamlSchema, Codec, Dialect, Error, ErrorKind};
use rand::seq::IndexedRandom;
use rand::{SeedableRng, rngs::SmallRng};
use serde_json::Value;

type Decode = dyn Fn(&str) -> Result<(), Error>;

pub struct Case {
    pub id: String,
    pub schema: Value,
    pub response_format: Value,
    pub output_format: String,
    pub decode: Box<Decode>,
}

#[derive(Default)]
pub struct Cases {
    pub all: Vec<Case>,
    /// Types with no JSON form.
    pub unsupported: usize,
}

impl Cases {
    pub fn of(for_each_type: fn(&mut Cases)) -> Cases {
        let mut cases = Cases::default();
        for_each_type(&mut cases);
        cases
    }

    /// A seeded sample of the file that `MCP_TOOLS` names, if it is set. Each line is JSON with a `"name"` and a
    /// `"schema"`. The figures in the docs are for the tools of icip-cas/LiveMCPBench and github/github-mcp-server.
    pub fn of_real_tools(count: usize) -> Option<Cases> {
        let Ok(path) = std::env::var("MCP_TOOLS") else {
            println!("real tools: left out, since MCP_TOOLS is not set");
            return None;
        };
        let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("MCP_TOOLS is {path}: {error}"));
        let mut cases = Cases::default();
        for line in Vec::from_iter(text.lines()).choose_multiple(&mut SmallRng::seed_from_u64(1), count) {
            let tool: Value = serde_json::from_str(line).unwrap();
            let parameters = DynType::from_json_schema(&tool["schema"]).unwrap();
            cases.add(tool["name"].as_str().unwrap(), Codec::for_type(&parameters));
        }
        Some(cases)
    }

    fn add<T: BamlSchema + 'static>(&mut self, id: &str, codec: Codec<T>) {
        if codec.json_schema().is_err_and(|error| error.kind() == ErrorKind::Unsupported) {
            self.unsupported += 1;
            return;
        }
        let codec = codec.api(Api::OpenAiChat).dialect(Dialect::Grammar);
        self.all.push(Case {
            id: id.to_owned(),
            schema: codec.json_schema().unwrap_or_else(|error| panic!("{id}: {error}")),
            response_format: codec.response_format().unwrap(),
            output_format: codec.output_format().unwrap(),
            decode: Box::new(move |text| codec.decode(text).map(drop)),
        });
    }
}

impl Visitor for Cases {
    fn visit<T: BamlSchema + 'static>(&mut self, id: &str) {
        self.add(id, Codec::<T>::new());
    }
}
