//! Frame animation.

use std::time::Duration;

use super::Sprite;

/// Sprites shown in a loop, each for its own time. It is a function of time, and holds no clock.
///
/// ```
/// use deepwick::gfx::{Animation, Color, Image, Sprite, ivec2};
/// use std::time::Duration;
///
/// let ms = Duration::from_millis;
/// let square = |side| Image::from_fn(ivec2(side, side), |_| Color::WHITE).map(Sprite::from);
/// let pulse = Animation::new([(square(4)?, ms(100)), (square(6)?, ms(50))]).unwrap();
/// assert_eq!(pulse.frame(ms(120)).size().x, 6);
/// assert_eq!(pulse.next_change(ms(120)), Some(ms(150)));
/// # Ok::<(), deepwick::gfx::ImageError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Animation {
    /// Each sprite, with the millisecond of the loop at which it ends. Never empty.
    frames: Vec<(Sprite, u64)>,
}

impl Animation {
    /// A loop of frames, each lasting at least a millisecond; `None` if there are none.
    pub fn new(frames: impl IntoIterator<Item = (Sprite, Duration)>) -> Option<Self> {
        let mut end = 0;
        let timed = |(sprite, length): (Sprite, Duration)| {
            end += length.as_millis().clamp(1, u32::MAX.into()) as u64;
            (sprite, end)
        };
        let frames: Vec<_> = frames.into_iter().map(timed).collect();
        (!frames.is_empty()).then_some(Self { frames })
    }

    /// The sprite that shows at `time`.
    #[inline]
    pub fn frame(&self, time: Duration) -> &Sprite {
        match self.frames.as_slice() {
            [(only, _)] => only,
            frames => &frames[self.locate(time).0].0,
        }
    }

    /// The first moment after `time` at which another frame shows, if there is more than one.
    pub fn next_change(&self, time: Duration) -> Option<Duration> {
        (self.frames.len() > 1).then(|| {
            let (index, loop_start) = self.locate(time);
            Duration::from_millis(loop_start.saturating_add(self.frames[index].1))
        })
    }

    /// The index of the frame at `time`, and the millisecond at which its loop began.
    fn locate(&self, time: Duration) -> (usize, u64) {
        let now = time.as_millis() as u64;
        let phase = now % self.frames[self.frames.len() - 1].1;
        (self.frames.partition_point(|&(_, end)| end <= phase), now - phase)
    }
}

impl From<Sprite> for Animation {
    fn from(still: Sprite) -> Self {
        Self { frames: vec![(still, 1)] }
    }
}
