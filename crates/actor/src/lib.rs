//! Actors made of components that answer typed messages.
