//! The settings that, with a seed, determine a run's training set, initial filters and test set.

use super::distribution::Data;
use crate::synthetic::network::Network;

/// Everything that the methods of one comparison share. They differ only in their objective and optimiser.
#[derive(Clone, Debug, PartialEq)]
pub struct SyntheticSetup {
    /// The data distribution.
    pub data: Data,
    /// The network's architecture.
    pub network: Network,
    /// The initial weights' standard deviation.
    pub sigma_0: f64,
    /// Test points for each feature.
    pub test_points: usize,
}
