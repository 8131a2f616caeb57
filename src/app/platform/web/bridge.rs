//! What the scripts in `assets/web` do for the game.

use std::path::PathBuf;

use wasm_bindgen::prelude::*;

use crate::session::Wire;

#[wasm_bindgen(js_namespace = lifescope)]
extern "C" {
    /// Replaces the game with a sentence.
    pub fn fail(cause: &str);
    pub fn ready();
    #[wasm_bindgen(js_name = canvasWidth)]
    pub fn canvas_width() -> u32;
    #[wasm_bindgen(js_name = canvasHeight)]
    pub fn canvas_height() -> u32;
    pub fn address() -> String;
    pub fn fragment() -> String;
    /// The page's address will follow, more slowly while the board runs.
    #[wasm_bindgen(js_name = showFragment)]
    pub fn show_fragment(fragment: &str, is_running: bool);
    /// The browser will keep it beside the address.
    #[wasm_bindgen(js_name = noteForReload)]
    pub fn note_for_reload(note: &str, is_urgent: bool);
    #[wasm_bindgen(js_name = reloadNote)]
    pub fn reload_note() -> Option<String>;
    #[wasm_bindgen(js_name = isMac)]
    pub fn is_mac() -> bool;
    #[wasm_bindgen(js_name = canFillScreen)]
    pub fn can_fill_screen() -> bool;
    #[wasm_bindgen(js_name = toggleFullscreen)]
    pub fn toggle_fullscreen();
    #[wasm_bindgen(js_name = takeMessage)]
    pub fn take_message() -> Option<String>;
    #[wasm_bindgen(js_name = takeWarning)]
    pub fn take_warning() -> Option<String>;
    #[wasm_bindgen(js_name = hasFailedToKeepFiles)]
    pub fn has_failed_to_keep_files() -> bool;
    pub fn cores() -> usize;
    #[wasm_bindgen(js_name = hasOnlyTouch)]
    pub fn has_only_touch() -> bool;
    #[wasm_bindgen(js_name = wantsLessMotion)]
    pub fn wants_less_motion() -> bool;
    #[wasm_bindgen(js_name = memoryBudget)]
    pub fn memory_budget() -> f64;
    #[wasm_bindgen(js_name = showTitle)]
    pub fn show_title(title: &str);
    /// In a new tab. Returns whether the browser allowed that.
    #[wasm_bindgen(js_name = openPage)]
    pub fn open_page(address: &str) -> bool;
    #[wasm_bindgen(js_name = onNews)]
    pub fn on_news(wake: JsValue);
    #[wasm_bindgen(js_name = beforeLeaving)]
    pub fn before_leaving(flush: JsValue);

    /// An ambient game leaves the wheel and the keys to the site that it is on.
    #[wasm_bindgen(js_name = takeInput)]
    pub fn take_input(is_ambient: bool);
    /// With where the cursor is.
    #[wasm_bindgen(js_name = wantText)]
    pub fn want_text(x: f32, y: f32);
    #[wasm_bindgen(js_name = wantNoText)]
    pub fn want_no_text();
    #[wasm_bindgen(js_name = noteButton)]
    pub fn note_button(call: &str, has_keyboard: bool, left: f32, top: f32, right: f32, bottom: f32);
    /// The buttons that have been noted since the last call are the ones on the screen.
    #[wasm_bindgen(js_name = endFrame)]
    pub fn end_frame();
    pub fn copy(text: &str);
    /// Once for each paste.
    #[wasm_bindgen(js_name = hasPasted)]
    pub fn has_pasted() -> bool;
    #[wasm_bindgen(js_name = takePasted)]
    pub fn take_pasted() -> Option<String>;
    #[wasm_bindgen(js_name = pickFile)]
    pub fn pick_file();
    /// The name of a file that has been dropped or picked, once.
    #[wasm_bindgen(js_name = takeFile)]
    pub fn take_file() -> Option<String>;
    #[wasm_bindgen(js_name = pickFolder)]
    pub fn pick_folder();
    /// The name of a folder that has been picked, once.
    #[wasm_bindgen(js_name = takeFolder)]
    pub fn take_folder() -> Option<String>;
    /// The paths of all files that the player has given, those in folders too.
    #[wasm_bindgen(js_name = offeredFiles)]
    pub fn offered_files() -> Vec<String>;

    #[wasm_bindgen(js_name = getItem, catch)]
    pub fn get_item(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(js_name = setItem, catch)]
    pub fn set_item(key: &str, value: Option<&str>) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = itemKeys)]
    pub fn item_keys() -> Vec<String>;
    #[wasm_bindgen(js_name = takeLock)]
    pub fn take_lock(name: &str);
    #[wasm_bindgen(js_name = isLockHeld)]
    pub fn is_lock_held(name: &str) -> bool;

    #[wasm_bindgen(js_name = startWorker)]
    fn start_worker(is_session: bool, files: Vec<String>) -> u32;
    fn send(worker: u32, bytes: &[u8]);
    #[wasm_bindgen(catch)]
    fn receive(worker: u32) -> Result<Option<Vec<u8>>, JsValue>;
    #[wasm_bindgen(js_name = callOff)]
    fn call_off(worker: u32, task: u64);
    #[wasm_bindgen(js_name = endWorker)]
    fn end_worker(worker: u32);
}

/// Dropping it ends the worker.
pub(super) struct Worker(u32);

impl Worker {
    pub fn for_session() -> Self {
        Self(start_worker(true, Vec::new()))
    }

    /// It can read the files that the player has given by these paths.
    pub fn for_job(files: &[PathBuf]) -> Self {
        Self(start_worker(false, files.iter().map(|path| path.to_string_lossy().into()).collect()))
    }
}

impl Wire for Worker {
    fn send(&self, bytes: &[u8]) {
        send(self.0, bytes);
    }

    fn receive(&self) -> Option<Result<Vec<u8>, String>> {
        receive(self.0).map_err(|cause| cause.as_string().unwrap_or_default()).transpose()
    }

    fn call_off(&self, task: u64) {
        call_off(self.0, task);
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        end_worker(self.0);
    }
}
