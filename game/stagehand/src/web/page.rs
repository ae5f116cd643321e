//! The page that `stagehand web` makes. Before the game starts, it leaves an object in
//! `globalThis.stagehand` with `data`, `flags`, `ownsSaves` and `ended`.

use fyrox::{
    core::{
        js_sys::{self, Array, Function, Reflect, Uint8Array},
        wasm_bindgen::{JsCast, JsValue},
    },
    engine::GraphicsContext,
    platform::web::WindowExtWebSys,
};

fn field(name: &str) -> Option<JsValue> {
    let page = Reflect::get(&js_sys::global(), &"stagehand".into()).ok()?;
    Reflect::get(&page, &name.into()).ok()
}

/// The project's `data` folder, as a tar archive.
pub(crate) fn data() -> Option<Vec<u8>> {
    Some(field("data")?.dyn_into::<Uint8Array>().ok()?.to_vec())
}

/// The words of the command line.
pub(crate) fn flags() -> Vec<String> {
    let flags = field("flags").and_then(|flags| flags.dyn_into::<Array>().ok());
    flags.unwrap_or_default().iter().filter_map(|flag| flag.as_string()).collect()
}

/// False if the game is open in another tab too.
pub(crate) fn owns_saves() -> bool {
    field("ownsSaves").and_then(|owns| owns.as_bool()).unwrap_or(true)
}

/// Tells the page that the game has ended, and why if it has failed.
pub(crate) fn end(failure: Option<&str>) {
    if let Some(ended) = field("ended").and_then(|ended| ended.dyn_into::<Function>().ok()) {
        let _ = ended.call1(&JsValue::NULL, &failure.map_or(JsValue::NULL, JsValue::from));
    }
}

/// Writes a line to the browser's console.
pub(crate) fn complain(line: &str) {
    web_sys::console::warn_1(&line.into());
}

/// Gives the canvas as many pixels as it covers. The engine only draws at that size.
pub(crate) fn fit_canvas(graphics: &GraphicsContext) {
    let GraphicsContext::Initialized(graphics) = graphics else { return };
    let Some(canvas) = graphics.window.canvas() else { return };
    let size = graphics.window.inner_size();
    if size.width > 0 && (canvas.width(), canvas.height()) != (size.width, size.height) {
        canvas.set_width(size.width);
        canvas.set_height(size.height);
        let _ = canvas.focus();
    }
}
