//! One font file, and the weights of it that are in use.

use harfrust::{Buffer, ShapeOptions, ShapePlan, ShaperFont};
use kumiki_services::{FontData, FontId};
use read_fonts::FontRef;
use read_fonts::model::Font;
use read_fonts::types::Tag;

const WEIGHT: Tag = Tag::new(b"wght");
/// The weights of one font that are kept ready.
const INSTANCES: usize = 32;

pub(super) struct Face {
    pub(super) id: FontId,
    pub(super) fallback: Option<FontId>,
    pub(super) pixelated: bool,
    /// Tells its glyphs in the cache from those of any font that had its id before.
    pub(super) serial: u32,
    file: Font,
    /// The lightest and the heaviest that it can be.
    weights: [u16; 2],
    /// Oldest first.
    instances: Vec<Instance>,
}

/// A font at one weight.
pub(super) struct Instance {
    pub(super) weight: u16,
    pub(super) font: Font,
    /// One for each script and direction so far, since making one allocates.
    plans: Vec<ShapePlan>,
}

impl Face {
    pub(super) fn new(id: FontId, serial: u32, font: FontData<'_>) -> Result<Self, String> {
        const NO_FONT: &str = "it is not a whole TrueType or OpenType file";
        if font.bytes.starts_with(b"wOF") {
            return Err("it is a WOFF file; use the font's .ttf or .otf".to_owned());
        }
        let header =
            FontRef::from_index(font.bytes, 0).map_err(|error| format!("{NO_FONT} ({error})"))?;
        let mut bytes = font.bytes.to_vec();
        // Some tools count the padding after the last table, and then leave it out.
        bytes.extend([0; 3]);
        let tables = header.table_directory().table_records().iter();
        let end = tables.map(|table| u64::from(table.offset()) + u64::from(table.length()));
        if end.max() > Some(bytes.len() as u64) {
            return Err("the file is cut short".to_owned());
        }
        let file = Font::new(bytes, 0).filter(|file| file.units_per_em() > 0);
        let file = file.ok_or(NO_FONT)?;
        if !file.charmap().has_unicode() || file.outline_glyphs().is_empty() {
            return Err("it has no outlines for characters; is it a bitmap font?".to_owned());
        }
        let axis = file.axes().get_by_tag(WEIGHT);
        let weights = axis.map_or([0.0; 2], |axis| [axis.min_value(), axis.max_value()]);
        Ok(Self {
            id,
            fallback: font.fallback,
            pixelated: font.pixelated,
            serial,
            file,
            weights: weights.map(|weight| weight as u16),
            instances: Vec::new(),
        })
    }

    pub(super) fn has(&self, character: impl Into<u32>) -> bool {
        let glyph = self.file.charmap().map_unicode(character);
        glyph.is_some_and(|glyph| glyph.to_u32() != 0)
    }

    /// The font at the nearest weight that it has.
    pub(super) fn at(&mut self, weight: u16) -> &mut Instance {
        let weight = weight.max(self.weights[0]).min(self.weights[1]);
        if let Some(index) = self.instances.iter().position(|old| old.weight == weight) {
            return &mut self.instances[index];
        }
        if self.instances.len() == INSTANCES {
            self.instances.remove(0);
        }
        let builder = self.file.instance_builder();
        self.instances.push(Instance {
            weight,
            font: builder.variations([(WEIGHT, f32::from(weight))]).build(),
            plans: Vec::new(),
        });
        self.instances.last_mut().expect("one was just added")
    }
}

impl Instance {
    /// Turns the buffer's characters into glyphs from left to right, measured in the font's units.
    pub(super) fn shape(&mut self, buffer: &mut Buffer) {
        let (direction, script) = (buffer.direction(), buffer.script());
        let fits = |plan: &ShapePlan| (plan.direction(), plan.script()) == (direction, script);
        if !self.plans.iter().any(fits) {
            let plan = ShapePlan::new(&self.font, direction, script, None, &[]);
            self.plans.push(plan);
        }
        let options = ShapeOptions::new().plan(self.plans.iter().find(|plan| fits(plan)));
        if harfrust::shape(&ShaperFont::new(&self.font), buffer, options).is_err() {
            buffer.clear();
        }
    }
}
