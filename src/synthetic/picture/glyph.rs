//! A shape for each feature.

use std::f64::consts::TAU;

/// Stands for a circle, which the grid is too coarse for.
const RING: &str = "ring";
/// As many as the largest ring has pixels.
const RING_SIDES: u32 = 28;
/// Strokes through points of a 9 × 9 grid, with y upwards: for each kind of feature, that of +1 and that of −1.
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
pub struct Glyph(&'static str);

impl Glyph {
    /// The glyph of a label's feature.
    pub fn of(is_positive: bool, kind: usize) -> Self {
        let [positive, negative] = STROKES[kind];
        Self(if is_positive { positive } else { negative })
    }

    /// Its lines, from −1 to 1 across and up.
    pub fn lines(self) -> Vec<Vec<[f64; 2]>> {
        if self.0 == RING {
            let angles = (0..=RING_SIDES).map(|side| TAU * f64::from(side) / f64::from(RING_SIDES));
            return vec![angles.map(|angle| [angle.cos(), angle.sin()]).collect()];
        }
        let point = |digits: &str| [0, 1].map(|axis| f64::from(digits.as_bytes()[axis] - b'0') / 4.0 - 1.0);
        self.0.split(',').map(|stroke| stroke.split(' ').map(point).collect()).collect()
    }

    /// The distinct pixels that it covers, as offsets of at most `radius` from its centre.
    pub fn pixels(self, radius: usize) -> Vec<[isize; 2]> {
        let mut pixels = Vec::new();
        for line in self.lines() {
            for pair in line.windows(2) {
                let [from, to] = [pair[0], pair[1]].map(|point| point.map(|at| (at * radius as f64).round()));
                let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).max(1.0);
                for share in (0..=steps as usize).map(|step| step as f64 / steps) {
                    let pixel = [0, 1].map(|axis| (from[axis] + share * (to[axis] - from[axis])).round() as isize);
                    pixels.extend((!pixels.contains(&pixel)).then_some(pixel));
                }
            }
        }
        pixels
    }
}
