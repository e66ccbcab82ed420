//! What every suite is given: the options, a scratch folder, and ways to time work in this process.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use tempfile::TempDir;
use texloom::FileLoader;
use texloom_lang::{Canvas, Program, Size, Source, Tile};
use texloom_render::{Binding, Depth, Device, Plan, Target};

use crate::Options;
use crate::timing::Clock;

pub struct Bench {
    pub options: Options,
    pub clock: Clock,
    /// Where commands run and write.
    pub folder: TempDir,
    /// Built when it is first needed.
    pub binary: OnceLock<PathBuf>,
}

impl Bench {
    pub fn new(options: Options) -> Bench {
        let clock = if options.cpu_time { Clock::Cpu } else { Clock::Elapsed };
        Bench { options, clock, folder: TempDir::new().expect("a scratch folder can be made"), binary: OnceLock::new() }
    }

    /// Whether `--only` lets this case run.
    pub fn wants(&self, case: &str) -> bool {
        self.options.only.is_empty() || self.options.only.iter().any(|part| case.contains(part))
    }

    /// The seconds to bind a program, compile it for the device and render every output into memory that exists.
    pub fn time_render(&self, device: &Device, program: &Program, side: usize, depth: Depth) -> f64 {
        let size = Size::new(side as u64, side as u64).expect("the size is valid");
        let targets: Vec<Target> = (0..program.outputs.len()).map(|output| Target { output, depth }).collect();
        let plan = || Plan::new(program, Canvas { size, ..Canvas::default() }, &targets, Binding::Parameters);
        let mut images: Vec<Vec<u8>> =
            plan().layouts().iter().map(|layout| vec![0; side * side * layout.pixel_bytes()]).collect();
        let mut images: Vec<&mut [u8]> = images.iter_mut().map(Vec::as_mut_slice).collect();
        self.clock.time(|| {
            let plan = plan();
            device.start(&plan).and_then(|mut job| job.fill(side, &mut images)).expect("the engine renders");
        })
    }
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("bench/ is in the repository")
}

/// The script reads files as if it were in `examples/`.
pub fn compile(script: &str) -> Program {
    compile_with(script, None)
}

/// The same, with `tile` in place of the script's own choice.
pub fn compile_with(script: &str, tile: Option<Tile>) -> Program {
    let options = texloom_lang::Options { tile, ..Default::default() };
    let mut loader = FileLoader::default();
    let stand_in = loader.open(&repository().join("examples/marble.tex")).expect("the example can be read");
    let compiled = texloom_lang::compile(Source::new(stand_in.name, script), &mut loader, &options);
    compiled.program.unwrap_or_else(|| panic!("`{script}` does not compile: {:?}", compiled.diagnostics))
}

/// Runs `work` with this many threads for the CPU engine.
pub fn with_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can start").install(work)
}
