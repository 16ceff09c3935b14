//! Seeded choices, for the tests that hold a fast path to the full rules.

#[derive(Default)]
pub(super) struct Picker(u64);

impl Picker {
    pub fn pick<'c>(&mut self, choices: &[&'c str]) -> &'c str {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        choices[(self.0 >> 33) as usize % choices.len()]
    }

    /// `count` of the parts of `choices`, which are separated by `|`.
    pub fn text(&mut self, choices: &str, count: usize) -> String {
        let choices = Vec::from_iter(choices.split('|'));
        (0..count).map(|_| self.pick(&choices)).collect()
    }
}
