//! Deepwick: a roguelike about light, and the CPU sprite renderer under it.

pub mod gfx;
