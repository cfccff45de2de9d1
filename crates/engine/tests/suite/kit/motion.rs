//! Easing, tweens, timers, animation and particles.

use engine::{Harness, prelude::*};

struct Stage {
    dot: Tween<Vec2>,
    arrivals: Vec<u64>,
    sparks: Particles,
    per_second: f32,
}

impl Game for Stage {
    fn load(_: &mut Context) -> Result<Self> {
        let (dot, sparks) = (Tween::new(Vec2::ZERO), Particles::new().life(1.0..1.0));
        Ok(Self { dot, arrivals: Vec::new(), sparks, per_second: 0.0 })
    }

    fn update(&mut self, cx: &mut Context) {
        if self.dot.tick(cx) {
            self.arrivals.push(cx.ticks());
        }
        self.sparks.stream(cx, cx.view().center(), self.per_second);
        self.sparks.tick(cx);
    }

    fn draw(&self, frame: &mut Frame) {
        self.sparks.draw(frame);
    }
}

fn start() -> Harness<Stage> {
    Harness::new(Config::new("Stage").size(200.0, 200.0), &[]).unwrap()
}

#[test]
fn every_ease_runs_from_0_to_1_without_a_jump() {
    use Ease::*;
    for ease in [Linear, In, Out, InOut, Back, Elastic, Bounce] {
        assert_eq!([-1.0, 0.0, f32::NAN, 1.0, 2.0].map(|t| ease.at(t)), [0.0, 0.0, 0.0, 1.0, 1.0]);
        let curve: Vec<_> = (0..=1000).map(|step| ease.at(step as f32 / 1000.0)).collect();
        assert!(curve.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.02), "{ease:?}");
        assert_eq!(curve.iter().any(|&y| y > 1.05), matches!(ease, Back | Elastic), "{ease:?}");
    }
}

#[test]
fn a_tween_arrives_once_exactly_and_can_be_sent_elsewhere_on_the_way() {
    let mut test = start();
    test.game.dot.go(vec2(100.0, 0.0), 1.0, Ease::Linear);
    assert!(test.ticks(30).game.dot.get().abs_diff_eq(vec2(50.0, 0.0), 1e-3));
    test.game.dot.go(vec2(0.1, 0.7), 0.5, Ease::In);
    assert!(test.ticks(1).game.dot.get().abs_diff_eq(vec2(50.0, 0.0), 0.01));
    assert_eq!(test.ticks(100).game.dot.get(), vec2(0.1, 0.7));
    assert_eq!(test.game.arrivals, [60]);
}

#[test]
fn timers_count_whole_ticks_and_do_not_drift() {
    for rate in [30, 50, 60, 144, 1000] {
        let (dt, mut once, mut every) = (1.0 / rate as f32, Timer::new(120.0), Timer::every(0.7));
        assert_eq!((1..).find(|_| once.advance(dt)), Some(120 * rate));
        assert_eq!((once.advance(dt), once.left(), once.progress()), (false, 0.0, 1.0));
        assert_eq!((0..701 * rate).filter(|_| every.advance(dt)).count(), 1001);
    }
    assert!(Timer::new(f32::NAN).advance(0.1) && !Timer::default().running());
}

#[test]
fn an_animation_loops_or_stays_and_goes_on_in_the_next_row() {
    let walk = Animation::new(Rect::new(8.0, 0.0, 8.0, 10.0), 5, 4.0).columns(3);
    assert_eq!([-1.0, 0.0, 0.25, 1.0, 1.25].map(|time| walk.index(time)), [0, 0, 1, 4, 0]);
    assert_eq!(walk.once().source(99.0), Rect::new(16.0, 10.0, 8.0, 10.0));
    assert_eq!(walk.seconds(), 1.25);
}

#[test]
fn a_stream_keeps_its_rate_and_then_allocates_nothing() {
    for per_second in [0.0, 7.0, 20_000.0] {
        let mut test = start();
        test.game.per_second = per_second;
        (0..3).for_each(|_| drop(test.ticks(50).draw()));
        let count = test.game.sparks.count() as f32;
        assert!((count - per_second).abs() <= per_second / 50.0 + 1.0, "{count} for {per_second}");
        assert_eq!(allocation_counter::measure(|| drop(test.ticks(5).draw())).count_total, 0);
    }
}

#[test]
fn a_burst_flies_where_it_is_aimed_in_its_colour_and_ends() {
    let mut test = start();
    test.game.sparks =
        Particles::new().life(1.0..1.0).speed(300.0..300.0).size(20.0, 20.0).squares();
    test.game.sparks.burst(vec2(100.0, 100.0), 10).aim(Vec2::NEG_X, 0.0).color(Color::RED);
    let image = test.ticks(10).image().unwrap();
    assert_eq!([50, 100].map(|x| image.pixel(x, 100)), [Color::RED, Color::BLACK]);
    assert_eq!(test.ticks(51).game.sparks.count(), 0);
}

#[test]
fn particles_past_the_limit_are_not_emitted() {
    let mut sparks = Particles::new();
    sparks.burst(Vec2::ZERO, usize::MAX);
    sparks.burst(Vec2::ZERO, 1);
    assert_eq!(sparks.count(), 1_000_000);
}

