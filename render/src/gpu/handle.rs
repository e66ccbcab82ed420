//! An open wgpu device, with wgpu's ways of failing turned into errors.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use wgpu::util::DeviceExt;

use super::adapter;
use super::pipelines::Pipelines;
use crate::device::{Error, Fallback};

/// An open wgpu device. Once it is lost, every later render on it fails too.
#[derive(Clone)]
pub struct Gpu {
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    pub(super) pipelines: Arc<Pipelines>,
    pub(crate) fallback: Option<Arc<Fallback>>,
    loss: Arc<OnceLock<String>>,
}

impl Gpu {
    /// Renders on a device that another part of the program uses too. Its callbacks are left alone.
    pub fn sharing(device: wgpu::Device, queue: wgpu::Queue) -> Gpu {
        Gpu { device, queue, pipelines: Arc::default(), fallback: None, loss: Arc::default() }
    }

    pub(super) fn owning(device: wgpu::Device, queue: wgpu::Queue) -> Gpu {
        let gpu = Gpu::sharing(device, queue);
        let loss = Arc::clone(&gpu.loss);
        gpu.device
            .set_device_lost_callback(move |_, message| drop(loss.set(format!("the device was lost: {message}"))));
        gpu
    }

    /// Makes a job that this device cannot run or finish go on with the CPU engine, after it has
    /// told `notify` why.
    pub fn or_cpu(self, notify: impl Fn(&Error) + Send + Sync + 'static) -> Gpu {
        Gpu { fallback: Some(Arc::new(Fallback { notify: Box::new(notify), was_used: false.into() })), ..self }
    }

    /// The wgpu device.
    pub fn wgpu(&self) -> &wgpu::Device {
        &self.device
    }

    /// Whether it is a real GPU.
    pub fn is_hardware(&self) -> bool {
        adapter::is_hardware(&self.device.adapter_info())
    }

    /// Its name, kind and API.
    pub fn describe(&self) -> String {
        adapter::describe(&self.device.adapter_info())
    }

    /// Runs wgpu calls on this thread. wgpu reports most errors to a scope, and panics on some of a
    /// lost device.
    pub(super) fn guarded<T>(&self, calls: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        let check_loss = || self.loss.get().map_or(Ok(()), |loss| Err(Error::DeviceFailed(loss.clone())));
        check_loss()?;
        let scopes = [Validation, Internal, OutOfMemory].map(|filter| self.device.push_error_scope(filter));
        let result = catch_unwind(AssertUnwindSafe(calls))
            .unwrap_or_else(|_| Err(Error::DeviceFailed("the device stopped responding".into())));
        let errors: Vec<_> = scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
        check_loss()?;
        errors.first().map_or(result, |error| Err(Error::DeviceFailed(error.to_string())))
    }

    pub(super) fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    }

    pub(super) fn buffer_of(&self, words: &[u32], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let contents = bytemuck::cast_slice(words);
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
    }

    /// Gives a pipeline's bindings these resources, in order.
    pub(super) fn bind<'a>(
        &self,
        pipeline: &wgpu::ComputePipeline,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entries: Vec<wgpu::BindGroupEntry> =
            (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        let layout = &pipeline.get_bind_group_layout(0);
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    /// `submission` is `None` if the queue refused it.
    pub(super) fn wait(&self, submission: Option<wgpu::SubmissionIndex>) -> Result<(), Error> {
        let submission = submission.ok_or_else(Error::refusal)?;
        let until = wgpu::PollType::Wait { submission_index: Some(submission), timeout: None };
        self.device.poll(until).map(drop).map_err(|error| Error::DeviceFailed(error.to_string()))
    }
}

impl Error {
    pub(super) fn refusal() -> Error {
        Error::DeviceFailed("it refused a submission".into())
    }
}

impl fmt::Debug for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Gpu").field(&self.describe()).finish()
    }
}
