//! Segments and shapes.

use crate::arena::Lcg;
use physics::{Error, Intersection, Result, Segment, Shape, Vec2, crossings, reflect, vec2};

fn segment(ax: f32, ay: f32, bx: f32, by: f32) -> Segment {
    Segment::new(vec2(ax, ay), vec2(bx, by))
}

/// The kind of meeting, after checking that it is the same all eight ways round and within bounds.
fn kind(ours: Segment, theirs: Segment) -> &'static str {
    let within = |p: Vec2| {
        [ours, theirs].iter().all(|s| p.cmpge(s.a.min(s.b)).all() && p.cmple(s.a.max(s.b)).all())
    };
    let name = |a: Segment, b| match a.intersect(b) {
        None => "none",
        Some(Intersection::Point(p)) if within(p) => "point",
        Some(Intersection::Overlap(s)) if within(s.a) && within(s.b) && s.a != s.b => "overlap",
        Some(wrong) => panic!("{wrong:?} is not within {ours:?} and {theirs:?}"),
    };
    let ways = |s: Segment| [s, Segment::new(s.b, s.a)];
    for (a, b) in ways(ours).into_iter().flat_map(|a| ways(theirs).map(|b| (a, b))) {
        assert_eq!([name(a, b), name(b, a)], [name(ours, theirs); 2], "{a:?} {b:?}");
    }
    name(ours, theirs)
}

/// Each line's numbers, and its last word.
fn outside_data(name: &str) -> Vec<(Vec<f32>, String)> {
    let folder = std::env::var("CAROM_TEST_DATA").expect("CAROM_TEST_DATA names the data folder");
    let text = std::fs::read_to_string(format!("{folder}/geometry/{name}")).unwrap();
    let parse = |line: &str| {
        let (numbers, word) = line.trim().rsplit_once(' ').unwrap();
        (numbers.split(' ').map(|number| number.parse().unwrap()).collect(), word.to_owned())
    };
    let lines: Vec<_> = text.lines().map(parse).collect();
    assert!(lines.len() > 1000);
    lines
}

#[test]
#[ignore = "needs CAROM_TEST_DATA"]
fn every_outside_segment_pair_has_the_right_kind() {
    for (n, expected) in outside_data("segments.txt") {
        assert_eq!(
            kind(segment(n[0], n[1], n[2], n[3]), segment(n[4], n[5], n[6], n[7])),
            expected,
            "{n:?}"
        );
    }
}

#[test]
#[ignore = "needs CAROM_TEST_DATA"]
fn every_outside_orientation_has_the_right_sign() {
    for (n, expected) in outside_data("orient2d-f32.txt") {
        let sign = Segment::new(vec2(n[0], n[1]), vec2(n[2], n[3])).side(vec2(n[4], n[5]));
        assert_eq!(sign.to_string(), expected, "{n:?}");
    }
}

#[test]
fn kinds_on_a_small_lattice_match_integer_arithmetic_at_any_scale() {
    let points: Vec<_> = (0..16).map(|i| (i % 4, i / 4)).collect();
    let pairs: Vec<_> = points.iter().flat_map(|&a| points.iter().map(move |&b| (a, b))).collect();
    type P = (i32, i32);
    let cross = |a: P, b: P, c: P| ((b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0)).signum();
    let on = |a: P, b: P, p: P| cross(a, b, p) == 0 && a.min(b) <= p && p <= a.max(b);
    for (i, (&(a, b), &(c, d))) in
        pairs.iter().flat_map(|s| pairs.iter().map(move |t| (s, t))).enumerate()
    {
        let shared = points.iter().filter(|&&p| on(a, b, p) && on(c, d, p)).count();
        let crossing = cross(a, b, c) * cross(a, b, d) < 0 && cross(c, d, a) * cross(c, d, b) < 0;
        let expected = ["none", "point", "overlap"][shared.max(crossing.into()).min(2)];
        let scale = [1.0, f32::from_bits(1), 2f32.powi(126)][i % 3];
        let [a, b, c, d] = [a, b, c, d].map(|p| vec2(p.0 as f32, p.1 as f32) * scale);
        assert_eq!(kind(Segment::new(a, b), Segment::new(c, d)), expected);
    }
}

#[test]
fn an_overlap_runs_the_way_of_the_first_segment() {
    let found = segment(9.0, 0.0, 2.0, 0.0).intersect(segment(0.0, 0.0, 5.0, 0.0));
    assert_eq!(found, Some(Intersection::Overlap(segment(5.0, 0.0, 2.0, 0.0))));
}

