//! How often each thing happened. The drill goes on until each has, so that it cannot pass empty.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;

#[derive(Default)]
pub(crate) struct Tally(RefCell<BTreeMap<&'static str, u32>>);

impl Tally {
    pub(crate) fn require(&self, events: impl IntoIterator<Item = &'static str>) {
        self.0.borrow_mut().extend(events.into_iter().map(|event| (event, 0)));
    }

    pub(crate) fn count(&self, event: &'static str) {
        *self.0.borrow_mut().get_mut(event).expect(event) += 1;
    }

    /// One that has yet to happen.
    pub(crate) fn missing(&self) -> Option<&'static str> {
        self.0.borrow().iter().find(|(_, count)| **count == 0).map(|(event, _)| *event)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.borrow().iter().try_for_each(|(event, count)| writeln!(out, "{count:>8}  {event}"))
    }
}
