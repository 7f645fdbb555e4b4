//! One entry of the index of the papers.

/// A definition, figure, table, theorem, lemma, remark or passage.
#[derive(Debug, PartialEq)]
pub struct Entry {
    /// What the paper calls it.
    pub name: &'static str,
    /// What the paper says there, in one sentence. It becomes the heading of the entry's picture.
    pub sentence: &'static str,
    /// Its picture.
    pub sight: Sight,
}

/// Where an entry can be seen.
#[derive(Debug, PartialEq)]
pub enum Sight {
    /// In a figure.
    Picture {
        /// The link that opens it.
        link: &'static str,
        /// How to read it, which stands under its heading. It must stay true when the reader moves a slider.
        reading: &'static str,
        /// Where that link's run differs from the paper, if it does.
        differs: Option<&'static str>,
    },
    /// Nowhere, for this reason.
    Missing(&'static str),
}
