//! The game as its users run it. The tests behind `--ignored` need a display, xdotool, PulseAudio
//! or Tiled, and must run one at a time; `.ci/run` provides all that.

mod data;
mod harness;
mod opened;
mod players;
mod replay;
mod saves;
mod sim;
mod sound;
mod tiled;
mod window;
