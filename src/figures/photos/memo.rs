//! Keeps the last result of a slow computation. Figures are built afresh whenever results arrive, mostly from inputs
//! that have not changed.

use std::cell::RefCell;
use std::rc::Rc;

/// A cache with room for one value.
pub struct Memo<Input, Output> {
    last: RefCell<Option<(Input, Rc<Output>)>>,
}

impl<Input: PartialEq, Output> Memo<Input, Output> {
    pub const fn new() -> Self {
        Self { last: RefCell::new(None) }
    }

    /// Returns the cached output if the input is unchanged, and otherwise recomputes it. The input is the cache key, so
    /// it must include everything that the output depends on.
    pub fn get(&self, input: Input, compute: impl FnOnce(&Input) -> Output) -> Rc<Output> {
        if let Some((last_input, output)) = &*self.last.borrow()
            && *last_input == input
        {
            return output.clone();
        }
        let output = Rc::new(compute(&input));
        self.last.replace(Some((input, output.clone())));
        output
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_computes_again_only_for_another_input() {
        let memo = Memo::new();
        assert_eq!(*memo.get(1, |_| "first"), "first");
        assert_eq!(*memo.get(1, |_| "second"), "first");
        assert_eq!(*memo.get(2, |_| "third"), "third");
        assert_eq!(*memo.get(1, |_| "fourth"), "fourth");
    }
}
