//! Sets a PNG's physical size (its DPI), which a canvas's encoder leaves out.
//!
//! A PNG is a signature and then chunks, each with its data's length, a name, the data, and a checksum of the last
//! two. The first chunk, `IHDR`, starts with the width in pixels. A `pHYs` chunk gives the pixels to a metre.

use crc::{CRC_32_ISO_HDLC, Crc, NoTable};

const SIGNATURE_BYTES: usize = 8;
/// A chunk's length, name and checksum.
const FRAME_BYTES: usize = 12;
const METRES_PER_INCH: f64 = 0.0254;
const UNIT_IS_METRE: u8 = 1;

/// The same image, tagged with the resolution that makes it `inches` wide, or `None` if the file is truncated.
pub fn with_printed_width(png: &[u8], inches: f64) -> Option<Vec<u8>> {
    let (signature, mut rest) = png.split_at_checked(SIGNATURE_BYTES)?;
    let mut tagged = signature.to_vec();
    while !rest.is_empty() {
        let length = u32::from_be_bytes(*rest.first_chunk()?) as usize;
        let chunk = rest.split_off(..FRAME_BYTES + length)?;
        let name = &chunk[4..8];
        // A file may have only one resolution.
        if name != b"pHYs" {
            tagged.extend(chunk);
        }
        if name == b"IHDR" {
            let pixels = u32::from_be_bytes(*chunk[8..].first_chunk()?);
            let pixels_per_metre = f64::from(pixels) / (inches * METRES_PER_INCH);
            tagged.extend(resolution_chunk(pixels_per_metre.round() as u32));
        }
    }
    Some(tagged)
}

fn resolution_chunk(pixels_per_metre: u32) -> Vec<u8> {
    let each_way = pixels_per_metre.to_be_bytes();
    let data = [&each_way[..], &each_way, &[UNIT_IS_METRE]].concat();
    let length = data.len() as u32;
    let name_and_data = [b"pHYs", &data[..]].concat();
    let checksum = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC).checksum(&name_and_data);
    [&length.to_be_bytes()[..], &name_and_data, &checksum.to_be_bytes()].concat()
}
