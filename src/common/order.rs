//! Order statistics: sorting by a floating-point key, and quantiles.

/// The items by ascending key, with ties in their first order.
pub fn ascending<T>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> f64) -> Vec<T> {
    let mut items = Vec::from_iter(items.into_iter().map(Some));
    let mut keys = Vec::from_iter(items.iter().flatten().map(key).zip(0..));
    sort(&mut keys);
    keys.into_iter().filter_map(|(_, index)| items[index].take()).collect()
}

/// It is not generic, because a sort adds 5 kB of wasm for each type and comparison.
fn sort(keys: &mut [(f64, usize)]) {
    keys.sort_unstable_by(|first, second| first.0.total_cmp(&second.0).then(first.1.cmp(&second.1)));
}

/// The quantile of ascending values at a `level` from 0 to 1, interpolated linearly. It is `None` if there are no
/// values.
pub fn quantile(sorted: &[f64], level: f64) -> Option<f64> {
    let last_index = sorted.len().checked_sub(1)?;
    let position = level * last_index as f64;
    let below = sorted[position.floor() as usize];
    let above = sorted[position.ceil() as usize];
    Some(below + position.fract() * (above - below))
}
