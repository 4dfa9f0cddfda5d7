//! Hands a [`Screen`]'s quads to OpenGL.

mod context;
mod escape;
mod light;
mod painter;
mod pipeline;
mod textures;

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Duration;

use kumiki_services::Layer;
use macroquad::miniquad::PassAction;

use self::context::{forget_bindings, with_gl};
use self::escape::Backup;
use self::light::LightMap;
use self::painter::{Paint, Painter};
use self::textures::Textures;
use super::batch::Call;
use super::quad::Mode;
use super::{Screen, decode};
use crate::{Error, now};

const TOP: Layer = Layer(u8::MAX);

pub(crate) struct Renderer {
    painter: Painter,
    textures: Textures,
    light_map: LightMap,
    backup: Backup,
    /// Whether the window holds part of this frame that could not be drawn again.
    begun: bool,
}

impl Renderer {
    /// Also makes the textures for what has been loaded so far, so that the first frame need not.
    pub(crate) fn new(screen: &Screen) -> Result<Self, Error> {
        let scene = &mut *screen.scene();
        with_gl(|context| {
            let gl = context.quad_context;
            let painter = Painter::new(gl).map_err(|cause| Error::Graphics { cause })?;
            let mut textures = Textures::default();
            textures.update(gl, scene);
            Ok(Self {
                painter,
                textures,
                light_map: LightMap::default(),
                backup: Backup::default(),
                begun: false,
            })
        })
    }

    /// Draws the rest of the frame, and says how long that took, less the draw calls themselves.
    pub(crate) fn finish(&mut self, screen: &Screen) -> Duration {
        let start = now();
        self.painter.in_calls = Duration::ZERO;
        self.render(screen, TOP);
        self.begun = false;
        screen.scene().draw_calls = std::mem::take(&mut self.painter.calls);
        (now() - start).saturating_sub(self.painter.in_calls)
    }

    /// Draws the layers up to `top`, and lets `draw` draw over them with macroquad.
    pub(crate) fn lend<R>(&mut self, screen: &Screen, top: Layer, draw: impl FnOnce() -> R) -> R {
        self.render(screen, top);
        self.begun = true;
        let mut scene = screen.scene();
        scene.batch.mark_shown(top);
        let (projection, layout) = (scene.projection, scene.layout);
        let scissor = projection.scissor(scene.batch.view().clip);
        // `draw` may use a handle to the screen.
        drop(scene);

        let outside = escape::outside(scissor, layout.window_texels());
        let backup = (outside.clone().next()).map(|_| self.backup.take(layout.window_texels()));
        escape::set_camera(projection, layout.window);
        let result = draw();
        with_gl(|context| context.quad_gl.scissor(None));
        macroquad::material::gl_use_default_material();
        // This also makes macroquad draw what it has gathered.
        macroquad::camera::set_default_camera();

        if let Some(backup) = backup {
            with_gl(|context| {
                let gl = context.quad_context;
                gl.begin_default_pass(PassAction::Nothing);
                for part in outside {
                    self.painter.overlay(gl, &layout, backup, part, Mode::Cover);
                }
                self.painter.end_pass(gl);
            });
        }
        result
    }

    pub(crate) fn save_png(&mut self, screen: &Screen, path: &Path) -> io::Result<()> {
        let file = File::create(path)?;
        self.render(screen, TOP);
        if self.begun {
            screen.scene().batch.mark_shown(TOP);
        }
        let image = macroquad::texture::get_screen_data();
        forget_bindings();
        let size = [image.width.into(), image.height.into()];
        decode::write_png(file, size, &image.bytes)
    }

    fn render(&mut self, screen: &Screen, top: Layer) {
        let scene = &mut *screen.scene();
        with_gl(|context| {
            let (gl, painter) = (context.quad_context, &mut self.painter);
            self.textures.update(gl, scene);
            gl.begin_default_pass(if self.begun {
                PassAction::Nothing
            } else {
                PassAction::clear_color(0.0, 0.0, 0.0, 1.0)
            });

            let (ordered, layout) = (scene.batch.back_to_front(top), &scene.layout);
            let paint = |call: &Call| {
                let view = ordered.views[call.state.view as usize];
                Paint {
                    layout,
                    space: view.space,
                    scissor: layout.project(view.space).scissor(view.clip),
                    mode: call.state.mode,
                    texture: self.textures.get(call.state.page),
                }
            };
            for calls in ordered.calls.chunk_by(|a, b| a.light == b.light) {
                let light_map = calls[0].light.map(|_| {
                    painter.end_pass(gl);
                    self.light_map.begin(gl, layout.window_texels())
                });
                for call in calls {
                    painter.quads(gl, &ordered.quads[call.quads.clone()], paint(call));
                }
                if let Some(light_map) = light_map {
                    painter.end_pass(gl);
                    gl.begin_default_pass(PassAction::Nothing);
                    let scissors = calls.iter().map(|call| paint(call).scissor);
                    let lit = scissors.reduce(light::union).unwrap_or_default();
                    painter.overlay(gl, layout, light_map, lit, Mode::Multiply);
                }
            }
            painter.end_pass(gl);
        });
    }
}
