//! Interpolation: values that change in ticks and are drawn between them.
//!
//! A display's frames seldom fall on the ticks, so drawing the last tick's value would stutter. A
//! [`Smooth`] keeps the value before that too, and a frame shows a blend of the two. The price is
//! that the picture is up to one tick behind the game.

use crate::{Camera, Camera3d, Checksum, Color, Context, Frame, Rect, State, math};
use glam::{Quat, Vec2, Vec3, Vec4};

/// What a [`Smooth`] or a [`Tween`](crate::Tween) can hold: a value that can be interpolated, which
/// other libraries call a lerp. How drawn colours combine is a [`BlendMode`](crate::BlendMode).
#[doc(alias = "lerp")]
pub trait Blend: Copy {
    /// The value `t` of the way from this one to `other`. Easing may take `t` a little past 0 or 1.
    #[must_use]
    fn blend(self, other: Self, t: f32) -> Self;

    /// The blend that a [`Smooth`] draws. Its two values are only a tick apart, so an angle has gone
    /// the short way between them. A tween may mean a whole turn, and uses `blend`.
    #[doc(hidden)]
    #[must_use]
    #[inline]
    fn blend_ticks(self, other: Self, t: f32) -> Self {
        self.blend(other, t)
    }
}

macro_rules! linear {
    ($($type:ty)*) => {$(
        impl Blend for $type {
            #[inline]
            fn blend(self, other: Self, t: f32) -> Self {
                self + (other - self) * t
            }
        }
    )*};
}
linear!(f32 Vec2 Vec3 Vec4);

impl Blend for Quat {
    fn blend(self, other: Self, t: f32) -> Self {
        self.slerp(other, t)
    }
}

impl Blend for Color {
    fn blend(self, other: Self, t: f32) -> Self {
        self.mix(other, t)
    }
}

impl Blend for Rect {
    fn blend(self, other: Self, t: f32) -> Self {
        Self { min: self.min.blend(other.min, t), max: self.max.blend(other.max, t) }
    }
}

impl Blend for Camera {
    fn blend(self, mut other: Self, t: f32) -> Self {
        other.center = self.center.blend(other.center, t);
        other.zoom = self.zoom.blend(other.zoom, t);
        other.rotation = self.rotation.blend(other.rotation, t);
        other
    }

    fn blend_ticks(self, other: Self, t: f32) -> Self {
        let mut camera = self.blend(other, t);
        camera.rotation = math::lerp_angle(self.rotation, other.rotation, t);
        camera
    }
}

impl<T: Blend, const N: usize> Blend for [T; N] {
    fn blend(self, other: Self, t: f32) -> Self {
        std::array::from_fn(|index| self[index].blend(other[index], t))
    }

    fn blend_ticks(self, other: Self, t: f32) -> Self {
        std::array::from_fn(|index| self[index].blend_ticks(other[index], t))
    }
}

impl Blend for Camera3d {
    fn blend(self, other: Self, t: f32) -> Self {
        self.lerp(other, t)
    }
}

/// A value that `update` sets in steps and `draw` sees moving evenly, at any frame rate.
///
/// In a tick in which it is not set, as in a pause, it stands still.
///
/// ```
/// # use engine::prelude::*;
/// # fn f(ship: &mut Smooth<Vec2>, cx: &mut Context, frame: &mut Frame) {
/// ship.set(cx, ship.get() + cx.input.direction() * 300.0 * cx.dt); // in `update`
/// frame.circle(ship.at(frame), 20.0); // in `draw`
/// # }
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Smooth<T> {
    before: T,
    now: T,
    /// The tick in which it was last set.
    pub(super) tick: u64,
}

impl<T: Blend> Smooth<T> {
    /// A value at rest.
    pub const fn new(value: T) -> Self {
        Self { before: value, now: value, tick: 0 }
    }

    /// The value as of this tick.
    pub fn get(&self) -> T {
        self.now
    }

    /// Gives it its value for this tick. Of several calls in one tick, the last counts, and frames
    /// blend to it from the value that the tick began with.
    pub fn set(&mut self, cx: &Context, value: T) {
        if self.tick != cx.input.tick {
            self.tick = cx.input.tick;
            self.before = self.now;
        }
        self.now = value;
    }

    /// Changes it in place, as [`get`](Self::get) and then [`set`](Self::set) would.
    pub fn edit(&mut self, cx: &Context, change: impl FnOnce(&mut T)) {
        let mut value = self.now;
        change(&mut value);
        self.set(cx, value);
    }

