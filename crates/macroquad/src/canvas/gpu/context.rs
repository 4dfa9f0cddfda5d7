//! Borrows macroquad's OpenGL context.

use macroquad::window::InternalGlContext;

#[allow(
    unsafe_code,
    reason = "macroquad has no safe way to draw with other vertices"
)]
pub(super) fn with_gl<R>(work: impl FnOnce(InternalGlContext<'_>) -> R) -> R {
    // SAFETY: The references are to a global of macroquad's, and must be the only ones while in
    // use. They cannot leave `work`, and no `work` in `gpu` calls macroquad or this function.
    work(unsafe { macroquad::window::get_internal_gl() })
}

/// macroquad binds a texture without telling miniquad when it reads the window.
pub(super) fn forget_bindings() {
    with_gl(|context| context.quad_context.commit_frame());
}
