//! Runs the steps of a render, for either engine.

use std::borrow::Cow;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use texloom_lang::graph::{Filter, Id};

use super::cells::Cells;
use super::plane::Plane;
use super::raster::Raster;
use super::{blur, dilate, distance};
use crate::device::Error;
use crate::passes::{Pass, Step, Work};
use crate::progress::Progress;

/// The images that are in use, by their nodes.
pub type Images<T> = FxHashMap<Id, T>;

/// Where an engine keeps images.
pub trait Store {
    type Image: Clone;

    /// Renders each word of a pass.
    fn render(&self, pass: &Pass, images: &mut Images<Self::Image>) -> Result<Vec<Self::Image>, Error>;
    fn upload(&self, plane: Plane) -> Result<Self::Image, Error>;
    fn download<'a>(&self, image: Cow<'a, Self::Image>) -> Result<Cow<'a, Plane>, Error>;
}

/// Returns the images that the last pass reads.
pub fn run<S: Store>(store: &S, steps: &[Step], progress: &Progress) -> Result<Images<S::Image>, Error> {
    let mut images = Images::default();
    for step in steps {
        let upload = |planes: Vec<Plane>| {
            progress.advance(step.pixels());
            planes.into_iter().map(|plane| store.upload(plane)).collect::<Result<Vec<_>, _>>()
        };
        let made = match &step.work {
            Work::Render(pass) => store.render(pass, &mut images)?,
            Work::Load(load) => upload(vec![load.plane()])?,
            Work::Filter { filters, input, settings, raster } => {
                // The last reader of an image may use its memory.
                let spent = step.frees.contains(input).then(|| images.remove(input)).flatten();
                let image = spent.map_or_else(|| Cow::Borrowed(&images[input]), Cow::Owned);
                upload(apply(filters, store.download(image)?, *raster, settings))?
            }
        };
        progress.check()?;
        images.retain(|image, _| !step.frees.contains(image));
        images.extend(step.makes.iter().copied().zip(made));
    }
    Ok(images)
}

/// There is one filter, or several facts of a flood fill.
fn apply(filters: &[Filter], plane: Cow<Plane>, raster: Raster, settings: &[f64]) -> Vec<Plane> {
    vec![match filters[0] {
        Filter::Blur => blur::gaussian(plane, raster, [settings[0], settings[1]]),
        Filter::Streak => blur::directional(plane, raster, settings[0], settings[1]),
        Filter::Dilate => dilate::disc(plane, raster, settings[0]),
        Filter::Distance => distance::signed(plane, raster, settings[0]),
        Filter::Least => extreme(&plane, f32::min),
        Filter::Greatest => extreme(&plane, f32::max),
        Filter::Cell(_) => {
            let cells = Cells::new(&plane, raster);
            let fact = |filter: &Filter| if let Filter::Cell(fact) = filter { Some(cells.plane(*fact)) } else { None };
            return filters.iter().filter_map(fact).collect();
        }
    }]
}

fn extreme(plane: &Plane, choose: impl Fn(f32, f32) -> f32 + Sync) -> Plane {
    let of_row = |row: &[f32]| row.iter().copied().fold(row[0], &choose);
    let mut result = Plane::new(1, 1);
    result.values[0] = plane.rows().map(of_row).reduce(|| f32::NAN, &choose);
    result
}
