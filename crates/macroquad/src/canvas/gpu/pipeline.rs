//! The shaders, and how they read a quad.

use macroquad::miniquad::BlendFactor::{One, OneMinusValue, Value, Zero};
use macroquad::miniquad::BlendValue::{DestinationColor, SourceAlpha, SourceColor};
use macroquad::miniquad::{
    BlendState, BufferLayout, Equation, Pipeline, PipelineParams, RenderingBackend, ShaderMeta,
    ShaderSource, UniformBlockLayout, UniformDesc, UniformType, VertexAttribute, VertexFormat,
};

use crate::canvas::projection::Projection;

/// In the order that [`new`] names them.
pub(super) fn uniforms(to: &Projection, texture_size: [u16; 2]) -> [[f32; 2]; 6] {
    let texel = texture_size.map(|side| f32::from(side).recip());
    [to.area.size, to.origin, to.offset, to.scale, to.turn, texel]
}

/// What a shader can draw. Software OpenGL pays at every pixel for all that it can.
#[derive(Clone, Copy)]
pub(super) enum Shader {
    /// Pictures with no flash.
    Pictures,
    /// Shapes and letters too.
    Shapes,
    /// Flashes too.
    Flashes,
}

/// One for each [`Mode`](crate::canvas::quad::Mode), in its order.
pub(super) fn new(gl: &mut dyn RenderingBackend, shader: Shader) -> Result<[Pipeline; 4], String> {
    // miniquad makes every draw call as one of instances.
    let info = gl.info();
    if !info.features.instancing {
        let version = info.gl_version_string;
        return Err(format!(
            "it has OpenGL {version}, and 3.0 or later is needed"
        ));
    }
    let defines = match shader {
        Shader::Pictures => "",
        Shader::Shapes => "#define SHAPES",
        Shader::Flashes => "#define SHAPES\n#define FLASH",
    };
    let source = ShaderSource::Glsl {
        vertex: include_str!("quad.vert"),
        fragment: &format!("#version 100\n{defines}\n{}", include_str!("quad.frag")),
    };
    let uniforms = ["area", "origin", "offset", "scale", "turn", "texel"]
        .map(|name| UniformDesc::new(name, UniformType::Float2))
        .into();
    let meta = ShaderMeta {
        uniforms: UniformBlockLayout { uniforms },
        images: vec!["page".to_owned()],
    };
    let shader = gl.new_shader(source, meta).map_err(|e| e.to_string())?;

    let attributes = [
        VertexAttribute::with_buffer("corner", VertexFormat::Float2, 0),
        VertexAttribute::with_buffer("center_half", VertexFormat::Float4, 1),
        VertexAttribute::with_buffer("rotation", VertexFormat::Float1, 1),
        VertexAttribute::with_buffer("fill", VertexFormat::Byte4, 1),
        VertexAttribute::with_buffer("region", VertexFormat::Short4, 1),
        VertexAttribute::with_buffer("color", VertexFormat::Byte4, 1),
        VertexAttribute::with_buffer("flash", VertexFormat::Byte4, 1),
    ];
    let layouts = [BufferLayout::default(), BufferLayout::default()];
    // What multiplies the quad's premultiplied colour, and the colour under it.
    let factors = [
        (One, OneMinusValue(SourceAlpha)),
        (Value(DestinationColor), OneMinusValue(SourceAlpha)),
        (One, OneMinusValue(SourceColor)),
        (OneMinusValue(DestinationColor), OneMinusValue(SourceColor)),
    ];
    Ok(factors.map(|(over, under)| {
        let params = PipelineParams {
            color_blend: Some(BlendState::new(Equation::Add, over, under)),
            // What is drawn on stays opaque.
            alpha_blend: Some(BlendState::new(Equation::Add, Zero, One)),
            ..PipelineParams::default()
        };
        gl.new_pipeline(&layouts, &attributes, shader, params)
    }))
}
