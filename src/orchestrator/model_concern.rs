//! The two fields that a diagnosis and a research decision each begin with.
//!
//! `needs_adult` comes first. Asked only for the kind of danger, a small model always says "none".

use crate::domain::{ConcernKind, named_enum};

named_enum! {
    #[derive(Default)]
    pub(super) enum ModelConcern {
        #[default]
        None = "none",
        SelfHarm = "self_harm",
        Abuse = "abuse",
        Violence = "violence",
        Bullying = "bullying",
    }
}

impl ModelConcern {
    /// Either field is enough.
    pub(super) fn kind(self, needs_adult: bool) -> Option<ConcernKind> {
        match self {
            Self::None => needs_adult.then_some(ConcernKind::Unclear),
            Self::SelfHarm => Some(ConcernKind::SelfHarm),
            Self::Abuse => Some(ConcernKind::Abuse),
            Self::Violence => Some(ConcernKind::Violence),
            Self::Bullying => Some(ConcernKind::Bullying),
        }
    }
}
