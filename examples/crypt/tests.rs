use super::*;

#[test]
fn each_explorer_walks_by_their_own_keys_until_a_wall() {
    let mut test = Harness::<Crypt>::new(config(), &[]).unwrap();
    let feet = |game: &Crypt| game.explorers.each_ref().map(|explorer| explorer.feet.get());
    let start = feet(&test.game);
    test.press(Key::A).ticks(120);
    assert_eq!(feet(&test.game), [start[0].with_x(20.0), start[1]]);
    test.assert_replays();
}

#[test]
fn the_picture_is_the_same_however_many_frames_led_to_it() {
    let [mut often, mut once] =
        [(); 2].map(|()| Harness::<Crypt>::new(config(), &["--size", "640x360"]).unwrap());
    for test in [&mut often, &mut once] {
        test.press(Key::D).press(Key::Right).press(Key::Up);
    }
    for _ in 0..4 {
        often.ticks(9).image().unwrap();
    }
    assert!(once.ticks(36).image().unwrap() == often.image().unwrap());
    once.assert_frame("tests/golden/crypt.png");
}