#[test]
fn a_timer_counts_every_time_that_it_runs_out() {
    for (period, times) in [(0.01, 1000), (0.001, 10_000), (1.0 / 60.0, 600), (0.5, 20), (3.0, 3)] {
        let mut timer = Timer::every(period);
        assert_eq!((0..600).map(|_| timer.count(1.0 / 60.0)).sum::<u32>(), times, "{period}");
    }
    let mut once = Timer::new(0.001);
    assert_eq!([once.count(1.0), once.count(1.0)], [1, 0]);
}

#[test]
fn numbers_are_written_as_players_read_them() {
    use engine::{stopwatch, thousands};
    assert_eq!(
        [0, 999, 1000, -1_002_003, i64::MIN].map(|number| thousands(number).to_string()),
        ["0", "999", "1,000", "-1,002,003", "-9,223,372,036,854,775,808"]
    );
    assert_eq!(format!("{:>7}|{:<8.1}|", thousands(1234), stopwatch(-59.99)), "  1,234|-0:59.9 |");
    for ticks in (0..216_000).step_by(7) {
        let wanted =
            format!("{}:{:02}.{:02}", ticks / 3600, ticks / 60 % 60, ticks % 60 * 100 / 60);
        assert_eq!(format!("{:.2}", stopwatch(ticks as f32 / 60.0)), wanted);
    }
    for odd in crate::support::ODD {
        assert!(format!("{:.9}", stopwatch(odd)).contains(':'));
    }
}

#[test]
fn a_clock_counts_only_its_own_ticks_and_a_camera_heeds_reduced_motion() {
    let mut test = start();
    let mut clock = engine::Clock::default();
    for tick in 0..90 {
        let cx = test.ticks(1).context();
        if tick % 3 == 0 {
            clock.tick(cx);
        }
    }
    assert!((clock.get() - 0.5).abs() < 1e-6);

    for reduced_motion in [false, true] {
        let cx = test.context();
        cx.settings.reduced_motion = reduced_motion;
        let mut camera = Smooth::new(Camera::new(Vec2::ZERO));
        camera.shake(cx, 9.0);
        camera.tick(cx);
        let still = camera.get().to_view(Vec2::ZERO, cx.view()) == cx.view().center();
        assert_eq!(still, reduced_motion);
    }
}

#[test]
fn a_transition_changes_the_screen_while_the_view_is_covered() {
    use crate::support::{easel, ink, paint};
    use engine::{Transition, Wipe};
    // What each leaves uncovered half way, at the left edge, the middle and the right edge.
    for (wipe, closing, opening) in [
        (Wipe::Fade, [127; 3], [127; 3]),
        (Wipe::Curtain, [0, 255, 255], [255, 0, 0]),
        (Wipe::Iris, [0, 255, 0], [0, 255, 0]),
    ] {
        let mut test = easel();
        let mut level = Transition::new(1).wipe(wipe).seconds(0.2);
        level.go(2);
        for tick in 1..=24 {
            assert!(level.running());
            assert_eq!(level.tick(test.ticks(1).context()), tick == 12);
            assert_eq!(level.get(), if tick < 12 { 1 } else { 2 });
            if tick % 6 != 0 {
                continue;
            }
            let image = paint(&mut test, move |frame| {
                level.draw(frame);
                frame.layer(9, |frame| _ = frame.rect(frame.view()));
            });
            let row = [5, 55, 95].map(|x| image.pixel(x, 50).g);
            let is = |wanted: [u8; 3]| row.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 1);
            match tick {
                6 => assert!(is(closing), "{wipe:?} {row:?}"),
                12 => assert_eq!(ink(&image), 0.0),
                18 => assert!(is(opening), "{wipe:?} {row:?}"),
                _ => assert_eq!(ink(&image), 10_000.0),
            }
        }
        level.follow(test.context(), 2);
        assert!(!level.running());
        level.follow(test.context(), 3);
        assert!(level.running() && level.get() == 3);
    }
}

#[test]
fn all_that_ticks_follows_the_speed_and_a_clock_does_not_jump_with_it() {
    let mut test = start();
    let mut clock = engine::Clock::default();
    let mut tween = Tween::new(0.0);
    tween.go(4.0, 4.0, Ease::Linear);
    for (speed, seconds) in [(1.0, 1.0), (0.25, 1.25), (0.0, 1.25), (f32::NAN, 1.25), (2.0, 3.25)] {
        for _ in 0..60 {
            test.ticks(1).context().at_speed(speed, |cx| {
                clock.tick(cx);
                tween.tick(cx);
            });
        }
        assert!((clock.get() - seconds).abs() < 1e-4 && (tween.get() - seconds).abs() < 1e-4);
        assert_eq!(test.context().dt, 1.0 / 60.0);
    }
}

#[test]
fn angles_blend_the_short_way_round() {
    use engine::math::lerp_angle;
    use std::f32::consts::{PI, TAU};
    assert_eq!(lerp_angle(1.0, 2.0, 0.25), 1.25);
    for (from, to, middle) in [(3.1, -3.1, PI), (-3.1, 3.1, -PI), (0.0, 3.0 * TAU - 1.0, -0.5)] {
        assert!((lerp_angle(from, to, 0.5) - middle).abs() < 1e-4, "{from} to {to}");
    }
}
