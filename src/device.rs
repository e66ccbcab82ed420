//! Where to render.

use texloom_render as render;

#[cfg(feature = "gpu")]
use crate::{Error, Result, wgpu};

/// The CPU engine, or a GPU. Both give the same picture.
///
/// Open a GPU once and keep it: that takes a while, and it holds the shaders compiled so far. Clones
/// share it, and any number of threads may render on it at once.
///
/// ```
/// let device = texloom::Device::cpu();
/// let image = texloom::Program::new("fbm(p * 4)")?.view().size(64, 64).device(&device).render::<u8>()?;
/// # Ok::<(), texloom::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Device(pub(crate) render::Device);

impl Device {
    /// The SIMD engine, which is the default. It runs on the current `rayon` pool, and so on every core.
    ///
    /// ```
    /// assert!(!texloom::Device::cpu().is_gpu());
    /// ```
    pub fn cpu() -> Device {
        Device(render::Device::cpu())
    }

    /// A hardware GPU if there is one, otherwise the CPU. A render that the GPU cannot run, or
    /// during which it fails, finishes on the CPU.
    ///
    /// ```
    /// println!("rendering on {}", texloom::Device::auto().name());
    /// ```
    #[cfg(feature = "gpu")]
    pub fn auto() -> Device {
        Device(render::Device::auto(|_| ()))
    }

    /// The best wgpu adapter, even a software one. Its failures are errors.
    ///
    /// ```
    /// match texloom::Device::gpu() {
    ///     Ok(device) => assert!(device.is_gpu()),
    ///     Err(error) => eprintln!("{error}"),
    /// }
    /// ```
    #[cfg(feature = "gpu")]
    pub fn gpu() -> Result<Device> {
        render::Device::gpu().map(Device).map_err(Error::of_device)
    }

    /// Your own wgpu device, whose textures a view can [render into](crate::View::render_to_texture).
    /// It needs compute shaders, and no feature. Its error handlers are left alone.
    ///
    /// ```
    /// # use texloom::wgpu;
    /// # let instance = wgpu::Instance::default();
    /// # let Ok(adapter) = pollster::block_on(instance.request_adapter(&Default::default())) else { return };
    /// let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    /// let shared = texloom::Device::from_wgpu(&device, &queue);
    /// ```
    #[cfg(feature = "gpu")]
    pub fn from_wgpu(device: &wgpu::Device, queue: &wgpu::Queue) -> Device {
        Device(render::Device::Gpu(render::Gpu::sharing(device.clone(), queue.clone())))
    }

    /// Lets a render into memory or a file finish on the CPU if this GPU cannot, and tells `notify` why.
    ///
    /// ```
    /// let device = texloom::Device::auto().or_cpu(|error| eprintln!("{error}; using the CPU"));
    /// ```
    #[cfg(feature = "gpu")]
    #[must_use]
    pub fn or_cpu(self, notify: impl Fn(Error) + Send + Sync + 'static) -> Device {
        let render::Device::Gpu(gpu) = self.0 else { return self };
        Device(render::Device::Gpu(gpu.or_cpu(move |error| notify(Error::Device(error.to_string())))))
    }

    /// Whether it is a GPU, and has left no render to the CPU.
    ///
    /// ```
    /// assert!(!texloom::Device::default().is_gpu());
    /// ```
    pub fn is_gpu(&self) -> bool {
        self.0.is_gpu()
    }

    /// The adapter, or the CPU's instruction set.
    ///
    /// ```
    /// assert!(texloom::Device::cpu().name().starts_with("the CPU"));
    /// ```
    pub fn name(&self) -> String {
        match &self.0 {
            render::Device::Cpu(cpu) => format!("the CPU ({})", cpu.simd.name),
            #[cfg(feature = "gpu")]
            render::Device::Gpu(gpu) => gpu.describe(),
        }
    }

    /// How many shaders it has compiled. In memory or a texture, a new time, seed or parameter adds none.
    ///
    /// ```
    /// # let Ok(device) = texloom::Device::gpu() else { return Ok(()) };
    /// let mut program = texloom::Program::new("param freq = 4; fbm(p * freq)")?;
    /// for freq in [2, 3, 5] {
    ///     program.set("freq", freq)?.view().size(8, 8).device(&device).render::<u8>()?;
    /// }
    /// assert_eq!(device.shaders_compiled(), 1);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    #[cfg(feature = "gpu")]
    pub fn shaders_compiled(&self) -> usize {
        self.0.shaders_compiled()
    }
}

impl Default for Device {
    fn default() -> Device {
        Device::cpu()
    }
}
