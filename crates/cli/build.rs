//! Makes Cargo notice files that are added to the embedded folders.

fn main() {
    println!("cargo::rerun-if-changed=web-client");
    println!("cargo::rerun-if-changed=puzzles");
}
