//! The contents of the Papers page: the two papers, each with an entry for its definitions, theorems, figures and
//! tables.

use super::entry::Entry;
use super::{chen, oh_yun};
use crate::content::presets::Paper;

/// One paper's part of the index.
#[derive(Debug)]
pub struct PaperIndex {
    /// The paper.
    pub paper: Paper,
    /// The paper's title.
    pub title: &'static str,
    /// The entries, in the order of the paper's main text and its Appendix A.
    pub entries: &'static [Entry],
}

/// Both papers.
pub static INDEX: [PaperIndex; 2] = [
    PaperIndex {
        paper: Paper::OhYun,
        title: "Provable Benefit of Cutout and CutMix for Feature Learning",
        entries: oh_yun::ENTRIES,
    },
    PaperIndex {
        paper: Paper::Chen,
        title: "Why Does Sharpness-Aware Minimization Generalize Better Than SGD?",
        entries: chen::ENTRIES,
    },
];
