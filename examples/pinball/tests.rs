use super::*;
use table::{FLIPPER_LENGTH, PIVOTS};

fn crosses([p, q]: [Vec2; 2], [a, b]: [Vec2; 2]) -> bool {
    let side = |from: Vec2, to: Vec2, point: Vec2| (to - from).perp_dot(point - from);
    side(a, b, p) * side(a, b, q) < 0.0 && side(p, q, a) * side(p, q, b) < 0.0
}

/// The judge follows each ball from hit to hit, past the walls and as seen from each flipper.
#[test]
fn in_an_hour_of_play_no_ball_gets_through_a_flipper_or_wall() {
    let (mut table, mut rng) = (Table::new(), Rng::new(1));
    let solid = table.parts.iter().filter(|part| matches!(part.kind, Kind::Wall | Kind::Sling));
    let ends = solid.map(|part| table.scene.shape(part.id).unwrap().points().try_into().unwrap());
    let walls: Vec<[Vec2; 2]> = ends.collect();
    let angles = |table: &Table| table.flippers.map(|id| table.scene.get(id).unwrap().angle);
    let (mut games, mut flips, mut most_balls, mut last_score) = (0, 0, 0, 0);
    for tick in 0..60 * 60 * 60 {
        let (before, first, score) = (table.balls.clone(), angles(&table), table.score);
        table.update(table.bot(&mut rng), &mut rng, 1.0 / 60.0);
        let last = angles(&table);
        let same_balls = table.news.is_none() && table.balls.len() == before.len();
        for (index, (old, new)) in
            before.iter().zip(&table.balls).enumerate().filter(|_| same_balls)
        {
            let hits = table.hits.iter().filter(|(ball, _)| *ball == index);
            let mut path = vec![(0.0, old.position)];
            path.extend(hits.map(|(_, hit)| (hit.time, hit.position)).chain([(1.0, new.position)]));
            for leg in path.windows(2) {
                assert!(!walls.iter().any(|&wall| crosses([leg[0].1, leg[1].1], wall)), "{tick}");
                for side in 0..2 {
                    let seen = |(time, at): (f32, Vec2)| {
                        let angle = first[side] + (last[side] - first[side]) * time;
                        Vec2::from_angle(-angle).rotate(at - PIVOTS[side])
                    };
                    let bat = [Vec2::ZERO, vec2(FLIPPER_LENGTH, 0.0)];
                    assert!(!crosses([seen(leg[0]), seen(leg[1])], bat), "{tick}");
                }
            }
        }
        flips +=
            table.hits.iter().filter(|(_, hit)| table.flippers.contains(&hit.collider)).count();
        most_balls = most_balls.max(table.balls.len());
        if table.score != score {
            last_score = tick;
        }
        assert!(tick - last_score < 3600, "stuck: {:?}", table.balls);
        if table.balls_left == 0 {
            table = Table::new();
            games += 1;
        }
    }
    assert!(games > 10 && flips > 2000 && most_balls == 3, "{games} {flips} {most_balls}");
}

#[test]
fn a_player_launches_loses_three_balls_and_keeps_the_best_score() {
    let mut test = Harness::<Pinball>::new(config(), &["--seed", "1"]).unwrap();
    while test.game.table.balls_left > 0 {
        test.press(Key::Space).ticks(20).release(Key::Space).ticks(30);
        test.until(20_000, |game| game.table.waiting().is_some() || game.table.balls_left == 0)
            .ticks(60);
    }
    let score = test.game.table.score;
    assert!(score > 0 && test.game.best == score);
    assert_eq!(test.tap(Key::Space).game.table.balls_left, 3);
    test.monkey(1, 600).assert_replays();
}

#[test]
fn it_looks_right() {
    let flags = ["--seed", "1", "--size", "480x480", "--autoplay"];
    let mut test = Harness::<Pinball>::new(config(), &flags).unwrap();
    test.until(60_000, |game| game.table.balls.len() == 3).ticks(50);
    test.assert_frame("tests/golden/pinball.png");
}
