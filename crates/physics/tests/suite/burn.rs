//! Fast balls under an independent judge.

use crate::{arena::Arena, judge::Judge, trial};

#[test]
fn the_judge_notices_walls_boxes_and_overlap() {
    let square = |low: f32, high: f32| [[low, low], [high, low], [high, high], [low, high]];
    let (room, crate_) = (square(0.0, 100.0), square(40.0, 60.0));
    let verdict = |to: [f32; 2]| {
        let mut judge = Judge::new([&room[..], &crate_[..]], [10.0, 10.0], 4.0);
        judge.visit(to);
        (judge.escapes, judge.max_overlap)
    };
    assert_eq!(verdict([90.0, 10.0]), (0, 0.0));
    assert_eq!(verdict([10.0, 1.0]), (0, 3.0));
    for escape in [[110.0, 10.0], [45.0, 50.0], [90.0, 85.0], [90.0, 90.0], [f32::NAN, 5.0]] {
        assert_eq!(verdict(escape).0, 1, "{escape:?}");
    }
}

#[test]
fn nothing_escapes_the_burn_arena_or_loses_speed() {
    for (speed, steps) in [(1e2, 2000), (1e4, 500), (1e6, 20), (1e8, 1)] {
        for (seed, radius) in (1..=8).map(|seed| (seed, if seed <= 4 { 4.0 } else { 0.0 })) {
            let outcome = trial::run(&Arena::burn(seed), speed, radius, steps, |sweep| sweep());
            assert!(outcome.escapes == 0 && outcome.bounces > 0, "{outcome:?}");
            assert!(outcome.max_overlap < 1e-4, "{outcome:?}");
            assert!((outcome.speed_ratio - 1.0).abs() < 1e-6, "{outcome:?}");
            assert!((outcome.distance_ratio - 1.0).abs() < 1e-4, "{outcome:?}");
        }
    }
}

#[test]
fn nothing_escapes_random_arenas_at_any_offset_or_scale() {
    let mut bounces = 0;
    for seed in 0..400 {
        let (outcome, rounding) = trial::soak(seed);
        assert!(outcome.escapes == 0 && outcome.max_overlap <= rounding, "{seed}: {outcome:?}");
        assert!((outcome.speed_ratio - 1.0).abs() < 1e-6, "{seed}: {outcome:?}");
        assert!((outcome.distance_ratio - 1.0).abs() < 1e-3, "{seed}: {outcome:?}");
        bounces += outcome.bounces;
    }
    assert!(bounces > 200_000);
}
