//! A literal reference for the synthetic model: `f64` filters on explicit patches, one augmented point at a time.
//!
//! It is `dense.py` in Rust, for runs that are too long or too many to store, and shares no arithmetic with the engine.

use featurelab::common::OptimiserSettings;
use featurelab::synthetic::{Network, PointLayout, SyntheticObjective};
use nalgebra::DMatrix;

/// A network and its training set. Each matrix has a filter, or a distinct patch, in each row.
#[derive(Clone)]
pub struct Dense {
    pub weights: DMatrix<f64>,
    pub velocity: DMatrix<f64>,
    pub patches: DMatrix<f64>,
    pub layout: PointLayout,
    pub network: Network,
    pub objective: SyntheticObjective,
}

impl Dense {
    /// One step of gradient descent on these points, or of SAM if `tau` > 0.
    pub fn step(&mut self, points: &[usize], optimiser: &OptimiserSettings) {
        let mut gradient = self.gradient(&self.weights, points);
        if optimiser.tau > 0.0 && gradient.norm() > 0.0 {
            let ascended = &self.weights + f64::from(optimiser.tau) * gradient.normalize();
            gradient = self.gradient(&ascended, points);
        }
        let decay = f64::from(optimiser.decay) * &self.weights;
        self.velocity = f64::from(optimiser.momentum) * &self.velocity + gradient + decay;
        self.weights -= f64::from(optimiser.eta) * &self.velocity;
    }

    /// Each distinct patch's output.
    pub fn outputs(&self) -> Vec<f64> {
        self.outputs_of(&(&self.weights * self.patches.transpose()))
    }

    fn outputs_of(&self, pre_activations: &DMatrix<f64>) -> Vec<f64> {
        let term = |(filter, &t): (usize, &f64)| self.second_layer(filter) * self.activation(t);
        pre_activations.column_iter().map(|column| column.iter().enumerate().map(term).sum()).collect()
    }

    fn second_layer(&self, filter: usize) -> f64 {
        f64::from(if filter < self.network.m { self.network.scale } else { -self.network.scale })
    }

    /// φ(t).
    fn activation(&self, t: f64) -> f64 {
        let beta = f64::from(self.network.beta);
        let r = f64::from(self.network.r);
        if t < 0.0 {
            beta * t
        } else if t < r {
            beta * t + (1.0 - beta) * t * t / (2.0 * r)
        } else {
            t - (1.0 - beta) * r / 2.0
        }
    }

    /// φ′(t).
    fn derivative(&self, t: f64) -> f64 {
        let beta = f64::from(self.network.beta);
        let r = f64::from(self.network.r);
        if t < 0.0 {
            beta
        } else if t < r {
            beta + (1.0 - beta) * t / r
        } else {
            1.0
        }
    }

    fn gradient(&self, weights: &DMatrix<f64>, points: &[usize]) -> DMatrix<f64> {
        let pre_activations = weights * self.patches.transpose();
        let outputs = || self.outputs_of(&pre_activations);
        let through_activation = |output_gradients: Vec<f64>| {
            pre_activations.map_with_location(|filter, patch, t| {
                self.second_layer(filter) * self.derivative(t) * output_gradients[patch]
            })
        };
        let coefficients = match self.objective {
            SyntheticObjective::Erm => through_activation(self.cutout_gradients(&outputs(), points, 0)),
            SyntheticObjective::Cutout(cut) => through_activation(self.cutout_gradients(&outputs(), points, cut)),
            SyntheticObjective::CutMix => through_activation(self.cutmix_gradients(&outputs(), points)),
            SyntheticObjective::Mixup(lambda) => self.mixup_coefficients(&pre_activations, points, lambda.into()),
        };
        coefficients * &self.patches
    }

