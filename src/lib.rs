//! Feature Learning Lab: two papers' experiments on Cutout, CutMix and SAM, retrained live in the browser.
//!
//! Oh and Yun ask why Cutout and CutMix learn rare features, and Chen et al. why SAM generalises better than SGD. Both
//! train a two-layer network on points made of patches, and ask whether it learns the features or memorises the noise.
//!
//! # The modules
//!
//! Each imports only from those above it.
//!
//! | Module | What it holds |
//! |---|---|
//! | [`text`] | Numbers, lists and names, as they are typed and printed |
//! | [`common`] | What any model's training needs: random streams, batches, SIMD kernels and the metrics' names |
//! | [`synthetic`] | The papers' data and network, trained through inner products so that the dimension costs nothing |
//! | [`photos`] | A small convolutional network on Fashion-MNIST |
//! | [`experiment`] | Parameters, plans and their results, the papers' theorems, and exports |
//! | [`content`] | Presets, the tour, notes, the table of figures, and the names of things |
//! | [`link`] | Links, each of which holds one whole experiment and how to show it |
//! | [`worker`] | Training in web workers |
//! | `plot` | Charts as data, drawn on a canvas or as SVG |
//! | `figures` | Results as charts |
//! | `ui` | The page |
//!
//! The last three need the `page` feature.
//!
//! # Training, and reading a metric
//!
//! A link names a preset and any changes to it. Parsing it gives a checked [`Plan`](experiment::Plan).
//!
//! ```
//! use featurelab::common::Metric;
//! use featurelab::experiment::{Method, Results};
//! use featurelab::link::Link;
//!
//! let link = Link::parse("#/curves?preset=chen-2&steps=10&runs=1&test_points=20")?;
//! let results = Results::compute(link.plan);
//!
//! // Curves have one cell, and a record for each measured step.
//! let cell = 0;
//! let loss_at = |step| results.mean(cell, Method::Sam, results.record_at(Some(step)), Metric::TrainLoss).unwrap();
//! assert!(loss_at(10) < loss_at(0));
//! # Ok::<(), featurelab::experiment::Refusal>(())
//! ```
//!
//! # Exporting a sweep
//!
//! ```
//! use featurelab::experiment::Results;
//! use featurelab::experiment::export::Format;
//! use featurelab::link::Link;
//!
//! let address = "#/lines?preset=chen-2&x=mu:1,5&steps=2&runs=2&test_points=20";
//! let results = Results::compute(Link::parse(address)?.plan);
//!
//! let csv = String::from_utf8(Format::Csv.write(&results, address)?)?;
//! assert!(csv.starts_with("method,mu,metric,mean,sd\nerm,1,"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Judging the theorems
//!
//! Two small steps are too few to fit the training set. The theorem assumes many more, so that does not contradict it.
//!
//! ```
//! use featurelab::experiment::Results;
//! use featurelab::experiment::theory::{Finding, Verdict};
//! use featurelab::link::Link;
//!
//! let link = Link::parse("#/curves?preset=chen-2&eta=1e-5&steps=2&runs=1&test_points=20")?;
//! let results = Results::compute(link.plan);
//!
//! let findings = Finding::all(&results, results.record_at(None));
//! let first = &findings[0];
//! assert_eq!(first.sentence(results.plan()), "GD drives the training loss down.");
//! assert_eq!(first.verdict, Verdict::Outside);
//! assert!(first.failures().any(|check| check.assumption.name == "enough steps"));
//! # Ok::<(), featurelab::experiment::Refusal>(())
//! ```

pub mod common;
pub mod content;
pub mod experiment;
#[cfg(feature = "page")]
pub mod figures;
pub mod link;
pub mod photos;
#[cfg(feature = "page")]
pub mod plot;
pub mod synthetic;
pub mod text;
#[cfg(feature = "page")]
pub mod ui;
pub mod worker;
