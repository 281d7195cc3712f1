//! The load generator's entry point.

#[cfg(target_os = "linux")]
fn main() -> anyhow::Result<()> {
    meowdoku_load::main()
}

#[cfg(not(target_os = "linux"))]
fn main() -> Result<(), &'static str> {
    Err("the load generator needs Linux, to read other processes' CPU time and memory")
}
