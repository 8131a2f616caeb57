//! The web version's second module, without Bevy. Each worker runs the session, or one job.

use std::cell::RefCell;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use wasm_bindgen::prelude::*;

use crate::engine::Control;
use crate::engine::clock::Heartbeat;
use crate::format::ReadOptions;
use crate::format::advice::with_advice;
use crate::jobs::files::FileAccess;
use crate::jobs::transport::{AnyJob, Report};
use crate::session::host::mail::{WorkerConfig, pack, unpack};
use crate::session::host::server::{Outlet, Server};

/// Each piece of a file is a call to the browser.
const PIECE: usize = 1 << 20;

// See `assets/web/worker-host.js`.
#[wasm_bindgen(js_namespace = lifescope)]
extern "C" {
    fn serve(receive: JsValue, work: JsValue, run_job: JsValue);
    fn post(bytes: &[u8]);
    fn fail(cause: &str);
    #[wasm_bindgen(js_name = isCalledOff)]
    fn is_called_off(task: u64) -> bool;
    /// Returns its length.
    #[wasm_bindgen(js_name = openFile)]
    fn open_file(path: &str) -> f64;
    #[wasm_bindgen(js_name = readFile, catch)]
    fn read_file(into: &mut [u8]) -> Result<usize, JsValue>;
    #[wasm_bindgen(js_name = addToDownload)]
    fn add_to_download(bytes: &[u8]);
    #[wasm_bindgen(js_name = finishDownload)]
    fn finish_download(name: &str);
}

/// Hands the worker's script what it can call.
pub fn main() -> ExitCode {
    std::panic::set_hook(Box::new(|panic| fail(panic.payload_as_str().unwrap_or("unknown cause"))));
    let server = Rc::new(RefCell::new(Server::new(Arc::new(Page))));
    let theirs = server.clone();
    serve(
        Closure::<dyn Fn(Vec<u8>)>::new(move |bytes: Vec<u8>| theirs.borrow_mut().receive(&bytes)).into_js_value(),
        Closure::<dyn Fn() -> bool>::new(move || server.borrow().work()).into_js_value(),
        Closure::<dyn Fn(Vec<u8>)>::new(run_job).into_js_value(),
    );
    ExitCode::SUCCESS
}

fn run_job(bytes: Vec<u8>) {
    let (worker_config, job, font): (WorkerConfig, AnyJob, Option<Vec<u8>>) = unpack(&bytes);
    drop(bytes);
    if let Some(file) = font {
        crate::clips::font::set(file.leak());
    }
    let control = Control::on_clock(Arc::new(Heartbeat::new(|progress| {
        post(&pack(&Report::Progress(progress)));
        false
    })));
    let result = job.run(&Page, &worker_config.config(), &control);
    post(&pack(&Report::Done(result.map_err(|error| with_advice(&error)))));
}

/// To read from it is to read the file that was opened last, and what is written is downloaded.
struct Page;

impl Outlet for Page {
    fn post(&self, bytes: &[u8]) {
        post(bytes);
    }

    fn is_called_off(&self, task: u64) -> bool {
        is_called_off(task)
    }
}

impl FileAccess for Page {
    fn open(&self, path: &Path) -> Result<(Box<dyn Read>, u64)> {
        Ok((Box::new(BufReader::with_capacity(PIECE, Self)), open_file(&path.to_string_lossy()) as u64))
    }

    fn with_rule_folder_of(&self, _: &Path, reading: ReadOptions) -> ReadOptions {
        reading
    }

    fn save(&self, path: &Path, write: &mut dyn FnMut(&mut dyn Write) -> Result<()>) -> Result<()> {
        let mut file = BufWriter::with_capacity(PIECE, Self);
        write(&mut file)?;
        file.flush()?;
        finish_download(&path.to_string_lossy());
        Ok(())
    }
}

impl Read for Page {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        read_file(buffer).map_err(|_| io::Error::other("the browser cannot read it"))
    }
}

impl Write for Page {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        add_to_download(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
