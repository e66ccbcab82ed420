//! An output's values at points of the caller's choosing.

use std::fmt;
use std::sync::Arc;

use texloom_lang::Sources;
use texloom_render::{self as render, Binding, Cpu, Depth};

use super::View;
use crate::plans::Order;
use crate::{Diagnostic, Error, Result, Tile};

/// What one value of an output is read as: `f32`, or `[f32; N]` with as many numbers as it has
/// [channels](crate::Type::channels). A colour is linear RGBA.
///
/// ```
/// let [red, green, blue, alpha] = texloom::Program::new("red")?.sample([0.0, 0.0])?;
/// assert_eq!([red, green, blue, alpha], [1.0, 0.0, 0.0, 1.0]);
/// # Ok::<(), texloom::Error>(())
/// ```
pub trait Components: sealed::Floats {}

mod sealed {
    pub trait Floats: bytemuck::Pod {}
}

macro_rules! components {
    ($($floats:ty),*) => {$(
        impl sealed::Floats for $floats {}
        impl Components for $floats {}
    )*};
}

components!(f32, [f32; 1], [f32; 2], [f32; 3], [f32; 4]);

/// One output, ready to be evaluated at any points. [`View::sampler`] makes one.
///
/// It runs on the CPU engine: a slice of points goes through SIMD, and a long one on every core. It keeps
/// the parameters that it was made with, and any filtered images. A clone is cheap.
///
/// ```
/// let terrain = texloom::Program::new("out height = ridged(p * 3)")?;
/// let ground = terrain.view().seed(7).sampler()?;
/// let under_the_player: f32 = ground.at([0.4, 0.7])?;
/// # Ok::<(), texloom::Error>(())
/// ```
#[derive(Clone)]
pub struct Sampler {
    engine: Arc<render::Sampler>,
    sources: Arc<Sources>,
    output: crate::Output,
    channels: usize,
    warnings: Arc<[Diagnostic]>,
}

impl View<'_> {
    /// Prepares the output to be sampled at any points.
    ///
    /// The size and the region still matter. They give `resolution` and `uv`, the area that filters
    /// render, and the size of a pixel, below which a fractal's octaves fade. So a sample at the centre
    /// of a pixel is that pixel.
    ///
    /// ```
    /// let program = texloom::Program::new("fbm(p * 4)")?;
    /// let view = program.view().size(64, 64);
    /// let bottom_left: f32 = view.sampler()?.at([0.5 / 64.0; 2])?;
    /// assert!((bottom_left - view.render::<f32>()?.samples()[63 * 64]).abs() < 1e-5);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn sampler(&self) -> Result<Sampler> {
        let index = self.chosen()?;
        let order = self.order([index], Depth::F32, self.channels)?;
        let plan = order.plan(self.program);
        // Only filters render the whole picture.
        let warnings = match plan.image_bytes() {
            0 => self.program.check(plan.diagnostics().to_vec())?,
            _ => self.admit(&plan, &order)?,
        };
        // A bound plan knows that its window is the tile, and so would not wrap a point outside it.
        let is_tiled = self.program.inner.wrap.tile != Tile::NONE;
        let plan = if is_tiled { Order { binding: Binding::Canvas, ..order }.plan(self.program) } else { plan };
        Ok(Sampler {
            channels: plan.layouts()[0].channels,
            engine: Arc::new(Cpu::default().sampler(plan).map_err(Error::of_device)?),
            warnings: warnings.into(),
            sources: self.program.shared.sources.clone(),
            output: self.program.outputs()[index].clone(),
        })
    }
}

impl Sampler {
    /// The value at one point. An `assert` that fails there is an error.
    ///
    /// ```
    /// assert_eq!(texloom::Program::new("p.x + p.y")?.view().sampler()?.at::<f32>([1.0, 2.0])?, 3.0);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn at<T: Components>(&self, point: [f32; 2]) -> Result<T> {
        let mut value = [T::zeroed()];
        self.fill(&[point], &mut value).map(|()| value[0])
    }

    /// The value at each point.
    ///
    /// ```
    /// let sums: Vec<f32> = texloom::Program::new("p.x + p.y")?.view().sampler()?.at_each(&[[1.0, 2.0], [3.0, 4.0]])?;
    /// assert_eq!(sums, [3.0, 7.0]);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn at_each<T: Components>(&self, points: &[[f32; 2]]) -> Result<Vec<T>> {
        let mut values = bytemuck::zeroed_vec(points.len());
        self.fill(points, &mut values).map(|()| values)
    }

    /// The same into a slice that is as long as `points`.
    ///
    /// ```
    /// let mut swapped = [[0.0; 2]; 2];
    /// texloom::Program::new("p.yx")?.view().sampler()?.fill(&[[1.0, 2.0], [3.0, 4.0]], &mut swapped)?;
    /// assert_eq!(swapped, [[2.0, 1.0], [4.0, 3.0]]);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn fill<T: Components>(&self, points: &[[f32; 2]], values: &mut [T]) -> Result<()> {
        let (crate::Output { name, ty }, channels) = (&self.output, self.channels);
        if size_of::<T>() != channels * size_of::<f32>() {
            let wanted = if channels == 1 { "f32".into() } else { format!("[f32; {channels}]") };
            return Err(Error::Argument(format!("`{name}` is a {ty}, so sample it as `{wanted}`")));
        } else if points.len() != values.len() {
            return Err(Error::Argument(format!(
                "there are {} points, and room for {} values",
                points.len(),
                values.len()
            )));
        }
        let found = self.engine.sample(points, &mut [bytemuck::cast_slice_mut(values)]);
        Diagnostic::check(&self.sources, found).map(drop)
    }

    /// What was doubted in making it, such as a noise that has no detail at the view's size.
    ///
    /// ```
    /// let sampler = texloom::Program::new("fbm(p * 1000)")?.view().size(8, 8).sampler()?;
    /// assert!(sampler.warnings()[0].message().contains("comes out constant"));
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

impl fmt::Debug for Sampler {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Sampler").field("output", &self.output).finish_non_exhaustive()
    }
}
