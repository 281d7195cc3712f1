//! Where saves are kept.
