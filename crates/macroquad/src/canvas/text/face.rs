//! One font file: its glyphs, their widths and the kerning between them.

use kumiki_services::{FontData, FontId};
use owned_ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use owned_ttf_parser::{self as ttf, AsFaceRef, GlyphId, OwnedFace, Tag};

pub(super) struct Face {
    pub(super) id: FontId,
    pub(super) fallback: Option<FontId>,
    pub(super) pixelated: bool,
    /// Tells its glyphs in the cache from those of any font that had its id before.
    pub(super) serial: u32,
    file: OwnedFace,
    /// The lookups of the `GPOS` table that kern.
    kerning: Vec<u16>,
}

impl Face {
    pub(super) fn new(id: FontId, serial: u32, font: FontData<'_>) -> Result<Self, String> {
        if font.bytes.starts_with(b"wOF") {
            return Err("it is a WOFF file; use the font's .ttf or .otf".to_owned());
        }
        let file = OwnedFace::from_vec(font.bytes.to_vec(), 0)
            .map_err(|error| format!("it is not a whole TrueType or OpenType file ({error})"))?;
        let tables = file.as_face_ref().tables();
        // Some tools count the padding after the last table, and then leave it out.
        let is_whole = |table: ttf::TableRecord| {
            u64::from(table.offset) + u64::from(table.length) < font.bytes.len() as u64 + 4
        };
        let records = file.as_face_ref().raw_face().table_records;
        if !records.into_iter().all(is_whole) {
            return Err("the file is cut short".to_owned());
        }
        if tables.cmap.is_none() || (tables.glyf.is_none() && tables.cff.is_none()) {
            return Err("it has no outlines for characters; is it a bitmap font?".to_owned());
        }
        let mut kerning: Vec<u16> = (tables.gpos.iter())
            .flat_map(|gpos| gpos.features)
            .filter(|feature| feature.tag == Tag::from_bytes(b"kern"))
            .flat_map(|feature| feature.lookup_indices)
            .collect();
        kerning.sort_unstable();
        kerning.dedup();
        Ok(Self {
            id,
            fallback: font.fallback,
            pixelated: font.pixelated,
            serial,
            file,
            kerning,
        })
    }

    pub(super) fn font(&self) -> &ttf::Face<'_> {
        self.file.as_face_ref()
    }

    pub(super) fn glyph(&self, character: char) -> Option<GlyphId> {
        self.font()
            .glyph_index(character)
            .filter(|glyph| glyph.0 != 0)
    }

    pub(super) fn advance(&self, glyph: GlyphId, size: f32) -> f32 {
        self.length(
            self.font().glyph_hor_advance(glyph).unwrap_or(0).into(),
            size,
        )
    }

    /// What to add to the distance from one glyph to the next.
    pub(super) fn kerning(&self, pair: [GlyphId; 2], size: f32) -> f32 {
        let tables = self.font().tables();
        let units = match tables.gpos {
            // Each lookup has its say, through the first of its subtables that knows the pair.
            Some(gpos) if !self.kerning.is_empty() => (self.kerning.iter())
                .filter_map(|&index| gpos.lookups.get(index))
                .filter_map(|lookup| {
                    lookup
                        .subtables
                        .into_iter()
                        .find_map(|table| adjustment(table, pair))
                })
                .map(f32::from)
                .sum(),
            _ => (tables.kern.iter().flat_map(|kern| kern.subtables))
                .filter(|table| table.horizontal && !table.variable && !table.has_cross_stream)
                .filter_map(|table| table.glyphs_kerning(pair[0], pair[1]))
                .map(f32::from)
                .sum(),
        };
        self.length(units, size)
    }

    fn length(&self, units: f32, size: f32) -> f32 {
        let length = units * size / f32::from(self.font().units_per_em());
        if self.pixelated {
            length.round()
        } else {
            length
        }
    }
}

fn adjustment(table: PositioningSubtable<'_>, [first, second]: [GlyphId; 2]) -> Option<i16> {
    let PositioningSubtable::Pair(pairs) = table else {
        return None;
    };
    let index = pairs.coverage().get(first)?;
    let (record, _) = match pairs {
        PairAdjustment::Format1 { sets, .. } => sets.get(index)?.get(second),
        PairAdjustment::Format2 {
            classes, matrix, ..
        } => matrix.get((classes.0.get(first), classes.1.get(second))),
    }?;
    Some(record.x_advance)
}
