//! Images to premultiplied pixels, and pixels back to a PNG file.

use std::io::{self, Cursor, Write};

use kumiki_services::{ImageData, Pixels};
use png::{BitDepth, ColorType, Decoder, Encoder, Transformations};

use super::atlas::{Bitmap, MAX_SIDE};
use crate::error::Cause;

/// Premultiplying before the GPU filters keeps the colour of unseen pixels out of a sprite's rim.
pub(super) fn read(image: ImageData<'_>) -> Result<Bitmap, Cause> {
    let [width, height] = image.size()?;
    let size = [width as usize, height as usize];
    if size.iter().any(|&side| side > MAX_SIDE) {
        return Err(
            format!("it is {width} by {height}, and the limit is {MAX_SIDE} a side").into(),
        );
    }

    let mut decoded;
    let (samples, channels) = match image.pixels {
        Pixels::Rgba(_, bytes) => (bytes, 4),
        Pixels::Png(bytes) => {
            let mut decoder = Decoder::new(Cursor::new(bytes));
            decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
            let mut reader = decoder.read_info()?;
            let channels = reader.output_color_type().0.samples();
            decoded = vec![0; size[0] * size[1] * channels];
            reader.next_frame(&mut decoded)?;
            (&decoded[..], channels)
        }
        Pixels::Jpeg(bytes) => {
            decoded = read_jpeg(bytes, size)?;
            (&decoded[..], 3)
        }
        _ => return Err("its pixels are in a form that this canvas does not know".into()),
    };
    let key = image.color_key.map(|key| [key.r, key.g, key.b]);
    let mut pixels = match channels {
        4 => samples.as_chunks().0.to_vec(),
        3 => Vec::from_iter(
            samples
                .as_chunks()
                .0
                .iter()
                .map(|&[r, g, b]| [r, g, b, u8::MAX]),
        ),
        _ => Vec::from_iter(
            samples
                .as_chunks()
                .0
                .iter()
                .map(|&[grey, alpha]| [grey, grey, grey, alpha]),
        ),
    };
    for pixel in &mut pixels {
        let [r, g, b, alpha] = *pixel;
        let times_alpha = |value: u8| ((u16::from(value) * u16::from(alpha) + 127) / 255) as u8;
        if alpha == 0 || Some([r, g, b]) == key {
            *pixel = [0; 4];
        } else if alpha < u8::MAX {
            *pixel = [times_alpha(r), times_alpha(g), times_alpha(b), alpha];
        }
    }
    Ok(Bitmap { size, pixels })
}

/// Three bytes for each pixel.
#[cfg(feature = "jpeg")]
fn read_jpeg(bytes: &[u8], size: [usize; 2]) -> Result<Vec<u8>, Cause> {
    use zune_jpeg::JpegDecoder;
    use zune_jpeg::zune_core::{colorspace::ColorSpace, options::DecoderOptions};

    // Unless it is strict, it fills what is missing of a file with grey.
    let options = DecoderOptions::default()
        .set_strict_mode(true)
        .set_max_width(size[0])
        .set_max_height(size[1])
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut rgb = vec![0; size[0] * size[1] * 3];
    JpegDecoder::new_with_options(Cursor::new(bytes), options).decode_into(&mut rgb)?;
    Ok(rgb)
}

#[cfg(not(feature = "jpeg"))]
fn read_jpeg(_: &[u8], _: [usize; 2]) -> Result<Vec<u8>, Cause> {
    Err("it is a JPEG file; turn on the feature `jpeg` of kumiki or kumiki-macroquad".into())
}

