//! Turns, the tutor, and the model behind them.

mod analyst;
mod chat;
mod chat_page;
mod diagnosis;
mod eval;
mod eval_data;
mod models;
mod outside_tutor;
mod overload;
mod passages;
mod turns;
mod turns_resent;
mod tutor;
