//! Moves the timeline over recorded steps.

use super::action::Transport;
use crate::experiment::Results;
use crate::link::Viewing;
use crate::plot::{Scale, nearest};

/// One pass at the normal speed.
const PASS_MS: f64 = 8000.0;
/// A hidden tab gets no frames, and goes on from where it was.
const LONGEST_FRAME_MS: f64 = 100.0;

pub struct Playback {
    speed: f64,
    playing: Option<Playing>,
}

struct Playing {
    /// Along the step axis, from 0 to 1. It runs between records too.
    position: f64,
    last_time: Option<f64>,
}

/// Where each record lies along the step axis.
pub fn positions(results: &Results, viewing: &Viewing) -> Vec<f64> {
    let scale = Scale::steps(results.steps().last().copied().unwrap_or_default(), viewing.log_steps);
    results.steps().iter().map(|&step| scale.position(step.into())).collect()
}

impl Default for Playback {
    fn default() -> Self {
        Self { speed: 1.0, playing: None }
    }
}

impl Playback {
    pub fn speed(&self) -> f64 {
        self.speed
    }

    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    pub fn pause(&mut self) {
        self.playing = None;
    }

    pub fn apply(&mut self, transport: Transport, results: &Results, viewing: &mut Viewing) {
        let (record, was_playing) = (results.record_at(viewing.at), self.is_playing());
        match transport {
            Transport::Speed(speed) => return self.speed = speed,
            Transport::SwitchAxis => viewing.log_steps ^= true,
            Transport::Step(by) => go_to(record.saturating_add_signed(by), results, viewing),
            Transport::Seek(position) => seek(position, results, viewing),
            Transport::Toggle if !was_playing && record + 1 == results.steps().len() => go_to(0, results, viewing),
            Transport::Toggle => {}
        }
        self.pause();
        if (transport, was_playing) == (Transport::Toggle, false)
            || (transport, was_playing) == (Transport::SwitchAxis, true)
        {
            self.playing =
                Some(Playing { position: positions(results, viewing)[results.record_at(viewing.at)], last_time: None });
        }
    }

    pub fn advance(&mut self, time: f64, results: &Results, viewing: &mut Viewing) {
        let Some(Playing { position, last_time }) = self.playing.take() else { return };
        let position = position + (time - last_time.unwrap_or(time)).min(LONGEST_FRAME_MS) * self.speed / PASS_MS;
        seek(position, results, viewing);
        self.playing = viewing.at.map(|_| Playing { position, last_time: Some(time) });
    }
}

fn seek(position: f64, results: &Results, viewing: &mut Viewing) {
    go_to(nearest(&positions(results, viewing), position), results, viewing);
}

/// The last record stands for the end, which a later run may move.
fn go_to(record: usize, results: &Results, viewing: &mut Viewing) {
    viewing.at = results.steps().get(record).copied().filter(|_| record + 1 < results.steps().len());
}
