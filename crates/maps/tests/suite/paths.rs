//! Paths, flow fields and sight.

use engine::prelude::*;
use maps::{Moves, PathGrid};

fn grid(rows: &str) -> PathGrid {
    let rows: Vec<_> = rows.split(' ').map(str::as_bytes).collect();
    let size = ivec2(rows[0].len() as i32, rows.len() as i32);
    PathGrid::new(size, |cell| match rows[cell.y as usize][cell.x as usize] {
        b'#' => 0,
        b'.' => 1,
        digit => digit - b'0',
    })
}

#[test]
fn a_path_cuts_no_corner_and_goes_round_what_is_dear() {
    let cost = |rows, to, moves| grid(rows).path(IVec2::ZERO, to, moves).map(|route| route.cost);
    assert_eq!(cost(".. ..", IVec2::ONE, Moves::Eight), Some(2_f64.sqrt()));
    assert_eq!(cost(".. ..", IVec2::ONE, Moves::Four), Some(2.0));
    assert_eq!(cost(".# ..", IVec2::ONE, Moves::Eight), Some(2.0));
    assert_eq!(cost(".# #.", IVec2::ONE, Moves::Eight), None);
    assert_eq!(cost(".9. ...", ivec2(2, 0), Moves::Four), Some(4.0));
    assert_eq!(cost(".2. ...", ivec2(2, 0), Moves::Four), Some(3.0));
    assert_eq!(cost("..", IVec2::ZERO, Moves::Four), Some(0.0));
    for outside in [IVec2::NEG_ONE, ivec2(2, 0), IVec2::MAX, IVec2::MIN] {
        assert_eq!(cost("..", outside, Moves::Eight), None);
    }
}

