//! The forward and backward pass: from pre-activations to the coefficients C of ∇L = C·X.

use std::rc::Rc;

use wide::f32x4;

use crate::common::Diverged;
use crate::common::kernels::matrix::{Matrix, add_tile, dot, largest, scale, total};
use crate::common::kernels::sparse::SparseProduct;
use crate::synthetic::data::problem::Problem;
use crate::synthetic::network::Network;
use crate::synthetic::objective::batch::Batch;
use crate::synthetic::objective::cutout::Cutout;
use crate::synthetic::objective::loss::{Criterion, Loss, Objective};

/// Beyond this, the sum of a point's patch outputs could overflow.
const LARGEST_OUTPUT: f32 = 1e36;

/// Below this length, squares that matter to it may have underflowed.
const SHORTEST_LENGTH: f32 = 1e-12;

/// Once Σ C ⊙ C·G has cancelled to this share of its terms, its rounding shows, and the length is taken from C·X.
const MOST_CANCELLATION: f32 = 0.01;

/// The gradient of one objective on one batch, with its working memory.
pub struct Gradient {
    problem: Rc<Problem>,
    network: Network,
    criterion: Criterion,
    batch: Batch,
    /// Whether most coefficients are zero.
    is_sparse: bool,
    sparse: SparseProduct,
    outputs: Matrix,
    slopes: Matrix,
    coefficients: Matrix,
    effect: Matrix,
}

impl Gradient {
    /// The gradient on all the points.
    pub fn new(problem: Rc<Problem>, network: Network, objective: Objective) -> Self {
        let (criterion, batch) = (Criterion::new(objective, problem.layout.places), Batch::whole(&problem.layout));
        let [outputs, slopes, coefficients, effect] =
            [1, 1, 2 * network.m, 2 * network.m].map(|rows| Matrix::zeros(rows, problem.geometry.patches()));
        Self {
            problem,
            network,
            criterion,
            batch,
            is_sparse: network.beta == 0.0,
            sparse: SparseProduct::default(),
            outputs,
            slopes,
            coefficients,
            effect,
        }
    }

    pub fn network(&self) -> Network {
        self.network
    }

    pub fn select(&mut self, points: &[usize]) {
        self.batch.select(&self.problem.layout, points);
        self.is_sparse |= 2 * points.len() <= self.problem.layout.labels.len();
    }

    /// The forward pass: loads the batch, and gives every distinct patch's output.
    pub fn outputs(&mut self, pre: &Matrix) -> Result<&[f32], Diverged> {
        self.network.outputs(pre, self.outputs.all_mut());
        self.batch.gather(self.outputs.row(0));
        (largest(self.outputs.lanes(0)) <= LARGEST_OUTPUT).then_some(self.outputs.row(0)).ok_or(Diverged)
    }

    /// The objective's value.
    pub fn loss(&mut self, pre: &Matrix) -> Result<f64, Diverged> {
        self.outputs(pre)?;
        Ok(match &mut self.criterion {
            Criterion::Outputs(loss) => loss.value(&self.batch),
            Criterion::Blends(mixup) => mixup.value(self.network, &self.batch, pre),
        })
    }

    /// The share of the points misclassified, over every way to cut this many patches out.
    pub fn error(&mut self, pre: &Matrix, cut: usize) -> Result<f64, Diverged> {
        self.outputs(pre)?;
        Ok(Cutout::new(self.problem.layout.places, cut).error(&self.batch))
    }

    /// The coefficients of `factor` · ∇L.
    pub fn scaled(&mut self, pre: &Matrix, factor: f32) -> Result<&Matrix, Diverged> {
        self.differentiate(pre, Loss::add_slopes, |_| factor)?;
        Ok(&self.coefficients)
    }

    /// C·G for the last coefficients: what a move by that gradient adds to the pre-activations.
    pub fn effect(&mut self) -> &Matrix {
        let gram = self.problem.geometry.gram();
        match self.is_sparse {
            true => self.sparse.multiply(&self.coefficients, gram, &mut self.effect, |out, sum| *out = sum),
            false => gram.multiply(&self.coefficients, &mut self.effect),
        }
        &self.effect
    }

    /// Adds that to some pre-activations.
    pub fn add_effect(&mut self, pre: &mut Matrix) {
        match self.is_sparse {
            true => self.sparse.multiply(&self.coefficients, self.problem.geometry.gram(), pre, add_tile),
            false => pre.add(self.effect()),
        }
    }

    pub fn coefficients(&self) -> &Matrix {
        &self.coefficients
    }

    /// Writes what the coefficients of `factor` · ∇L would have been with φ′ taken at other pre-activations.
    pub fn with_gates(&self, pre: &Matrix, factor: f32, coefficients: &mut Matrix) {
        self.network.backward(pre, self.slopes.all(), factor, coefficients);
    }

    /// The length of the last gradient.
    pub fn length(&mut self) -> f32 {
        self.effect();
        let (squared, geometry) = (dot(self.coefficients.all(), self.effect.all()), &self.problem.geometry);
        if geometry.is_crowded() && squared < MOST_CANCELLATION * self.uncancelled_square() {
            let gradient = geometry.vectors().combine_rows(&self.coefficients);
            return dot(gradient.all(), gradient.all()).sqrt();
        }
        squared.max(0.0).sqrt()
    }

    /// What the last gradient's squared length would be if the patches were orthogonal.
    fn uncancelled_square(&self) -> f32 {
        let squares = self.problem.geometry.squares().lanes(0);
        let terms =
            (0..self.coefficients.rows()).flat_map(|filter| self.coefficients.lanes(filter).iter().zip(squares));
        total(terms.map(|(&coefficient, &square)| coefficient * square * coefficient).sum())
    }

    /// The effect and length of some positive multiple of ∇L, or nothing if the gradient is zero.
    pub fn direction(&mut self, pre: &Matrix) -> Result<Option<(&Matrix, f32)>, Diverged> {
        self.differentiate(pre, Loss::add_direction, |slopes| 1.0 / largest(slopes).max(f32::MIN_POSITIVE))?;
        let mut length = self.length();
        if length < SHORTEST_LENGTH {
            // Near zero a smoothed ReLU's slope is as small as the weights are.
            let most = largest(self.coefficients.all().as_flattened()).max(f32::MIN_POSITIVE);
            scale(self.coefficients.all_mut(), 1.0 / most);
            length = self.length();
        }
        Ok(length.is_normal().then_some((&self.effect, length)))
    }

    /// Both passes. `add` gives the batch its slopes, and `factor` tells from those what to multiply them by.
    fn differentiate(
        &mut self,
        pre: &Matrix,
        add: impl FnOnce(&mut Loss, &mut Batch),
        factor: impl FnOnce(&[f32x4]) -> f32,
    ) -> Result<(), Diverged> {
        self.outputs(pre)?;
        match &mut self.criterion {
            Criterion::Outputs(loss) => {
                add(loss, &mut self.batch);
                self.slopes.clear();
                self.batch.scatter(self.slopes.row_mut(0));
                self.network.backward(pre, self.slopes.all(), factor(self.slopes.lanes(0)), &mut self.coefficients);
            }
            Criterion::Blends(mixup) => {
                mixup.differentiate(self.network, &self.batch, pre, &mut self.coefficients);
                let factor = factor(self.coefficients.all().as_flattened());
                scale(self.coefficients.all_mut(), factor);
            }
        }
        Ok(())
    }
}
