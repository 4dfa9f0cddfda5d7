//! No camera shows what is behind or beside a tile.

use kumiki_macroquad::{Config, Draw, Game, Tick};
use kumiki_services::{Camera, Canvas, ImageData, ImageId, Space};
use kumiki_tiles::data::{Cells, Image, LayerData, LayerKind, MapData, Sheet, Tileset};
use kumiki_tiles::{Art, Tile, TileMap};

const FRAMES: u16 = 120;

/// Two layers of one white tile, flipped every way. The tiles round it on the sheet are red.
fn map() -> TileMap {
    let mut data = MapData::new([2000, 200], [16; 2]);
    data.images.push(Image::new("sheet.png", [48; 2]));
    data.tilesets.push(Tileset::new(1, [16; 2]));
    data.tilesets[0].sheet = Some(Sheet::new(0, 0, 0));
    let tiles = Vec::from_iter((0..400_000).map(|i| Tile(5 | (i % 7) << 29)));
    let layer = LayerData::new("white", LayerKind::Tiles(Cells::from_rows(2000, tiles)));
    data.layers = vec![layer; 2];
    data.layers[1].offset = [0.3, -0.7];
    data.layers[1].parallax = [0.83, 0.91];
    TileMap::new(data).unwrap()
}

struct Tour {
    map: TileMap,
    frame: u16,
}

impl Game for Tour {
    fn tick(&mut self, _: &mut Tick<'_>) {}

    fn draw(&mut self, cx: &mut Draw<'_>) {
        let (frame, n) = (self.frame, f32::from(self.frame));
        let color = |i: usize| {
            if [i % 48 / 16, i / 48 / 16] == [1, 1] {
                [255; 4]
            } else {
                [255, 0, 0, 255]
            }
        };
        let sheet = Vec::from_iter((0..48 * 48).flat_map(color));
        let mut image = ImageData::rgba([48; 2], &sheet);
        image.nearest = frame % 2 == 0;
        cx.canvas.load_image(ImageId(0), image).unwrap();

        // Halves and whole zooms put edges exactly on pixels' centres, where rounding decides.
        let mut camera = match frame % 3 {
            0 => Camera::new([1000.5 + n * 240.0, 1500.25]).zoom(f32::from(1 + frame % 4)),
            _ => Camera::new([1000.0 + n * 241.137, 1400.0 + n * 0.731]).zoom(0.3 + n * 0.0371),
        };
        camera.snap = frame % 5 == 0;
        camera.rotation = if frame % 7 == 6 { n } else { 0.0 };
        cx.canvas.set_space(Space::World(camera));
        let layer = kumiki_tiles::LayerId(usize::from(frame / 2 % 2));
        Art::new(ImageId(0)).draw(cx.canvas, &self.map, layer..=layer, 0.0);

        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("seams.png");
        cx.save_screenshot(&path).unwrap();
        let (_, pixels) = crate::read(&path);
        let wrong = pixels.iter().filter(|&&pixel| pixel != [255; 3]).count();
        assert_eq!(wrong, 0, "in frame {frame}, with {camera:?}");
        self.frame += 1;
        if self.frame == FRAMES {
            cx.window.quit();
        }
    }
}

/// The only test of this program that opens a window itself, as a process gets only one.
#[test]
#[ignore = "needs a display"]
fn no_zoom_or_position_opens_a_seam() {
    let config = Config::new("kumiki-test", [200, 150]).voices(0);
    kumiki_macroquad::run(config, |_| {
        Ok(Tour {
            map: map(),
            frame: 0,
        })
    })
    .unwrap();
}
