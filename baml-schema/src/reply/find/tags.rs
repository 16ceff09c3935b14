//! The tags and tokens that chat models put around their reasoning, answers, calls and turns.

/// What a pair of tags is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Reasoning,
    Answer,
    Call,
    Turn,
}

/// Each role's opening and closing tag, in lower case. One that is empty does not exist, and `*` stands for a header's
/// words. The first row that has a tag says what it is.
pub(super) const TAGS: &[(Role, &str, &str)] = &[
    (Role::Reasoning, "<think>", "</think>"),
    (Role::Reasoning, "<thinking>", "</thinking>"),
    (Role::Reasoning, "<thought>", "</thought>"),
    (Role::Reasoning, "<thoughts>", "</thoughts>"),
    (Role::Reasoning, "<reasoning>", "</reasoning>"),
    (Role::Reasoning, "<reflection>", "</reflection>"),
    (Role::Reasoning, "<analysis>", "</analysis>"),
    (Role::Reasoning, "<scratchpad>", "</scratchpad>"),
    (Role::Answer, "<answer>", "</answer>"),
    (Role::Answer, "<final_answer>", "</final_answer>"),
    (Role::Answer, "<output>", "</output>"),
    (Role::Answer, "<result>", "</result>"),
    (Role::Answer, "<response>", "</response>"),
    (Role::Answer, "<json>", "</json>"),
    (Role::Call, "<tool_call>", "</tool_call>"),
    (Role::Call, "<tool_calls>", "</tool_calls>"),
    (Role::Call, "<toolcall>", "</toolcall>"),
    (Role::Call, "<tool_use>", "</tool_use>"),
    (Role::Call, "<function_call>", "</function_call>"),
    (Role::Call, "<functioncall>", "</functioncall>"),
    (Role::Turn, "", "<|endoftext|>"),
    // ChatML: Qwen, Hermes and many more.
    (Role::Turn, "<|im_start|>assistant", "<|im_end|>"),
    // Harmony: gpt-oss. Phi has the same `<|end|>`.
    (Role::Turn, "<|start|>assistant", "<|end|>"),
    (Role::Turn, "", "<|return|>"),
    (Role::Reasoning, "<|channel|>analysis*<|message|>", "<|end|>"),
    (Role::Reasoning, "", "<|channel|>final*<|message|>"),
    (Role::Call, "<|channel|>commentary to=*<|message|>", "<|call|>"),
    (Role::Turn, "<|channel|>commentary*<|message|>", ""),
    // Llama.
    (Role::Turn, "<|start_header_id|>assistant<|end_header_id|>", "<|eot_id|>"),
    (Role::Turn, "<|header_start|>assistant<|header_end|>", "<|eot|>"),
    (Role::Turn, "", "<|end_of_text|>"),
    (Role::Turn, "", "<|eom_id|>"),
    (Role::Turn, "", "<|eom|>"),
    (Role::Call, "<|python_tag|>", ""),
    // Gemma.
    (Role::Turn, "<start_of_turn>model", "<end_of_turn>"),
    (Role::Turn, "<|turn>model", "<turn|>"),
    (Role::Turn, "", "<eos>"),
    (Role::Reasoning, "<|channel>thought", "<channel|>"),
    (Role::Reasoning, "<unused94>", "<unused95>"),
    (Role::Call, "<|tool_call>", "<tool_call|>"),
    // Mistral.
    (Role::Turn, "", "</s>"),
    (Role::Reasoning, "[think]", "[/think]"),
    (Role::Call, "[tool_calls]", ""),
    // DeepSeek.
    (Role::Turn, "<｜assistant｜>", "<｜end▁of▁sentence｜>"),
    // GLM, which ends its turn by opening the next.
    (Role::Turn, "<|assistant|>", "<|user|>"),
    (Role::Turn, "", "<|observation|>"),
    (Role::Answer, "<|begin_of_box|>", "<|end_of_box|>"),
    // Ling and MiniMax.
    (Role::Turn, "", "<|role_end|>"),
    (Role::Reasoning, "<mm:think>", "</mm:think>"),
    // Kimi.
    (Role::Reasoning, "◁think▷", "◁/think▷"),
    // Cohere's Command.
    (Role::Turn, "<|start_of_turn_token|><|chatbot_token|>", "<|end_of_turn_token|>"),
    (Role::Reasoning, "<|start_thinking|>", "<|end_thinking|>"),
    (Role::Answer, "<|start_response|>", "<|end_response|>"),
    (Role::Answer, "<|start_text|>", "<|end_text|>"),
    (Role::Call, "<|start_action|>", "<|end_action|>"),
    // Seed-OSS.
    (Role::Turn, "<seed:bos>assistant", "<seed:eos>"),
    (Role::Reasoning, "<seed:think>", "</seed:think>"),
    (Role::Call, "<seed:tool_call>", "</seed:tool_call>"),
    // Granite, EXAONE, Apertus, Apriel, LFM and OpenThinker.
    (Role::Call, "<|tool_call|>", "<|/tool_call|>"),
    (Role::Turn, "", "[|endofturn|]"),
    (Role::Turn, "<|assistant_start|>", "<|assistant_end|>"),
    (Role::Reasoning, "<|inner_prefix|>", "<|inner_suffix|>"),
    (Role::Reasoning, "", "[begin final response]"),
    (Role::Turn, "", "[end final response]"),
    (Role::Call, "<|tool_call_start|>", "<|tool_call_end|>"),
    (Role::Reasoning, "<|begin_of_thought|>", "<|end_of_thought|>"),
    (Role::Answer, "<|begin_of_solution|>", "<|end_of_solution|>"),
];
