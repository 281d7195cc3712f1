//! The store against real files and real Redis processes, which the tests start on free ports.

mod cluster;
mod conformance;
mod damage;
mod embedded;
mod hosted;
mod redis_process;
mod sentinel;
mod single;
mod support;
mod tls;
