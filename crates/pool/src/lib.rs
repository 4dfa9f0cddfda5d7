//! Recycled objects behind handles that cannot dangle.
