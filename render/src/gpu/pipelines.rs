//! Keeps the pipelines of recent shaders, since compiling one takes far longer than running it.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use texloom_codegen::wgsl;

use super::Gpu;
use crate::device::Error;

/// Enough for every pass of a material with many filters.
const MOST_PIPELINES: usize = 128;

#[derive(Debug, Default)]
pub struct Pipelines(Mutex<Cache>);

#[derive(Debug, Default)]
struct Cache {
    /// By their source, the most recently used first.
    recent: VecDeque<(String, wgpu::ComputePipeline)>,
    compiled: usize,
}

impl Pipelines {
    fn lock(&self) -> MutexGuard<'_, Cache> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Cache {
    fn find(&mut self, source: &str) -> Option<wgpu::ComputePipeline> {
        let position = self.recent.iter().position(|(known, _)| known == source)?;
        let entry = self.recent.remove(position)?;
        self.recent.push_front(entry);
        Some(self.recent[0].1.clone())
    }
}

impl Gpu {
    /// How many shaders have been compiled for this device.
    pub fn shaders_compiled(&self) -> usize {
        self.pipelines.lock().compiled
    }

    /// The pipeline of a compute shader whose entry point is `main`, and whose loops all end.
    pub(crate) fn pipeline(&self, source: &str) -> Result<wgpu::ComputePipeline, Error> {
        if let Some(pipeline) = self.pipelines.lock().find(source) {
            return Ok(pipeline);
        }
        // The lock is not held, so that other threads go on rendering.
        let descriptor = wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Naga(Cow::Owned(wgsl::parse(source)?)),
        };
        // A counter in every loop would cost time, and keep the driver from knowing how often one runs.
        let checks = wgpu::ShaderRuntimeChecks { force_loop_bounding: false, ..wgpu::ShaderRuntimeChecks::checked() };
        let pipeline = self.guarded(|| {
            #[allow(unsafe_code, reason = "texloom prints only loops that count up to a bound which it sets")]
            let module = unsafe { self.device.create_shader_module_trusted(descriptor, checks) };
            Ok(self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: None,
                module: &module,
                entry_point: Some("main"),
                compilation_options: Default::default(),
                cache: None,
            }))
        })?;
        let mut cache = self.pipelines.lock();
        cache.compiled += 1;
        cache.recent.truncate(MOST_PIPELINES - 1);
        cache.recent.push_front((source.into(), pipeline.clone()));
        Ok(pipeline)
    }
}
