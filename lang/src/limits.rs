//! The limits that keep a stranger's script from exhausting the machine.

/// Bytes in one source file.
pub const SOURCE_BYTES: usize = 4 << 20;
/// Bytes that one program reads, counting a file each time that it is used.
pub const ALL_SOURCE_BYTES: usize = 64 << 20;
/// Names, numbers, signs and line ends in all the files of one program.
pub const TOKENS: usize = 1_000_000;
/// `use` statements in all those files.
pub const USES: usize = 4096;
/// Bytes in one name or string.
pub const WORD_BYTES: usize = 1024;
/// Source files in one program.
pub const FILES: usize = 256;
/// Depth of brackets, of calls, and of values inside values.
pub const NESTING: usize = 256;
/// Operators in one expression, which bounds the depth of its syntax tree.
pub const OPERATOR_CHAIN: usize = 4096;
/// Expressions being evaluated at once, across all open calls.
pub const EVALUATION_DEPTH: usize = 20_000;
/// Nodes in the field graph.
pub const GRAPH_NODES: usize = 1_000_000;
/// The same once the library's noises and patterns are written out, for all the samples of a pixel.
pub const BULK: u64 = 2_000_000;
/// Steps of compile-time evaluation.
pub const STEPS: u64 = 20_000_000;
/// Numbers in one list or record.
pub const VALUE_SIZE: usize = 65_536;
/// Images that the filters of one program make, counting each channel.
pub const IMAGES: usize = 1024;
/// Pixels in one image that a script reads.
pub const TEXTURE_PIXELS: u64 = 1 << 28;
/// The same for all of them together.
pub const ALL_TEXTURE_PIXELS: u64 = 1 << 29;
/// Outputs of one script.
pub const OUTPUTS: usize = 256;
/// Assertions that are checked at every pixel.
pub const ASSERTIONS: usize = 256;
/// Pixels along one side of a picture.
pub const SIDE: u32 = 65_536;
/// Pixels in one picture.
pub const PIXELS: u64 = 1 << 30;
/// The size of a region's coordinates. A float has no fraction beyond it.
pub const COORDINATE: f64 = (1 << 23) as f64;
/// Samples along one side of a pixel.
pub const AA: u8 = 16;
/// Frames in one animation.
pub const FRAMES: u32 = 100_000;
/// Diagnostics reported in one run.
pub const DIAGNOSTICS: usize = 50;
