//! From values to pixels, and round values to mark on an axis.

#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub low: f64,
    pub high: f64,
    step: f64,
}

/// Forgives the last bits of a quotient such as 0.3 / 0.1.
const SLACK: f64 = 1e-6;

impl Scale {
    /// From the least to the greatest finite value, in about `parts` steps of at least `finest`.
    pub fn tight(values: impl IntoIterator<Item = f64>, parts: f64, finest: f64) -> Self {
        let ends = values.into_iter().filter(|value| value.is_finite()).map(|value| (value, value));
        let (low, high) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 0.0));
        let high = if high - low > low.abs().max(1.0) * 1e-12 { high } else { low + (low.abs() / 10.0).max(1.0) };
        let wanted = ((high - low) / parts).max(finest) * (1.0 - SLACK);
        // Multiplication gives the same bits on every processor, and a logarithm need not.
        let decades = std::iter::successors(Some(1e-9), |decade| Some(decade * 10.0));
        let step = decades.flat_map(|decade| [decade, 2.0 * decade, 5.0 * decade]).find(|step| *step >= wanted);
        Self { low, high, step: step.unwrap_or(wanted) }
    }

    /// Widened to end on ticks.
    pub fn round(self) -> Self {
        let low = (self.low / self.step + SLACK).floor() * self.step;
        let high = (self.high / self.step - SLACK).ceil() * self.step;
        Self { low, high: high.max(low + self.step), ..self }
    }

    pub fn ticks(self) -> impl Iterator<Item = f64> {
        let first = (self.low / self.step - SLACK).ceil();
        let count = ((self.high / self.step + SLACK).floor() - first + 1.0) as usize;
        (0..count).map(move |index| (first + index as f64) * self.step)
    }

    /// From 0 to 1. The open end of an interval runs to the edge.
    pub fn share(self, value: f64) -> f64 {
        ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    pub fn place(self, value: f64, (from, to): (f64, f64)) -> f64 {
        from + self.share(value) * (to - from)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::phrase::decimal;

    fn ticks(scale: Scale) -> String {
        scale.ticks().map(|tick| decimal(tick, 9)).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round_and_cover_the_values() {
        assert_eq!(ticks(Scale::tight([-0.013, 0.3], 5.0, 0.0).round()), "-0.1 0 0.1 0.2 0.3");
        assert_eq!(ticks(Scale::tight([3.0, 21.0], 5.0, 0.0)), "5 10 15 20");
        assert_eq!(ticks(Scale::tight([1.0, 3.0], 8.0, 1.0)), "1 2 3");
    }

    #[test]
    fn a_scale_with_no_range_still_has_length() {
        for values in [vec![], vec![0.0], vec![1e15], vec![f64::INFINITY, 2.0]] {
            let scale = Scale::tight(values, 5.0, 0.0).round();
            assert!(scale.low < scale.high && (2..=7).contains(&scale.ticks().count()), "{scale:?}");
        }
    }
}
