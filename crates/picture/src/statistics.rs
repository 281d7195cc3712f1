//! Summaries of measurements. Each gives 0 for none.

/// The value that this share of the others lie below.
pub fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.into_iter().collect();
    let Some(last) = values.len().checked_sub(1) else {
        return 0.0;
    };
    let place = (last as f32 * share).round() as usize;
    *values.select_nth_unstable_by(place, f32::total_cmp).1
}

pub fn median(values: impl IntoIterator<Item = f32>) -> f32 {
    quantile(values, 0.5)
}

pub fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let add = |(sum, count): (f32, f32), value| (sum + value, count + 1.0);
    let (sum, count) = values.into_iter().fold((0.0, 0.0), add);
    sum / count.max(1.0)
}

pub fn greatest(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().reduce(f32::max).unwrap_or(0.0)
}

pub fn least(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().reduce(f32::min).unwrap_or(0.0)
}

/// The middles of `count` equal parts of the stretch from `from` to `to`.
pub fn spread(from: f32, to: f32, count: usize) -> impl Iterator<Item = f32> + Clone {
    let step = (to - from) / count as f32;
    (0..count).map(move |part| from + (part as f32 + 0.5) * step)
}
