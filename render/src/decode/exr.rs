//! OpenEXR: the colour channels of the first layer, or the only channel of a height map.

use std::io::{BufRead, Seek};

use exr::prelude::*;
use texloom_lang::{Bitmap, Samples};

use super::damaged;

pub fn read(file: impl BufRead + Seek) -> std::result::Result<Bitmap, String> {
    let explain = |error: Error| match error {
        Error::NotSupported(cause) => format!("it is a kind of EXR file that texloom cannot read ({cause})"),
        other => damaged(other),
    };
    let chunks = exr::block::read(file, false).map_err(explain)?;
    for header in chunks.headers() {
        for Vec2(width, height) in [header.shared_attributes.display_window.size, header.layer_size] {
            super::check_size([width, height], size_of::<f32>() * header.channels.list.len())?;
        }
        if (header.layer_size.area() * header.channels.bytes_per_pixel) as u64 > super::MOST_BYTES {
            return Err(format!("it is too large: its channels hold more than {} GiB", super::MOST_BYTES >> 30));
        }
    }
    let reader = exr::prelude::read().no_deep_data().largest_resolution_level().all_channels().first_valid_layer();
    let image = reader.all_attributes().from_chunks(chunks).map_err(explain)?;
    let (layer, window) = (&image.layer_data, image.attributes.display_window);
    let channels = chosen(&layer.channel_data.list)?;

    // The stored pixels may cover less or more than the picture.
    let offset = layer.attributes.layer_position - window.position;
    let mut samples = vec![0.0; window.size.area() * channels.len()];
    for (index, channel) in channels.iter().enumerate() {
        for (place, value) in channel.sample_data.values_as_f32().enumerate() {
            let x = (place % layer.size.0).checked_add_signed(offset.0 as isize).filter(|&x| x < window.size.0);
            let y = (place / layer.size.0).checked_add_signed(offset.1 as isize).filter(|&y| y < window.size.1);
            if let (Some(x), Some(y)) = (x, y) {
                samples[(y * window.size.0 + x) * channels.len() + index] = value;
            }
        }
    }
    Ok(Bitmap::new(window.size.0, window.size.1, channels.len(), Samples::F32(samples))?.premultiplied())
}

fn chosen(all: &[AnyChannel<FlatSamples>]) -> std::result::Result<Vec<&AnyChannel<FlatSamples>>, String> {
    let names: Vec<String> = all.iter().map(|channel| channel.name.to_string()).collect();
    // Renderers put the name of a pass first, as in `ViewLayer.Combined.R`.
    let prefix = names
        .iter()
        .filter_map(|name| name.strip_suffix('R'))
        .filter(|prefix| prefix.is_empty() || prefix.ends_with('.'))
        .min()
        .unwrap_or("");
    let find =
        |letter: &str| names.iter().position(|name| name.strip_prefix(prefix) == Some(letter)).map(|at| &all[at]);
    let color = match (find("R"), find("G"), find("B"), find("Y"), all) {
        (_, _, _, _, [only]) => return Ok(vec![only]),
        (Some(red), Some(green), Some(blue), ..) => vec![red, green, blue],
        (_, _, _, Some(grey), _) => vec![grey],
        _ => return Err(format!("it has no channels called R, G and B, or Y; it has {}", names.join(", "))),
    };
    Ok(color.into_iter().chain(find("A")).collect())
}
