//! What to render of a program, and how. The ways of taking the result are in the modules below.

#[cfg(feature = "formats")]
mod file;
mod memory;
mod sampler;
#[cfg(feature = "export")]
pub(crate) mod shader;
#[cfg(feature = "gpu")]
mod texture;

use texloom_lang::{Canvas, Grid, Region, Size, limits};
use texloom_render::{self as render, Binding, Channels, Depth, MAX_WORK, Plan};

pub use sampler::{Components, Sampler};

use crate::plans::Order;
use crate::{Device, Diagnostic, Error, Program, Progress, Result, error};

/// What to render of a [`Program`], and how. [`Program::view`] starts one.
///
/// Set what differs from the script's own `render` options, then take the result. A value that makes
/// no sense is reported at that point.
///
/// ```
/// let program = texloom::Program::new("fbm(vec3(p * 4, time))")?;
/// let view = program.view().size(128, 64).seed(7);
/// for frame in 0..3 {
///     let image = view.clone().time(frame as f32 / 30.0).render::<u8>()?;
/// }
/// # Ok::<(), texloom::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct View<'a> {
    pub(crate) program: &'a Program,
    canvas: Canvas,
    /// These two are checked when they are used.
    size: Option<[u32; 2]>,
    region: Option<[[f64; 2]; 2]>,
    pub(crate) output: Option<&'a str>,
    pub(crate) channels: Channels,
    device: Device,
    progress: Progress,
    max_work: f64,
    #[cfg(feature = "formats")]
    file: file::FileOptions,
    #[cfg(feature = "export")]
    shader: shader::ShaderOptions<'a>,
}

impl<'a> View<'a> {
    pub(crate) fn new(program: &'a Program) -> View<'a> {
        let (size, region, output, device, progress) = Default::default();
        let (canvas, channels) = (Canvas { frames: 1, ..program.inner.defaults.canvas() }, Channels::Declared);
        View {
            program,
            canvas,
            size,
            region,
            output,
            channels,
            device,
            progress,
            max_work: MAX_WORK,
            #[cfg(feature = "formats")]
            file: Default::default(),
            #[cfg(feature = "export")]
            shader: Default::default(),
        }
    }

    /// Chooses an output by name. A script with several needs this, except to [render them all](View::render_all).
    ///
    /// ```
    /// let program = texloom::Program::new("out albedo = teal; out height = 0.5")?;
    /// assert_eq!(program.view().output("height").size(1, 1).render::<f32>()?.samples(), [0.5]);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn output(self, name: &'a str) -> View<'a> {
        View { output: Some(name), ..self }
    }

