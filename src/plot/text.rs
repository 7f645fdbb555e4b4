//! Estimates the width of text and wraps it, so that a chart can be laid out before any backend is known.
//!
//! Lengths are in ems, multiples of the font size, unless they are a [`Rect`].

use super::mark::Align;
use super::rect::Rect;
use super::region::Point;
use super::style::Ink;

/// From one line of wrapped text to the next.
pub const LINE_HEIGHT: f64 = 1.25;

/// How a piece of text is set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Font {
    Plain,
    Bold,
    /// Bold, and a little larger.
    Title,
    /// Rotated to run upwards, for a vertical axis.
    Rotated,
}

/// One line of text in its final place.
pub struct PlacedText {
    /// The anchor point in CSS pixels, at the text's vertical centre.
    pub at: Point,
    pub words: String,
    pub ink: Ink,
    pub align: Align,
    pub font: Font,
    /// Whether the text has a box of the background's colour behind it.
    pub has_background: bool,
}

impl Font {
    /// The width of a line in the typeface Inter, as an estimate that errs on the wide side.
    /// plotters' own measure differs between backends.
    pub fn width(self, words: &str) -> f64 {
        let stretch = match self {
            Self::Plain | Self::Rotated => 1.0,
            Self::Bold => 1.05,
            Self::Title => 1.13,
        };
        stretch * words.chars().map(character_width).sum::<f64>()
    }

    /// Breaks text into lines of at most this width. A word that is wider has a line of its own.
    pub fn wrap(self, text: &str, room: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in unbreakable_words(text) {
            match lines.last_mut() {
                Some(line) if self.width(line) + self.width(" ") + self.width(&word) <= room => {
                    line.push(' ');
                    line.push_str(&word);
                }
                _ => lines.push(word),
            }
        }
        lines
    }
}

/// Characters fall into a few classes of about equal width.
fn character_width(character: char) -> f64 {
    match character {
        ' ' | '.' | ',' | ':' | ';' | '\'' | 'i' | 'l' | 'j' | 'I' => 0.28,
        't' | 'r' | 'f' | '(' | ')' | '‖' => 0.38,
        'm' | 'w' | 'M' | 'W' | '%' | '✓' | '✗' | '…' => 0.9,
        'A'..='Z' | '+' | '−' | '±' | '×' | '=' => 0.69,
        'a'..='z' => 0.58,
        _ => 0.63,
    }
}

/// The words of a text, with an equation such as "η = 0.1" as one word.
fn unbreakable_words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match words.last_mut() {
            Some(previous) if word == "=" || previous.ends_with('=') => {
                previous.push(' ');
                previous.push_str(word);
            }
            _ => words.push(word.into()),
        }
    }
    words
}

impl PlacedText {
    /// Text in the font and colour of an axis.
    pub fn muted(at: Point, words: impl Into<String>, align: Align) -> Self {
        Self { at, words: words.into(), ink: Ink::MUTED, align, font: Font::Plain, has_background: false }
    }

    /// The rectangle that the text covers, in a font of this many CSS pixels.
    pub fn bounds(&self, em: f64) -> Rect {
        let [x, y] = self.at;
        let length = self.font.width(&self.words) * em;
        // How much of the text comes before its anchor.
        let before = match self.align {
            Align::Left => 0.0,
            Align::Centre => length / 2.0,
            Align::Right => length,
        };
        if self.font == Font::Rotated {
            Rect { left: x - em / 2.0, top: y + before - length, width: em, height: length }
        } else {
            Rect { left: x - before, top: y - em / 2.0, width: length, height: em }
        }
    }

    /// Moves the text by the least distance that brings it inside a rectangle.
    pub fn move_inside(&mut self, room: Rect, em: f64) {
        let bounds = self.bounds(em);
        let left = bounds.left.min(room.right() - bounds.width).max(room.left);
        let top = bounds.top.min(room.bottom() - bounds.height).max(room.top);
        self.at[0] += left - bounds.left;
        self.at[1] += top - bounds.top;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_every_word_and_each_equation_whole() {
        let text = "CutMix + SAM, learning rate = 0.01";
        assert_eq!(Font::Plain.wrap(text, 100.0), [text]);
        assert_eq!(Font::Plain.wrap(text, 8.0), ["CutMix + SAM,", "learning", "rate = 0.01"]);
        assert_eq!(Font::Plain.wrap(text, 0.0).join(" "), text);
        assert!(Font::Plain.wrap("", 8.0).is_empty());
    }
}
