//! Which moves look best. Nothing here proves anything.

mod merit;
pub(crate) mod monte_carlo;

pub(crate) use merit::by_merit;
