//! The alert that the model does not answer.
