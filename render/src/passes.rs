//! Orders a render's work into passes. Most scripts have one; each layer of filters adds another.

use rustc_hash::FxHashMap;
use texloom_lang::graph::{Graph, Id, Kind};

/// One run over every pixel.
#[derive(Debug, Default)]
pub struct Pass {
    /// What it stores for each pixel.
    pub words: Vec<Id>,
    /// The floats whose extremes it notes.
    pub watched: Vec<Id>,
    /// The images that it renders, one for each word. The last pass renders the targets instead.
    pub makes: Vec<Id>,
    /// The images that no later pass reads.
    pub frees: Vec<Id>,
    /// Kept, so that a plan is printed for the GPU once. `None` inside if it is too large.
    #[cfg(feature = "gpu")]
    pub shader: std::sync::OnceLock<Option<crate::gpu::Shader>>,
}

/// The passes that render the images which `last` needs, then `last`. Images that do not depend on
/// each other share a pass, and so share their work.
pub fn order(graph: &Graph, last: Pass) -> Vec<Pass> {
    let mut passes: Vec<Pass> = Vec::new();
    let mut layers: FxHashMap<Id, usize> = FxHashMap::default();
    for id in graph.reachable(&last.roots(), |_| true) {
        let node = &graph[id];
        let below = node.operands.iter().map(|operand| layers[operand]).max().unwrap_or(0);
        if node.kind == Kind::Image {
            passes.resize_with(passes.len().max(below + 1), Pass::default);
            passes[below].words.push(node.operands[0]);
            passes[below].makes.push(id);
        }
        layers.insert(id, below + usize::from(node.kind == Kind::Image));
    }
    passes.push(last);

    let mut read_later: Vec<Id> = Vec::new();
    for pass in passes.iter_mut().rev() {
        let read = graph.schedule(&pass.roots()).into_iter().filter(|&id| graph[id].kind == Kind::Image);
        pass.frees = read.filter(|image| !read_later.contains(image)).collect();
        read_later.extend(&pass.frees);
    }
    passes
}

impl Pass {
    pub fn roots(&self) -> Vec<Id> {
        [self.words.as_slice(), &self.watched].concat()
    }
}