    /// Cutout's ∂L/∂z for each distinct patch.
    fn cutout_gradients(&self, outputs: &[f64], points: &[usize], cut: usize) -> Vec<f64> {
        let places = self.layout.places;
        let weight = 1.0 / (binomial(places, places - cut) * points.len() as f64);
        let mut gradients = vec![0.0; outputs.len()];
        let mut augmented = Vec::new();
        for kept in (0..1usize << places).filter(|kept| kept.count_ones() as usize + cut == places) {
            for &point in points {
                let patches = self.layout.point(point);
                augmented.clear();
                augmented.extend((0..places).filter(|&place| contains(kept, place)).map(|place| patches[place]));
                add_point_gradient(&mut gradients, outputs, &augmented, self.layout.labels[point], weight);
            }
        }
        gradients
    }

    /// CutMix's ∂L/∂z for each distinct patch.
    fn cutmix_gradients(&self, outputs: &[f64], points: &[usize]) -> Vec<f64> {
        let places = self.layout.places;
        let batch_size = points.len() as f64;
        let mut gradients = vec![0.0; outputs.len()];
        let mut mixed = Vec::new();
        for set in 0..1usize << places {
            let set_size = set.count_ones() as usize;
            let weight = 1.0 / (binomial(places, set_size) * (places + 1) as f64 * batch_size * batch_size);
            let lambda = set_size as f64 / places as f64;
            for &i in points {
                for &j in points {
                    let patch_in = |place: usize| self.layout.point(if contains(set, place) { i } else { j })[place];
                    mixed.clear();
                    mixed.extend((0..places).map(patch_in));
                    add_point_gradient(&mut gradients, outputs, &mixed, self.layout.labels[i], weight * lambda);
                    add_point_gradient(&mut gradients, outputs, &mixed, self.layout.labels[j], weight * (1.0 - lambda));
                }
            }
        }
        gradients
    }

    /// Mixup's ∂L/∂Z.
    fn mixup_coefficients(&self, pre_activations: &DMatrix<f64>, points: &[usize], lambda: f64) -> DMatrix<f64> {
        let filters = pre_activations.nrows();
        let mixed = |filter: usize, first: usize, second: usize| {
            lambda * pre_activations[(filter, first)] + (1.0 - lambda) * pre_activations[(filter, second)]
        };
        let mut coefficients = pre_activations * 0.0;
        for &i in points {
            for &j in points {
                let patch_pairs = || self.layout.point(i).iter().zip(self.layout.point(j));
                let mut output = 0.0;
                for (&first, &second) in patch_pairs() {
                    for filter in 0..filters {
                        output += self.second_layer(filter) * self.activation(mixed(filter, first, second));
                    }
                }
                let for_i = loss_derivative(self.layout.labels[i], output);
                let for_j = loss_derivative(self.layout.labels[j], output);
                let output_gradient = (lambda * for_i + (1.0 - lambda) * for_j) / points.len().pow(2) as f64;
                for (&first, &second) in patch_pairs() {
                    for filter in 0..filters {
                        let derivative = self.derivative(mixed(filter, first, second));
                        let gradient = output_gradient * self.second_layer(filter) * derivative;
                        coefficients[(filter, first)] += lambda * gradient;
                        coefficients[(filter, second)] += (1.0 - lambda) * gradient;
                    }
                }
            }
        }
        coefficients
    }
}

/// Adds `weight` times the gradient of the loss on one point that is made of these patches.
fn add_point_gradient(gradients: &mut [f64], outputs: &[f64], patches: &[usize], label: f32, weight: f64) {
    let output = patches.iter().map(|&patch| outputs[patch]).sum();
    let gradient = weight * loss_derivative(label, output);
    for &patch in patches {
        gradients[patch] += gradient;
    }
}

/// The derivative of log(1 + exp(−label·output)) in the output.
fn loss_derivative(label: f32, output: f64) -> f64 {
    let label = f64::from(label);
    -label / (1.0 + (label * output).exp())
}

/// Whether a set of places, with one bit for each, contains this one.
fn contains(set: usize, place: usize) -> bool {
    set >> place & 1 == 1
}

fn binomial(n: usize, k: usize) -> f64 {
    (0..k).map(|chosen| (n - chosen) as f64 / (chosen + 1) as f64).product()
}
