//! Kumiki's services and a fixed-step loop on macroquad.
