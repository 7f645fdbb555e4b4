//! Turns results into each of the page's figures, with a file or a folder for each.
//!
//! [`figure`] takes a [`Scene`], which is the results so far with the settings from the page's URL (the *link*). It
//! gives a [`Figure`](crate::plot::Figure), which is plain data that the page draws on canvases, or exports. It runs
//! again whenever results arrive, so every figure copes with missing and diverged runs.
//!
//! # Example
//!
//! From a link to an SVG:
//!
//! ```
//! use std::cell::RefCell;
//! use std::rc::Rc;
//!
//! use featurelab::content::FigureId;
//! use featurelab::experiment::Results;
//! use featurelab::figures::{self, Scene};
//! use featurelab::link::Link;
//! use featurelab::plot::{Medium, Sheet};
//!
//! let address = "#/curves?methods=erm,cutout&n=10&steps=3&runs=1";
//! let link = Link::parse(address).unwrap();
//! let results = Results::compute(link.plan.clone());
//! let scene = Scene {
//!     link: Rc::new(link),
//!     results: Rc::new(RefCell::new(results)),
//!     pinned: None,
//!     earlier: None,
//!     photos: None,
//!     mixed: None,
//! };
//!
//! let figure = figures::figure(&scene, FigureId::Loss).unwrap();
//! let svg: String = Sheet::new(&figure, Medium::Paper).svg(address).unwrap().parts().collect();
//! assert!(svg.contains("<title>Fitting the training set</title>"));
//! assert!(svg.contains("Cutout"));
//! ```

mod band;
mod catalogue;
mod curves;
mod difference;
mod histogram;
mod lines;
mod loss;
mod map;
mod overshoot;
mod photos;
mod quantity;
mod rows;
mod scene;
mod sharpness;
mod statistics;
mod style;
mod sweep_axis;
mod synthetic;

pub use catalogue::figure;
pub use photos::mixed::request as mix_request;
pub use scene::Scene;
