use super::*;
use engine::Harness;
use std::path::Path;

const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n..@.\n.T@.\n.GS@\n";

#[test]
fn a_map_and_a_scenario_read_the_same_however_they_were_saved() -> Result<()> {
    let scenario = "version 1\n0\tmy cave.map\t4\t3\t1\t0\t2\t2\t5\n0 a.map 4 3 0 0 3 0 0\n";
    for ending in ["\n", " \r\n", "\r", "\n\n"] {
        let grid = movingai::map(&MAP.replace('\n', ending))?;
        let queries = movingai::scenario(&scenario.replace('\n', ending), grid.size())?;
        let length = |&[from, to]: &[IVec2; 2]| Some(grid.path(from, to, Moves::Eight)?.cost);
        assert_eq!(Vec::from_iter(queries.iter().map(length)), [Some(5.0), None]);
    }
    Ok(())
}

#[test]
fn a_bad_file_says_what_and_where() {
    for (from, to, message) in [
        ("T", "?", "6:2: '?' is no terrain"),
        (".GS@\n", "", "6:1: the map has 2 rows"),
        ("..@.", "..@", "5:1: this row has 3 cells"),
        ("width 4", "width 99999", "3:1: expected"),
    ] {
        let error = movingai::map(&MAP.replace(from, to)).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    for (line, message) in
        [("0 a 9 3 0 0 1 1 1", "9x3"), ("0 a 4 3 0 0 4 1 1", "outside"), ("1 2", "expected")]
    {
        assert!(movingai::scenario(line, ivec2(4, 3)).unwrap_err().to_string().contains(message));
    }
}

#[test]
fn it_looks_as_it_should_and_replays() -> Result<()> {
    let mut test = Harness::<Paths>::new(config(), &["--seed", "1", "--size", "480x270"])?;
    test.tap(Key::C).ticks(70).assert_frame("tests/golden/paths.png");
    test.monkey(1, 300).assert_replays();
    Ok(())
}

#[test]
#[ignore = "needs CAROM_TEST_DATA"]
fn outside_lengths_are_the_published_ones() -> Result<()> {
    let data = std::env::var("CAROM_TEST_DATA").expect("CAROM_TEST_DATA names the data folder");
    let folder = Path::new(&data).join("content/grids");
    let near = |found: f64, wanted: &str| {
        let wanted: f64 = wanted.parse().unwrap();
        assert!(found == wanted || (found - wanted).abs() < 1e-6, "{found}, not {wanted}");
    };
    for names in [
        ["maze512-32-9.map", "maze512-32-9.map.scen"],
        ["random-32-32-10.map", "random-32-32-10-random-1.scen"],
    ] {
        let [map, scenario] = names.map(|name| folder.join(name).display().to_string());
        let printed =
            Harness::<Paths>::new(config(), &[&map, "--scenario", &scenario, "--print"])?.printed();
        let text = std::fs::read_to_string(scenario)?;
        assert_eq!(printed.lines().count(), text.lines().count() - 1);
        for (found, line) in printed.lines().zip(text.lines().skip(1)) {
            near(found.parse()?, line.rsplit('\t').next().unwrap());
        }
    }
    let table = std::fs::read_to_string(folder.join("expected.tsv"))?;
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let grid = movingai::map(&std::fs::read_to_string(folder.join(rows[0][0]))?)?;
        for row in rows {
            let [from, to] =
                [1, 3].map(|at| ivec2(row[at].parse().unwrap(), row[at + 1].parse().unwrap()));
            for (moves, wanted) in [(Moves::Eight, row[5]), (Moves::Four, row[6])] {
                near(grid.path(from, to, moves).map_or(f64::INFINITY, |route| route.cost), wanted);
            }
        }
    }
    Ok(())
}
