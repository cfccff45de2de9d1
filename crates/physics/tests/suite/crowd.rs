//! Balls that meet each other.

use crate::refusals::panic_of;
use crate::{arena::Lcg, pieces::*, trial::DT};
use physics::{Ball, Response, Result, Scene, Vec2, vec2};

fn energy(balls: &[Ball]) -> f64 {
    balls.iter().map(|ball| f64::from(ball.mass) * ball.velocity.as_dvec2().length_squared()).sum()
}

#[track_caller]
fn assert_apart_and_inside(balls: &[Ball], side: f32) {
    for (i, ball) in balls.iter().enumerate() {
        assert!(
            ball.position.min_element() >= ball.radius
                && ball.position.max_element() <= side - ball.radius
        );
        for other in &balls[..i] {
            assert!(
                ball.position.distance(other.position) >= ball.radius + other.radius,
                "{ball:?} {other:?}"
            );
        }
    }
}

#[test]
fn newtons_cradle_passes_its_speed_to_the_last_ball() -> Result<()> {
    for (gap, speed) in [(0.0, 300.0), (0.01, 300.0), (0.0, 1e5)] {
        let mut balls: Vec<_> = (0..6)
            .map(|i| Ball::new(vec2(i as f32 * (20.0 + gap), 0.0), Vec2::ZERO, 10.0))
            .collect();
        balls[0] = Ball::new(vec2(-33.0, 0.0), vec2(speed, 0.0), 10.0);
        for _ in 0..30 {
            Scene::new().move_balls(&mut balls, DT, |_, _| Response::Bounce);
        }
        assert_eq!(
            balls.iter().map(|ball| ball.velocity.x).collect::<Vec<_>>(),
            [0.0, 0.0, 0.0, 0.0, 0.0, speed]
        );
    }
    Ok(())
}

#[test]
fn an_impact_has_its_true_time_and_angle_and_keeps_momentum() -> Result<()> {
    let mut balls = [
        Ball::new(vec2(-100.0, 0.0), vec2(200.0, 0.0), 10.0),
        Ball::new(vec2(0.0, 10.0), Vec2::ZERO, 10.0),
    ];
    balls[1].mass *= 3.0;
    let mut masked = balls;
    let contacts = Scene::new().move_balls(&mut balls, 1.0, |_, _| Response::Bounce).contacts;
    assert!((contacts[0].time - (100.0 - 300f32.sqrt()) / 200.0).abs() < 1e-5);
    assert_near(balls[1].velocity, vec2(0.75f32.sqrt(), 0.5) * 100.0 * 0.75f32.sqrt(), 1e-2);
    assert_near(balls[0].velocity + 3.0 * balls[1].velocity, vec2(200.0, 0.0), 1e-3);
    masked[0].mask = 2;
    assert_eq!(Scene::new().move_balls(&mut masked, 1.0, |_, _| Response::Bounce).contacts, []);
    Ok(())
}

#[test]
fn a_gas_keeps_its_energy_with_no_overlap_or_escape() -> Result<()> {
    for (speed, steps) in [(300.0, 300), (30_000.0, 5)] {
        let (mut rng, scene) = (Lcg(1), scene_of(room(240.0, 240.0)));
        let ball = |i: u32| {
            let at = vec2((i % 15) as f32, (i / 15) as f32) * 16.0 + 8.0;
            Ball::new(
                at,
                rng.direction() * speed * if i == 9 { 50.0 } else { 1.0 },
                rng.range(2.0, 6.0),
            )
        };
        let mut balls: Vec<_> = (0..225).map(ball).collect();
        let before = energy(&balls);
        for _ in 0..steps {
            let report = scene.move_balls(&mut balls, DT, |_, _| Response::Bounce);
            assert!(report.balls.iter().all(|ball| ball.unspent == 0.0));
            assert_apart_and_inside(&balls, 240.0);
        }
        assert!((energy(&balls) / before - 1.0).abs() < 1e-6);
    }
    Ok(())
}

#[test]
fn dull_heaps_and_jammed_rows_take_bounded_work() -> Result<()> {
    let (mut rng, scene) = (Lcg(2), scene_of(room(100.0, 100.0)));
    let ball = |i: u32| {
        Ball::new(vec2((i % 8) as f32, (i / 8) as f32) * 12.0 + 8.0, rng.direction() * 200.0, 5.0)
    };
    let mut balls: Vec<_> = (0..48).map(ball).collect();
    for _ in 0..120 {
        for ball in &mut balls {
            ball.restitution = 0.0;
            ball.velocity.y += 980.0 * DT;
        }
        let report = scene.move_balls(&mut balls, DT, |_, _| Response::Rebound(0.0));
        assert!(report.contacts.len() < 48 * 200);
        assert_apart_and_inside(&balls, 100.0);
    }
    assert!(balls.iter().all(|ball| ball.velocity.length() < 150.0));

    let mut row =
        [10.0, 30.0, 50.0, 70.0, 90.0].map(|x| Ball::new(vec2(x, 50.0), vec2(x, 0.0), 10.0));
    let report = scene.move_balls(&mut row, DT, |_, _| Response::Bounce);
    assert!(report.contacts.len() < 1000 && report.balls[2].unspent > 0.0);
    Ok(())
}

#[test]
fn a_bad_ball_is_refused_and_none_moves() {
    let mut balls = [Ball::new(Vec2::ZERO, Vec2::X, 1.0); 2];
    balls[1].restitution = -1.0;
    let before = balls;
    let message = panic_of(|| Scene::new().move_balls(&mut balls, DT, |_, _| Response::Bounce));
    assert_eq!(message, "physics: restitution must not be negative");
    assert_eq!(balls, before);
}
