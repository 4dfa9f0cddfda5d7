//! Counts heap allocations and says who made them.
