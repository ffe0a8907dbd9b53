//! The WebAssembly half of the npm package, whose other half is `web/package`. Results cross as
//! JSON text, and verdicts come back in their stored form.
//!
//! The referee's module has a budget for its download, so it uses no derived deserializer.

#[cfg(any(feature = "referee", feature = "formats"))]
mod bounded;
mod convert;
#[cfg(feature = "referee")]
mod games;
#[cfg(any(feature = "referee", feature = "formats"))]
mod options;
#[cfg(any(feature = "referee", feature = "formats"))]
mod records;
#[cfg(feature = "solver")]
mod solver;
#[cfg(feature = "formats")]
mod verdicts;
