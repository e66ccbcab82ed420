//! Finds adapters, opens one, and turns wgpu's ways of failing into errors.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use super::pipelines::Pipelines;
use crate::device::Error;

/// A device that wgpu can open.
#[derive(Clone, Debug)]
pub struct Adapter(wgpu::Adapter);

impl Adapter {
    /// Every adapter that can run compute shaders, the best first.
    pub fn all() -> Vec<Adapter> {
        // The flags of a debug build would load validation layers, which print to the terminal.
        let descriptor = wgpu::InstanceDescriptor {
            flags: wgpu::InstanceFlags::empty(),
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        }
        .with_env();
        let backends = descriptor.backends;
        let mut adapters = pollster::block_on(wgpu::Instance::new(descriptor).enumerate_adapters(backends));
        adapters.retain(|adapter| {
            adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
        });
        let mut adapters: Vec<Adapter> = adapters.into_iter().map(Adapter).collect();
        adapters.sort_by_key(|adapter| adapter.class().0);
        adapters
    }

    fn class(&self) -> (u8, &'static str) {
        match self.0.get_info().device_type {
            wgpu::DeviceType::DiscreteGpu => (0, "discrete"),
            wgpu::DeviceType::IntegratedGpu => (1, "integrated"),
            wgpu::DeviceType::VirtualGpu => (2, "virtual"),
            wgpu::DeviceType::Other => (3, "other"),
            wgpu::DeviceType::Cpu => (4, "software"),
        }
    }

    /// Whether it is a real GPU. The CPU engine is far faster than a software adapter.
    pub fn is_hardware(&self) -> bool {
        self.0.get_info().device_type != wgpu::DeviceType::Cpu
    }

    /// Its name, kind and API.
    pub fn describe(&self) -> String {
        let info = self.0.get_info();
        format!("{} ({}, {:?})", info.name, self.class().1, info.backend)
    }

    /// Opens the device.
    pub fn open(&self) -> Result<Gpu, Error> {
        let descriptor = wgpu::DeviceDescriptor { required_limits: self.0.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(self.0.request_device(&descriptor))
            .map_err(|error| Error::DeviceFailed(error.to_string()))?;
        let failure = Arc::new(OnceLock::new());
        let [on_error, on_loss] = [(); 2].map(|()| Arc::clone(&failure));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| drop(on_error.set(error.to_string()))));
        device.set_device_lost_callback(move |_, message| drop(on_loss.set(format!("the device was lost: {message}"))));
        Ok(Gpu { adapter: self.clone(), device, queue, failure, pipelines: Arc::default() })
    }
}

/// An open wgpu device. Once it has failed, every later render on it fails too.
#[derive(Clone, Debug)]
pub struct Gpu {
    /// What it was opened from.
    pub adapter: Adapter,
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    pub(super) pipelines: Arc<Pipelines>,
    failure: Arc<OnceLock<String>>,
}

impl Gpu {
    /// Runs wgpu calls. wgpu reports most errors to a callback, and panics on some of a lost device.
    pub(super) fn guarded<T>(&self, calls: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        let result = catch_unwind(AssertUnwindSafe(calls))
            .unwrap_or_else(|_| Err(Error::DeviceFailed("the device stopped responding".into())));
        self.failure.get().map_or(result, |failure| Err(Error::DeviceFailed(failure.clone())))
    }

    pub(super) fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    }

    /// `submission` is `None` if the queue refused it.
    pub(super) fn wait(&self, submission: Option<wgpu::SubmissionIndex>) -> Result<(), Error> {
        let submission = submission.ok_or_else(|| Error::DeviceFailed("it refused a submission".into()))?;
        let until = wgpu::PollType::Wait { submission_index: Some(submission), timeout: None };
        self.device.poll(until).map(drop).map_err(|error| Error::DeviceFailed(error.to_string()))
    }
}
