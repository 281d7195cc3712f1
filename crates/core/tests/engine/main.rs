//! The engine through its public API, checked against slow, obvious versions of itself.

mod boards;
mod colours;
mod corpus;
mod generator;
mod hints;
mod oracle;
mod phrases;
mod review;
mod rules;
mod solver;
mod soundness;
mod steps;
