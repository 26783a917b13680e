//! Whose request it is, so that nobody takes all of what everybody shares.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak};

use actix_web::{HttpMessage, HttpRequest};
use tokio::sync::{AcquireError, OwnedSemaphorePermit, Semaphore};

use crate::auth::Principal;
use crate::domain::{Error, ErrorCode, Result, SessionId, phrase};

/// All the tokens of one session, or of one teacher, are one sender.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Sender {
    /// Everybody who has no credential.
    Anonymous,
    Student(SessionId),
    Teacher(String),
    Key(String),
}

impl Sender {
    /// Once the request is authenticated.
    pub(super) fn note(request: &HttpRequest, principal: &Principal) {
        request.extensions_mut().insert(match principal {
            Principal::Student(session, _) => Self::Student(*session),
            Principal::Teacher(teacher, _) => Self::Teacher(teacher.person.id.clone()),
            other => Self::Key(other.actor().as_str().into()),
        });
    }

    fn of(request: &HttpRequest) -> Self {
        request.extensions().get().cloned().unwrap_or(Self::Anonymous)
    }
}

/// How much of something each sender may hold at once, in the whole process.
pub(super) struct SenderLimit {
    for_token: usize,
    /// A key may stand for a whole school, and so may those who have no credential.
    for_others: usize,
    in_use: LazyLock<Mutex<HashMap<Sender, Weak<Semaphore>>>>,
}

impl SenderLimit {
    pub(super) const fn new(for_token: usize, for_others: usize) -> Self {
        Self { for_token, for_others, in_use: LazyLock::new(Mutex::default) }
    }

    /// The sender's own share. It is forgotten when nobody holds it or a permit of it.
    pub(super) fn share(&self, request: &HttpRequest) -> Arc<Semaphore> {
        let sender = Sender::of(request);
        let size = self.size_for(&sender);
        let mut in_use = self.in_use.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(share) = in_use.get(&sender).and_then(Weak::upgrade) {
            return share;
        }
        // The forgotten ones go whenever the map would otherwise grow.
        if in_use.len() == in_use.capacity() {
            in_use.retain(|_, share| share.strong_count() > 0);
            let kept = in_use.len();
            in_use.reserve(kept);
        }
        let share = Arc::new(Semaphore::new(size));
        in_use.insert(sender, Arc::downgrade(&share));
        share
    }

    /// One of the sender's places, or a refusal.
    pub(super) fn try_take(&self, request: &HttpRequest) -> Result<OwnedSemaphorePermit> {
        self.share(request).try_acquire_owned().map_err(|_| {
            let most = self.size_for(&Sender::of(request));
            Error::new(ErrorCode::RateLimited, phrase!("too-many-at-once", most = most))
        })
    }

    /// One of the sender's places, once one is free.
    pub(super) async fn take(
        &self,
        request: &HttpRequest,
    ) -> Result<OwnedSemaphorePermit, AcquireError> {
        self.share(request).acquire_owned().await
    }

    fn size_for(&self, sender: &Sender) -> usize {
        match sender {
            Sender::Student(_) | Sender::Teacher(_) => self.for_token,
            Sender::Anonymous | Sender::Key(_) => self.for_others,
        }
    }
}
