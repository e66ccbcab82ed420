//! Renders a view into a texture on the caller's own device.

use texloom_lang::{Canvas, Size, Tile};
use texloom_render::{Channels, Device, Texels};

use super::View;
use crate::plans::Order;
use crate::{Diagnostic, Error, Result, wgpu};

impl View<'_> {
    /// Submits the work that fills a texture, and returns without waiting for it. Nothing is read back.
    ///
    /// The view's [device](View::device) must be [the texture's own](crate::Device::from_wgpu). The
    /// texture gives the size, and each of its mip levels is rendered at its own. It must be 2D with one
    /// layer, and have `COPY_DST` among its usages.
    ///
    /// | Format | Takes | Colours are |
    /// |---|---|---|
    /// | `R8Unorm`, `R16Unorm`, `R16Float`, `R32Float` | One number | |
    /// | The same with `Rg` | A `vec2` | |
    /// | `Rgba8Unorm`, `Bgra8Unorm`, their `Srgb` forms, `Rgba16Unorm` | Anything, as by [`rgba`](View::rgba) | sRGB |
    /// | `Rgba16Float`, `Rgba32Float` | Anything | Linear |
    ///
    /// So give a colour an `Srgb` format, and data a plain one. Since no pixel comes back, neither do
    /// warnings of clipping, or failures of an `assert` that depends on the pixel or the time.
    ///
    /// ```
    /// # use texloom::wgpu;
    /// # let instance = wgpu::Instance::default();
    /// # let Ok(adapter) = pollster::block_on(instance.request_adapter(&Default::default())) else { return Ok(()) };
    /// # let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    /// let texture = device.create_texture(&wgpu::TextureDescriptor {
    ///     format: wgpu::TextureFormat::Rgba8UnormSrgb,
    ///     usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
    ///     // ...
    /// #   label: None, size: wgpu::Extent3d { width: 8, height: 8, depth_or_array_layers: 1 }, mip_level_count: 1,
    /// #   sample_count: 1, dimension: wgpu::TextureDimension::D2, view_formats: &[], texture_binding_view_dimension: None,
    /// });
    /// let gpu = texloom::Device::from_wgpu(&device, &queue);
    /// texloom::Program::new("ramp(fbm(p * 4), vein, base)")?.view().device(&gpu).render_to_texture(&texture)?;
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn render_to_texture(&self, texture: &wgpu::Texture) -> Result<Vec<Diagnostic>> {
        let Device::Gpu(gpu) = &self.device.0 else {
            return Err(Error::Argument("a texture is rendered on its own device; see `Device::from_wgpu`".into()));
        };
        let (output, texels) = (self.chosen()?, self.texels(texture)?);
        let channels = if texels.channels == 4 { Channels::Rgba } else { Channels::Declared };
        let whole = self.clone().size(texture.width(), texture.height()).order([output], texels.depth, channels)?;
        let warnings = whole.with_plan(self.program, |plan| self.admit(plan, &whole))?;
        let is_whole_tile = self.program.inner.wrap.tile != Tile::NONE && whole.canvas.region.is_none();
        for mip_level in 0..texture.mip_level_count() {
            let extent = texture.size().mip_level_size(mip_level, wgpu::TextureDimension::D2);
            let size = Size::new(extent.width.into(), extent.height.into()).map_err(Error::Argument)?;
            // A level whose sides were rounded has another shape. It must still tile, or else show the same window.
            let is_alike = is_whole_tile || size.extent() == whole.canvas.window();
            let region = if is_alike { whole.canvas.region } else { Some(whole.canvas.window()) };
            let order = Order { canvas: Canvas { size, region, ..whole.canvas }, ..whole.unbound() };
            let level = wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() };
            order.with_plan(self.program, |plan| {
                gpu.render_to_texture(plan, texels, level, &self.progress).map_err(Error::of_device)
            })?;
        }
        Ok(warnings)
    }

    fn texels(&self, texture: &wgpu::Texture) -> Result<Texels> {
        let (output, format) = (&self.program.outputs()[self.chosen()?], texture.format());
        let is_flat = texture.dimension() == wgpu::TextureDimension::D2 && texture.depth_or_array_layers() == 1;
        let fault = match (Texels::of(format), self.size) {
            _ if !is_flat || texture.sample_count() > 1 => "be 2D, with one layer and one sample".into(),
            _ if !texture.usage().contains(wgpu::TextureUsages::COPY_DST) => "have the usage `COPY_DST`".into(),
            (_, Some([width, height])) if [width, height] != [texture.width(), texture.height()] => {
                format!("be {width}x{height}, as the view is")
            }
            (None, _) => format!("be {}, and not {format:?}", Texels::SUPPORTED),
            (Some(texels), _) if texels.channels == 4 || texels.channels == output.ty.channels() => return Ok(texels),
            _ => format!("have room for `{}`, which is a {}, and {format:?} does not fit it", output.name, output.ty),
        };
        Err(Error::Argument(format!("the texture must {fault}")))
    }
}
