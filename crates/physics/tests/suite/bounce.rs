//! Balls in corners, on seams, against paddles and through sensors.

use crate::{arena::Lcg, pieces::*, trial::DT};
use physics::{Ball, Hit, Response, Result, Scene, Vec2, vec2};

/// Bounces off everything for `dt`, and returns the hits.
fn fly(scene: &Scene, ball: &mut Ball, dt: f32) -> Vec<Hit> {
    let mut hits = Vec::new();
    let respond = |hit: &Hit| {
        assert!(hit.normal.is_normalized());
        hits.push(*hit);
        Response::Bounce
    };
    assert!(!scene.move_ball(ball, dt, respond).crushed);
    hits
}

#[test]
fn aimed_exactly_into_a_corner_it_comes_straight_back() {
    for radius in [0.0, 4.0] {
        let mut ball = Ball::new(vec2(50.0, 50.0), vec2(-100.0, -100.0), radius);
        assert_eq!(fly(&scene_of(room(100.0, 100.0)), &mut ball, 1.0).len(), 2);
        assert_eq!(ball.velocity, vec2(100.0, 100.0));
        assert_near(ball.position, Vec2::splat(50.0 + 2.0 * radius), 1e-3);
    }
}

#[test]
fn aimed_down_a_wedge_it_stays_inside_and_keeps_its_speed() {
    let rise = 5f32.to_radians().tan();
    let scene =
        scene_of([line(0.0, 0.0, 900.0, 900.0 * rise), line(0.0, 0.0, 900.0, -900.0 * rise)]);
    for (radius, y) in [(0.0, 0.0), (4.0, 0.0), (0.0, 3.0), (4.0, 3.0)] {
        let mut ball = Ball::new(vec2(300.0, y), vec2(-600.0, 0.0), radius);
        assert!((17..=19).contains(&fly(&scene, &mut ball, 1.0).len()));
        assert!(ball.velocity.x > 0.0 && ball.position.y.abs() < ball.position.x * rise);
        assert!((ball.velocity.length() - 600.0).abs() < 1e-3);
    }
}

#[test]
fn flush_tiles_act_as_one_slab() {
    for size in [1.0, 32.0] {
        let (tiled, slab) =
            (scene_of(tiles(size)), scene_of([block(50.0 * size, size / 2.0, 100.0 * size, size)]));
        // Sliding in contact, sliding sunk, falling onto a seam, and skimming down onto many.
        let mut starts = vec![(-4.0, 0.0), (-3.9, 0.0), (-3.9, 9.0), (-4.0 - size, 80.0 * size)];
        starts.extend((1..40).map(|i| (-5.0, i as f32 * 0.7)));
        for (y, fall) in starts {
            let [mut ours, mut theirs] =
                [Ball::new(vec2(8.0 * size, y), vec2(80.0 * size, fall), 4.0); 2];
            for _ in 0..60 {
                assert_eq!(
                    fly(&tiled, &mut ours, DT).len(),
                    fly(&slab, &mut theirs, DT).len(),
                    "{size} {y} {fall}"
                );
                assert_near(ours.position, theirs.position, 1e-3);
            }
        }
    }
}

#[test]
fn the_seam_of_two_bricks_gives_one_plain_bounce() {
    for (radius, sideways) in [(0.0, 0.0), (0.0, 50.0), (4.0, 0.0), (4.0, 50.0)] {
        let mut ball =
            Ball::new(vec2(64.0 - sideways, -50.0 - radius), vec2(sideways, 50.0), radius);
        assert_eq!(fly(&scene_of(tiles(32.0)), &mut ball, 2.0).len(), 1);
        assert_near(ball.velocity, vec2(sideways, -50.0), 1e-4);
    }
    // Slightly sunk, it touches one brick's face and the next one's corner at the same moment.
    for x in [63.0, 65.0] {
        let mut ball = Ball::new(vec2(x, -3.5), vec2(0.0, 50.0), 4.0);
        assert_eq!(fly(&scene_of(tiles(32.0)), &mut ball, 1.0).len(), 1);
        assert_near(ball.velocity, vec2(0.0, -50.0), 1e-4);
    }
}

