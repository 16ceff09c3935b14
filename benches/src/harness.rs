//! Times two functions in alternating short batches, and keeps the quickest batch of each.
//!
//! Noise only ever adds time, so the minimum is steady even on a busy machine, and the alternation
//! gives both sides the same conditions.

use std::hint::black_box;
use std::time::{Duration, Instant};

const BATCH: Duration = Duration::from_micros(200);
const BUDGET: Duration = Duration::from_millis(700);
const MIN_ROUNDS: usize = 5;

/// Starts a table, in Markdown.
pub fn heading(peer: &str) {
    println!("\n| Case | Time | {peer} | Ratio |\n|---|--:|--:|--:|");
}

/// Prints one row. With a command-line argument, only the cases whose names contain it run.
pub fn compare<A, B>(case: &str, mut ours: impl FnMut() -> A, mut peer: impl FnMut() -> B) {
    if std::env::args().nth(1).is_some_and(|wanted| !case.contains(&wanted)) {
        return;
    }
    let [ours, peer] = quickest([&mut || drop(black_box(ours())), &mut || drop(black_box(peer()))]);
    println!("| {case} | {} | {} | {:.2}x |", shown(ours), shown(peer), ours / peer);
}

/// The seconds that one call of each function takes.
pub fn quickest<const N: usize>(mut functions: [&mut dyn FnMut(); N]) -> [f64; N] {
    let time = |function: &mut dyn FnMut(), calls: usize| {
        let start = Instant::now();
        (0..calls).for_each(|_| function());
        start.elapsed().as_secs_f64() / calls as f64
    };
    let (mut best, start, mut rounds) = ([f64::INFINITY; N], Instant::now(), 0);
    while rounds < MIN_ROUNDS || start.elapsed() < BUDGET {
        for (function, best) in functions.iter_mut().zip(&mut best) {
            *best = best.min(time(*function, (BATCH.as_secs_f64() / *best) as usize + 1));
        }
        rounds += 1;
    }
    best
}

pub fn shown(seconds: f64) -> String {
    if seconds < 1e-3 { format!("{:.2} µs", seconds * 1e6) } else { format!("{:.2} ms", seconds * 1e3) }
}
