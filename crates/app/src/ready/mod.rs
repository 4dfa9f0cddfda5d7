//! The ready-made game: actors, a room, and one plain struct of the game's own.
