//! One entry of the Papers page, which lists the parts of both papers and links each to a figure that shows it.

/// A definition, figure, table, theorem, lemma, remark or passage.
#[derive(Debug, PartialEq)]
pub struct Entry {
    /// The part's name in the paper, such as "Lemma 3.3".
    pub name: &'static str,
    /// What the paper says there, in one sentence. It becomes the heading of the entry's figure.
    pub sentence: &'static str,
    /// The figure that shows this part, if any.
    pub demo: Demo,
}

/// The figure that illustrates an entry, or the reason why none does.
#[derive(Debug, PartialEq)]
pub enum Demo {
    /// A figure illustrates the entry.
    Picture {
        /// The link that opens the figure.
        link: &'static str,
        /// How to read the figure, shown under the heading. It must stay true when the reader moves a slider.
        reading: &'static str,
        /// Where that link's run differs from the paper, if it does.
        differs: Option<&'static str>,
    },
    /// No figure illustrates the entry, for this reason.
    Missing(&'static str),
}
