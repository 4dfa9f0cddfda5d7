//! Makes one draw call at a time.

use std::time::Duration;

use kumiki_services::Space;
use macroquad::miniquad::{
    BufferId, BufferSource, BufferType, BufferUsage, Pipeline, RenderingBackend, UniformsSource,
};

use super::pipeline;
use super::textures::Texture;
use crate::canvas::projection::Layout;
use crate::canvas::quad::{Kind, Mode, Quad};
use crate::now;

/// The quads that each of the small buffers holds.
const SMALL: usize = 1024;

/// How and where a draw call's quads are drawn.
pub(super) struct Paint<'a> {
    pub(super) layout: &'a Layout,
    pub(super) space: Space,
    /// Left, top, width and height, in the window's device pixels.
    pub(super) scissor: [i32; 4],
    pub(super) mode: Mode,
    /// Whether any of them may have a flash.
    pub(super) flash: bool,
    pub(super) texture: Texture,
}

pub(super) struct Painter {
    /// Without flashes, and with.
    pipelines: [[Pipeline; 4]; 2],
    corners: BufferId,
    indices: BufferId,
    /// Each draw call takes the next buffer that is large enough, since OpenGL 3 cannot start in
    /// the middle of one, and an upload to one that is still being drawn has to wait.
    large: [BufferId; 3],
    small: [BufferId; 48],
    /// The draw calls of this frame, and the time spent in them.
    pub(super) calls: usize,
    pub(super) in_calls: Duration,
}

fn instance_buffer(gl: &mut dyn RenderingBackend, quads: usize) -> BufferId {
    let source = BufferSource::empty::<Quad>(quads.max(1));
    gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, source)
}

impl Painter {
    pub(super) fn new(gl: &mut dyn RenderingBackend, quads: usize) -> Result<Self, String> {
        const CORNERS: [[f32; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        const INDICES: [u16; 6] = [0, 1, 2, 0, 2, 3];
        let (corners, indices) = (BufferSource::slice(&CORNERS), BufferSource::slice(&INDICES));
        Ok(Self {
            pipelines: [pipeline::new(gl, false)?, pipeline::new(gl, true)?],
            corners: gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Immutable, corners),
            indices: gl.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, indices),
            large: [(); _].map(|()| instance_buffer(gl, quads)),
            small: [(); _].map(|()| instance_buffer(gl, SMALL)),
            calls: 0,
            in_calls: Duration::ZERO,
        })
    }

    /// Makes room for a draw call of so many quads.
    pub(super) fn reserve(&mut self, gl: &mut dyn RenderingBackend, quads: usize) {
        if gl.buffer_size(self.large[0]) < quads * size_of::<Quad>() {
            for buffer in &mut self.large {
                gl.delete_buffer(*buffer);
                *buffer = instance_buffer(gl, quads);
            }
        }
    }

    /// Draws in the present pass, whose target is as large as the window.
    pub(super) fn quads(
        &mut self,
        gl: &mut dyn RenderingBackend,
        quads: &[Quad],
        paint: Paint<'_>,
    ) {
        let buffers = if quads.len() <= SMALL {
            &mut self.small[..]
        } else {
            &mut self.large
        };
        buffers.rotate_left(1);
        gl.buffer_update(buffers[0], BufferSource::slice(quads));
        gl.apply_pipeline(&self.pipelines[usize::from(paint.flash)][paint.mode as usize]);

        let projection = paint.layout.project(paint.space);
        // OpenGL counts from the bottom.
        let bottom = |top, height| paint.layout.window[1] as i32 - top - height;
        let [left, top, width, height] = projection.scissor(None);
        gl.apply_viewport(left, bottom(top, height), width, height);
        let [left, top, width, height] = paint.scissor;
        gl.apply_scissor_rect(left, bottom(top, height), width, height);

        let Texture { id, size } = paint.texture;
        gl.apply_bindings_from_slice(&[self.corners, buffers[0]], self.indices, &[id]);
        gl.apply_uniforms(UniformsSource::table(&pipeline::uniforms(
            &projection,
            size,
        )));
        let start = now();
        gl.draw(0, 6, quads.len() as i32);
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
                flash: false,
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
