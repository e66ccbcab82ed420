//! Pixels in memory.

use std::fmt;

use texloom_lang::Samples;
use texloom_render::Depth;

use crate::Diagnostic;

/// The type of one number in an image: `u8`, `u16` or `f32`.
///
/// Integers span 0..1 and clamp, and their colours are sRGB. Floats are as the script gave them,
/// and their colours are linear.
///
/// ```
/// let grey = texloom::Program::new("#808080")?;
/// assert_eq!(grey.render::<u8>(1, 1)?.samples()[0], 128);
/// assert!((grey.render::<f32>(1, 1)?.samples()[0] - 0.216).abs() < 1e-3);
/// # Ok::<(), texloom::Error>(())
/// ```
pub trait Sample: sealed::Sample {}

mod sealed {
    pub trait Sample: bytemuck::Pod {
        const DEPTH: super::Depth;
        fn wrap(samples: Vec<Self>) -> super::Samples;
    }
}

macro_rules! samples {
    ($($number:ty => $variant:ident),*) => {$(
        impl Sample for $number {}

        impl sealed::Sample for $number {
            const DEPTH: Depth = Depth::$variant;

            fn wrap(samples: Vec<$number>) -> Samples {
                Samples::$variant(samples)
            }
        }
    )*};
}

samples!(u8 => U8, u16 => U16, f32 => F32);

/// A rendered output: interleaved samples, with the top row first and no padding. Alpha is straight.
///
/// ```
/// let image = texloom::Program::new("rgb(vec3(uv, 0))")?.render::<u8>(640, 480)?;
/// assert_eq!(image.samples().len(), 640 * 480 * 4);
/// # Ok::<(), texloom::Error>(())
/// ```
#[derive(Clone)]
pub struct Image<T> {
    pub(crate) name: String,
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) channels: usize,
    pub(crate) samples: Vec<T>,
    pub(crate) warnings: Vec<Diagnostic>,
}

impl<T: Sample> Image<T> {
    /// The name of the output.
    ///
    /// ```
    /// assert_eq!(texloom::Program::new("out fade = p.x")?.render::<u8>(3, 2)?.name(), "fade");
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its columns.
    ///
    /// ```
    /// assert_eq!(texloom::Program::new("uv.x")?.render::<u8>(3, 2)?.width(), 3);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Its rows.
    ///
    /// ```
    /// assert_eq!(texloom::Program::new("uv.x")?.render::<u8>(3, 2)?.height(), 2);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The samples in a pixel: [those of the output's type](crate::Type::channels), or 4 after
    /// [`View::rgba`](crate::View::rgba).
    ///
    /// ```
    /// assert_eq!(texloom::Program::new("uv")?.render::<u8>(3, 2)?.channels(), 2);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn channels(&self) -> usize {
        self.channels
    }

    /// The samples of one pixel, counted from the top left. `None` outside the image.
    ///
    /// ```
    /// let image = texloom::Program::new("uv")?.render::<f32>(2, 2)?;
    /// assert_eq!(image.pixel(0, 0), Some(&[0.25, 0.75][..]));
    /// assert_eq!(image.pixel(2, 0), None);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn pixel(&self, column: u32, row: u32) -> Option<&[T]> {
        let index = || row as usize * self.width as usize + column as usize;
        (column < self.width && row < self.height).then(|| &self.samples[index() * self.channels..][..self.channels])
    }

    /// All its samples.
    ///
    /// ```
    /// assert_eq!(texloom::Program::new("uv.y")?.render::<f32>(1, 2)?.samples(), [0.75, 0.25]);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn samples(&self) -> &[T] {
        &self.samples
    }

    /// The same as bytes, to upload.
    ///
    /// ```
    /// assert_eq!(texloom::Program::new("1")?.render::<u16>(1, 1)?.as_bytes(), [255, 255]);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn as_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.samples)
    }

    /// Takes its samples, with no copy.
    ///
    /// ```
    /// let heights: Vec<f32> = texloom::Program::new("fbm(p * 4)")?.render(64, 64)?.into_samples();
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn into_samples(self) -> Vec<T> {
        self.samples
    }

    /// What the render that made it showed, such as pixels that clip.
    ///
    /// ```
    /// let image = texloom::Program::new("out steep = p.x * 2")?.render::<u8>(8, 8)?;
    /// assert_eq!(image.warnings()[0].message(), "some pixels of `steep` clip");
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

impl<T> fmt::Debug for Image<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Image { name, width, height, channels, .. } = self;
        write!(f, "Image({name}, {width}x{height}, {channels} x {})", std::any::type_name::<T>())
    }
}
