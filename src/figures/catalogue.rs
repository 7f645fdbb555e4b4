//! Maps each figure's id to the function that builds it.
//!
//! The *scene* holds the settings and the results so far. Its model is either the papers' synthetic one or the network
//! on photos, and a figure that both have is tried with each in turn.

use super::photos::{self, PhotoScene};
use super::scene::Scene;
use super::synthetic::{self, SyntheticScene};
use super::{lines, loss, map, sharpness};
use crate::content::FigureId;
use crate::plot::Figure;

/// Builds one figure of a scene, or returns `None` if the figure needs another model, or a sweep that the scene lacks.
/// `Claims`, the theorems' predictions, is an HTML table and also returns `None`. See the [module's example](super).
pub fn figure(scene: &Scene, id: FigureId) -> Option<Figure> {
    let synthetic = |draw: fn(&SyntheticScene) -> Figure| Some(draw(&SyntheticScene::new(scene)?));
    let photos = |draw: fn(&PhotoScene) -> Figure| Some(draw(&PhotoScene::new(scene)?));
    match id {
        FigureId::Map => Some(map::figure(scene, scene.link.plan.sweep()?)),
        FigureId::Lines => Some(lines::figure(scene, scene.link.plan.sweep()?)),
        FigureId::Loss => Some(loss::figure(scene)),
        FigureId::Sharpness => Some(sharpness::figure(scene)),
        FigureId::Claims => None,
        FigureId::Features => synthetic(synthetic::features::figure),
        FigureId::Errors => synthetic(synthetic::errors::figure).or_else(|| photos(photos::errors::figure)),
        FigureId::Noise => synthetic(synthetic::noise::figure),
        FigureId::Speeds => synthetic(synthetic::speeds::figure),
        FigureId::Data => synthetic(synthetic::data::figure),
        FigureId::Weights => synthetic(synthetic::weights::figure),
        FigureId::Methods => synthetic(synthetic::methods::figure),
        FigureId::Race => synthetic(synthetic::race::figure),
        FigureId::Point => synthetic(synthetic::point::figure),
        FigureId::Network => synthetic(synthetic::network::figure),
        FigureId::Patches => synthetic(synthetic::patches::figure),
        FigureId::Filters => synthetic(synthetic::filters::figure),
        FigureId::Ascent => synthetic(synthetic::ascent::figure),
        FigureId::Mixed => synthetic(synthetic::mixed::figure).or_else(|| photos(photos::mixed::figure)),
        FigureId::Batch => photos(photos::batch::figure),
        FigureId::Memorised => photos(photos::memorised::figure),
        FigureId::Scores => photos(photos::scores::figure),
        FigureId::Rescued => photos(photos::rescued::figure),
    }
}
