//! Saves a whole map, pixel for pixel. It may be larger than the display, so it is taken one windowful at a time.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use kumiki_macroquad::{Draw, Game, Saves, Tick};
use kumiki_services::{Bounds, Camera, Canvas, ImageId, Space};
use kumiki_tiles::data::LayerKind;
use kumiki_tiles::{Art, TileMap};

type Failure = Box<dyn std::error::Error + Send + Sync>;

const LARGEST: usize = 8192;

pub(crate) struct Screenshot {
    pub(crate) map: TileMap,
    pub(crate) art: Art,
    out: PathBuf,
    /// The point of the map at the picture's top left.
    origin: [f32; 2],
    whole: Picture,
    /// The top left of the next part to take.
    next: [usize; 2],
    /// The display's pixels to one of the window's, once a frame has shown it.
    density: Option<f32>,
    outcome: Result<(), Failure>,
}

impl Screenshot {
    pub(crate) fn new(map: &TileMap, out: &Path) -> Result<Self, Failure> {
        // A whole map has no viewpoint, and so no parallax.
        let mut data = map.data().clone();
        data.layers
            .iter_mut()
            .for_each(|layer| layer.parallax = [1.0; 2]);
        let Bounds { min, max } = extent(map);
        let size @ [width, height] = [0, 1].map(|i| (max[i] - min[i]) as usize);
        if !size.iter().all(|side| (1..=LARGEST).contains(side)) {
            return Err(format!("the map is {width} by {height} pixels, and a screenshot's sides are from 1 to {LARGEST}").into());
        }
        Ok(Self {
            map: TileMap::new(data)?,
            art: Art::new(ImageId(0)),
            out: out.to_owned(),
            origin: min,
            whole: Picture {
                size,
                pixels: vec![[0; 3]; width * height],
            },
            next: [0; 2],
            density: None,
            outcome: Err("the window was closed before the screenshot was done".into()),
        })
    }

    /// Returns whether the picture is complete.
    fn take_part(&mut self, cx: &mut Draw<'_>) -> Result<bool, Failure> {
        let Some(density) = self.density else {
            self.density =
                Some(Picture::of_window(cx)?.size[0] as f32 / cx.canvas.window_size()[0]);
            return Ok(false);
        };
        let field = cx.canvas.field_bounds();
        let corner = field.min.map(|n| (n * density).round() as usize);
        let size = [0, 1].map(|i| ((field.max[i] - field.min[i]) * density).round() as usize);
        let middle = [0, 1].map(|i| self.origin[i] + self.next[i] as f32 + size[i] as f32 / 2.0);
        let camera = Camera::new(middle).zoom(cx.canvas.size()[0] / size[0] as f32);
        cx.canvas.set_space(Space::World(camera));
        self.art.draw(cx.canvas, &self.map, .., 0.0);

        let window = Picture::of_window(cx)?;
        let [width, height] = [0, 1].map(|i| size[i].min(self.whole.size[i] - self.next[i]));
        for y in 0..height {
            let from = (corner[1] + y) * window.size[0] + corner[0];
            let to = (self.next[1] + y) * self.whole.size[0] + self.next[0];
            self.whole.pixels[to..][..width].copy_from_slice(&window.pixels[from..][..width]);
        }
        self.next[0] += width;
        if self.next[0] == self.whole.size[0] {
            self.next = [0, self.next[1] + height];
        }
        Ok(self.next[1] == self.whole.size[1])
    }
}

impl Game for Screenshot {
    fn tick(&mut self, _: &mut Tick<'_>) {}

    fn draw(&mut self, cx: &mut Draw<'_>) {
        self.outcome = match self.take_part(cx) {
            Ok(false) => return,
            Ok(true) => self.whole.save(&self.out),
            Err(error) => Err(error),
        };
        cx.window.quit();
    }

    fn finish(&mut self, _: &mut Saves) -> Result<(), Failure> {
        std::mem::replace(&mut self.outcome, Ok(()))
    }
}

/// What tmxrasterizer 1.8 draws: the map, with room for every layer's offset.
fn extent(map: &TileMap) -> Bounds {
    let (data, cells) = (map.data(), map.bounds());
    let (mut all, mut offsets) = (cells, Vec::<[f32; 2]>::new());
    for layer in &data.layers {
        let group = layer.group.map_or([0.0; 2], |group| offsets[group]);
        let offset = [0, 1].map(|i| group[i] + layer.offset[i]);
        offsets.push(offset);
        if !matches!(layer.kind, LayerKind::Group) {
            all.min = [0, 1].map(|i| all.min[i].min((cells.min[i] + offset[i]).floor()));
            all.max = [0, 1].map(|i| all.max[i].max((cells.max[i] + offset[i]).ceil()));
        }
    }
    all
}

struct Picture {
    size: [usize; 2],
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    fn of_window(cx: &mut Draw<'_>) -> Result<Self, Failure> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("window.png");
        cx.save_screenshot(&path)?;
        let mut reader = png::Decoder::new(BufReader::new(File::open(path)?)).read_info()?;
        let size = [reader.info().width, reader.info().height].map(|n| n as usize);
        let mut pixels = vec![[0; 3]; size[0] * size[1]];
        reader.next_frame(pixels.as_flattened_mut())?;
        Ok(Self { size, pixels })
    }

    fn save(&self, path: &Path) -> Result<(), Failure> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size[0] as u32, self.size[1] as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        encoder
            .write_header()?
            .write_image_data(self.pixels.as_flattened())?;
        fs::write(path, bytes)
            .map_err(|error| format!("cannot save {}: {error}", path.display()).into())
    }
}