#[test]
fn from_contact_or_slight_overlap_only_inward_motion_is_blocked() {
    for floor in [line(-50.0, 0.0, 50.0, 0.0), block(0.0, 5.0, 100.0, 10.0), disc(0.0, 30.0, 30.0)]
    {
        for start in [vec2(0.0, -4.0), vec2(0.0, -3.9)] {
            for (velocity, hits) in [(vec2(9.0, 0.0), 0), (vec2(0.0, -9.0), 0), (vec2(9.0, 9.0), 1)]
            {
                let mut ball = Ball::new(start, velocity, 4.0);
                assert_eq!(fly(&scene_of([floor]), &mut ball, 1.0).len(), hits);
                assert_near(ball.position, start + vec2(velocity.x, -velocity.y.abs()), 1e-4);
            }
        }
    }
}

#[test]
fn a_fast_paddle_hits_a_slow_ball_once() -> Result<()> {
    for ball_speed in [-200.0, 200.0] {
        let mut scene = scene_of(room(2000.0, 600.0));
        let paddle = scene.insert(block(100.0, 300.0, 80.0, 20.0))?;
        let (mut ball, mut hits) = (Ball::new(vec2(300.0, 300.0), vec2(ball_speed, 0.0), 5.0), 0);
        for tick in 1..=30 {
            let x = 100.0 + 2000.0 * DT * tick as f32;
            scene.set_target_position(paddle, vec2(x, 300.0));
            scene.step();
            hits += fly(&scene, &mut ball, DT).len();
            assert!(ball.position.x >= x + 45.0 - 1e-3);
        }
        assert_eq!((hits, ball.velocity), (1, vec2(200.0, 0.0)));
    }
    Ok(())
}

#[test]
fn a_ball_pinned_to_a_wall_is_squeezed_out_inside_the_arena() -> Result<()> {
    for (y, stop) in [(300.0, 360.0), (300.0, 340.0), (306.0, 355.0), (300.0, 500.0), (10.0, 360.0)]
    {
        let mut scene = scene_of(room(400.0, 600.0));
        let lane = if y < 100.0 { 10.0 } else { 300.0 };
        let paddle = scene.insert(block(100.0, lane, 80.0, 20.0))?;
        let mut ball = Ball::new(vec2(330.0, y), vec2(-200.0, 0.0), 5.0);
        let mut paddle_hits = 0;
        for tick in 1..=20 {
            let x = 100.0 + 2000.0 * DT * tick as f32;
            scene.set_target_position(paddle, vec2(x.min(stop), lane));
            scene.step();
            let hits = fly(&scene, &mut ball, DT);
            paddle_hits += hits.iter().filter(|hit| hit.collider == paddle && x < stop).count();
            assert!(scene.shape(paddle).unwrap().distance(ball.position) > 4.999);
            assert!(ball.position.min_element() >= 5.0 && ball.position.x <= 395.0);
            assert!((ball.velocity.length() - 200.0).abs() < 1e-3);
        }
        assert!(paddle_hits == 1 || stop > 360.0, "{paddle_hits}");
    }
    Ok(())
}

#[test]
fn a_paddle_that_jumps_about_never_covers_the_ball() -> Result<()> {
    let (mut rng, mut scene) = (Lcg(4), scene_of(room(200.0, 80.0)));
    let paddle = scene.insert(block(100.0, 66.0, 60.0, 12.0))?;
    let mut ball = Ball::new(vec2(30.0, 20.0), vec2(170.0, 110.0), 4.0);
    for _ in 0..20_000 {
        scene.set_target_position(paddle, vec2(rng.range(10.0, 190.0).clamp(30.0, 170.0), 66.0));
        scene.step();
        assert!(fly(&scene, &mut ball, DT).len() < 40);
        assert!(scene.shape(paddle).unwrap().distance(ball.position) > 3.999);
        assert!(
            ball.position.min_element() > 3.999 && ball.position.cmplt(vec2(196.001, 76.001)).all()
        );
    }
    Ok(())
}

