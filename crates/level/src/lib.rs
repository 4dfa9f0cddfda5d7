//! Prefabs in TOML and levels from Tiled, for any game's components.
