//! Hands a [`Screen`]'s quads to OpenGL as instances of one square.

use std::fs::File;
use std::io;
use std::path::Path;

use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferId, BufferLayout, BufferSource, BufferType,
    BufferUsage, Equation, PassAction, Pipeline, PipelineParams, RenderingBackend, ShaderMeta,
    ShaderSource, TextureId, UniformBlockLayout, UniformDesc, UniformType, UniformsSource,
    VertexAttribute, VertexFormat, VertexStep, window,
};

use super::atlas::Bitmap;
use super::batch::Quad;
use super::{Screen, decode};
use crate::Error;

pub(crate) struct Renderer {
    pipeline: Pipeline,
    atlas: TextureId,
    atlas_size: [f32; 2],
    corners: BufferId,
    indices: BufferId,
    /// Used in turn, so that an upload need not wait for the GPU to finish an earlier frame.
    instances: [BufferId; 3],
}

#[allow(unsafe_code, reason = "macroquad has no safe way to draw instances")]
fn with_gl<R>(work: impl FnOnce(&mut dyn RenderingBackend) -> R) -> R {
    // SAFETY: The reference is to a global of macroquad's, and must be the only one while it is in
    // use. It cannot leave `work`, and no `work` in this file calls macroquad or this function.
    work(unsafe { macroquad::window::get_internal_gl() }.quad_context)
}

fn instance_buffer(gl: &mut dyn RenderingBackend, quads: usize) -> BufferId {
    let source = BufferSource::empty::<Quad>(quads.max(1));
    gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, source)
}

fn pipeline(gl: &mut dyn RenderingBackend) -> Result<Pipeline, String> {
    let info = gl.info();
    if !info.features.instancing {
        let version = info.gl_version_string;
        return Err(format!(
            "it has OpenGL {version}, and 3.0 or later is needed"
        ));
    }
    let source = ShaderSource::Glsl {
        vertex: include_str!("quad.vert"),
        fragment: include_str!("quad.frag"),
    };
    let uniforms = ["field", "scale", "atlas_size"]
        .map(|name| UniformDesc::new(name, UniformType::Float2))
        .into();
    let meta = ShaderMeta {
        uniforms: UniformBlockLayout { uniforms },
        images: vec!["atlas".to_owned()],
    };
    let shader = gl.new_shader(source, meta).map_err(|e| e.to_string())?;

    let per_instance = BufferLayout {
        step_func: VertexStep::PerInstance,
        ..BufferLayout::default()
    };
    let attributes = [
        VertexAttribute::with_buffer("corner", VertexFormat::Float2, 0),
        VertexAttribute::with_buffer("center_half", VertexFormat::Float4, 1),
        VertexAttribute::with_buffer("rotation_kind", VertexFormat::Float2, 1),
        VertexAttribute::with_buffer("region", VertexFormat::Short4, 1),
        VertexAttribute::with_buffer("color", VertexFormat::Byte4, 1),
    ];
    let premultiplied = BlendState::new(
        Equation::Add,
        BlendFactor::One,
        BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
    );
    let params = PipelineParams {
        color_blend: Some(premultiplied),
        ..PipelineParams::default()
    };
    let layouts = [BufferLayout::default(), per_instance];
    Ok(gl.new_pipeline(&layouts, &attributes, shader, params))
}

impl Renderer {
    pub(crate) fn new(atlas: &Bitmap, quads: usize) -> Result<Self, Error> {
        const CORNERS: [[f32; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        const INDICES: [u16; 6] = [0, 1, 2, 0, 2, 3];
        let [width, height] = atlas.size.map(|side| side as u16);
        with_gl(|gl| {
            let fixed = BufferUsage::Immutable;
            Ok(Self {
                pipeline: pipeline(gl).map_err(|cause| Error::Graphics { cause })?,
                atlas: gl.new_texture_from_rgba8(width, height, atlas.pixels.as_flattened()),
                atlas_size: [width.into(), height.into()],
                corners: gl.new_buffer(
                    BufferType::VertexBuffer,
                    fixed,
                    BufferSource::slice(&CORNERS),
                ),
                indices: gl.new_buffer(
                    BufferType::IndexBuffer,
                    fixed,
                    BufferSource::slice(&INDICES),
                ),
                instances: [(); 3].map(|()| instance_buffer(gl, quads)),
            })
        })
    }

    /// Does everything that comes before the draw call, and says how many quads it is to draw.
    pub(crate) fn upload(&mut self, screen: &mut Screen) -> usize {
        let (letterbox, capacity) = (screen.letterbox, screen.batch.capacity());
        let uniforms = [screen.field, letterbox.scale, self.atlas_size];
        let [left, top] = letterbox.origin.map(|value| value as i32);
        let [width, height] = letterbox.size.map(|value| value as i32);
        let bottom = window::screen_size().1 as i32 - top - height;
        let quads = screen.batch.back_to_front();

        with_gl(|gl| {
            if gl.buffer_size(self.instances[0]) < size_of_val(quads) {
                for buffer in &mut self.instances {
                    gl.delete_buffer(*buffer);
                    *buffer = instance_buffer(gl, capacity);
                }
            }
            self.instances.rotate_left(1);
            gl.buffer_update(self.instances[0], BufferSource::slice(quads));

            gl.begin_default_pass(PassAction::clear_color(0.0, 0.0, 0.0, 1.0));
            gl.apply_pipeline(&self.pipeline);
            gl.apply_viewport(left, bottom, width, height);
            gl.apply_scissor_rect(left, bottom, width, height);
            let buffers = [self.corners, self.instances[0]];
            gl.apply_bindings_from_slice(&buffers, self.indices, &[self.atlas]);
            gl.apply_uniforms(UniformsSource::table(&uniforms));
        });
        quads.len()
    }

    /// Draws what [`Renderer::upload`] made ready.
    pub(crate) fn draw(&mut self, quads: usize) {
        with_gl(|gl| {
            gl.draw(0, 6, quads as i32);
            gl.end_render_pass();
        });
    }

    pub(crate) fn save_png(&mut self, screen: &mut Screen, path: &Path) -> io::Result<()> {
        let file = File::create(path)?;
        let quads = self.upload(screen);
        self.draw(quads);
        let image = macroquad::texture::get_screen_data();
        let size = [image.width.into(), image.height.into()];
        decode::write_png(file, size, &image.bytes)
    }
}
