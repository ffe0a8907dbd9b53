//! The WebAssembly half of the npm package, whose other half is `web/package`. Options and verdicts cross
//! as JSON text.

mod bounded;
mod convert;
#[cfg(feature = "referee")]
mod games;
#[cfg(any(feature = "referee", feature = "formats"))]
mod records;
#[cfg(feature = "solver")]
mod solver;
#[cfg(feature = "formats")]
mod verdicts;
#[cfg(feature = "referee")]
mod winner;
