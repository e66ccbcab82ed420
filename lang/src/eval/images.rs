//! The natives behind the filters and `image`.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::value::{Operand, Value};
use super::{Evaluator, Outcome};
use crate::diagnostic::Diagnostic;
use crate::graph::{Filter, Id, Input, Kind, Ty, Uses};
use crate::limits;
use crate::source::{FileId, Span};
use crate::texture::{Bitmap, Edge, Interpolation, Texture};
use crate::types::Type;

/// What the loader has given so far.
#[derive(Default)]
pub struct Bitmaps {
    by_path: FxHashMap<(FileId, String), Result<Arc<Bitmap>, String>>,
    pixels: u64,
}

impl Evaluator<'_> {
    /// Renders each component of `field`, applies the filter if one has this name, and samples the result at `p`.
    pub(super) fn filtered(&mut self, field: &Operand, name: &str, settings: &[Operand]) -> Outcome<Value> {
        let parts = self.field_parts(field, "a filter")?;
        if parts.iter().any(|&id| self.graph[id].ty != Ty::Float) {
            let error = Diagnostic::error(field.span, "a filter takes floats, vectors and colors");
            return Err(error.help("convert with `float(x)`").into());
        }
        let numbers: Vec<Id> = settings.iter().flat_map(|setting| setting.value.parts()).collect();
        if self.graph.any_uses(&numbers, Uses::POSITION | Uses::IMAGE) {
            let error = Diagnostic::error(field.span, "a filter's radius and angle must be the same at every pixel");
            return Err(error.help("`mix` two results by a mask, or use `slope_blur`, whose radius may vary").into());
        }
        let (filter, graph) = (Filter::named(name), &mut self.graph);
        let point = match filter {
            Some(Filter::Least | Filter::Greatest) => [graph.float(0.0); 2],
            _ => [graph.input(Input::X), graph.input(Input::Y)],
        };
        Ok(field.value.map(&mut |id| {
            let image = graph.node(Kind::Image, Ty::Float, &[id]);
            let operands = [&[image][..], &numbers].concat();
            let plane = filter.map_or(image, |filter| graph.node(Kind::Filter(filter), Ty::Float, &operands));
            graph.node(Kind::Sample, Ty::Float, &[plane, point[0], point[1]])
        }))
    }

    /// The file at `path`, read at `place`: `u`, `v` and their footprints.
    pub(super) fn image(
        &mut self,
        [path, wrap, filter]: [&str; 3],
        data: Id,
        place: &[Id],
        at: Span,
    ) -> Outcome<Value> {
        let is_data = self.fixed(data).ok_or_else(|| self.not_fixed("`data`", data, at))? != 0;
        let wrap = match wrap {
            "repeat" => Edge::Repeat,
            "clamp" => Edge::Clamp,
            _ => Edge::Mirror,
        };
        let filter = match filter {
            "nearest" => Interpolation::Nearest,
            "linear" => Interpolation::Linear,
            _ => Interpolation::Cubic,
        };
        let bitmap = self.bitmap(path, self.library_call.unwrap_or(at))?;
        let is_same = |known: &Texture| {
            Arc::ptr_eq(&known.bitmap, &bitmap) && (known.wrap, known.filter, known.is_data) == (wrap, filter, is_data)
        };
        let texture = self.textures.iter().position(is_same).unwrap_or(self.textures.len()) as u32;
        if texture as usize == self.textures.len() {
            self.textures.push(Texture { path: path.into(), bitmap: bitmap.clone(), wrap, filter, is_data });
        }

        let opaque = self.graph.float(1.0);
        let mut read =
            |channel: usize| self.graph.node(Kind::Lookup { texture, channel: channel as u8 }, Ty::Float, place);
        let [red, green, blue] = if bitmap.channels() < 3 { [read(0); 3] } else { [0, 1, 2].map(&mut read) };
        Ok(match (is_data, bitmap.alpha().map(read)) {
            (false, alpha) => Value::numeric(Type::Color, [red, green, blue, alpha.unwrap_or(opaque)]),
            (true, Some(alpha)) => Value::numeric(Type::Vec(4), [red, green, blue, alpha]),
            (true, None) if bitmap.channels() == 3 => Value::numeric(Type::Vec(3), [red, green, blue]),
            (true, None) => Value::scalar(Type::Float, red),
        })
    }

    /// Asks the loader once for each path in each file.
    fn bitmap(&mut self, path: &str, call: Span) -> Outcome<Arc<Bitmap>> {
        let key = (call.file, path.to_string());
        if !self.bitmaps.by_path.contains_key(&key) {
            let loaded = if self.bitmaps.by_path.len() >= limits::FILES {
                Err(format!("a script may read at most {} images", limits::FILES))
            } else {
                self.loader.image(path, self.sources.name(call.file)).and_then(|bitmap| self.within_limit(bitmap))
            };
            self.bitmaps.by_path.insert(key.clone(), loaded);
        }
        let fault =
            |reason| Diagnostic::error(call, format!("cannot read `{path}`: {reason}")).label("read here").into();
        self.bitmaps.by_path[&key].clone().map_err(fault)
    }

    fn within_limit(&mut self, bitmap: Arc<Bitmap>) -> Result<Arc<Bitmap>, String> {
        if !self.textures.iter().any(|texture| Arc::ptr_eq(&texture.bitmap, &bitmap)) {
            self.bitmaps.pixels += bitmap.size().iter().product::<usize>() as u64;
        }
        self.halted |= self.bitmaps.pixels > limits::ALL_TEXTURE_PIXELS;
        let fault = || format!("a script's images have at most {} pixels in all", limits::ALL_TEXTURE_PIXELS);
        (!self.halted).then_some(bitmap).ok_or_else(fault)
    }
}
