//! The loss and its gradient in Gram space.
//!
//! The rows of X are the training patches, G = X·Xᵀ is their Gram matrix, and Z = W·Xᵀ are the pre-activations. The
//! loss depends on the filters W only through Z, so with the *coefficients* C = ∂L/∂Z,
//!
//! ```text
//! ∇L = C·X,        moving W by ∇L moves Z by C·G,        ‖∇L‖² = the sum of the entries of C ⊙ (C·G).
//! ```
//!
//! Z, C and C·G have a row for each filter and a column for each distinct patch.
//!
//! A *tile* is twelve neighbouring numbers of a matrix's row, as three SIMD vectors.

use std::rc::Rc;

use wide::f32x4;

use crate::common::Diverged;
use crate::common::kernels::matrix::{Matrix, add_tile, dot, max_abs, scale};
use crate::common::kernels::simd::sum_lanes;
use crate::common::kernels::sparse::SparseProduct;
use crate::synthetic::data::problem::Problem;
use crate::synthetic::network::Network;
use crate::synthetic::objective::batch::SimdBatch;
use crate::synthetic::objective::cutout::CutoutLoss;
use crate::synthetic::objective::loss::{Loss, SyntheticObjective};

/// A larger patch output counts as divergence, since the sum over a point's patches could overflow.
const MAX_OUTPUT: f32 = 1e36;
/// Below this norm, squares that matter to it may have underflowed.
const MIN_RELIABLE_NORM: f32 = 1e-12;
/// Once Σ C ⊙ (C·G) has cancelled to this fraction of its diagonal terms, its rounding error shows. The norm is then
/// taken from C·X itself, which is slower.
const CANCELLATION_LIMIT: f32 = 0.01;

/// Evaluates one objective on one batch, and holds the last gradient that it computed.
pub struct Gradient {
    problem: Rc<Problem>,
    network: Network,
    loss: Loss,
    batch: SimdBatch,
    /// Whether most coefficients are zero, as under a ReLU without a leak or on a small batch.
    is_sparse: bool,
    sparse: SparseProduct,
    /// Each distinct patch's output z, as one row.
    outputs: Matrix,
    /// ∂L/∂z, as one row.
    output_gradients: Matrix,
    /// C, times the factor that was asked for.
    coefficients: Matrix,
    /// Working memory for the product of that with G.
    gram_product: Matrix,
}

/// Some positive multiple of the gradient, which is all that SAM's ascent needs.
pub struct GradientDirection<'a> {
    /// Its C·G.
    pub gram_product: &'a Matrix,
    pub norm: f32,
}

/// Which multiple of the gradient to compute.
#[derive(Clone, Copy)]
enum Scaling {
    Factor(f32),
    /// Whichever positive one keeps it far from underflow.
    DirectionOnly,
}

impl Scaling {
    /// What to multiply these unscaled gradients by.
    fn factor_for(self, gradients: &[f32x4]) -> f32 {
        match self {
            Self::Factor(factor) => factor,
            Self::DirectionOnly => 1.0 / max_abs(gradients).max(f32::MIN_POSITIVE),
        }
    }
}

impl Gradient {
    /// Its batch is the entire training set, until [`Self::select_batch`].
    pub fn new(problem: Rc<Problem>, network: Network, objective: SyntheticObjective) -> Self {
        let patches = problem.geometry.patch_count();
        Self {
            network,
            loss: Loss::new(objective, problem.layout.places),
            batch: SimdBatch::full(&problem.layout),
            is_sparse: network.beta == 0.0,
            sparse: SparseProduct::default(),
            outputs: Matrix::zeros(1, patches),
            output_gradients: Matrix::zeros(1, patches),
            coefficients: Matrix::zeros(2 * network.m, patches),
            gram_product: Matrix::zeros(2 * network.m, patches),
            problem,
        }
    }

    pub fn network(&self) -> Network {
        self.network
    }

    pub fn select_batch(&mut self, points: &[usize]) {
        self.batch.select(&self.problem.layout, points);
        self.loss.forget_batch();
        self.is_sparse |= 2 * points.len() <= self.problem.layout.labels.len();
    }

    /// The forward pass. It gives every distinct patch's output, and loads them into the batch.
    pub fn forward(&mut self, pre_activations: &Matrix) -> Result<&[f32], Diverged> {
        self.network.forward(pre_activations, self.outputs.all_tiles_mut());
        self.batch.gather_outputs(self.outputs.row(0));
        // NaN fails this comparison too.
        if max_abs(self.outputs.simd_row(0)) <= MAX_OUTPUT { Ok(self.outputs.row(0)) } else { Err(Diverged) }
    }

    /// The objective's value.
    pub fn loss(&mut self, pre_activations: &Matrix) -> Result<f64, Diverged> {
        self.forward(pre_activations)?;
        Ok(match &mut self.loss {
            Loss::OfOutputs(loss) => loss.value(&self.batch),
            Loss::Mixup(mixup) => mixup.value(self.network, &self.batch, pre_activations),
        })
    }

    /// The fraction of the points that are misclassified, over every way to cut this many patches out.
    pub fn error(&mut self, pre_activations: &Matrix, cut: usize) -> Result<f64, Diverged> {
        self.forward(pre_activations)?;
        Ok(CutoutLoss::new(self.problem.layout.places, cut).error(&self.batch))
    }

