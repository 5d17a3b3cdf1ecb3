//! Finding where a rising curve passes zero, when each look at it costs many trials.

/// The first of `0..len` at which `holds` does, or `len`, given that it goes on holding from there.
/// It strides out from `start`, so a good guess takes two looks.
pub fn first_where<E>(len: usize, start: usize, mut holds: impl FnMut(usize) -> Result<bool, E>) -> Result<usize, E> {
    let (mut low, mut high) = (0, len);
    let (mut look, mut stride) = (start.min(len.saturating_sub(1)), 1);
    while low < high {
        if holds(look)? {
            high = look;
        } else {
            low = look + 1;
        }
        look = match (low, high) {
            (0, _) => high.saturating_sub(stride),
            _ if high == len => (low - 1 + stride).min(len - 1),
            _ => low.midpoint(high),
        };
        stride *= 2;
    }
    Ok(low)
}

/// Where the straight line from `below`, under zero, to `above` meets it. Each is a value and the curve's height there.
pub fn crossing(below: (f64, f64), above: (f64, f64)) -> f64 {
    below.0 + (above.0 - below.0) * below.1 / (below.1 - above.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_answer_is_found_from_every_start() {
        for (answer, start) in (0..=20).flat_map(|answer| (0..25).map(move |start| (answer, start))) {
            let mut looks = 0;
            let found = first_where(20, start, |index| {
                looks += 1;
                Ok::<_, ()>(index >= answer)
            });
            assert_eq!(found, Ok(answer));
            assert!(looks <= if start == answer { 2 } else { 10 }, "{looks} looks for {answer} from {start}");
        }
    }
}
