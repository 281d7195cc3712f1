//! The rules of Meowdoku.