    /// Each training point's slope −ℓ′, over every way to cut this many patches out. The batch must be the full one.
    pub fn slopes(&mut self, pre_activations: &Matrix, cut: usize) -> Result<Vec<f32>, Diverged> {
        self.forward(pre_activations)?;
        Ok(CutoutLoss::new(self.problem.layout.places, cut).slopes(&self.batch))
    }

    /// Computes `factor` · ∇L, and gives its coefficients.
    pub fn compute(&mut self, pre_activations: &Matrix, factor: f32) -> Result<&Matrix, Diverged> {
        self.forward_and_backward(pre_activations, Scaling::Factor(factor))?;
        Ok(&self.coefficients)
    }

    /// Computes the gradient's direction, even where the gradient itself would underflow. It is `None` if that is zero.
    pub fn compute_direction(&mut self, pre_activations: &Matrix) -> Result<Option<GradientDirection<'_>>, Diverged> {
        self.forward_and_backward(pre_activations, Scaling::DirectionOnly)?;
        let mut norm = self.norm();
        if norm < MIN_RELIABLE_NORM {
            // Near zero, a smoothed ReLU's derivative is as small as the weights are, and so C can still be tiny.
            let factor = Scaling::DirectionOnly.factor_for(self.coefficients.all_tiles().as_flattened());
            scale(self.coefficients.all_tiles_mut(), factor);
            norm = self.norm();
        }
        Ok(norm.is_normal().then_some(GradientDirection { gram_product: &self.gram_product, norm }))
    }

    /// The last gradient's coefficients.
    pub fn coefficients(&self) -> &Matrix {
        &self.coefficients
    }

    /// Writes the coefficients that `factor` times the last gradient would have had, with φ′ taken at other
    /// pre-activations. This does not apply to Mixup, which has no ∂L/∂z.
    pub fn coefficients_with_gates_of(&self, pre_activations: &Matrix, factor: f32, coefficients: &mut Matrix) {
        self.network.backward(pre_activations, self.output_gradients.all_tiles(), factor, coefficients);
    }

    /// C·G for the last gradient: what a move by it adds to the pre-activations.
    pub fn gram_product(&mut self) -> &Matrix {
        let gram = self.problem.geometry.gram();
        if self.is_sparse {
            self.sparse.multiply(&self.coefficients, gram, &mut self.gram_product, |tile, product| *tile = product);
        } else {
            gram.multiply(&self.coefficients, &mut self.gram_product);
        }
        &self.gram_product
    }

    /// `pre_activations += C·G`, for the last gradient.
    pub fn add_gram_product(&mut self, pre_activations: &mut Matrix) {
        if self.is_sparse {
            self.sparse.multiply(&self.coefficients, self.problem.geometry.gram(), pre_activations, add_tile);
        } else {
            pre_activations.add(self.gram_product());
        }
    }

    /// The last gradient's norm, over all the filters. It also leaves that gradient's C·G in `self.gram_product`.
    pub fn norm(&mut self) -> f32 {
        self.gram_product();
        let squared_norm = dot(self.coefficients.all_tiles(), self.gram_product.all_tiles());
        let geometry = &self.problem.geometry;
        if geometry.has_dependent_patches() && squared_norm < CANCELLATION_LIMIT * self.squared_norm_if_orthogonal() {
            let gradient = geometry.patches().combine_rows(&self.coefficients);
            return dot(gradient.all_tiles(), gradient.all_tiles()).sqrt();
        }
        squared_norm.max(0.0).sqrt()
    }

    /// What the last gradient's squared norm would be if G were only its diagonal.
    fn squared_norm_if_orthogonal(&self) -> f32 {
        let squared_norms = self.problem.geometry.squared_norms().simd_row(0);
        let mut sum = f32x4::ZERO;
        for filter in 0..self.coefficients.rows() {
            for (&coefficient, &squared_norm) in self.coefficients.simd_row(filter).iter().zip(squared_norms) {
                sum += coefficient * squared_norm * coefficient;
            }
        }
        sum_lanes(sum)
    }

    fn forward_and_backward(&mut self, pre_activations: &Matrix, scaling: Scaling) -> Result<(), Diverged> {
        self.forward(pre_activations)?;
        match &mut self.loss {
            Loss::OfOutputs(loss) => {
                match scaling {
                    Scaling::Factor(_) => loss.add_gradients(&mut self.batch),
                    Scaling::DirectionOnly => loss.add_gradient_direction(&mut self.batch),
                }
                self.output_gradients.clear();
                self.batch.scatter_gradients(self.output_gradients.row_mut(0));
                let factor = scaling.factor_for(self.output_gradients.simd_row(0));
                let output_gradients = self.output_gradients.all_tiles();
                self.network.backward(pre_activations, output_gradients, factor, &mut self.coefficients);
            }
            Loss::Mixup(mixup) => {
                mixup.differentiate(self.network, &self.batch, pre_activations, &mut self.coefficients);
                let factor = scaling.factor_for(self.coefficients.all_tiles().as_flattened());
                scale(self.coefficients.all_tiles_mut(), factor);
            }
        }
        Ok(())
    }
}
