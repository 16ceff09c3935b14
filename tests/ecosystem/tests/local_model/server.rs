//! The server that `LOCAL_MODEL_URL` names.

use serde_json::{Value, json};

pub struct Server {
    pub url: String,
    client: reqwest::Client,
}

pub struct Completion {
    pub text: String,
    pub is_cut_off: bool,
}

impl Server {
    pub async fn connect() -> Server {
        let Ok(url) = std::env::var("LOCAL_MODEL_URL") else {
            panic!(
                "LOCAL_MODEL_URL is not set. Run tests/local-model/run, or set it to such as http://127.0.0.1:8080/v1"
            )
        };
        // The server may close a connection just as the next request takes it up.
        let client = reqwest::Client::builder().no_proxy().pool_max_idle_per_host(0).build().unwrap();
        let url = url.trim_end_matches('/').to_owned();
        if let Err(error) = client.get(format!("{url}/models")).send().await.and_then(|reply| reply.error_for_status())
        {
            panic!("no model answers at LOCAL_MODEL_URL, which is {url}: {error}");
        }
        Server { url, client }
    }

    /// `members` are the rest of the request. The error is the server's refusal.
    pub async fn complete(&self, prompt: &str, members: [&Value; 2]) -> Result<Completion, String> {
        let mut request = json!({"model": "local", "messages": [{"role": "user", "content": prompt}]});
        for (key, value) in members.into_iter().flat_map(|members| members.as_object().unwrap()) {
            request[key] = value.clone();
        }
        let sent = self.client.post(format!("{}/chat/completions", self.url)).json(&request).send().await;
        let reply = sent.unwrap_or_else(|error| panic!("the server stopped answering: {error}\n  {request}"));
        if !reply.status().is_success() {
            return Err(format!("{}: {}", reply.status(), reply.text().await.unwrap()));
        }
        let choice = &reply.json::<Value>().await.unwrap()["choices"][0];
        let text = choice["message"]["content"].as_str().unwrap_or_default().to_owned();
        Ok(Completion { text, is_cut_off: choice["finish_reason"] == "length" })
    }
}
