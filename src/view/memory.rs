//! Renders a view into memory.

use texloom_render::{Layout, Plan};

use super::View;
use crate::{Diagnostic, Error, Image, Result, Sample};

impl View<'_> {
    /// Renders the output into a new image.
    ///
    /// ```
    /// let image = texloom::Program::new("fbm(p * 4)")?.view().size(64, 64).render::<u16>()?;
    /// assert_eq!(image.samples().len(), 64 * 64);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn render<T: Sample>(&self) -> Result<Image<T>> {
        Ok(self.render_outputs([self.chosen()?])?.swap_remove(0))
    }

    /// Renders every output, in the script's order. What they share is computed once.
    ///
    /// ```
    /// let program = texloom::Program::new("h = fbm(p * 4); out albedo = ramp(h, vein, base); out height = h")?;
    /// let maps = program.view().size(64, 64).render_all::<u8>()?;
    /// assert_eq!((maps[1].name(), maps[1].channels()), ("height", 1));
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn render_all<T: Sample>(&self) -> Result<Vec<Image<T>>> {
        self.render_outputs(0..self.program.outputs().len())
    }

    /// Renders the output into memory of your own, laid out as an [`Image`] is, and returns any warnings.
    ///
    /// ```
    /// let mut heights = vec![0.0f32; 64 * 64];
    /// texloom::Program::new("fbm(p * 4)")?.view().size(64, 64).render_into(&mut heights)?;
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn render_into<T: Sample>(&self, samples: &mut [T]) -> Result<Vec<Diagnostic>> {
        let order = self.order([self.chosen()?], T::DEPTH, self.channels)?;
        self.run(&order, |plan, warnings| {
            let (size, channels, given) = (plan.size(), plan.layouts()[0].channels, samples.len());
            let needed = size.pixels() * channels as u64;
            if given as u64 != needed {
                let message = format!("{size} pixels of {channels} take {needed} samples, and the buffer has {given}");
                return Err(Error::Argument(message));
            }
            Ok([warnings, self.fill(plan, [samples])?].concat())
        })
    }

    fn render_outputs<T: Sample>(&self, outputs: impl IntoIterator<Item = usize>) -> Result<Vec<Image<T>>> {
        let order = self.order(outputs, T::DEPTH, self.channels)?;
        self.run(&order, |plan, mut warnings| {
            let size = plan.size();
            let allocate = |layout: &Layout| {
                let length = usize::try_from(size.pixels() * layout.channels as u64).ok();
                length.and_then(|length| bytemuck::try_zeroed_vec(length).ok())
            };
            let buffers: Option<Vec<Vec<T>>> = plan.layouts().iter().map(allocate).collect();
            let mut buffers =
                buffers.ok_or_else(|| Error::Device(format!("there is too little memory for {size} pixels")))?;
            warnings.extend(self.fill(plan, buffers.iter_mut().map(Vec::as_mut_slice))?);
            let images =
                buffers.into_iter().zip(&order.outputs).zip(plan.layouts()).map(|((samples, &output), layout)| Image {
                    name: self.program.outputs()[output].name.clone(),
                    width: size.width() as u32,
                    height: size.height() as u32,
                    channels: layout.channels,
                    samples,
                    warnings: warnings.clone(),
                });
            Ok(images.collect())
        })
    }

    fn fill<'b, T: Sample>(
        &self,
        plan: &Plan,
        buffers: impl IntoIterator<Item = &'b mut [T]>,
    ) -> Result<Vec<Diagnostic>> {
        let mut targets: Vec<&mut [u8]> = buffers.into_iter().map(bytemuck::cast_slice_mut).collect();
        let found = self.device.0.start_with(plan, &self.progress).and_then(|mut job| {
            job.fill(plan.size().height(), &mut targets)?;
            job.finish()
        });
        self.program.check(found.map_err(Error::of_device)?)
    }
}
