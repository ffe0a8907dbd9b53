//! One vector of the network, in floating point.

use std::ops::{Add, AddAssign, Mul, Sub};

use crate::threats::network::features::WIDTH;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Vector(pub [f32; WIDTH]);

impl Vector {
    #[inline(always)]
    pub fn zip(mut self, other: Self, join: impl Fn(f32, f32) -> f32) -> Self {
        for at in 0..WIDTH {
            self.0[at] = join(self.0[at], other.0[at]);
        }
        self
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.zip(other, |this, that| if this > that { this } else { that })
    }

    #[inline(always)]
    pub fn positive(self) -> Self {
        self.max(Self::default())
    }

    /// Zero wherever `other` is not positive.
    #[inline(always)]
    pub fn where_positive(self, other: Self) -> Self {
        self.zip(other, |this, that| if that > 0.0 { this } else { 0.0 })
    }

    #[inline(always)]
    pub fn with_halves_swapped(self) -> Self {
        Self(std::array::from_fn(|at| self.0[at ^ (WIDTH / 2)]))
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32 {
        let products = (self * other).0;
        let sixteen: [f32; 16] = std::array::from_fn(|at| products[at] + products[at + 16]);
        let eight: [f32; 8] = std::array::from_fn(|at| sixteen[at] + sixteen[at + 8]);
        let four: [f32; 4] = std::array::from_fn(|at| eight[at] + eight[at + 4]);
        (four[0] + four[2]) + (four[1] + four[3])
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, f32::add)
    }
}

impl AddAssign for Vector {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, f32::sub)
    }
}

impl Mul for Vector {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.zip(other, f32::mul)
    }
}

impl Mul<f32> for Vector {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self.zip(self, |this, _| this * factor)
    }
}