    /// Changes it without being seen on the way.
    pub fn teleport(&mut self, value: T) {
        self.before = value;
        self.now = value;
    }

    /// The value to draw.
    pub fn at(&self, frame: &Frame) -> T {
        // The blend starts from `now`, so that a value at rest is drawn with no rounding.
        match lag(self.tick, frame) {
            0.0 => self.now,
            lag => self.now.blend_ticks(self.before, lag),
        }
    }
}

impl Camera {
    /// Moves a [shake](Self::shake) on by one tick.
    pub fn tick(&mut self, cx: &Context) {
        self.advance(cx.dt);
    }
}

/// A camera that moves evenly at any frame rate. Between two ticks it turns the short way round.
///
/// ```
/// # use engine::prelude::*;
/// # fn f(camera: &mut Smooth<Camera>, cx: &Context, frame: &mut Frame, hero: Vec2, hurt: bool) {
/// // In `update`:
/// camera.edit(cx, |camera| camera.follow(hero, 0.2, cx.dt));
/// if hurt {
///     camera.shake(cx, 6.0);
/// }
/// camera.tick(cx);
/// // In `draw`:
/// frame.camera(&camera.at(frame), |frame| _ = frame.circle(hero, 9.0));
/// # }
/// ```
impl Smooth<Camera> {
    /// Starts a [shake](Camera::shake), unless the player has asked for reduced motion.
    pub fn shake(&mut self, cx: &Context, distance: f32) {
        if !cx.settings.reduced_motion {
            self.edit(cx, |camera| camera.shake(distance));
        }
    }

    /// Moves a shake on by one tick.
    pub fn tick(&mut self, cx: &Context) {
        self.edit(cx, |camera| camera.tick(cx));
    }
}

impl<T: State> State for Smooth<T> {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&self.now);
    }
}

/// How far, in ticks, `frame` lies behind something that last moved in `tick`.
pub(super) fn lag(tick: u64, frame: &Frame) -> f32 {
    if tick == frame.input().tick { 1.0 - frame.fraction() } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::{Canvas, FrameInfo, view::View};
    use crate::{Config, Game, Harness, Result, Scale};

    struct Idle;

    impl Game for Idle {
        fn load(_: &mut Context) -> Result<Self> {
            Ok(Self)
        }
        fn update(&mut self, _: &mut Context) {}
        fn draw(&self, _: &mut Frame) {}
    }

    /// What a frame a quarter of the way through the last tick sees.
    fn early<T: Blend>(value: &Smooth<T>, cx: &Context) -> T {
        let view = View::whole(Vec2::ONE, Scale::Letterbox, glam::UVec2::ONE);
        let info = FrameInfo { fraction: 0.25, ..FrameInfo::default() };
        let mut seen = None;
        let draw = |frame: &mut Frame| seen = Some(value.at(frame));
        Frame::record(&mut Canvas::default(), (&cx.assets, &cx.input), view, info, draw);
        seen.unwrap()
    }

    #[test]
    fn it_moves_between_ticks_but_not_in_a_pause_or_a_teleport() {
        let mut test = Harness::<Idle>::new(Config::new("Idle"), &[]).unwrap();
        let mut x = Smooth::new(10.0);
        let cx = test.ticks(1).context();
        x.set(cx, 99.0);
        x.set(cx, 18.0);
        assert_eq!(early(&x, cx), 12.0);
        let cx = test.ticks(1).context();
        assert_eq!(early(&x, cx), 18.0);
        x.set(cx, 20.0);
        x.teleport(500.0);
        assert_eq!(early(&x, cx), 500.0);
    }

    #[test]
    fn a_camera_is_drawn_turning_the_short_way_and_tweened_the_whole_way() {
        let mut test = Harness::<Idle>::new(Config::new("Idle"), &[]).unwrap();
        let [from, to] = [3.1, -3.1].map(|rotation| {
            let mut camera = Camera::new(Vec2::ZERO);
            camera.rotation = rotation;
            camera
        });
        let mut cameras = Smooth::new([from]);
        let cx = test.ticks(1).context();
        cameras.set(cx, [to]);
        assert!(math::cos(early(&cameras, cx)[0].rotation) < -0.99);
        assert_eq!([from].blend([to], 0.5)[0].rotation, 0.0);
    }
}
