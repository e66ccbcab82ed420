//! When each frame of an animation is, and how long a file shows it.

use super::Format;

/// GIF counts in hundredths of a second.
const GIF_TICK_RATE: u16 = 100;
/// Browsers show a GIF frame that is any shorter for ten ticks.
const GIF_LEAST_TICKS: u16 = 2;
/// A duration is an `f32`, so its last digits mean nothing.
const TOLERANCE: f64 = 1e-6;

/// Frames spread evenly over a duration. The frame after the last would be the first again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Animation {
    /// How many.
    pub frames: u32,
    /// In seconds.
    pub duration: f32,
}

impl Animation {
    /// The seconds from the start to a frame, whose `phase` is `frame / frames`.
    pub fn time(self, frame: u32) -> f32 {
        let phase = frame as f32 / self.frames as f32;
        let time = (f64::from(self.duration) * f64::from(frame) / f64::from(self.frames)) as f32;
        // `phase` is worked out from `time`. A hair too low, and `floor(phase * frames)` is the frame before.
        let nearby = [time, time.next_down(), time.next_up()];
        let exact = nearby.into_iter().find(|time| time / self.duration == phase);
        exact.unwrap_or(if time / self.duration < phase { time.next_up() } else { time })
    }

    fn delay(self) -> f64 {
        f64::from(self.duration) / f64::from(self.frames)
    }

    /// How many ticks a frame lasts, at `rate` a second. Its ends are rounded, so that errors do not add up.
    pub(super) fn ticks(self, frame: u32, rate: u16) -> u16 {
        let start = |frame: u32| (self.delay() * f64::from(frame) * f64::from(rate)).round();
        (start(frame + 1) - start(frame)) as u16
    }

    pub(super) fn gif_ticks(self, frame: u32) -> u16 {
        self.ticks(frame, GIF_TICK_RATE).max(GIF_LEAST_TICKS)
    }

    /// Says so if it has more frames than a GIF can show in its duration.
    pub(super) fn gif_caveat(self) -> Option<String> {
        let Animation { frames, duration } = self;
        let needed = f64::from(frames) * f64::from(GIF_LEAST_TICKS) / f64::from(GIF_TICK_RATE);
        (f64::from(duration) < needed * (1.0 - TOLERANCE)).then(|| {
            format!("a GIF plays at most 50 frames a second, so these {frames} last {needed} s and not {duration}; .apng keeps time")
        })
    }

    /// The slowest rate at which every frame lasts whole ticks, or else the fastest whose ticks fit in 16 bits.
    pub(super) fn best_tick_rate(self) -> u16 {
        let fastest = (f64::from(u16::MAX - 1) / self.delay()) as u16;
        let is_whole = |rate: &u16| {
            let ticks = self.delay() * f64::from(*rate);
            (ticks - ticks.round()).abs() < ticks * TOLERANCE
        };
        (1..fastest).find(is_whole).unwrap_or(fastest)
    }

    /// Says why a format cannot play it, if it cannot.
    pub(super) fn check(self, format: Format) -> Result<(), String> {
        let (rate, extension) = (f64::from(if format == Format::Gif { GIF_TICK_RATE } else { 1 }), format.extension());
        if !format.animates() {
            Err(format!(".{extension} holds one frame; put `{{frame}}` in the path, or write .gif or .apng"))
        } else if self.delay() * rate >= f64::from(u16::MAX - 1) {
            Err(format!(".{extension} shows a frame for at most {:.0} s", f64::from(u16::MAX - 2) / rate))
        } else {
            Ok(())
        }
    }
}

#[test]
fn a_frame_is_never_early_and_delays_add_up() {
    for (frames, duration) in (1..70).flat_map(|frames| [0.7, 1.0, 3.0, 12.345].map(|duration| (frames, duration))) {
        let animation = Animation { frames, duration };
        for frame in 0..frames {
            let [phase, wanted] = [animation.time(frame) / duration, frame as f32 / frames as f32];
            assert!((wanted..wanted + 2e-7).contains(&phase), "{frame} of {animation:?}");
        }
        for rate in [GIF_TICK_RATE, animation.best_tick_rate()] {
            let ticks: f32 = (0..frames).map(|frame| f32::from(animation.ticks(frame, rate))).sum();
            let slack = if rate == GIF_TICK_RATE { 0.0051 } else { 2e-4 };
            assert!((ticks / f32::from(rate) - duration).abs() < slack, "{animation:?} at {rate}");
        }
    }
}
