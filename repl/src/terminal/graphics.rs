//! The escape sequences that draw a picture with its top left corner at the cursor.

use std::fmt::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use texloom_render::encode::palettise;

use super::picture::Picture;

/// A way to draw pictures in a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Graphics {
    /// kitty's graphics protocol.
    Kitty,
    /// iTerm2's inline images.
    Iterm,
    /// DEC sixels, in 256 colours.
    Sixel,
    /// Two true-colour pixels in each character.
    Blocks,
    /// Only the captions.
    None,
}

impl Graphics {
    /// Each way, by the name that chooses it.
    pub const NAMED: [(&str, Graphics); 5] = [
        ("kitty", Graphics::Kitty),
        ("iterm", Graphics::Iterm),
        ("sixel", Graphics::Sixel),
        ("blocks", Graphics::Blocks),
        ("none", Graphics::None),
    ];

    /// The way of this name.
    pub fn named(name: &str) -> Option<Graphics> {
        Graphics::NAMED.iter().find(|known| known.0 == name).map(|known| known.1)
    }

    /// The cursor may be anywhere afterwards. `cells` is what the picture covers, and kitty replaces any earlier
    /// picture that has the same `id`.
    pub(super) fn encode(self, picture: &Picture, cells: [usize; 2], id: Option<u32>) -> Option<String> {
        match self {
            Graphics::Kitty => Some(kitty(&png(picture)?, id)),
            Graphics::Iterm => {
                let (file, [columns, rows]) = (png(picture)?, cells);
                let (size, data) = (file.len(), BASE64_STANDARD.encode(file));
                Some(format!("\x1b]1337;File=inline=1;size={size};width={columns};height={rows}:{data}\x07"))
            }
            Graphics::Sixel => Some(sixel(picture)),
            Graphics::Blocks => Some(blocks(picture)),
            Graphics::None => None,
        }
    }
}

fn png(picture: &Picture) -> Option<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, picture.width as u32, picture.height() as u32);
    // Most maps are grey, which is a third as much to compress and to send.
    let grey: Option<Vec<u8>> = picture.pixels.iter().map(|&[r, g, b]| (r == g && g == b).then_some(r)).collect();
    encoder.set_color(if grey.is_some() { png::ColorType::Grayscale } else { png::ColorType::Rgb });
    encoder.set_compression(png::Compression::Fastest);
    encoder.write_header().ok()?.write_image_data(grey.as_deref().unwrap_or(picture.pixels.as_flattened())).ok()?;
    Some(file)
}

fn kitty(png: &[u8], id: Option<u32>) -> String {
    // This many bytes make the 4096 characters that a chunk may hold.
    const CHUNK: usize = 3072;
    // Transmit and show a PNG, leave the cursor, and send no reply.
    let mut keys = format!("a=T,f=100,C=1,q=2,{}", id.map_or(String::new(), |id| format!("i={id},p=1,")));
    let chunks = png.chunks(CHUNK).enumerate().map(|(index, chunk)| {
        let more = u8::from((index + 1) * CHUNK < png.len());
        let keys = std::mem::replace(&mut keys, "q=2,".into());
        format!("\x1b_G{keys}m={more};{}\x1b\\", BASE64_STANDARD.encode(chunk))
    });
    chunks.collect()
}

/// A band of six rows is drawn over once for each colour in it. Each character is a column of six bits.
fn sixel(picture: &Picture) -> String {
    let width = picture.width;
    let (colors, indices) = palettise(&picture.pixels, width);
    // Pixels are square, and those that are not drawn keep the background.
    let mut text = format!("\x1bP0;1q\"1;1;{width};{}", picture.height());
    for (index, color) in colors.iter().enumerate() {
        let [r, g, b] = color.map(|level| (u32::from(level) * 100 + 127) / 255);
        let _ = write!(text, "#{index};2;{r};{g};{b}");
    }
    let mut layers = vec![Vec::new(); colors.len()];
    for (number, band) in indices.chunks(6 * width).enumerate() {
        text.extend((number > 0).then_some('-'));
        for (row, indices) in band.chunks(width).enumerate() {
            for (column, &index) in indices.iter().enumerate() {
                let layer = &mut layers[usize::from(index)];
                layer.resize(layer.len().max(column + 1), 0_u8);
                layer[column] |= 1 << row;
            }
        }
        for (index, layer) in layers.iter_mut().enumerate().filter(|(_, layer)| !layer.is_empty()) {
            let _ = write!(text, "#{index}");
            for run in layer.chunk_by(u8::eq) {
                let _ = (run.len() > 3).then(|| write!(text, "!{}", run.len()));
                text.extend(std::iter::repeat_n(char::from(b'?' + run[0]), if run.len() > 3 { 1 } else { run.len() }));
            }
            text.push('$');
            layer.clear();
        }
    }
    text + "\x1b\\"
}

/// Each row starts from the saved cursor, since a picture that reaches the margin would upset relative moves.
fn blocks(picture: &Picture) -> String {
    let mut text = String::new();
    for rows in picture.pixels.chunks(2 * picture.width) {
        text += "\x1b7";
        let (upper, lower) = rows.split_at(picture.width);
        for (column, [r, g, b]) in upper.iter().enumerate() {
            let _ = write!(text, "\x1b[38;2;{r};{g};{b}");
            let _ = lower.get(column).map(|[r, g, b]| write!(text, ";48;2;{r};{g};{b}"));
            text += "m▀";
        }
        text += "\x1b[0m\x1b8\x1b[B";
    }
    text
}
