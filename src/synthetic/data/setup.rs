//! The settings from which a problem and its test set are drawn.

use super::distribution::Data;
use crate::synthetic::network::Network;

/// Everything that the methods of one comparison share.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    /// The data distribution.
    pub data: Data,
    /// The network's shape.
    pub network: Network,
    /// The initial weights' standard deviation.
    pub sigma_0: f64,
    /// Test points for each rarity class.
    pub test_points: usize,
}
