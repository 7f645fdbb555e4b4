//! `dense.py` in Rust, for runs too long or too many to store: `f64` filters on explicit patches, and no shortcut.

use featurelab::common::Optimiser;
use featurelab::synthetic::{Layout, Network, Objective};
use nalgebra::DMatrix;

/// A network and its training set, with a filter or a distinct patch in each row.
#[derive(Clone)]
pub struct Dense {
    pub weights: DMatrix<f64>,
    pub velocity: DMatrix<f64>,
    pub patches: DMatrix<f64>,
    pub layout: Layout,
    pub network: Network,
    pub objective: Objective,
}

impl Dense {
    /// One step of gradient descent on these points; of SAM where `tau` > 0.
    pub fn step(&mut self, points: &[usize], optimiser: &Optimiser) {
        let [eta, momentum, decay, tau] =
            [optimiser.eta, optimiser.momentum, optimiser.decay, optimiser.tau].map(f64::from);
        let mut gradient = self.gradient(&self.weights, points);
        if tau > 0.0 && gradient.norm() > 0.0 {
            gradient = self.gradient(&(&self.weights + tau * gradient.normalize()), points);
        }
        self.velocity = momentum * &self.velocity + gradient + decay * &self.weights;
        self.weights -= eta * &self.velocity;
    }

    /// Each distinct patch's output.
    pub fn outputs(&self) -> Vec<f64> {
        self.outputs_of(&(&self.weights * self.patches.transpose()))
    }

    fn outputs_of(&self, pre: &DMatrix<f64>) -> Vec<f64> {
        let term = |(filter, &t): (usize, &f64)| self.second_layer(filter) * self.activation(t).0;
        pre.column_iter().map(|column| column.iter().enumerate().map(term).sum()).collect()
    }

    fn second_layer(&self, filter: usize) -> f64 {
        f64::from(if filter < self.network.m { self.network.scale } else { -self.network.scale })
    }

    /// φ(t) and φ′(t).
    fn activation(&self, t: f64) -> (f64, f64) {
        let (beta, r) = (f64::from(self.network.beta), f64::from(self.network.r));
        if t < 0.0 {
            (beta * t, beta)
        } else if t < r {
            (beta * t + (1.0 - beta) * t * t / (2.0 * r), beta + (1.0 - beta) * t / r)
        } else {
            (t - (1.0 - beta) * r / 2.0, 1.0)
        }
    }

    fn gradient(&self, weights: &DMatrix<f64>, points: &[usize]) -> DMatrix<f64> {
        let pre = weights * self.patches.transpose();
        if let Objective::Mixup(blend) = self.objective {
            return self.mixup_coefficients(&pre, points, blend.into()) * &self.patches;
        }
        let slopes = self.slopes(&self.outputs_of(&pre), points);
        pre.map_with_location(|filter, patch, t| self.second_layer(filter) * self.activation(t).1 * slopes[patch])
            * &self.patches
    }

    /// ∂L/∂Z, a blended point at a time.
    fn mixup_coefficients(&self, pre: &DMatrix<f64>, points: &[usize], blend: f64) -> DMatrix<f64> {
        let mut coefficients = pre * 0.0;
        for (i, j) in points.iter().flat_map(|&i| points.iter().map(move |&j| (i, j))) {
            let places = self.layout.point(i).iter().zip(self.layout.point(j));
            let units = places.flat_map(|(&a, &b)| (0..pre.nrows()).map(move |filter| (filter, a, b)));
            let at = |(filter, a, b)| self.activation(blend * pre[(filter, a)] + (1.0 - blend) * pre[(filter, b)]);
            let f: f64 = units.clone().map(|unit| self.second_layer(unit.0) * at(unit).0).sum();
            let [first, second] =
                [i, j].map(|point| f64::from(self.layout.labels[point])).map(|y| -y / (1.0 + (y * f).exp()));
            let slope = (blend * first + (1.0 - blend) * second) / points.len().pow(2) as f64;
            for unit @ (filter, a, b) in units {
                let pull = slope * self.second_layer(filter) * at(unit).1;
                coefficients[(filter, a)] += blend * pull;
                coefficients[(filter, b)] += (1.0 - blend) * pull;
            }
        }
        coefficients
    }

    /// ∂L/∂z, an augmented point at a time.
    fn slopes(&self, outputs: &[f64], points: &[usize]) -> Vec<f64> {
        let (places, size) = (self.layout.places, points.len() as f64);
        let mut slopes = vec![0.0; outputs.len()];
        let mut add = |patches: &[usize], label: f32, weight: f64| {
            let (y, f) = (f64::from(label), patches.iter().map(|&patch| outputs[patch]).sum::<f64>());
            let slope = -weight * y / (1.0 + (y * f).exp());
            patches.iter().for_each(|&patch| slopes[patch] += slope);
        };
        let mut augmented = Vec::new();
        for set in 0..1usize << places {
            let (count, holds) = (set.count_ones() as usize, |place: &usize| set >> place & 1 == 1);
            let alike = (0..count).map(|taken| (places - taken) as f64 / (taken + 1) as f64).product::<f64>();
            for &i in points {
                if self.objective == Objective::CutMix {
                    let (weight, share) =
                        (1.0 / (alike * (places + 1) as f64 * size * size), count as f64 / places as f64);
                    for &j in points {
                        augmented.clear();
                        augmented.extend(
                            (0..places).map(|place| self.layout.point(if holds(&place) { i } else { j })[place]),
                        );
                        add(&augmented, self.layout.labels[i], weight * share);
                        add(&augmented, self.layout.labels[j], weight * (1.0 - share));
                    }
                } else if places - count == self.cut() {
                    augmented.clear();
                    augmented.extend((0..places).filter(holds).map(|place| self.layout.point(i)[place]));
                    add(&augmented, self.layout.labels[i], 1.0 / (alike * size));
                }
            }
        }
        slopes
    }

    fn cut(&self) -> usize {
        if let Objective::Cutout(cut) = self.objective { cut } else { 0 }
    }
}
