//! The shaders, and how they read a quad.

use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, Equation, Pipeline, PipelineParams,
    RenderingBackend, ShaderMeta, ShaderSource, UniformBlockLayout, UniformDesc, UniformType,
    VertexAttribute, VertexFormat, VertexStep,
};

use crate::canvas::projection::Projection;

/// In the order that [`new`] names them.
pub(super) fn uniforms(to: &Projection, page_side: u16) -> [[f32; 2]; 6] {
    let texel = [f32::from(page_side).recip(); 2];
    [to.area.size, to.origin, to.offset, to.scale, to.turn, texel]
}

pub(super) fn new(gl: &mut dyn RenderingBackend) -> Result<Pipeline, String> {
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
    let uniforms = ["area", "origin", "offset", "scale", "turn", "texel"]
        .map(|name| UniformDesc::new(name, UniformType::Float2))
        .into();
    let meta = ShaderMeta {
        uniforms: UniformBlockLayout { uniforms },
        images: vec!["page".to_owned()],
    };
    let shader = gl.new_shader(source, meta).map_err(|e| e.to_string())?;

    let per_instance = BufferLayout {
        step_func: VertexStep::PerInstance,
        ..BufferLayout::default()
    };
    let attributes = [
        VertexAttribute::with_buffer("corner", VertexFormat::Float2, 0),
        VertexAttribute::with_buffer("center_half", VertexFormat::Float4, 1),
        VertexAttribute::with_buffer("rotation", VertexFormat::Float1, 1),
        VertexAttribute::with_buffer("fill", VertexFormat::Byte4, 1),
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
