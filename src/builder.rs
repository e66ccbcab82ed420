//! What a compilation takes besides the script.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use texloom_lang::{self as lang, Bitmap, Options, Source};

use crate::assets::Assets;
use crate::{Error, Program, Result, Sample, Tile};

/// Compiles a script that needs modules, images or options. [`Program::builder`] starts one.
///
/// A script can read only what is given here. Any fault in an argument is kept for
/// [`build`](ProgramBuilder::build) to report.
///
/// ```
/// use texloom::{Program, Tile};
///
/// let program = Program::builder("use \"rock.tex\"\nrock(4)")
///     .module("rock.tex", "fn rock(freq) = ridged(p * freq)")
///     .tile(Tile::BOTH)
///     .build()?;
/// # Ok::<(), texloom::Error>(())
/// ```
#[must_use]
pub struct ProgramBuilder {
    script: Source,
    options: Options,
    assets: Assets,
    fault: Option<Error>,
}

/// All that it takes to compile a program again.
pub(crate) struct Recipe {
    pub script: Source,
    pub options: Options,
    assets: Mutex<Assets>,
}

impl Recipe {
    pub fn assets(&self) -> MutexGuard<'_, Assets> {
        self.assets.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn compile(&self, options: &Options) -> lang::Compiled {
        lang::compile(self.script.clone(), &mut *self.assets(), options)
    }
}

impl ProgramBuilder {
    pub(crate) fn new(source: &str) -> ProgramBuilder {
        let (options, assets, fault) = Default::default();
        ProgramBuilder { script: Source::new("<script>", source), options, assets, fault }
    }

    /// Starts from a script file, which may read below its own folder.
    ///
    /// ```
    /// let tiled = texloom::ProgramBuilder::open("examples/marble.tex").tile(texloom::Tile::BOTH).build()?;
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn open(path: impl AsRef<Path>) -> ProgramBuilder {
        ProgramBuilder::new("").attempt(|this| {
            this.script = this.assets.folders().open(path.as_ref()).map_err(Error::at(path.as_ref()))?;
            Ok(())
        })
    }

    /// What messages call a script that was given as text.
    ///
    /// ```
    /// let error = texloom::Program::builder("fmb(p)").name("rock.tex").build().unwrap_err();
    /// assert!(error.to_string().contains("rock.tex:1:1"));
    /// ```
    pub fn name(mut self, name: impl Into<String>) -> ProgramBuilder {
        let name = name.into();
        if let Some(files) = &mut self.assets.files {
            files.rename(&self.script.name, &name);
        }
        self.script.name = name;
        self
    }

    /// Gives the text for `use "path"`. A module in `lib/a.tex` finds `lib/b.tex` as `b.tex`.
    ///
    /// ```
    /// let program = texloom::Program::builder("use \"half.tex\"\nhalf").module("half.tex", "half = 0.5").build()?;
    /// assert_eq!(program.sample::<f32>([0.0, 0.0])?, 0.5);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn module(mut self, path: &str, source: impl Into<Arc<str>>) -> ProgramBuilder {
        self.assets.add_module(path, source.into());
        self
    }

    /// Gives the pixels for `image("path")`, with the top row first.
    ///
    /// The number of samples says whether they are grey, grey and alpha, RGB or RGBA. Colours are sRGB
    /// in integers and linear in floats, and alpha is straight.
    ///
    /// ```
    /// let program = texloom::Program::builder("image(\"flag\")").image("flag", 2, 1, [255u8, 0, 0, 0, 0, 255]).build()?;
    /// assert_eq!(program.render::<u8>(2, 1)?.samples(), [255, 0, 0, 255, 0, 0, 255, 255]);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn image<T: Sample>(self, path: &str, width: u32, height: u32, samples: impl Into<Vec<T>>) -> ProgramBuilder {
        self.attempt(|this| {
            let (samples, [width, height]) = (samples.into(), [width, height].map(|side| side as usize));
            let channels = (samples.len() / width.saturating_mul(height).max(1)).max(1);
            let bitmap = Bitmap::new(width, height, channels, T::wrap(samples))
                .map_err(|reason| Error::Argument(format!("cannot use the image `{path}`: {reason}")))?;
            this.assets.add_image(path, bitmap);
            Ok(())
        })
    }

    /// Lets the script read modules and images below a folder. The paths in a script that was given
    /// as text start from the current folder.
    ///
    /// ```
    /// let script = "use \"examples/marble.tex\" as marble\nmarble()";
    /// assert!(texloom::Program::new(script).is_err());
    /// assert!(texloom::Program::builder(script).allow("examples").build().is_ok());
    /// ```
    pub fn allow(self, folder: impl AsRef<Path>) -> ProgramBuilder {
        self.attempt(|this| this.assets.folders().allow(folder.as_ref()).map_err(Error::at(folder.as_ref())))
    }

    /// Makes the picture tile, or not, whatever the script's `render` says. A render that would
    /// have a seam fails.
    ///
    /// ```
    /// let program = texloom::Program::builder("fbm(p * 4)").tile(texloom::Tile::BOTH).build()?;
    /// let [left, right] = [0.0, 1.0].map(|x| program.sample::<f32>([x, 0.3]));
    /// assert!((left? - right?).abs() < 1e-4);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn tile(mut self, tile: Tile) -> ProgramBuilder {
        self.options.tile = Some(tile);
        self
    }

    /// Makes the animation repeat after its [duration](crate::View::duration), or not, whatever the
    /// script's `render` says.
    ///
    /// ```
    /// let program = texloom::Program::builder("fbm(vec3(p * 4, time))").looped(true).build()?;
    /// let [first, last] = [0.0, 2.0].map(|time| program.view().size(8, 8).duration(2.0).time(time).render::<u8>());
    /// assert_eq!(first?.samples(), last?.samples());
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn looped(mut self, looped: bool) -> ProgramBuilder {
        self.options.looped = Some(looped);
        self
    }

    /// Compiles the script.
    ///
    /// ```
    /// assert!(texloom::Program::builder("fbm(p * 4)").build().is_ok());
    /// assert!(texloom::Program::builder("fbm(p * 4)").allow("no/such/folder").build().is_err());
    /// ```
    pub fn build(self) -> Result<Program> {
        let ProgramBuilder { script, options, assets, fault } = self;
        fault.map_or_else(
            || Program::compile(Arc::new(Recipe { script, options, assets: assets.into() }), Vec::new()),
            Err,
        )
    }

    fn attempt(mut self, step: impl FnOnce(&mut ProgramBuilder) -> Result<()>) -> ProgramBuilder {
        let fault = step(&mut self).err();
        ProgramBuilder { fault: self.fault.or(fault), ..self }
    }
}

impl fmt::Debug for ProgramBuilder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("ProgramBuilder").field("name", &self.script.name).finish_non_exhaustive()
    }
}
