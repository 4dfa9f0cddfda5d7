//! Reads Tiled's XML formats, each file once and in one pass.
//!
//! A mistake that leaves the rest of a file legible is reported, and reading goes on. The `tiled`
//! crate cannot do this job: it stops at its first error, gives no line, trusts the counts and
//! nesting in a damaged file, and refuses files that Tiled opens.

// What is kept for drawing has no reader without the feature.
#![cfg_attr(not(feature = "tiles"), allow(dead_code, unused_imports))]

pub(crate) mod attribute;
mod file;
mod grid;
mod layer;
mod map;
mod model;
mod object;
mod project;
mod properties;
mod template;
mod tileset;
mod xml;

pub(crate) use file::{Detail, Files};
pub(crate) use grid::{Grid, Orientation};
pub(crate) use map::read;
pub(crate) use model::{
    Block, Image, Instance, Layer, Location, Map, Object, Shape, Tile, TileRef, Tileset,
};
pub(crate) use project::parse as parse_project;
pub(crate) use template::{apply_class, apply_template};
pub(crate) use xml::Element;
