//! Races, the table, and the whole program used as a player would.

use super::*;
use engine::Harness;

fn start(flags: &str) -> Result<Harness<Sorting>> {
    Harness::new(config(), &format!("--seed 1 {flags}").split_whitespace().collect::<Vec<_>>())
}

fn choose(test: &mut Harness<Sorting>, label: &str) {
    let (_, row) = test.game.menu.rows().find(|row| row.0 == label).unwrap();
    test.click(row.center());
}

#[test]
fn the_last_cartesian_sort_compares_less_than_quick_sort() {
    let mean = |id, order| {
        let sort = SORTS.iter().find(|sort| sort.id == id).unwrap();
        data::mean_comparisons(sort, order, 1000, Rng::new(1))
    };
    assert!(mean("tree-swap", Order::Random).abs_diff(10_500) < 100);
    assert!(mean("quick", Order::Random).abs_diff(10_900) < 200);
    assert_eq!(mean("tree-swap", Order::Sorted), 999);
    assert!(mean("quick", Order::Sorted).abs_diff(8000) < 50);
}

#[test]
fn a_race_plays_back_to_sorted_arrays_and_ranks_by_work() {
    for order in Order::ALL {
        let mut race = Race::new(order.keys(40, &mut Rng::new(3)), 0..SORTS.len());
        while race.running() > 0 {
            race.advance(7.5, |_, _| {});
            // This would never end if a tree had a cycle.
            assert!(race.lanes.iter().all(|lane| (0..40).all(|item| lane.depth(item) < Some(40))));
        }
        for lane in &race.lanes {
            let (array, queue) = lane.cells.split_at(40);
            assert!(
                array.iter().map(|item| race.keys[item.unwrap()]).eq(0..40),
                "{}",
                lane.sort.id
            );
            assert!(queue.iter().all(Option::is_none) && lane.tree.iter().all(Option::is_none));
            assert_eq!(lane.counts, lane.sort.count(&race.keys));
        }
        race.lanes.sort_by_key(|lane| lane.place);
        assert!(race.lanes.is_sorted_by_key(|lane| lane.work) && race.lanes[0].place == Some(1));
    }
}

#[test]
fn it_prints_a_row_for_each_sort() {
    let table = start("--items 10 --print").unwrap().printed();
    let rows: Vec<Vec<_>> = table.lines().map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(rows.len(), 2 + SORTS.len());
    assert_eq!(rows[1], ["sort", "random", "nearly", "sorted", "reversed"]);
    assert_eq!(rows[8], ["selection", "45", "45", "45", "45"]);
}

#[test]
fn a_bad_flag_says_what_would_do() {
    let message = |flags| start(flags).err().unwrap().to_string();
    assert!(message("--sort bogo").contains("bubble, cocktail"));
    assert!(message("--data upside-down").contains("reversed"));
    assert!(message("--items 513").contains("at most 512"));
}

#[test]
fn a_race_is_heard_and_ends() {
    let mut test = start("--sort gnome --against all --items 8").unwrap();
    test.ticks(240);
    assert_eq!(test.game.race.running(), 0);
    let sounds = test.sounds();
    assert!(sounds.contains(&test.game.note) && sounds.contains(&test.game.chime));
}

#[test]
fn the_menu_steps_and_tries_another_sort_on_the_same_data() {
    let mut test = start("--against nobody").unwrap();
    test.ticks(10);
    let keys = test.game.race.keys.clone();
    test.tap(Key::Left);
    assert_eq!((test.game.race.lanes[0].sort.id, &test.game.race.keys), ("tree-skew", &keys));
    choose(&mut test, "Pause");
    let work = test.game.race.lanes[0].counts.total();
    choose(&mut test, "One step");
    test.ticks(10);
    assert_eq!(test.game.race.lanes[0].counts.total(), work + 1);
    choose(&mut test, "Start again");
    assert!(test.game.race.keys != keys && !test.game.paused);
}

#[test]
fn a_monkey_breaks_nothing_and_replays() {
    for flags in ["--items 0", "--items 1 --data nearly", "--against all"] {
        let mut test = start(flags).unwrap();
        test.monkey(1, 600).assert_replays();
    }
}

#[test]
fn it_looks_as_it_should() {
    let mut test = start("--size 480x270").unwrap();
    test.ticks(222).assert_frame("tests/golden/sorting.png");
}
