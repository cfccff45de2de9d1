use super::*;
use engine::Harness;

const POTS: &str = "11,19,18,16,1,4,7,3,6,2";

fn start(arguments: &[&str]) -> Result<Harness<Gold>> {
    Harness::new(config(), arguments)
}

/// The most that the player to move can get, by trying every game.
fn brute_force(pots: &[u32]) -> u32 {
    match pots {
        [] => 0,
        _ => {
            let least_left = brute_force(&pots[1..]).min(brute_force(&pots[..pots.len() - 1]));
            pots.iter().sum::<u32>() - least_left
        }
    }
}

#[test]
fn the_table_agrees_with_trying_every_game() {
    let mut rng = Rng::new(1);
    for _ in 0..300 {
        let pots: Vec<u32> = (0..rng.range(0..12)).map(|_| rng.range(0..20)).collect();
        let (best, all) = (brute_force(&pots), pots.iter().sum::<u32>());
        assert_eq!(Table::new(pots).best_line().1, [best, all - best].map(u64::from));
    }
}

#[test]
fn print_gives_both_totals() -> Result<()> {
    for (pots, totals) in [
        (POTS, "44 43\n"),
        ("5", "5 0\n"),
        (" 4294967295, 1,4294967295", "4294967296 4294967295\n"),
    ] {
        assert_eq!(start(&["--pots", pots, "--print"])?.printed(), totals);
    }
    Ok(())
}

#[test]
fn bad_pots_are_named() {
    let (many, too_many) = (["1"; 25].join(","), ["1"; 2001].join(","));
    for (pots, why) in
        [("1,-2", "\"-2\""), ("1,,2", "\"\""), (&many, "--print"), (&too_many, "2000")]
    {
        let error = start(&["--pots", pots]).err().expect("it should be refused").to_string();
        assert!(error.contains(why), "{error}");
    }
}

#[test]
fn greed_gets_38_and_following_the_hint_44() -> Result<()> {
    let mut test = start(&["--pots", POTS])?;
    while let Some([left, right]) = test.game.table.ends() {
        let pots = &test.game.table.pots;
        test.tap(if pots[left] >= pots[right] { Key::Left } else { Key::PadRight }).tap(Key::PadA);
        test.until(100, |game| game.table.player() == 0);
    }
    assert_eq!(test.game.table.totals, [38, 49]);

    test.tap(Key::Enter).tap(Key::H);
    while let Some(&pot) = test.game.hint.as_ref().and_then(|(line, _)| line.first()) {
        test.click(scene::in_row(pot, 10).truncate()).until(100, |game| game.table.player() == 0);
    }
    assert_eq!(test.game.table.totals, [44, 43]);
    Ok(())
}

#[test]
fn it_looks_right_and_survives_random_play() -> Result<()> {
    let mut test = start(&["--pots", POTS, "--size", "480x270"])?;
    test.click(scene::in_row(4, 10).truncate());
    assert_eq!(test.game.table.rest, 0..10, "a pot in the middle cannot be taken");
    test.tap(Key::H)
        .tap(Key::Right)
        .tap(Key::Enter)
        .ticks(120)
        .assert_frame("tests/golden/gold.png");
    start(&[])?.monkey(1, 3000).assert_replays();
    start(&["--pots", "0,0,0"])?.monkey(2, 1000).assert_replays();
    Ok(())
}
