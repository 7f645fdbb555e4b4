//! The results that are on the screen, as values that tell a component whether it must be drawn again.
//!
//! A *link* is one configuration, as the URL encodes it: what to train, and how to show it. For `pinned` and `earlier`,
//! see the fields of [`Scene`].

use std::ops::Deref;
use std::rc::Rc;

use crate::content::FigureId;
use crate::experiment::{Asset, SharedResults};
use crate::figures::{self, Scene};
use crate::link::Link;
use crate::photos::{Collection, MixedOutputs};

/// A [`Scene`] (results with their display settings) at one moment. The shared results keep growing, but pictures
/// compare by pointer, so components redraw only when given a new one.
#[derive(Clone)]
pub struct Picture(Rc<Scene>);

impl Picture {
    /// A picture from `results`: the link's own, then those of any run pinned for comparison. `None` unless the
    /// link's own are complete, and were trained at its settings.
    pub fn of_finished(link: &Rc<Link>, results: &[SharedResults]) -> Option<Self> {
        let own = results.first().filter(|own| *own.borrow().plan() == link.plan && own.borrow().is_complete())?;
        let picture = Self::new(link.clone(), own.clone(), results.get(1).cloned(), None);
        // Printing cannot wait for a worker, so the outputs on mixed photos are computed here.
        let mixed = figures::mix_request(&picture).zip(picture.photos).filter(|_| link.figure() == FigureId::Mixed);
        Some(picture.with_mixed(mixed.map(|(request, photos)| Rc::new(request.answer(photos)))))
    }

    pub(super) fn with_mixed(mut self, mixed: Option<Rc<MixedOutputs>>) -> Self {
        Rc::make_mut(&mut self.0).mixed = mixed;
        self
    }

    pub(super) fn new(
        link: Rc<Link>,
        results: SharedResults,
        pinned: Option<SharedResults>,
        earlier: Option<SharedResults>,
    ) -> Self {
        let photos = Collection::get().filter(|_| link.values().needs(Asset::Photos));
        Self(Rc::new(Scene { link, results, pinned, earlier, photos, mixed: None }))
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Deref for Picture {
    type Target = Scene;

    fn deref(&self) -> &Scene {
        &self.0
    }
}

/// What the figures are drawn from. The two differ while new settings have nothing trained to show.
#[derive(Clone, PartialEq)]
pub struct Pictures {
    /// The picture of the latest settings that have results to show.
    pub trained: Picture,
    /// The picture of the settings in the controls, however little is trained.
    pub newest: Picture,
}

impl Pictures {
    pub fn for_figure(&self, figure: FigureId) -> &Picture {
        if figure.precedes_training() { &self.newest } else { &self.trained }
    }
}