/// The flow field is plain Dijkstra, so it checks the jumps, the estimates and the regions.
#[test]
fn searches_agree_with_flow_fields_as_random_grids_change() {
    let mut rng = Rng::new(1);
    let mut outcomes = [0; 2];
    for round in 0..120 {
        let size = ivec2(*rng.pick(&[3, 20, 63, 64, 65, 140]).unwrap(), rng.range(1..12));
        let size = if rng.chance(0.5) { size } else { ivec2(size.y, size.x) };
        let walls = *rng.pick(&[0.02, 0.15, 0.35]).unwrap();
        let dearest = if round % 3 == 0 { 6 } else { 3 };
        let mut grid =
            PathGrid::new(
                size,
                |_| if rng.chance(walls) { 0 } else { rng.range(2..dearest) as u8 },
            );
        for moves in [Moves::Four, Moves::Eight] {
            let mut cell = || ivec2(rng.range(0..size.x), rng.range(0..size.y));
            grid.set_cost(cell(), 0);
            grid.set_cost(cell(), 2);
            let goal = cell();
            let field = grid.flow_field(&[goal], moves);
            for start in [(); 12].map(|()| cell()) {
                let route = grid.path(start, goal, moves);
                assert_eq!(
                    route.as_ref().map(|route| route.cost),
                    field.cost(start),
                    "round {round}"
                );
                outcomes[usize::from(route.is_some())] += 1;
                let Some(route) = route else { continue };
                let flow: Vec<_> =
                    std::iter::successors(Some(start), |&at| field.next_cell(at)).collect();
                for cells in [&route.cells, &flow] {
                    assert_eq!((cells[0], cells[cells.len() - 1]), (start, goal));
                    let step = |&[from, to]: &[IVec2; 2]| {
                        let corners = [ivec2(from.x, to.y), ivec2(to.x, from.y), to];
                        assert!(corners.iter().all(|&cell| grid.cost(cell) > 0));
                        assert!(
                            from.distance_squared(to) <= if moves == Moves::Four { 1 } else { 2 }
                        );
                        f64::from(from.distance_squared(to)).sqrt() * f64::from(grid.cost(to))
                    };
                    assert!(
                        (cells.array_windows().map(step).sum::<f64>() - route.cost).abs() < 1e-9
                    );
                }
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 500), "{outcomes:?}");
}

#[test]
fn a_short_search_or_a_walled_goal_costs_little_on_a_large_grid() {
    let mut grid = PathGrid::new(IVec2::splat(1024), |cell| (cell.x != 900).into());
    let start = IVec2::splat(500);
    assert!(grid.path(start, start + ivec2(30, 7), Moves::Eight).unwrap().expanded < 10);
    let memory = allocation_counter::measure(|| {
        assert!(grid.path(start, ivec2(901, 0), Moves::Eight).is_none())
    });
    assert_eq!(memory.count_total, 0);
    let before = grid.clone();
    let memory = allocation_counter::measure(|| grid.set_cost(ivec2(900, 3), 1));
    assert!(memory.bytes_total < 100_000);
    assert!(grid.connects(start, ivec2(901, 0)) && !before.connects(start, ivec2(901, 0)));
}

#[test]
fn a_crowd_heads_for_the_nearest_goal() {
    let field = grid("......#.").flow_field(&[ivec2(0, 0), ivec2(5, 0), ivec2(6, 0)], Moves::Four);
    let next = Vec::from_iter((0..9).map(|x| field.next_cell(ivec2(x, 0)).map(|cell| cell.x)));
    assert_eq!(next, [None, Some(0), Some(1), Some(4), Some(5), None, None, None, None]);
}

#[test]
fn sight_is_what_a_segment_would_touch() {
    let mut rng = Rng::new(2);
    let grid = PathGrid::new(IVec2::splat(9), |_| rng.chance(0.85).into());
    let cells = || (0..81).map(|index| ivec2(index % 9, index / 9));
    let mut seen = 0;
    for (from, to) in cells().flat_map(|from| cells().map(move |to| (from, to))) {
        // The line touches a cell of the box between its ends if corners lie on both sides of it.
        let touches = |wall: IVec2| {
            let within = wall.cmpge(from.min(to)).all() && wall.cmple(from.max(to)).all();
            within && 2 * (to - from).perp_dot(wall - from).abs() <= (to - from).abs().element_sum()
        };
        let blocked =
            cells().any(|wall| grid.cost(wall) == 0 && wall != from && wall != to && touches(wall));
        assert_eq!(grid.line_of_sight(from, to), !blocked, "{from} {to}");
        seen += usize::from(!blocked);
    }
    assert!((1000..5000).contains(&seen) && !grid.line_of_sight(IVec2::ZERO, IVec2::MAX));
}

#[test]
fn a_maps_solid_tiles_and_objects_are_the_walls_of_its_path_grid() {
    use crate::support::Desk;
    use maps::{Grid, LayerKind, Map, Object, Orientation, Stagger, Value};

    let mut map = Desk::new("path-grid").map("1.... ..... ....1");
    let things = map.add_layer("things", LayerKind::Objects);
    things.offset = vec2(8.0, 0.0);
    let mut ghost = Object::new("ghost", Rect::new(0.0, 16.0, 8.0, 8.0));
    ghost.properties.set("solid", Value::Bool(false));
    let table = Object::new("table", Rect::new(8.0, 0.0, 16.0, 8.0));
    let post = Object::new("post", Rect::new(1.0, 9.0, 2.0, 2.0));
    things.objects_mut().extend([ghost, table, post]);

    let rows = |grid: PathGrid| {
        let row =
            |y| (0..5).map(|x| [b'#', b'.'][usize::from(grid.cost(ivec2(x, y)))] as char).collect();
        [0, 1, 2].map::<_, String>(row).join(" ")
    };
    assert_eq!(rows(map.path_grid(&["ground"]).unwrap()), "#.... ..... ....#");
    assert_eq!(rows(map.path_grid(&["ground", "things"]).unwrap()), "#.##. .#... ....#");
    let cells: Vec<_> = map.cells_in(Rect::new(-1e6, 9.0, 1e6 + 16.0, 8.0)).collect();
    assert_eq!(cells, [ivec2(0, 1), ivec2(1, 1)]);

    let refusal = |map: &Map, name| map.path_grid(&[name]).err().unwrap().to_string();
    assert!(refusal(&map, "walls").contains("no layer called"));
    map.first_cell = ivec2(-16, 0);
    assert!(refusal(&map, "ground").contains("from 0 to 8191"));
    let hexagons = Grid::new(Orientation::Hexagonal(Stagger::OddRows, 4.0), Vec2::splat(8.0));
    assert!(refusal(&Map::new(hexagons, IVec2::ONE), "ground").contains("staggered"));
}
