//! Reads and compiles the scripts that a command names.

use std::path::{Path, PathBuf};

use texloom::lang::{self, Canvas, Diagnostic, Program, Source, Sources};
use texloom::{FileLoader, read_source};

use super::Failure;
use super::args::Scripts;
use super::messages::Messages;

/// What `{script}` is for a script that has no file.
pub const UNNAMED: &str = "texture";

/// A script that compiled.
pub struct Script {
    /// Its file's name, without the extension.
    pub stem: String,
    pub program: Program,
    pub canvas: Canvas,
    /// The canonical path of every file that it read.
    pub files: Vec<PathBuf>,
    sources: Sources,
    messages: Messages,
}

impl Script {
    /// Fails if any of the diagnostics is an error.
    pub fn report(&self, diagnostics: &[Diagnostic]) -> Result<(), Failure> {
        self.messages.diagnostics(&self.sources, diagnostics)
    }

    /// Fails if the script only defines things.
    pub fn expect_output(&self) -> Result<(), Failure> {
        self.report(self.program.no_output.as_slice())
    }
}

/// Compiles every script, even after one has failed, so that one run reports on them all.
pub fn compile_all(options: &Scripts, messages: Messages) -> Result<Vec<Script>, Failure> {
    compile_noting_files(options, messages, &mut Vec::new())
}

/// The same. For each script, even one that fails, `read` gets the files that it read or looked for.
pub fn compile_noting_files(
    options: &Scripts,
    messages: Messages,
    read: &mut Vec<Vec<PathBuf>>,
) -> Result<Vec<Script>, Failure> {
    let paths: Vec<Option<&Path>> = if options.paths.is_empty() {
        vec![None]
    } else {
        options.paths.iter().map(|path| Some(path.as_path())).collect()
    };
    let noted = |path: Option<&Path>| {
        let mut loader = FileLoader::default();
        let script = compile(path, options, &options.options(), &mut loader, messages);
        read.push(loader.files().chain(loader.missing()).chain(path).map(Path::to_path_buf).collect());
        script.inspect_err(|failure| messages.failure(failure)).ok()
    };
    let compiled: Vec<Option<Script>> = paths.into_iter().map(noted).collect();
    compiled.into_iter().collect::<Option<_>>().ok_or(Failure::Reported)
}

/// The path of a command's one script. Without one, it is the text of `-e`.
pub fn only_path(options: &Scripts) -> Result<Option<&Path>, Failure> {
    if options.paths.len() > 1 {
        return Err(Failure::Usage("this command takes one script".into()));
    }
    Ok(options.paths.first().map(PathBuf::as_path))
}

pub fn compile_one(options: &Scripts, messages: Messages) -> Result<Script, Failure> {
    compile_one_as(options, &options.options(), messages)
}

/// The same, with more asked of the compiler than the options that every command has.
pub fn compile_one_as(options: &Scripts, compilation: &lang::Options, messages: Messages) -> Result<Script, Failure> {
    let script = compile(only_path(options)?, options, compilation, &mut FileLoader::default(), messages)?;
    script.expect_output()?;
    Ok(script)
}

fn compile(
    path: Option<&Path>,
    options: &Scripts,
    compilation: &lang::Options,
    loader: &mut FileLoader,
    messages: Messages,
) -> Result<Script, Failure> {
    let source = read(path, options, loader)?;
    let stem = path.filter(|path| *path != "-").and_then(Path::file_stem);
    let compiled = lang::compile(source, loader, compilation);
    messages.diagnostics(&compiled.sources, &compiled.diagnostics)?;
    let program = compiled.program.ok_or(Failure::Reported)?;
    Ok(Script {
        stem: stem.map_or(UNNAMED.into(), |stem| stem.to_string_lossy().into()),
        canvas: options.canvas(&program.defaults),
        program,
        files: loader.files().map(Path::to_path_buf).collect(),
        sources: compiled.sources,
        messages,
    })
}

/// Reads a script, and tells `loader` where it may read. Without a path, it is the text of `-e`.
pub fn read(path: Option<&Path>, options: &Scripts, loader: &mut FileLoader) -> Result<Source, Failure> {
    // A current folder that has been deleted has nothing to read.
    let _ = loader.allow(Path::new("."));
    for folder in &options.allow {
        loader.allow(folder).map_err(|error| Failure::unreadable(folder, error))?;
    }
    match path {
        None => Ok(Source::new("<-e>", options.source.as_deref().unwrap_or_default())),
        Some(path) if path == "-" => {
            read_source("<stdin>", std::io::stdin()).map_err(|error| Failure::unreadable(path, error))
        }
        Some(path) => loader.open(path).map_err(|error| Failure::unreadable(path, error)),
    }
}