/// Writes RGBA rows that come bottom first, as OpenGL reads them, as an opaque picture.
pub(super) fn write_png(to: impl Write, size: [u32; 2], rgba: &[u8]) -> io::Result<()> {
    let rows = rgba.chunks_exact(size[0].max(1) as usize * 4).rev();
    let mut rgb = Vec::with_capacity(rgba.len());
    for pixel in rows.flat_map(|row| row.chunks_exact(4)) {
        rgb.extend_from_slice(&pixel[..3]);
    }
    let mut encoder = Encoder::new(to, size[0], size[1]);
    encoder.set_color(ColorType::Rgb);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb)?;
    Ok(writer.finish()?)
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    pub(in crate::canvas) fn read_png(bytes: &[u8]) -> Result<Bitmap, Cause> {
        read(ImageData::png(bytes))
    }

    pub(in crate::canvas) fn png(size: [u32; 2], color: ColorType, samples: &[u8]) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = Encoder::new(&mut bytes, size[0], size[1]);
        encoder.set_color(color);
        if color == ColorType::Indexed {
            encoder.set_palette(&[0, 0, 0, 10, 20, 30][..]);
        }
        let mut writer = encoder.write_header().unwrap();
        writer.write_image_data(samples).unwrap();
        writer.finish().unwrap();
        bytes
    }

    #[test]
    fn every_colour_type_becomes_premultiplied_rgba() {
        let cases: [(ColorType, &[u8], [u8; 4]); 6] = [
            (ColorType::Rgba, &[255, 128, 0, 128], [128, 64, 0, 128]),
            (ColorType::Rgba, &[255, 255, 255, 0], [0; 4]),
            (ColorType::Rgb, &[1, 2, 3], [1, 2, 3, 255]),
            (ColorType::Grayscale, &[9], [9, 9, 9, 255]),
            (ColorType::GrayscaleAlpha, &[255, 51], [51; 4]),
            (ColorType::Indexed, &[1], [10, 20, 30, 255]),
        ];
        for (color, samples, expected) in cases {
            let bitmap = read_png(&png([1, 1], color, samples)).unwrap();
            assert_eq!(bitmap.pixels, [expected], "{color:?}");
        }
    }

    #[test]
    fn a_cut_or_oversized_file_is_an_error() {
        let bytes = png([2, 2], ColorType::Grayscale, &[1, 2, 3, 4]);
        assert!(read_png(&bytes[..bytes.len() - 24]).is_err());
        assert!(read_png(b"not a picture").is_err());
        let wide = png([5000, 1], ColorType::Grayscale, &[0; 5000]);
        let error = read_png(&wide).err().unwrap();
        assert!(error.to_string().contains("5000 by 1"));
    }

    /// Each is 24 by 16: red on the left, and blue on the right.
    const JPEGS: [&[u8]; 4] = [
        include_bytes!("../../tests/images/baseline.jpg"),
        include_bytes!("../../tests/images/progressive.jpg"),
        include_bytes!("../../tests/images/cmyk.jpg"),
        include_bytes!("../../tests/images/grey.jpg"),
    ];

    #[test]
    #[cfg(feature = "jpeg")]
    fn every_kind_of_jpeg_is_read_and_a_cut_one_is_refused() {
        let colors = [[255, 0, 0, 255], [0, 0, 255, 255]];
        let greys = [[76, 76, 76, 255], [29, 29, 29, 255]];
        for (file, expected) in JPEGS.into_iter().zip([colors, colors, colors, greys]) {
            let bitmap = read(ImageData::file(file)).unwrap();
            assert_eq!(bitmap.size, [24, 16]);
            let corners = [bitmap.pixels[0], bitmap.pixels[24 * 16 - 1]];
            let mut channels = corners.as_flattened().iter().zip(expected.as_flattened());
            assert!(channels.all(|(a, &b)| a.abs_diff(b) < 8), "{corners:?}");
            for length in 0..file.len() - 8 {
                assert!(
                    read(ImageData::file(&file[..length])).is_err(),
                    "{length} of {}",
                    file.len()
                );
            }
        }
    }

    #[test]
    #[cfg(not(feature = "jpeg"))]
    fn a_jpeg_names_the_feature_that_it_needs() {
        let error = read(ImageData::file(JPEGS[0])).err().unwrap();
        assert!(error.to_string().contains("feature `jpeg`"));
    }

    #[test]
    fn a_screenshot_is_upright_and_opaque() {
        let mut bytes = Vec::new();
        write_png(&mut bytes, [1, 2], &[1, 2, 3, 0, 4, 5, 6, 7]).unwrap();
        let bitmap = read_png(&bytes).unwrap();
        assert_eq!(bitmap.pixels, [[4, 5, 6, 255], [1, 2, 3, 255]]);
    }
}
