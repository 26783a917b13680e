//! Keys, sign-ins, and who may do what.

mod audit_log;
mod https;
mod keys;
mod lti_launch;
mod lti_platforms;
mod lti_tokens;
mod personal_data;
mod proxies;
mod sign_in;
mod student_export;
mod transcript_reads;
