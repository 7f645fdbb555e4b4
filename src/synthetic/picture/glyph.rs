//! A *glyph* is the small shape, such as a cross or a ring, that stands for one feature vector of the synthetic data,
//! in images and legends.
//!
//! Each glyph is a few polylines, which can be drawn as vector graphics or rasterised at any small size.

use std::f64::consts::TAU;

/// The entry of `STROKES` that means a circle, which the 9 × 9 grid of strokes is too coarse to describe.
const RING: &str = "ring";
/// A circle is drawn as a polygon with as many sides as the largest ring has pixels.
const RING_SIDES: u32 = 28;
/// For each feature, the glyph of the label +1 and that of −1.
///
/// Commas separate a glyph's polylines, and spaces separate a polyline's points. A point is two digits, x and then y,
/// on a 9 × 9 grid with y upwards. So "40 48,04 84" is a plus sign.
const STROKES: [[&str; 2]; 12] = [
    ["40 48,04 84", "00 88,08 80"],
    [RING, "00 80 88 08 00"],
    ["40 84 48 04 40", "00 80 48 00"],
    ["08 88,48 40", "08 00 80"],
    ["00 08,80 88,04 84", "08 88 00 80"],
    ["00 08 80 88", "08 00 80 88"],
    ["08 40 88", "88 08 00 80,04 54"],
    ["08 44 88,44 40", "00 08 88,04 54"],
    ["00 08 44 88 80", "08 00 44 80 88"],
    ["88 08 04 84 80 00", "00 08 88 84 04"],
    ["08 00,88 04 80", "08 88 30"],
    ["07 87,01 81", "00 48 80"],
];

/// One feature's shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    strokes: &'static str,
}

impl Glyph {
    /// The glyph of a label's feature with this index.
    pub fn of(is_positive: bool, feature: usize) -> Self {
        let [positive, negative] = STROKES[feature];
        Self { strokes: if is_positive { positive } else { negative } }
    }

    /// The glyph's polylines, with x and y from −1 to 1.
    pub fn lines(self) -> Vec<Vec<[f64; 2]>> {
        if self.strokes == RING {
            let angles = (0..=RING_SIDES).map(|side| TAU * f64::from(side) / f64::from(RING_SIDES));
            return vec![angles.map(|angle| [angle.cos(), angle.sin()]).collect()];
        }
        let coordinate = |digit: u8| f64::from(digit - b'0') / 4.0 - 1.0;
        let point = |digits: &str| [coordinate(digits.as_bytes()[0]), coordinate(digits.as_bytes()[1])];
        self.strokes.split(',').map(|polyline| polyline.split(' ').map(point).collect()).collect()
    }

    /// The distinct pixels that the glyph covers, as offsets in x and y of at most `radius` from its centre.
    pub fn pixels(self, radius: usize) -> Vec<[isize; 2]> {
        let nearest_pixel = |point: [f64; 2]| point.map(|coordinate| (coordinate * radius as f64).round());
        let mut pixels = Vec::new();
        for polyline in self.lines() {
            for segment in polyline.windows(2) {
                let from = nearest_pixel(segment[0]);
                let to = nearest_pixel(segment[1]);
                // One step for each pixel along the segment's longer axis leaves no gaps.
                let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).max(1.0);
                for step in 0..=steps as usize {
                    let fraction = step as f64 / steps;
                    let pixel = [0, 1].map(|axis| (from[axis] + fraction * (to[axis] - from[axis])).round() as isize);
                    if !pixels.contains(&pixel) {
                        pixels.push(pixel);
                    }
                }
            }
        }
        pixels
    }
}
