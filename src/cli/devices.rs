//! Lists the devices, and opens the one that `--device` asks for.

use std::collections::HashSet;
use std::sync::Mutex;
use std::thread;

use texloom::render::{Adapter, Cpu, Device, Error};

use super::Failure;
use super::args::DeviceChoice;
use super::messages::{self, Messages};

pub fn list() -> Result<(), Failure> {
    const AUTO: &str = " [auto]";
    let adapters = Adapter::all();
    let auto = adapters.iter().position(Adapter::is_hardware);
    for (index, adapter) in adapters.iter().enumerate() {
        let is_auto = auto == Some(index);
        messages::result(format_args!("gpu: {}{}", adapter.describe(), if is_auto { AUTO } else { "" }))?;
    }
    if adapters.is_empty() {
        messages::result("gpu: none found")?;
    }
    let (simd, threads) = (Cpu::default().simd.name, rayon::current_num_threads());
    messages::result(format_args!(
        "cpu: embedded engine ({simd}, {threads} threads){}",
        if auto.is_some() { "" } else { AUTO }
    ))
}

/// Opens a device, which takes a while for a GPU. Under `auto` its jobs finish on the CPU if the GPU
/// fails, with one warning for each reason.
pub fn open(choice: DeviceChoice, messages: Messages) -> Result<Device, Failure> {
    let warned = Mutex::new(HashSet::new());
    let warn = move |error: &Error| {
        if warned.lock().is_ok_and(|mut warned| warned.insert(error.to_string())) {
            messages.warning(&format!("{error}; rendering on the CPU instead"));
        }
    };
    match choice {
        DeviceChoice::Cpu => Ok(Device::cpu()),
        DeviceChoice::Auto => Ok(Device::auto(warn)),
        DeviceChoice::Gpu => Device::gpu().map_err(|error| Failure::Fault(complaint(&error))),
    }
}

/// What came of a thread that ran [`open`].
pub fn opened(joined: thread::Result<Result<Device, Failure>>) -> Result<Device, Failure> {
    joined.unwrap_or_else(|_| Err(Failure::Fault("the GPU driver failed to load; try `--device cpu`".into())))
}

/// What to say of a device's error.
pub fn complaint(error: &Error) -> String {
    format!("{error}; `--device cpu` needs no GPU")
}
