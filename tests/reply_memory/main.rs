//! The memory that reading a reply takes. The allocator counts for the whole process, so there is one test.

mod shapes;

use baml_schema::ErrorKind;
use shapes::{SPARE_BYTES, shapes};

#[global_allocator]
static ALLOCATOR: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

const REPLY_BYTES: usize = 50_000;

fn with_peak<T>(work: impl FnOnce() -> T) -> (T, usize) {
    let before = ALLOCATOR.current_usage();
    ALLOCATOR.reset_peak_usage();
    (work(), ALLOCATOR.peak_usage() - before)
}

#[test]
fn memory_stays_within_the_stated_multiple_of_the_reply() {
    let mut excesses = Vec::new();
    for shape in shapes() {
        let reply = (shape.reply)(REPLY_BYTES);
        // The spare would hide too much at this length, and only a reply that reaches the limit needs it.
        let spare = if shape.outcome == Err(ErrorKind::Limit) { SPARE_BYTES } else { 0 };
        let (outcome, whole) = with_peak(|| (shape.reader.whole)(&reply).map_err(|error| error.kind()));
        let mut preview = serde_json::Value::Null;
        let _ = (shape.reader.streamed)(&reply, &mut |partial| preview.clone_from(partial));
        let (_, streamed) = with_peak(|| (shape.reader.streamed)(&reply, &mut |_| {}));
        // A copy has no room to spare, and is made without moving.
        let preview_bytes = if spare > 0 { 72 * reply.len() } else { 3 * with_peak(|| preview.clone()).1 };
        let bound = shape.bound(&reply) + spare;
        if outcome != shape.outcome || whole > bound || streamed > bound + preview_bytes {
            excesses.push(format!("{}: {outcome:?}, {whole} bytes whole and {streamed} streamed", shape.name));
        }
    }
    assert!(excesses.is_empty(), "{excesses:#?}");
}
