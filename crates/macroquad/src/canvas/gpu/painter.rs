//! Makes the draw calls.
//!
//! A quad goes as four vertices. As an instance it would be a quarter of the bytes, but software OpenGL
//! starts its whole pipeline again for each instance, which doubles the time of a frame of small sprites.

use std::time::Duration;

use kumiki_services::Space;
use macroquad::miniquad::{
    BufferId, BufferSource, BufferType, BufferUsage, FilterMode, MipmapFilterMode, Pipeline,
    RenderingBackend, UniformsSource,
};

use super::pipeline::{self, Shader};
use super::textures::Texture;
use crate::canvas::projection::Layout;
use crate::canvas::quad::{Kind, Mode, Quad};
use crate::now;

/// The quads that each of the small buffers holds.
const SMALL: usize = 256;
/// The quads that each of the large buffers holds, and so the most in a draw call.
const LARGE: usize = 4096;

/// How and where a draw call's quads are drawn.
pub(super) struct Paint<'a> {
    pub(super) layout: &'a Layout,
    pub(super) space: Space,
    /// Left, top, width and height, in the window's device pixels.
    pub(super) scissor: [i32; 4],
    pub(super) mode: Mode,
    pub(super) texture: Texture,
}

pub(super) struct Painter {
    /// For each [`Shader`], in its order.
    pipelines: [[Pipeline; 4]; 3],
    corners: BufferId,
    indices: BufferId,
    /// Each draw call takes the next buffer that is large enough, since OpenGL 3 cannot start in
    /// the middle of one, and an upload to one that is still being drawn has to wait.
    large: [BufferId; 3],
    small: [BufferId; 48],
    vertices: Vec<[Quad; 4]>,
    /// The draw calls of this frame, and the time spent in them.
    pub(super) calls: usize,
    pub(super) in_calls: Duration,
}

fn vertex_buffer(gl: &mut dyn RenderingBackend, quads: usize) -> BufferId {
    let source = BufferSource::empty::<[Quad; 4]>(quads);
    gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, source)
}

fn has_flash(quad: &Quad) -> bool {
    quad.flash[3] > 0
}

impl Painter {
    pub(super) fn new(gl: &mut dyn RenderingBackend) -> Result<Self, String> {
        let corners = [[-1.0_f32, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].repeat(LARGE);
        let triangles = |quad| [0, 1, 2, 0, 2, 3].map(|corner| quad * 4 + corner);
        let indices = Vec::from_iter((0..LARGE as u16).flat_map(triangles));
        let (corners, indices) = (BufferSource::slice(&corners), BufferSource::slice(&indices));
        Ok(Self {
            pipelines: [
                pipeline::new(gl, Shader::Pictures)?,
                pipeline::new(gl, Shader::Shapes)?,
                pipeline::new(gl, Shader::Flashes)?,
            ],
            corners: gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Immutable, corners),
            indices: gl.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, indices),
            large: [(); _].map(|()| vertex_buffer(gl, LARGE)),
            small: [(); _].map(|()| vertex_buffer(gl, SMALL)),
            vertices: Vec::with_capacity(LARGE),
            calls: 0,
            in_calls: Duration::ZERO,
        })
    }

    /// Draws in the present pass, whose target is as large as the window.
    pub(super) fn quads(
        &mut self,
        gl: &mut dyn RenderingBackend,
        quads: &[Quad],
        paint: Paint<'_>,
    ) {
        for quads in quads.chunks(LARGE) {
            // Backdrops and tiles come first and cover the most pixels, so they get the cheapest way.
            let nearest = quads[0].fill.nearest;
            let is_alike = |quad: &&Quad| {
                quad.fill.kind == Kind::Image && quad.fill.nearest == nearest && !has_flash(quad)
            };
            let (pictures, rest) = quads.split_at(quads.iter().take_while(is_alike).count());
            // The shader gets the same from the linear filter, at the middle of a texel, but later.
            let filter = match nearest {
                true => FilterMode::Nearest,
                false => FilterMode::Linear,
            };
            self.call(gl, pictures, (Shader::Pictures, filter), &paint);
            let shader = match rest.iter().any(has_flash) {
                true => Shader::Flashes,
                false => Shader::Shapes,
            };
            self.call(gl, rest, (shader, FilterMode::Linear), &paint);
        }
    }

    fn call(
        &mut self,
        gl: &mut dyn RenderingBackend,
        quads: &[Quad],
        (shader, filter): (Shader, FilterMode),
        paint: &Paint<'_>,
    ) {
        let buffers = match quads.len() {
            0 => return,
            1..=SMALL => &mut self.small[..],
            _ => &mut self.large,
        };
        buffers.rotate_left(1);
        self.vertices.clear();
        self.vertices.extend(quads.iter().map(|&quad| [quad; 4]));
        gl.buffer_update(buffers[0], BufferSource::slice(&self.vertices));
        gl.apply_pipeline(&self.pipelines[shader as usize][paint.mode as usize]);

        let projection = paint.layout.project(paint.space);
        // OpenGL counts from the bottom.
        let bottom = |top, height| paint.layout.window[1] as i32 - top - height;
        let [left, top, width, height] = projection.scissor(None);
        gl.apply_viewport(left, bottom(top, height), width, height);
        let [left, top, width, height] = paint.scissor;
        gl.apply_scissor_rect(left, bottom(top, height), width, height);

        let Texture { id, size } = paint.texture;
        gl.texture_set_filter(id, filter, MipmapFilterMode::None);
        gl.apply_bindings_from_slice(&[self.corners, buffers[0]], self.indices, &[id]);
        gl.apply_uniforms(UniformsSource::table(&pipeline::uniforms(
            &projection,
            size,
        )));
        let start = now();
        gl.draw(0, quads.len() as i32 * 6, 1);
        self.in_calls += now() - start;
        self.calls += 1;
    }

    /// Lays part of a texture that is as large as the window over the same part of the window.
    pub(super) fn overlay(
        &mut self,
        gl: &mut dyn RenderingBackend,
        layout: &Layout,
        texture: Texture,
        scissor: [i32; 4],
        mode: Mode,
    ) {
        let [x, y] = layout.window.map(|side| side / layout.dpi / 2.0);
        let [width, height] = texture.size;
        // Its first row is the window's last.
        let mut quad = Quad::new(Kind::Image, [x, y], [x, -y], [0, 0, width, height]);
        quad.fill.nearest = true;
        quad.color = [u8::MAX; 4];
        let space = Space::Window;
        self.quads(
            gl,
            &[quad],
            Paint {
                layout,
                space,
                scissor,
                mode,
                texture,
            },
        );
    }

    pub(super) fn end_pass(&mut self, gl: &mut dyn RenderingBackend) {
        let start = now();
        gl.end_render_pass();
        self.in_calls += now() - start;
    }
}