#[test]
fn crossings_are_those_of_testing_every_pair() {
    let mut rng = Lcg(3);
    let mut next = |_| {
        let a = rng.point(60.0).round();
        Segment::new(a, a + (rng.point(16.0) - 8.0).round())
    };
    let mut all: Vec<_> = (0..500).map(&mut next).collect();
    all[7].a.x = f32::NAN;
    let pairs = (0..500).flat_map(|i| (i + 1..500).map(move |j| (i, j)));
    let expected: Vec<_> =
        pairs.filter_map(|(i, j)| Some((i, j, all[i].intersect(all[j])?))).collect();
    assert!(expected.len() > 500 && expected.iter().all(|&(i, j, _)| i != 7 && j != 7));
    assert_eq!(crossings(&all), expected);
    assert_eq!(crossings(&[]), []);
}

#[test]
fn crossings_cope_with_many_long_parallel_segments() {
    for slope in [0.0, 1.0] {
        let mut all: Vec<_> =
            (0..50_000).map(|i| segment(0.0, i as f32, 1e6, i as f32 + slope * 1e6)).collect();
        all.push(segment(1.0, -5.0, 1.0, 1e6));
        assert_eq!(crossings(&all).len(), 50_000);
    }
}

#[test]
fn closest_points_and_distances() -> Result<()> {
    let line = segment(0.0, 0.0, 10.0, 0.0);
    assert_eq!(line.closest_point(vec2(4.0, 3.0)), vec2(4.0, 0.0));
    assert_eq!(line.distance(vec2(13.0, 4.0)), 5.0);
    assert_eq!(segment(1.0, 1.0, 1.0, 1.0).distance(vec2(4.0, 5.0)), 5.0);
    assert_eq!(Shape::capsule(line.a, line.b, 2.0)?.distance(vec2(-3.0, 4.0)), 3.0);
    assert_eq!(Shape::circle(2.0)?.closest_point(Vec2::ZERO), Vec2::ZERO);
    assert_eq!(Shape::rect(vec2(2.0, 2.0))?.closest_point(vec2(4.0, 5.0)), vec2(1.0, 1.0));
    assert_eq!(Shape::rect(vec2(2.0, 2.0))?.distance(vec2(0.5, 0.0)), 0.0);
    assert_eq!(reflect(vec2(1.0, 2.0), Vec2::ZERO), vec2(1.0, 2.0));
    Ok(())
}

#[test]
fn polygons_are_tidied_or_refused() -> Result<()> {
    let polygon = |points: &[(f32, f32)]| {
        Shape::polygon(&points.iter().map(|&p| p.into()).collect::<Vec<_>>())
    };
    let untidy =
        polygon(&[(0.0, 0.0), (0.0, 2.0), (0.0, 4.0), (4.0, 0.0), (4.0, 0.0), (0.0, 0.0)])?;
    assert_eq!((untidy.points().len(), untidy.distance(vec2(1.0, 1.0))), (3, 0.0));
    assert_eq!(polygon(&[]), Err(Error::NotConvex));
    assert_eq!(polygon(&[(0.0, 0.0), (1.0, 1.0), (2.0, 2.0)]), Err(Error::NotConvex));
    assert_eq!(polygon(&[(0.0, 0.0), (4.0, 0.0), (1.0, 1.0), (0.0, 4.0)]), Err(Error::NotConvex));
    let ring = |n: u8, turns: f32| -> Vec<_> {
        (0..n)
            .map(|i| Vec2::from_angle(f32::from(i) * turns * std::f32::consts::TAU / f32::from(n)))
            .collect()
    };
    assert_eq!(Shape::polygon(&ring(5, 2.0)), Err(Error::NotConvex));
    assert_eq!(Shape::polygon(&ring(9, 1.0)), Err(Error::TooManyPoints));
    Ok(())
}

#[test]
fn outlines_are_closed_and_lie_on_the_surface() -> Result<()> {
    let (a, b) = (vec2(1.0, 2.0), vec2(9.0, -4.0));
    for (shape, core) in [
        (Shape::circle(3.0)?, Segment::default()),
        (Shape::capsule(a, b, 3.0)?, Segment::new(a, b)),
    ] {
        let lines: Vec<_> = shape.outline().collect();
        assert_eq!(lines[0].a, lines[lines.len() - 1].b);
        for line in lines {
            assert!((core.distance(line.a) - 3.0).abs() < 1e-4);
            assert!(core.distance(line.a.midpoint(line.b)) > 2.9);
        }
    }
    assert_eq!(Shape::segment(a, b)?.outline().collect::<Vec<_>>(), [Segment::new(a, b)]);
    assert_eq!(Shape::rect(a)?.outline().map(|line| line.a.distance(line.b)).sum::<f32>(), 6.0);
    Ok(())
}
