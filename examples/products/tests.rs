use super::*;
use engine::Harness;

fn answers(others: &[Others]) -> Vec<i64> {
    others.iter().map(|others| others.product()).collect()
}

#[test]
fn zeros_and_short_rows_work() {
    let of = |numbers: &[i64]| answers(&passes::others(numbers));
    assert_eq!(of(&[2, 0, -4]), [0, -8, 0]);
    assert_eq!(of(&[0, 5, 0]), [0, 0, 0]);
    assert_eq!(of(&[7]), [1]);
    assert_eq!(of(&[]), [0; 0]);
}

#[test]
fn the_passes_agree_with_multiplying_the_others() {
    let mut rng = Rng::new(1);
    for _ in 0..1000 {
        let numbers: Vec<i64> = (0..rng.range(1..9)).map(|_| rng.range(-9..10)).collect();
        let plain = |i: usize| numbers[..i].iter().chain(&numbers[i + 1..]).product();
        let expected: Vec<i64> = (0..numbers.len()).map(plain).collect();
        assert_eq!(answers(&passes::others(&numbers)), expected);
    }
}

#[test]
fn the_sliders_change_the_answers() -> Result<()> {
    let mut test = Harness::<Products>::new(config(), &["--size", "480x270"])?;
    test.tap(Key::Down).tap(Key::Down).tap(Key::Down).ticks(20);
    test.assert_frame("tests/golden/products.png");
    test.tap(Key::Up).tap(Key::PadRight).tap(Key::PadRight);
    assert_eq!(answers(&test.game.others), [0, -5040, 0, 0, 0, 0, 0, 0]);
    test.tap(Key::Up).tap(Key::Up).press(Key::Left).ticks(60);
    assert_eq!(answers(&test.game.others), [1]);
    test.monkey(1, 2000).assert_replays();
    Ok(())
}
