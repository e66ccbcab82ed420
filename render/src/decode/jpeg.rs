//! Finds a JPEG file that is cut short, whose missing part the decoder would make grey without a word.

use std::io::{self, BufRead, Seek};

const START_OF_SCAN: u8 = 0xda;
const END_OF_IMAGE: u8 = 0xd9;

/// Fails unless the image's end marker follows its pixels. A thumbnail has one too, inside a segment before them.
pub fn check_end(mut file: impl BufRead + Seek) -> io::Result<()> {
    fn next_marker(file: &mut impl BufRead) -> io::Result<u8> {
        let mut byte = [0xff];
        file.skip_until(0xff)?;
        while byte == [0xff] {
            file.read_exact(&mut byte).map_err(|_| io::Error::other("it ends before its last row"))?;
        }
        Ok(byte[0])
    }
    file.rewind()?;
    loop {
        match next_marker(&mut file)? {
            START_OF_SCAN => break,
            // These have no segment.
            0 | 1 | 0xd0..=0xd9 => {}
            _ => {
                let mut length = [0; 2];
                file.read_exact(&mut length)?;
                file.seek_relative(u16::from_be_bytes(length).saturating_sub(2).into())?;
            }
        }
    }
    while next_marker(&mut file)? != END_OF_IMAGE {}
    Ok(())
}
