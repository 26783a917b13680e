//! Keys, sign-ins, and who may do what.

mod https;
mod keys;
mod lti_launch;
mod lti_platforms;
mod lti_tokens;
mod proxies;
mod sign_in;
