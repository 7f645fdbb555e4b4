//! Makes a valid [`Link`] from an invalid URL query, by dropping the keys that cause *refusals* (validation errors).
//!
//! For example, `n=50&sigma_d=loud` loses the key `sigma_d` and keeps `n`.

use super::key::LinkKey;
use super::query::Query;
use super::typed::Link;
use crate::experiment::Refusal;

/// A key that was left out, and why.
pub struct Dropped {
    pub key: LinkKey,
    pub text: String,
    pub refusal: Refusal,
}

/// How a repair ended.
pub struct Repair {
    /// The link, or else the refusal for which no key could be dropped.
    pub outcome: Result<Link, Refusal>,
    pub dropped: Vec<Dropped>,
}

/// Calls `build` until it succeeds. After each refusal, `blame` picks one of the remaining keys to drop, or gives up
/// with `None`.
pub fn drop_refused_keys(
    query: &mut Query,
    build: impl Fn(&Query) -> Result<Link, Refusal>,
    blame: impl Fn(&Refusal, &Query) -> Option<LinkKey>,
) -> Repair {
    let mut dropped = Vec::new();
    loop {
        let outcome = build(query);
        if let Err(refusal) = &outcome
            && let Some(key) = blame(refusal, query)
            && let Some(text) = query.text(key)
        {
            dropped.push(Dropped { key, text: text.into(), refusal: refusal.clone() });
            query.remove(key);
        } else {
            return Repair { outcome, dropped };
        }
    }
}

/// The likeliest cause of a refusal among a query's keys, or else its last key. So a repair with this as its `blame`
/// goes on until the query is valid or empty.
pub fn likeliest_key(refusal: &Refusal, query: &Query) -> Option<LinkKey> {
    LinkKey::blamed_for(refusal).into_iter().find(|&key| query.has(key)).or(query.keys().last())
}
