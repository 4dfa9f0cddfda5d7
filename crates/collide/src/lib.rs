//! Collision detection for circles and boxes that does not allocate.
