//! Hands a [`Screen`]'s quads to OpenGL as instances of one square.

mod escape;
mod pipeline;
mod textures;

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Duration;

use kumiki_services::Layer;
use macroquad::miniquad::{
    BufferId, BufferSource, BufferType, BufferUsage, PassAction, Pipeline, RenderingBackend,
    UniformsSource,
};
use macroquad::window::InternalGlContext;

use self::textures::Textures;
use super::batch::Quad;
use super::{Screen, decode};
use crate::{Error, now};

const TOP: Layer = Layer(u8::MAX);
/// The quads that each of the small buffers holds.
const SMALL: usize = 1024;

pub(crate) struct Renderer {
    pipeline: Pipeline,
    textures: Textures,
    corners: BufferId,
    indices: BufferId,
    /// Each draw call takes the next buffer that is large enough, since OpenGL 3 cannot start in
    /// the middle of one, and an upload to one that is still being drawn has to wait.
    large: [BufferId; 3],
    small: [BufferId; 48],
    /// Whether the window holds part of this frame that could not be drawn again.
    begun: bool,
    draw_calls: usize,
}

#[allow(unsafe_code, reason = "macroquad has no safe way to draw instances")]
fn with_gl<R>(work: impl FnOnce(InternalGlContext<'_>) -> R) -> R {
    // SAFETY: The references are to a global of macroquad's, and must be the only ones while in
    // use. They cannot leave `work`, and no `work` in this module calls macroquad or this function.
    work(unsafe { macroquad::window::get_internal_gl() })
}

fn instance_buffer(gl: &mut dyn RenderingBackend, quads: usize) -> BufferId {
    let source = BufferSource::empty::<Quad>(quads.max(1));
    gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, source)
}

impl Renderer {
    /// Also makes the textures for what has been loaded so far, so that the first frame need not.
    pub(crate) fn new(screen: &Screen) -> Result<Self, Error> {
        const CORNERS: [[f32; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        const INDICES: [u16; 6] = [0, 1, 2, 0, 2, 3];
        let scene = &mut *screen.scene();
        with_gl(|context| {
            let (gl, fixed) = (context.quad_context, BufferUsage::Immutable);
            let pipeline = pipeline::new(gl).map_err(|cause| Error::Graphics { cause })?;
            let mut textures = Textures::default();
            textures.update(gl, scene);
            Ok(Self {
                pipeline,
                textures,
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
                large: [(); _].map(|()| instance_buffer(gl, scene.batch.capacity())),
                small: [(); _].map(|()| instance_buffer(gl, SMALL)),
                begun: false,
                draw_calls: 0,
            })
        })
    }

    /// Draws the rest of the frame, and says how long that took, less the draw calls themselves.
    pub(crate) fn finish(&mut self, screen: &Screen) -> Duration {
        let start = now();
        let in_draw_calls = self.render(screen, TOP);
        self.begun = false;
        screen.scene().draw_calls = std::mem::take(&mut self.draw_calls);
        (now() - start).saturating_sub(in_draw_calls)
    }

    /// Draws the layers up to `top`, and lets `draw` draw over them with macroquad.
    pub(crate) fn lend<R>(&mut self, screen: &Screen, top: Layer, draw: impl FnOnce() -> R) -> R {
        self.render(screen, top);
        self.begun = true;
        let mut scene = screen.scene();
        scene.batch.mark_shown(top);
        let (projection, clip, window) = (
            scene.projection,
            scene.batch.view().clip,
            scene.layout.window,
        );
        // `draw` may use a handle to the screen.
        drop(scene);

        escape::set_camera(projection, window);
        // A scissor would cut the game's render targets too, so there is none unless it asks.
        let scissor = clip.map(|_| projection.scissor(clip).into());
        with_gl(|context| context.quad_gl.scissor(scissor));
        let result = draw();
        with_gl(|context| context.quad_gl.scissor(None));
        macroquad::material::gl_use_default_material();
        // This also makes macroquad draw what it has gathered.
        macroquad::camera::set_default_camera();
        result
    }

    pub(crate) fn save_png(&mut self, screen: &Screen, path: &Path) -> io::Result<()> {
        let file = File::create(path)?;
        self.render(screen, TOP);
        if self.begun {
            screen.scene().batch.mark_shown(TOP);
        }
        let image = macroquad::texture::get_screen_data();
        // That bound a texture without telling miniquad, which this makes forget what is bound.
        with_gl(|context| context.quad_context.commit_frame());
        let size = [image.width.into(), image.height.into()];
        decode::write_png(file, size, &image.bytes)
    }

    /// Gives the time spent in draw calls.
    fn render(&mut self, screen: &Screen, top: Layer) -> Duration {
        let scene = &mut *screen.scene();
        let mut in_draw_calls = Duration::ZERO;
        with_gl(|context| {
            let gl = context.quad_context;
            self.textures.update(gl, scene);
            if gl.buffer_size(self.large[0]) < scene.batch.len() * size_of::<Quad>() {
                for buffer in &mut self.large {
                    gl.delete_buffer(*buffer);
                    *buffer = instance_buffer(gl, scene.batch.capacity());
                }
            }

            gl.begin_default_pass(if self.begun {
                PassAction::Nothing
            } else {
                PassAction::clear_color(0.0, 0.0, 0.0, 1.0)
            });
            gl.apply_pipeline(&self.pipeline);
            let ordered = scene.batch.back_to_front(top);
            for call in ordered.calls {
                let quads = &ordered.quads[call.quads.clone()];
                let buffers = if quads.len() <= SMALL {
                    &mut self.small[..]
                } else {
                    &mut self.large
                };
                buffers.rotate_left(1);
                gl.buffer_update(buffers[0], BufferSource::slice(quads));

                let view = ordered.views[call.view as usize];
                let (projection, window) = (scene.layout.project(view.space), scene.layout.window);
                let (left, bottom, width, height) =
                    escape::from_bottom(projection.scissor(None), window);
                gl.apply_viewport(left, bottom, width, height);
                let (left, bottom, width, height) =
                    escape::from_bottom(projection.scissor(view.clip), window);
                gl.apply_scissor_rect(left, bottom, width, height);

                let (texture, side) = self.textures.get(call.page);
                gl.apply_bindings_from_slice(&[self.corners, buffers[0]], self.indices, &[texture]);
                gl.apply_uniforms(UniformsSource::table(&pipeline::uniforms(
                    &projection,
                    side,
                )));
                let start = now();
                gl.draw(0, 6, quads.len() as i32);
                in_draw_calls += now() - start;
            }
            self.draw_calls += ordered.calls.len();
            let start = now();
            gl.end_render_pass();
            in_draw_calls += now() - start;
        });
        in_draw_calls
    }
}
