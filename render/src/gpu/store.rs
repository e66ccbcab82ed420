//! The GPU engine's images, which are textures. The host's filters get a copy.

use std::borrow::Cow;

use super::Gpu;
use super::readback::Readback;
use super::strips::{Strips, words_at};
use crate::device::Error;
use crate::filter::{Images, Plane, Store};
use crate::passes::Pass;
use crate::plan::Plan;
use crate::progress::Progress;

/// The most that is copied at once, so that no buffer is as large as an image.
const COPY_BYTES: usize = 32 << 20;

pub struct Textures<'a> {
    pub gpu: &'a Gpu,
    pub plan: &'a Plan,
    pub progress: &'a Progress,
}

impl Textures<'_> {
    fn texture(&self, [width, height]: [usize; 2]) -> Result<wgpu::Texture, Error> {
        use wgpu::TextureUsages as Usage;
        let most = self.gpu.device.limits().max_texture_dimension_2d;
        if width.max(height) > most as usize {
            return Err(Error::BeyondDevice(format!("its filters and images have at most {most} pixels a side")));
        }
        Ok(self.gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: extent(width, height),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::R32Float,
            usage: Usage::TEXTURE_BINDING | Usage::COPY_DST | Usage::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        }))
    }
}

fn extent(width: usize, height: usize) -> wgpu::Extent3d {
    wgpu::Extent3d { width: width as u32, height: height as u32, depth_or_array_layers: 1 }
}

fn from_row(texture: &wgpu::Texture, row: usize) -> wgpu::TexelCopyTextureInfo<'_> {
    wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x: 0, y: row as u32, z: 0 }, ..texture.as_image_copy() }
}

impl Store for Textures<'_> {
    type Image = wgpu::Texture;

    fn render(&self, pass: &Pass, images: &mut Images<wgpu::Texture>) -> Result<Vec<wgpu::Texture>, Error> {
        let textures = pass.words.iter().map(|_| self.texture(pass.size())).collect::<Result<Vec<_>, _>>()?;
        Strips::new(self.gpu, self.plan, pass, images)?.render_to(&textures, self.progress)?;
        Ok(textures)
    }

    fn upload(&self, plane: Plane) -> Result<wgpu::Texture, Error> {
        let (width, queue) = (plane.width, &self.gpu.queue);
        let (texture, rows) = (self.texture([width, plane.height()])?, COPY_BYTES / (4 * width));
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * plane.stride as u32), ..Default::default() };
        for (index, band) in plane.values.chunks(rows * plane.stride).enumerate() {
            let size = extent(width, band.len() / plane.stride);
            queue.write_texture(from_row(&texture, index * rows), bytemuck::cast_slice(band), layout, size);
            self.gpu.wait(queue.submit([]))?;
        }
        Ok(texture)
    }

    fn download<'a>(&self, texture: Cow<'a, wgpu::Texture>) -> Result<Cow<'a, Plane>, Error> {
        let (gpu, width, height) = (self.gpu, texture.width() as usize, texture.height() as usize);
        let stride = width.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize / 4);
        let rows = (COPY_BYTES / (4 * stride)).min(height);
        let bytes = (4 * stride * rows) as u64;
        let buffer = gpu.buffer(bytes, wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::COPY_SRC);
        let mut plane = Plane::new(width, height);
        let own_stride = plane.stride;
        for (index, band) in plane.values.chunks_mut(rows * own_stride).enumerate() {
            let (mut commands, mut readback) =
                (gpu.device.create_command_encoder(&Default::default()), Readback::new(gpu, bytes));
            let size = extent(width, band.len() / own_stride);
            commands.copy_texture_to_buffer(from_row(&texture, index * rows), words_at(&buffer, 0, stride), size);
            readback.request(gpu, commands, &buffer);
            readback.read(gpu, |words| {
                for (row, line) in band.chunks_mut(own_stride).zip(words.chunks(stride)) {
                    row[..width].copy_from_slice(bytemuck::cast_slice(&line[..width]));
                }
            })?;
        }
        Ok(Cow::Owned(plane))
    }
}
