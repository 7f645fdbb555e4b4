//! Gradient descent and SAM in Gram space, where a step is Z ← Z − η·C·G.
//!
//! - `trainer` makes the updates, from the coefficients C that `gradient` finds.
//! - `filters` holds the weights, and `weight_decay` the extra state that decay needs.
//! - `deferred` and `deferred_relu` avoid most of the products C·G of full-batch training, which are its main cost.
//!   `subspace` and `coupling` are their parts.

mod coupling;
mod deferred;
mod deferred_relu;
pub mod filters;
mod gradient;
mod subspace;
pub mod trainer;
mod weight_decay;
