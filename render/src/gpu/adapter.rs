//! Finds adapters, and opens one.

use super::Gpu;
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
        adapters.sort_by_key(|adapter| class(&adapter.0.get_info()).0);
        adapters
    }

    /// Whether it is a real GPU. The CPU engine is far faster than a software adapter.
    pub fn is_hardware(&self) -> bool {
        is_hardware(&self.0.get_info())
    }

    /// Its name, kind and API.
    pub fn describe(&self) -> String {
        describe(&self.0.get_info())
    }

    /// Opens the device.
    pub fn open(&self) -> Result<Gpu, Error> {
        let descriptor = wgpu::DeviceDescriptor { required_limits: self.0.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(self.0.request_device(&descriptor))
            .map_err(|error| Error::DeviceFailed(error.to_string()))?;
        Ok(Gpu::owning(device, queue))
    }
}

fn class(info: &wgpu::AdapterInfo) -> (u8, &'static str) {
    match info.device_type {
        wgpu::DeviceType::DiscreteGpu => (0, "discrete"),
        wgpu::DeviceType::IntegratedGpu => (1, "integrated"),
        wgpu::DeviceType::VirtualGpu => (2, "virtual"),
        wgpu::DeviceType::Other => (3, "other"),
        wgpu::DeviceType::Cpu => (4, "software"),
    }
}

pub fn is_hardware(info: &wgpu::AdapterInfo) -> bool {
    info.device_type != wgpu::DeviceType::Cpu
}

pub fn describe(info: &wgpu::AdapterInfo) -> String {
    format!("{} ({}, {:?})", info.name, class(info).1, info.backend)
}
