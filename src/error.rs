//! Every way in which the library fails.

use std::fmt;
use std::path::PathBuf;

use crate::Diagnostic;

/// A result whose error is an [`Error`].
///
/// ```
/// fn stripes() -> texloom::Result<texloom::Program> {
///     texloom::Program::new("stripes(p * 8)")
/// }
/// # stripes().unwrap();
/// ```
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a script did not compile or render.
///
/// It prints as the command line would, with the source lines. So does its `Debug` form, which is
/// what `unwrap` and a failing `main` show.
///
/// ```
/// let error = texloom::Program::new("fmb(p * 4)").unwrap_err();
/// assert!(error.to_string().contains("did you mean `fbm`?"));
/// assert!(matches!(error, texloom::Error::Script(_)));
/// ```
#[non_exhaustive]
pub enum Error {
    /// The script has an error, or one of its assertions failed. Its warnings are here too.
    Script(Vec<Diagnostic>),
    /// A parameter, an output or an option does not exist, or cannot have this value.
    Argument(String),
    /// Reading or writing failed.
    Io {
        /// The file or folder, unless it was a caller's own writer.
        path: Option<PathBuf>,
        /// What went wrong.
        source: std::io::Error,
    },
    /// There is no GPU, or it failed, or the render is too much for it or for the memory.
    Device(String),
    /// [`Progress::cancel`](crate::Progress::cancel) was called.
    Cancelled,
}

impl Error {
    /// The places in the script, if that is where the fault lies.
    ///
    /// ```
    /// let error = texloom::Program::new("x = 1\ny = z").unwrap_err();
    /// assert_eq!(error.diagnostics()[0].place().line, 2);
    /// ```
    pub fn diagnostics(&self) -> &[Diagnostic] {
        if let Error::Script(diagnostics) = self { diagnostics } else { &[] }
    }

    pub(crate) fn at(path: impl Into<PathBuf>) -> impl FnOnce(std::io::Error) -> Error {
        |source| Error::Io { path: Some(path.into()), source }
    }

    pub(crate) fn of_device(error: texloom_render::Error) -> Error {
        if let texloom_render::Error::Cancelled = error { Error::Cancelled } else { Error::Device(error.to_string()) }
    }
}

/// The place of `name` among the `known` ones of its `kind`, or an error that says what may have been meant.
pub(crate) fn position<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a str> + Clone) -> Result<usize> {
    if let Some(index) = known.clone().position(|known| known == name) {
        return Ok(index);
    }
    let hint = match (texloom_lang::closest(name, known.clone()), known.collect::<Vec<_>>().join(", ")) {
        (Some(near), _) => format!("did you mean `{near}`?"),
        (None, list) if list.is_empty() => "it has none".into(),
        (None, list) => format!("it has {list}"),
    };
    Err(Error::Argument(format!("the script has no {kind} `{name}`; {hint}")))
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::Script(diagnostics) => {
                f.write_str(&diagnostics.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))
            }
            Error::Argument(message) | Error::Device(message) => f.write_str(message),
            Error::Io { path: Some(path), source } => write!(f, "`{}`: {source}", path.display()),
            Error::Io { path: None, source } => source.fmt(f),
            Error::Cancelled => texloom_render::Error::Cancelled.fmt(f),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // A drawing starts on a line of its own.
        write!(f, "{}{self}", if let Error::Script(_) = self { "\n" } else { "" })
    }
}

// The message holds an I/O error's own, so it is not a `source` too.
impl std::error::Error for Error {}