#[test]
fn with_no_way_out_it_is_crushed_but_stays_in_the_arena() -> Result<()> {
    let mut scene = scene_of(room(100.0, 20.0));
    let piston = scene.insert(block(-60.0, 10.0, 120.0, 40.0))?;
    scene.set_target_position(piston, vec2(50.0, 10.0));
    scene.step();
    let mut ball = Ball::new(vec2(50.0, 10.0), Vec2::ZERO, 4.0);
    assert!(scene.move_ball(&mut ball, DT, |_| Response::Bounce).crushed);
    assert_near(ball.position, vec2(96.0, 10.0), 1e-2);
    Ok(())
}

#[test]
fn a_sensor_sees_only_the_path_really_travelled() {
    let behind = block(0.0, 103.0, 100.0, 2.0).sensor().tag(1);
    let scene = scene_of([
        line(-50.0, 100.0, 50.0, 100.0),
        behind,
        block(0.0, 50.0, 100.0, 2.0).sensor().tag(2),
    ]);
    let mut ball = Ball::new(Vec2::ZERO, vec2(0.0, 200.0), 4.0);
    let hits = fly(&scene, &mut ball, 1.0);
    let seen: Vec<_> = hits.iter().map(|hit| (hit.tag, (hit.time * 200.0).round())).collect();
    assert_eq!(seen, [(2, 45.0), (0, 96.0), (2, 137.0)]);

    let mut slow = Ball::new(vec2(0.0, 44.0), vec2(0.0, 4.0), 4.0);
    let entries: Vec<_> =
        (0..4).flat_map(|_| fly(&scene, &mut slow, 1.0)).map(|hit| hit.overlapping).collect();
    assert_eq!(entries, [false, true, true]);
}

#[test]
fn the_caller_may_pass_stop_or_redirect() -> Result<()> {
    let scene = scene_of([block(60.0, 0.0, 20.0, 20.0)]);
    let cases = [
        (Response::Pass, vec2(100.0, 0.0), 0.0),
        (Response::Stop, vec2(40.0, 0.0), 0.6),
        (Response::Redirect(vec2(0.0, 50.0)), vec2(40.0, 30.0), 0.0),
        (Response::Redirect(vec2(50.0, 50.0)), vec2(10.0, 30.0), 0.0),
    ];
    for (response, end, unspent) in cases {
        let mut ball = Ball::new(Vec2::ZERO, vec2(100.0, 0.0), 10.0);
        let report = scene.move_ball(&mut ball, 1.0, |_| response);
        assert!(report.hits == 1 && (report.unspent - unspent).abs() < 1e-5);
        assert_near(ball.position, end, 1e-3);
    }
    Ok(())
}

#[test]
fn out_of_budget_it_stops_at_a_wall_and_reports_the_time_left() -> Result<()> {
    let scene = scene_of(room(100.0, 100.0));
    let mut ball = Ball::new(vec2(50.0, 50.0), vec2(1000.0, 0.0), 10.0);
    ball.max_hits = 3;
    let report = scene.move_ball(&mut ball, 1.0, |_| Response::Bounce);
    assert!(report.hits == 3 && (report.unspent - 0.72).abs() < 1e-4);
    assert_near(ball.position, vec2(10.0, 50.0), 1e-3);

    let mut jammed = Ball::new(vec2(50.0, 50.0), vec2(30.0, 40.0), 50.0);
    assert_eq!(scene.move_ball(&mut jammed, 1.0, |_| Response::Bounce).unspent, 1.0);
    assert_eq!(jammed.position, vec2(50.0, 50.0));
    Ok(())
}

#[test]
fn a_ball_pulled_onto_a_slope_each_step_never_sinks_through() {
    let scene = scene_of([line(0.0, 700.1, 1000.0, 1000.3), line(1000.0, 1000.3, 1100.0, 0.0)]);
    let mut ball = Ball::new(vec2(10.0, 700.0), Vec2::ZERO, 0.0);
    for _ in 0..5000 {
        ball.velocity = ball.velocity * 0.9 + vec2(0.0, 16.0);
        fly(&scene, &mut ball, DT);
        assert!(scene.outlines().all(|(_, wall)| wall.side(ball.position) == -1));
    }
}