    /// The pixels across and down. The default is the script's, or 1024 by 1024.
    ///
    /// ```
    /// let image = texloom::Program::new("resolution")?.view().size(3, 2).render::<f32>()?;
    /// assert_eq!(image.samples()[..2], [3.0, 2.0]);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn size(self, width: u32, height: u32) -> View<'a> {
        View { size: Some([width, height]), ..self }
    }

    /// The window of `p` to show, from its bottom left corner to its top right. By default the
    /// shorter side spans 0..1.
    ///
    /// ```
    /// let image = texloom::Program::new("p.x")?.view().size(2, 1).region([10.0, 0.0], [12.0, 1.0]).render::<f32>()?;
    /// assert_eq!(image.samples(), [10.5, 11.5]);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn region(self, low: [f64; 2], high: [f64; 2]) -> View<'a> {
        View { region: Some([low, high]), ..self }
    }

    /// Samples from border to border, and not at the centres of pixels. Neighbouring regions then
    /// share their outermost samples, as chunks of terrain must.
    ///
    /// ```
    /// let image = texloom::Program::new("p.x")?.view().size(3, 3).corners().render::<f32>()?;
    /// assert_eq!(image.samples()[..3], [0.0, 0.5, 1.0]);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn corners(mut self) -> View<'a> {
        self.canvas.grid = Grid::Corners;
        self
    }

    /// Changes every noise.
    ///
    /// ```
    /// let program = texloom::Program::new("fbm(p * 4)")?;
    /// let [one, other] = [1, 2].map(|seed| program.view().size(8, 8).seed(seed).render::<u8>());
    /// assert_ne!(one?.samples(), other?.samples());
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn seed(mut self, seed: u32) -> View<'a> {
        self.canvas.seed = seed;
        self
    }

    /// `time`, in seconds.
    ///
    /// ```
    /// assert_eq!(texloom::Program::new("time")?.view().size(1, 1).time(2.5).render::<f32>()?.samples(), [2.5]);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn time(mut self, seconds: f32) -> View<'a> {
        self.canvas.time = seconds;
        self
    }

    /// The seconds in which `phase` goes from 0 to 1, and after which a loop repeats.
    ///
    /// ```
    /// let image = texloom::Program::new("phase")?.view().size(1, 1).duration(4.0).time(1.0).render::<f32>()?;
    /// assert_eq!(image.samples(), [0.25]);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn duration(mut self, seconds: f32) -> View<'a> {
        self.canvas.duration = seconds;
        self
    }

    /// Makes each pixel the mean of this many samples along each side, from 1 to 16.
    ///
    /// ```
    /// let image = texloom::Program::new("step(0.5, p.x)")?.view().size(1, 1).aa(2).render::<f32>()?;
    /// assert_eq!(image.samples(), [0.5]);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn aa(mut self, samples: u8) -> View<'a> {
        self.canvas.aa = samples;
        self
    }

    /// Whether integer samples are rounded with noise, which hides banding.
    ///
    /// ```
    /// let image = texloom::Program::new("100.5 / 255")?.view().size(8, 8).dither(true).render::<u8>()?;
    /// assert!(image.samples().contains(&100) && image.samples().contains(&101));
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn dither(mut self, dither: bool) -> View<'a> {
        self.canvas.dither = dither;
        self
    }

    /// Gives four channels in memory, whatever the output's type. One number is a grey; otherwise a
    /// missing blue is 0 and a missing alpha 1.
    ///
    /// ```
    /// assert_eq!(texloom::Program::new("0.2")?.view().size(1, 1).rgba().render::<u8>()?.samples(), [51, 51, 51, 255]);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn rgba(self) -> View<'a> {
        View { channels: Channels::Rgba, ..self }
    }

    /// Where to render. The default is the CPU.
    ///
    /// ```
    /// let device = texloom::Device::cpu();
    /// let image = texloom::Program::new("fbm(p * 4)")?.view().size(8, 8).device(&device).render::<u8>()?;
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn device(self, device: &Device) -> View<'a> {
        View { device: device.clone(), ..self }
    }

    /// Lets `progress` follow the render, and cancel it.
    ///
    /// ```
    /// let progress = texloom::Progress::new();
    /// texloom::Program::new("fbm(p * 4)")?.view().size(8, 8).progress(&progress).render::<u8>()?;
    /// assert_eq!(progress.fraction(), 1.0);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn progress(self, progress: &Progress) -> View<'a> {
        View { progress: progress.clone(), ..self }
    }

    /// The most pixels times operations to accept, which is 10^13 by default. The memory that filters
    /// may take is in proportion. Lower it for scripts from strangers.
    ///
    /// ```
    /// assert!(texloom::Program::new("fbm(p * 4)")?.view().max_work(1e6).render::<u8>().is_err());
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn max_work(self, operations: f64) -> View<'a> {
        View { max_work: operations, ..self }
    }

    pub(crate) fn canvas(&self) -> Result<Canvas> {
        let size = self.size.map(|[width, height]| Size::new(width.into(), height.into())).transpose();
        let region = self.region.map(|[low, high]| Region::new(low, high)).transpose();
        let (size, region) = (size.map_err(Error::Argument)?, region.map_err(Error::Argument)?);
        let Canvas { time, duration, aa, .. } = self.canvas;
        let fault = if !time.is_finite() {
            format!("the time must be finite, not {time}")
        } else if !(duration.is_finite() && duration > 0.0) {
            format!("the duration must be finite and above 0, not {duration}")
        } else if !(1..=limits::AA).contains(&aa) {
            format!("`aa` must be from 1 to {}, not {aa}", limits::AA)
        } else {
            return Ok(Canvas { size: size.unwrap_or(self.canvas.size), region, ..self.canvas });
        };
        Err(Error::Argument(fault))
    }

    /// The place of the chosen output, or of the only one.
    pub(crate) fn chosen(&self) -> Result<usize> {
        let names = self.program.outputs().iter().map(|output| output.name.as_str());
        match self.output {
            Some(name) => error::position("output", name, names),
            None if names.len() == 1 => Ok(0),
            None => {
                let names = names.collect::<Vec<_>>().join(", ");
                Err(Error::Argument(format!(
                    "the script has several outputs ({names}); choose one with `View::output`"
                )))
            }
        }
    }

    /// What the command line would plan: all is folded in that can be.
    pub(crate) fn order(
        &self,
        outputs: impl IntoIterator<Item = usize>,
        depth: Depth,
        channels: Channels,
    ) -> Result<Order> {
        let (canvas, outputs) = (self.canvas()?, outputs.into_iter().collect());
        Ok(Order { canvas, outputs, depth, binding: Binding::Parameters, channels })
    }

    /// A plan's warnings, unless it has an error or is too much work.
    pub(crate) fn admit(&self, plan: &Plan, order: &Order) -> Result<Vec<Diagnostic>> {
        let excess = render::excess(&self.program.inner, plan, &order.targets(), order.canvas.frames, self.max_work);
        let excess = excess.map(|error| error.help("use a smaller size, or allow more with `View::max_work`"));
        self.program.check(plan.diagnostics().iter().cloned().chain(excess))
    }

    /// Lends `work` the plan to run on the device, with the warnings so far, if the order is admitted.
    fn run<T>(&self, order: &Order, work: impl FnOnce(&Plan, Vec<Diagnostic>) -> Result<T>) -> Result<T> {
        if matches!(self.device.0, render::Device::Cpu(_)) {
            return order.with_plan(self.program, |plan| work(plan, self.admit(plan, order)?));
        }
        // Folding shows what is wrong with these values, but a GPU would compile a shader for each.
        let warnings = order.with_plan(self.program, |plan| self.admit(plan, order))?;
        order.unbound().with_plan(self.program, |plan| work(plan, warnings))
    }
}
