//! What a save is, and what each command does to it.
